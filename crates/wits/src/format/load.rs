//! Loads a brain file, with the files that it extends and imports.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::kinds;
use super::text::{decode_text, read_bytes};
use super::yaml::{MOST_BYTES, MOST_VALUES, parse_past_mistakes, parse_yaml};
use crate::base::with_deep_stack;
use crate::brain::{Brain, BrainBuilder, FileError, Form, Problems, Registry, Spec, check_repeats};

/// The most files in one brain. A file counts each time that it is named.
const MOST_FILES: usize = 64;

/// Gives the bytes of a file, from disk, an archive or memory.
pub type Fetch<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

impl Brain {
    /// Reads and compiles a brain file, YAML or JSON. The error holds every problem found.
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, FileError> {
        Self::load_from(path, registry, &read_bytes)
    }

    /// The same, with `fetch` giving the file and each that it names.
    pub fn load_from(
        path: impl AsRef<Path>,
        registry: &Registry,
        fetch: Fetch,
    ) -> Result<Self, FileError> {
        let files = RefCell::new(Vec::new());
        let fetch = &|path: &Path| {
            let given = registry
                .kinds
                .iter()
                .find_map(|(name, text)| text.as_ref().filter(|_| name == path));
            let bytes = given.map_or_else(|| fetch(path), |text| Ok(text.as_bytes().into()))?;
            let text = decode_text(&bytes).unwrap_or_default();
            files.borrow_mut().push((path.display().to_string(), text));
            Ok(bytes)
        };
        let mut loader = Loader::new(fetch);
        with_deep_stack(|| {
            let (file, kinds) = match loader.brain(path.as_ref(), registry) {
                Ok(loaded) => loaded,
                Err(error) => return Err(error.after(loader.problems)),
            };
            // A save holds the brain with its offers in place, and is compiled by this registry.
            let registry = Registry { kinds: Vec::new(), ..registry.clone() };
            Ok(kinds::compile(file, &registry, loader.problems, false)?.edited(|program| {
                (program.origin.files, program.origin.kinds) = (files.take(), kinds);
            }))
        })
    }

    /// Compiles the text of a brain file that names no other. `name` is what problems call it.
    pub fn parse(name: &str, text: &str, registry: &Registry) -> Result<Self, FileError> {
        let fetch = |path: &Path| match path == Path::new(name) {
            true => Ok(text.into()),
            false => Err(io::Error::other(
                "a brain given as text cannot name files; use `Brain::load_from`",
            )),
        };
        Self::load_from(name, registry, &fetch)
    }
}

impl BrainBuilder {
    /// Checks and compiles the brain.
    pub fn build(&self, registry: &Registry) -> Result<Brain, FileError> {
        let (name, text) = (format!("{}.json", self.0["brain"]), self.0.to_json(&[]));
        if with_deep_stack(|| kinds::takes_offers(&self.0)) {
            let is_own = |path: &Path| path == Path::new(&name);
            let fetch =
                |path: &Path| if is_own(path) { Ok(text.clone().into()) } else { read_bytes(path) };
            return Brain::load_from(&name, registry, &fetch);
        }
        let brain = crate::brain::compile(&self.0, registry, Default::default())?;
        Ok(brain.edited(|program| program.origin.files = vec![(name, text)]))
    }
}

/// Compiles, to check it, a file that brains `import`, which has no name and no root of its own.
pub fn check_library(path: impl AsRef<Path>, registry: &Registry) -> Result<Brain, FileError> {
    check_library_from(path, registry, &read_bytes)
}

/// The same, with `fetch` giving the file and each that it names.
pub fn check_library_from(
    path: impl AsRef<Path>,
    registry: &Registry,
    fetch: Fetch,
) -> Result<Brain, FileError> {
    let mut loader = Loader::new(fetch);
    let file = with_deep_stack(|| loader.file(path.as_ref(), &Spec::from("")))?;
    let file = file.with("brain", "library").with("behavior", Spec::map().with("wait", 0));
    with_deep_stack(|| kinds::compile(file, registry, loader.problems, true))
}

/// A brain file with all that it extends and imports laid under it, and not yet checked.
pub fn load_merged(path: &Path, fetch: Fetch) -> Result<Spec, FileError> {
    with_deep_stack(|| Loader::new(fetch).file(path, &Spec::from("")))
}

/// Reads a YAML or JSON file. If it cannot be read, the error points at `named_at`.
pub fn load_yaml(path: &Path, named_at: &Spec, fetch: Fetch) -> Result<Spec, FileError> {
    parse_yaml(&path.display().to_string(), &fetch_text(path, named_at, fetch)?)
}

fn fetch_text(path: &Path, named_at: &Spec, fetch: Fetch) -> Result<String, FileError> {
    let text = fetch(path).map_err(Into::into).and_then(|bytes| decode_text(&bytes));
    text.map_err(|error| FileError::at(named_at, format!("{}: {error}", path.display())))
}

