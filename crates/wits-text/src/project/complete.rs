//! Finds what can be written at a place.
//!
//! A made-up word takes the cursor's place, the line is closed so that YAML can read it, and the
//! shapes and the compiler then say what they would have taken there.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use wits::format::{Meaning, parse_yaml};
use wits::node::{Shape, Spec};
use wits::{Registry, Type};

use super::hover::{describe, find, functions, word_at};
use super::{FileKind, Project, Reader};
use crate::mend::{mend, unclosed};
use crate::names::Index;
use crate::shapes::{BESIDE_KIND, Slot, alternatives};

const CURSOR: &str = "zqcursorqz";

/// What sort of word a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CompletionKind {
    /// A name that the files declare, or an event.
    Name,
    /// A fixed key of a map.
    Key,
    /// A kind of node.
    Node,
    /// A function.
    Function,
    /// A fixed word, or one of the language.
    Word,
}

/// One thing that can be written at a place.
#[derive(Clone, Debug)]
pub struct Completion {
    /// The word.
    pub label: String,
    /// Its sort.
    pub kind: CompletionKind,
    /// Its type, or what it is.
    pub detail: String,
    /// In Markdown.
    pub about: String,
    /// What to write, such as the word and a colon.
    pub text: String,
}

impl Project {
    /// The bytes of the word at an offset, and all that could take their place.
    pub fn complete(&self, path: &Path, offset: usize) -> (Range<usize>, Vec<Completion>) {
        let reader = Reader::new(self);
        let text = &reader.source(path).text;
        let range = word_at(text, offset);
        let Some(root) = reader.root_of(path) else { return (range, Vec::new()) };
        let (before, after) = (&text[..range.start], &text[range.end..]);
        let (line, rest) = (
            before.rsplit('\n').next().unwrap_or_default(),
            after.lines().next().unwrap_or_default(),
        );
        let starts_line = line.trim_start_matches([' ', '-']).is_empty();
        let shape = reader.kind(path).unwrap_or(FileKind::Library).shape();
        let mut offers = Offers {
            all: Vec::new(),
            registry: &reader.registry(path),
            is_bare: !rest.starts_with([':', '"', '\'']),
            starts_line,
        };
        // A word that starts its line may become a value or a key.
        let colons: &[&str] = if starts_line && !rest.contains(':') { &[": ", ""] } else { &[""] };
        let name = &path.display().to_string();
        let forms = |mends| -> Vec<_> {
            colons
                .iter()
                .filter_map(|colon| {
                    readable(name, (&format!("{before}{CURSOR}{colon}"), after), mends)
                })
                .collect()
        };
        for (text, spec) in
            Some(forms(false)).filter(|it| !it.is_empty()).unwrap_or_else(|| forms(true))
        {
            reader.assume(path, text, spec);
            let is_field = before.trim_end().ends_with('.');
            let has_siblings =
                offers.by_shape(&reader.source(path).spec, Slot::of(&shape), is_field);
            offers.by_name(&Index::of(&root, &reader, CURSOR));
            if has_siblings == Some(true) {
                break;
            }
        }
        let mut seen = BTreeSet::new();
        offers.all.retain(|it| !it.label.contains(CURSOR) && seen.insert(it.label.clone()));
        (range, offers.all)
    }
}

/// A text that YAML can read, as like `before` and `after` as may be. With `mends`, other lines may go.
fn readable(name: &str, (before, after): (&str, &str), mends: bool) -> Option<(String, Spec)> {
    let (earlier, line) = before.split_at(before.rfind('\n').map_or(0, |at| at + 1));
    let (rest, later) = after.split_at(after.find('\n').unwrap_or(after.len()));
    let rest = rest.split(" #").next().unwrap_or_default();
    let closers =
        |text: &str| unclosed(text).iter().rev().map(|(_, closer)| *closer).collect::<String>();
    let open = closers(line);
    let (inner, _) = open.split_at(open.find([']', '}']).unwrap_or(open.len()));
    // Brackets of a call that are still open would hide the cursor from the compiler.
    let calls = ")".repeat(inner.matches(')').count().saturating_sub(rest.matches(')').count()));
    let whole = format!("{line}{calls}{rest}");
    let call =
        unclosed(line).iter().find(|(_, closer)| *closer == ')').map_or(line.len(), |(at, _)| *at);
    let lines = [
        whole.clone() + &closers(&whole),
        whole.clone(),
        format!("{line}{open}"),
        format!("{line}{inner}"),
        format!("{line}{open},"),
        format!("{line}{inner},"),
        // Within `{ }`, YAML would split the call at its commas.
        format!("{}{}{open}", &line[..call], line[call..].replace(',', "+")),
    ];
    let mut texts: Vec<_> = lines.iter().map(|line| format!("{earlier}{line}{later}")).collect();
    texts.dedup();
    let has_cursor =
        |(_, spec): &(String, Spec)| find(spec, &|it| it.word().contains(CURSOR)).is_some();
    if !mends {
        return texts
            .iter()
            .filter_map(|it| Some((it.clone(), parse_yaml(name, it).ok()?)))
            .find(has_cursor);
    }
    let cut_short = before.to_string() + &closers(before);
    let likeliest = [texts.first()?, texts.last()?, &cut_short];
    likeliest.into_iter().filter_map(|text| mend(name, text, Some(CURSOR))).find(has_cursor)
}

