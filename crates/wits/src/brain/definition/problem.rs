//! Collects what is wrong with a definition and shows each problem at its place.

use std::collections::BTreeSet;
use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Place, Spec};

/// More than this are noise, and finding their suggestions takes time.
const MOST_PROBLEMS: usize = 100;

/// One mistake in a file.
#[derive(Clone, Debug)]
pub struct Problem {
    place: Place,
    message: String,
    help: Option<String>,
}

impl Problem {
    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The likely fix.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The file's name, unless the definition was built in Rust.
    pub fn file(&self) -> Option<&str> {
        self.place.source.as_ref().map(|source| source.name.as_str())
    }

    /// The line and the column in characters, both from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let text = &self.place.source.as_ref()?.text;
        let before = &text[..text.floor_char_boundary(self.place.start)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Some((before.matches('\n').count() + 1, line.chars().count() + 1))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group =
            annotate_snippets::Group::with_title(Level::ERROR.primary_title(&self.message));
        if let Some(source) = &self.place.source {
            let text = source.text.as_str();
            let start = text.floor_char_boundary(self.place.start);
            let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
            let end = text.floor_char_boundary(start + self.place.length).min(line_end);
            let mark = AnnotationKind::Primary.span(start..end);
            group = group.element(Snippet::source(text).path(&source.name).annotation(mark));
        }
        let help = self.help.as_ref().map(|help| help.replace(char::is_control, " "));
        if let Some(help) = &help {
            group = group.element(Level::HELP.message(help));
        }
        out.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Why a file or a built definition was refused. It displays every problem with its line.
#[derive(Clone)]
pub struct FileError(Vec<Problem>);

impl FileError {
    /// The problems, by file and position. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }

    /// This error together with the problems found before it.
    pub(crate) fn after(self, mut earlier: Problems) -> Self {
        earlier.merge(self.clone());
        earlier.finish(()).err().unwrap_or(self)
    }

    /// An error at one part of a file.
    pub fn at(spec: &Spec, message: impl Into<String>) -> Self {
        Self(vec![Problem { place: spec.place.clone(), message: message.into(), help: None }])
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        out.write_str(&shown.join("\n\n"))?;
        if self.0.len() >= MOST_PROBLEMS {
            write!(out, "\n\nstopped after {MOST_PROBLEMS} problems")?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` show the lines.
impl fmt::Debug for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

impl std::error::Error for FileError {}

/// The problems found so far. Only the first at each place is kept: later ones follow from it.
#[derive(Debug, Default)]
pub struct Problems {
    found: Vec<Problem>,
    places: BTreeSet<(String, usize)>,
}

impl Problems {
    /// Reports a mistake. Nothing is reported for a missing spec, as its shape has done that.
    pub fn add(&mut self, spec: &Spec, message: impl Into<String>) {
        if spec.is_given() {
            self.add_at(spec.place.clone(), message.into(), None);
        }
    }

    /// Reports a mistake and its likely fix.
    pub fn add_with_help(
        &mut self,
        spec: &Spec,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        if spec.is_given() {
            self.add_at(spec.place.clone(), message.into(), Some(help.into()));
        }
    }

    /// Reports that `spec` names no known `what`, and suggests the nearest valid name.
    pub fn unknown<'a>(
        &mut self,
        spec: &Spec,
        what: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if spec.is_given() {
            self.unknown_at(spec.place.clone(), spec.word(), what, known);
        }
    }

    /// Adds the problems of another file.
    pub fn merge(&mut self, error: FileError) {
        for Problem { place, message, help } in error.0 {
            self.add_at(place, message, help);
        }
    }

    /// Whether nothing was reported.
    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// `value`, unless something was reported.
    pub fn finish<T>(mut self, value: T) -> Result<T, FileError> {
        self.found.sort_by(|a, b| (a.file(), a.place.start).cmp(&(b.file(), b.place.start)));
        if self.is_empty() { Ok(value) } else { Err(FileError(self.found)) }
    }

    pub(crate) fn add_at(&mut self, place: Place, message: String, help: Option<String>) {
        let key = place
            .source
            .as_ref()
            .map_or((message.clone(), 0), |source| (source.name.clone(), place.start));
        if self.found.len() < MOST_PROBLEMS && self.places.insert(key) {
            self.found.push(Problem { place, message, help });
        }
    }

    /// Reports a limit only where it is first passed: a long chain passes it again and again.
    pub(crate) fn add_limit(&mut self, place: Place, message: String) {
        if self.found.iter().all(|known| known.message != message) {
            self.add_at(place, message, None);
        }
    }

    pub(crate) fn unknown_at<'a>(
        &mut self,
        place: Place,
        word: &str,
        what: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if self.found.len() < MOST_PROBLEMS {
            self.add_at(place, format!("unknown {what} `{word}`"), Self::suggest(word, known));
        }
    }

    /// A hint for a misspelled `word`: the nearest of the `known` ones, or a list of them.
    pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let mut known: Vec<&str> = known.into_iter().collect();
        if let Some((key, value)) = word.split_once(':').filter(|(key, _)| known.contains(key)) {
            return Some(format!("YAML needs a space after the colon: write `{key}: {value}`"));
        }
        let fold = |text: &str| text.to_lowercase().chars().take(64).collect::<String>();
        let folded = fold(word);
        known.sort_by_cached_key(|candidate| {
            (strsim::osa_distance(&folded, &fold(candidate)), *candidate)
        });
        known.dedup();
        let nearest = known.first()?;
        if strsim::osa_distance(&folded, &fold(nearest)) <= folded.chars().count().div_ceil(3) {
            return Some(format!("did you mean `{nearest}`?"));
        }
        let listed: Vec<_> = known.iter().take(12).map(|name| format!("`{name}`")).collect();
        Some(format!(
            "expected one of {}{}",
            listed.join(", "),
            if known.len() > 12 { ", ..." } else { "" }
        ))
    }
}
