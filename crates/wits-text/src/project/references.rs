//! Follows a name through all the files that share it, and renames it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use wits::format::Meaning;

use super::{Project, Reader};
use crate::Location;
use crate::names::{Index, Mention, is_letter};

/// For each file, the bytes to replace and their new text, in the order of the file.
pub type FileEdits = BTreeMap<PathBuf, Vec<(Range<usize>, String)>>;

/// Why a name cannot be changed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RenameError(String);

/// All the mentions of one name.
struct Uses {
    name: String,
    mentions: Vec<Mention>,
    /// The brains, libraries and scenarios that hold them.
    roots: BTreeMap<PathBuf, Index>,
}

impl Uses {
    /// With `is_wide`, also through the files that take in one that has the name.
    fn at(reader: &Reader, file: &Path, offset: usize, is_wide: bool) -> Option<Self> {
        let mut roots = BTreeMap::new();
        let add = |roots: &mut BTreeMap<_, _>, paths: Vec<PathBuf>| {
            for path in paths {
                roots.entry(path).or_insert_with_key(|path: &PathBuf| Index::of(path, reader, ""));
            }
        };
        add(&mut roots, vec![reader.root_of(file)?]);
        add(&mut roots, if is_wide { reader.users(file) } else { Vec::new() });
        let first =
            roots.values().flat_map(|it| &it.mentions).find(|it| it.at.touches(file, offset))?;
        let (name, mut places) = (first.name.clone(), BTreeSet::from([first.at.key()]));
        let mut searched = BTreeSet::new();
        loop {
            let count = (places.len(), roots.len());
            let mentions: Vec<_> =
                roots.values().flat_map(|it| it.linked(&name, &places)).cloned().collect();
            places.extend(mentions.iter().map(|it| it.at.key()));
            for (file, _) in
                places.iter().filter(|(file, _)| is_wide && searched.insert(file.clone()))
            {
                let own = reader.kind(file).map(|_| file.clone());
                add(&mut roots, own.into_iter().chain(reader.users(file)).collect());
            }
            if count == (places.len(), roots.len()) {
                return Some(Self { name, mentions, roots });
            }
        }
    }

    /// Each place once, in order, and whether it declares the name.
    fn places(&self) -> Vec<(Location, bool)> {
        let mut places = BTreeMap::new();
        for mention in &self.mentions {
            places.entry(mention.at.key()).or_insert((mention.at.clone(), false)).1 |=
                mention.declares.is_some();
        }
        places.into_values().collect()
    }

    fn is_declared(&self) -> bool {
        self.mentions.iter().any(|it| it.declares.is_some())
    }

    fn check_renamable(&self, reader: &Reader) -> Result<(), RenameError> {
        let Self { name, mentions, .. } = self;
        let is = |kind: &str| mentions.iter().any(|it| it.scope.kind == kind);
        let cause = if mentions.iter().any(|it| it.declares.as_deref() == Some("kind")) {
            "is a kind, which levels and the game's code name too"
        } else if self.is_declared() || is("tags") || is("event") && !is_built_in_event(name) {
            let hides = |file: &&PathBuf| {
                let source = reader.source(file);
                source.mended.matches(name).count() < source.text.matches(name).count()
            };
            let files: Vec<_> = self.roots.keys().flat_map(|root| reader.files(root)).collect();
            let Some(file) = files.iter().find(hides) else { return Ok(()) };
            &format!("is on a line of {} that is not valid YAML; mend that first", file.display())
        } else {
            "is built in, or is not declared in these files"
        };
        Err(RenameError(format!("`{name}` {cause}")))
    }
}

fn is_built_in_event(name: &str) -> bool {
    let brain = "behavior: { machine: { states: { a: { transitions: [ { event: _ } ] } } } }";
    let found = wits::Registry::new().resolve("_", |it| drop(wits::Brain::parse("", brain, it)));
    let events = found.iter().filter(|it| it.meaning == Meaning::Event);
    events.flat_map(|it| &it.choices).any(|(known, ..)| known == name)
}