struct Offers<'a> {
    all: Vec<Completion>,
    registry: &'a Registry,
    /// Whether no colon and no quote follows the word.
    is_bare: bool,
    starts_line: bool,
}

impl Offers<'_> {
    fn add(&mut self, label: &str, kind: CompletionKind, detail: &str, about: String) {
        let (label, text) = (label.to_string(), label.into());
        self.all.push(Completion { label, kind, detail: detail.into(), about, text });
    }

    /// After another key on its line, a key needs braces of its own.
    fn add_key(
        &mut self,
        key: &str,
        kind: CompletionKind,
        (about, shape): (&str, &Shape),
        is_key: bool,
    ) {
        let text = match self.is_bare {
            true if is_key || self.starts_line => format!("{key}: "),
            true => format!("{{ {key}: }}"),
            false => key.into(),
        };
        let (label, detail, about) = (key.into(), shape.describe(), describe(key, about, shape));
        self.all.push(Completion { label, kind, detail, about, text });
    }

    /// It gives whether the cursor is a key among others.
    fn by_shape(&mut self, top: &Spec, slot: Slot, is_field: bool) -> Option<bool> {
        let (mut path, word, is_key) = find(top, &|it| it.word().contains(CURSOR))?;
        path.truncate(path.len() - usize::from(is_key));
        let spec = path.iter().try_fold(top, |spec, step| step.of(spec))?;
        let shapes = alternatives(slot.at(top, &path, self.registry)?.shape);
        let is_whole = word.word() == CURSOR;
        let has_text = shapes.iter().any(|it| matches!(it, Shape::Text | Shape::Expr));
        for shape in shapes {
            match shape {
                Shape::Fields(fields) if is_whole => {
                    let offers_keys = is_key || self.starts_line || !has_text;
                    for field in
                        fields.iter().filter(|it| offers_keys && !spec[it.key()].is_given())
                    {
                        self.add_key(
                            field.key(),
                            CompletionKind::Key,
                            (field.about(), field.shape()),
                            is_key,
                        );
                    }
                    // A declaration's short form may be its type alone.
                    fields
                        .iter()
                        .filter(|it| it.key() == "type" && !is_key)
                        .for_each(|it| self.words(it.shape()));
                }
                Shape::Node if is_whole => self.nodes(spec, is_key),
                Shape::Expr | Shape::Any if !is_key && !is_field => {
                    for function in self.registry.functions() {
                        self.add(
                            function.name,
                            CompletionKind::Function,
                            &function.usage,
                            functions(self.registry, function.name),
                        );
                    }
                }
                _ if !is_key => self.words(shape),
                _ => {}
            }
        }
        Some(spec.entries().len() > 1)
    }

    fn words(&mut self, shape: &Shape) {
        let words: Vec<&str> = match shape {
            Shape::Words(words) => words.iter().map(String::as_str).collect(),
            Shape::Flag => vec!["true", "false"],
            _ => Vec::new(),
        };
        words.into_iter().for_each(|word| self.add(word, CompletionKind::Word, "", String::new()));
    }

    fn nodes(&mut self, node: &Spec, is_key: bool) {
        if !node.entries().iter().any(|(key, _)| self.registry.node_kind(key.word()).is_some()) {
            for (kind, about, shape) in self.registry.node_kinds() {
                self.add_key(kind, CompletionKind::Node, (about, shape), is_key);
            }
        }
        for (key, shape, about) in BESIDE_KIND.iter().filter(|it| is_key && !node[it.0].is_given())
        {
            self.add_key(key, CompletionKind::Key, (about, shape), is_key);
        }
    }

    fn by_name(&mut self, index: &Index) {
        let found: Vec<_> =
            index.resolutions.iter().filter(|it| it.word.word().contains(CURSOR)).collect();
        // The whole expression counts only where the compiler did not get as far as the word.
        let is_reached = found.iter().any(|it| it.meaning != Meaning::Expression);
        let is_after_dot = |text: &str| text.contains(&format!(".{CURSOR}"));
        let found = found.iter().filter(|it| {
            it.meaning != Meaning::Expression || !is_reached && !is_after_dot(it.word.word())
        });
        let typed =
            |ty: Option<Type>, what: &str| ty.map_or(what.to_string(), |ty| ty.word().into());
        let choices: Vec<_> = found.flat_map(|it| &it.choices).collect();
        for (word, meaning, ty) in &choices {
            let declared =
                index.mentions.iter().find(|it| it.name == *word && it.declares.is_some());
            let what = declared.and_then(|it| it.declares.clone()).unwrap_or_default();
            let kind = if *meaning == Meaning::BuiltIn {
                CompletionKind::Word
            } else {
                CompletionKind::Name
            };
            self.add(word, kind, &typed(*ty, &what), what);
        }
        let references =
            index.references.iter().filter(|it| it.name == CURSOR && choices.is_empty());
        let scopes: BTreeSet<_> = references.flat_map(|it| it.among.iter().flatten()).collect();
        for mention in index.mentions.iter().filter(|it| scopes.contains(&it.scope)) {
            let what = mention.declares.clone().unwrap_or_default();
            self.add(&mention.name, CompletionKind::Name, &typed(mention.ty, &what), what);
        }
    }
}