/// The path that a file means by `written`: relative to its own folder, with either kind of slash.
/// `.` and `..` are resolved here, so that files in memory are found under one spelling.
pub fn beside(file: &Path, written: &str) -> PathBuf {
    // Each `..` asks the disk about a link, and no system opens a longer path than this.
    const LONGEST: usize = 32_768;
    let joined = file.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"));
    if written.len() > LONGEST {
        return joined;
    }
    let mut path = PathBuf::new();
    for part in joined.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() && !path.is_symlink() => {
                _ = path.pop()
            }
            part => path.push(part),
        }
    }
    path
}

struct Loader<'a> {
    fetch: Fetch<'a>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    files: usize,
    /// Of all the files together.
    values: usize,
    bytes: usize,
    problems: Problems,
}

impl<'a> Loader<'a> {
    fn new(fetch: Fetch<'a>) -> Self {
        let problems = Problems::default();
        Self { fetch, open: Vec::new(), files: 0, values: 0, bytes: 0, problems }
    }

    /// A brain's file, over the registry's kinds if it takes offers, and the names of those.
    fn brain(
        &mut self,
        path: &Path,
        registry: &Registry,
    ) -> Result<(Spec, Vec<String>), FileError> {
        let own = self.file(path, &Spec::from(""))?;
        if registry.kinds.is_empty() || !kinds::takes_offers(&own) {
            return Ok((own, Vec::new()));
        }
        let mut whole = Spec::default();
        for (path, _) in &registry.kinds {
            self.import(&mut whole, path, &Spec::from(""))?;
        }
        self.merge(&mut whole, own, 0);
        Ok((whole, registry.kinds.iter().map(|(path, _)| path.display().to_string()).collect()))
    }

    fn import(&mut self, whole: &mut Spec, path: &Path, named_at: &Spec) -> Result<(), FileError> {
        let mut library = self.file(path, named_at)?;
        library.entries_mut().retain(|(key, _)| !["brain", "behavior"].contains(&key.word()));
        self.merge(whole, library, 0);
        Ok(())
    }

    fn file(&mut self, path: &Path, named_at: &Spec) -> Result<Spec, FileError> {
        let refuse = |message: String| Err(FileError::at(named_at, message));
        if let Some(first) = self.open.iter().position(|open| open == path) {
            let ring = self.open[first..].iter().map(PathBuf::as_path).chain([path]);
            let ring: Vec<_> = ring.map(|path| path.display().to_string()).collect();
            return refuse(format!("files name each other in a ring: {}", ring.join(" -> ")));
        }
        self.files += 1;
        if self.files > MOST_FILES {
            return refuse(format!("a brain may be made of at most {MOST_FILES} files"));
        }
        let text = fetch_text(path, named_at, self.fetch)?;
        let own = match parse_past_mistakes(&path.display().to_string(), &text, &mut self.problems)
        {
            Some(own) => own,
            None => std::mem::take(&mut self.problems).finish(Spec::default())?,
        };
        let (values, bytes) = own.size();
        (self.values, self.bytes) = (self.values + values, self.bytes + bytes.max(text.len()));
        if self.values > MOST_VALUES || self.bytes > MOST_BYTES {
            let limit = format!("{MOST_VALUES} values or {} MiB", MOST_BYTES >> 20);
            return refuse(format!("together the brain's files are past the limit of {limit}"));
        }
        if matches!(own.form, Form::Empty) {
            return Err(FileError::at(
                &own,
                "the file is empty; a brain file starts with `wits: 1`",
            ));
        }
        self.open.push(path.into());
        let mut whole = Spec::default();
        for name in own["extends"].one_or_more().iter().filter(|name| name.text().is_some()).take(1)
        {
            whole = self.file(&beside(path, name.word()), name)?;
            whole.entries_mut().retain(|(key, _)| key.word() != "brain");
        }
        for name in own["import"].one_or_more().iter().filter(|name| name.text().is_some()) {
            self.import(&mut whole, &beside(path, name.word()), name)?;
        }
        self.open.pop();
        self.merge(&mut whole, own, 0);
        Ok(whole)
    }

    /// Lays `over` on `base`. Maps merge, and everything else replaces, as do nodes.
    fn merge(&mut self, base: &mut Spec, mut over: Spec, depth: usize) {
        if !base.is_map() || !over.is_map() {
            if !base.is_map() || !matches!(over.form, Form::Empty) {
                *base = over;
            }
            return;
        }
        check_repeats(&over, &mut self.problems);
        base.place = over.place.clone();
        let entries = base.entries_mut();
        let places: BTreeMap<_, _> =
            entries.iter().enumerate().map(|(at, (key, _))| (key.word().to_string(), at)).collect();
        for (key, value) in std::mem::take(over.entries_mut()) {
            match places.get(key.word()) {
                Some(&at) if matches!((depth, key.word()), (0, "behavior") | (2 | 4, "do")) => {
                    entries[at] = (key, value)
                }
                Some(&at) => self.merge(&mut entries[at].1, value, depth + 1),
                None => entries.push((key, value)),
            }
        }
    }
}