impl Project {
    /// Where the name at an offset is declared, with the declaration that has the last word first.
    /// For a file's name it is that file's start, and for a name with no declaration its first use.
    pub fn definitions(&self, path: &Path, offset: usize) -> Vec<Location> {
        let reader = Reader::new(self);
        let near = Uses::at(&reader, path, offset, false).filter(Uses::is_declared);
        let Some(uses) = near.or_else(|| Uses::at(&reader, path, offset, true)) else {
            let links = reader.root_of(path).map(|root| Index::of(&root, &reader, "").links);
            let link = links.into_iter().flatten().find(|(at, _)| at.touches(path, offset));
            let link = link.filter(|(_, file)| self.read(file).is_ok());
            return Vec::from_iter(link.map(|(_, file)| Location { file, range: 0..0 }));
        };
        let (mut places, files) = (uses.places(), reader.files(path));
        places.sort_by_key(|(at, _)| {
            files.iter().position(|it| *it == at.file).unwrap_or(usize::MAX)
        });
        if uses.is_declared() {
            places.retain(|(_, declares)| *declares)
        } else {
            places.truncate(1)
        }
        places.into_iter().map(|(at, _)| at).collect()
    }

    /// Every place that has the name at an offset, and whether it declares the name.
    pub fn references(&self, path: &Path, offset: usize) -> Vec<(Location, bool)> {
        Uses::at(&Reader::new(self), path, offset, true).map_or(Vec::new(), |uses| uses.places())
    }

    /// The bytes of the name at an offset, if there is one, or why it cannot be renamed.
    pub fn renamable(
        &self,
        path: &Path,
        offset: usize,
    ) -> Result<Option<Range<usize>>, RenameError> {
        let reader = Reader::new(self);
        let Some(uses) = Uses::at(&reader, path, offset, true) else { return Ok(None) };
        uses.check_renamable(&reader)?;
        Ok(uses.mentions.into_iter().find(|it| it.at.touches(path, offset)).map(|it| it.at.range))
    }

    /// The edits that rename what is at an offset, in every file and expression. It is refused if any
    /// word would then mean something else, or any file would gain a problem.
    pub fn rename(&self, path: &Path, offset: usize, new: &str) -> Result<FileEdits, RenameError> {
        let (reader, refuse) = (Reader::new(self), |cause: String| Err(RenameError(cause)));
        let Some(uses) = Uses::at(&reader, path, offset, true) else {
            return refuse("there is no name of the brain's or the scenario's own here".into());
        };
        uses.check_renamable(&reader)?;
        let scopes: BTreeSet<_> = uses.mentions.iter().map(|it| &it.scope).collect();
        let mut all = uses.roots.values().flat_map(|it| &it.mentions);
        if new == uses.name {
            return Ok(FileEdits::new());
        } else if !new.starts_with(is_letter) || !new.chars().all(|it| is_letter(it) || it == '-') {
            return refuse(format!("`{new}` cannot be a name: use letters, digits and `_`"));
        } else if all.any(|it| it.name == new && scopes.contains(&it.scope)) {
            return refuse(format!("`{new}` is taken"));
        }
        let (mut edits, mut after, places) = (FileEdits::new(), self.clone(), uses.places());
        for (at, _) in &places {
            edits.entry(at.file.clone()).or_default().push((at.range.clone(), new.into()));
        }
        for (file, splices) in &edits {
            let mut text = reader.source(file).text.clone();
            splices.iter().rev().for_each(|(range, new)| text.replace_range(range.clone(), new));
            after.open(file, &text);
        }
        for root in uses.roots.keys() {
            let errors = |project: &Self| project.problems(root).into_iter();
            let old: Vec<_> = errors(self).map(|it| it.message.replace(&uses.name, new)).collect();
            let gained: Vec<_> = errors(&after).collect();
            if let Some(gained) = gained
                .iter()
                .find(|it| !old.contains(&it.message))
                .filter(|_| gained.len() > old.len())
            {
                return refuse(format!(
                    "that would break {}: {}",
                    gained.at.file.display(),
                    gained.message
                ));
            }
        }
        // Nothing before the first place has moved.
        let (first, _) = &places[0];
        if after.references(&first.file, first.range.start).len() != places.len() {
            return refuse(format!("`{new}` already means something where this name is in use"));
        }
        Ok(edits)
    }
}
