//! Finds and changes the words that give a param or a stat its value.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use wits::Role;
use wits::debug::{Blueprint, Tunable};
use wits::format::load_merged;
use wits::node::Spec;
use wits::{FileError, Type, Value};
use wits_text::{Document, EditError};

use super::spell;

/// The place in a file of a param or a stat.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// One of the blueprint's sources.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// Why no value can be written back there, if none can.
    pub obstacle: Option<String>,
}

/// Where each param and stat of a brain is declared, by name.
pub fn declarations(blueprint: &Blueprint) -> BTreeMap<String, Declaration> {
    let Ok(files) = Declarations::read(&blueprint.sources) else { return BTreeMap::new() };
    blueprint
        .tunables
        .iter()
        .filter_map(|tunable| Some((tunable.name.clone(), files.of(tunable)?)))
        .collect()
}

/// A new value for a word of a file as it was loaded.
pub(super) struct Change {
    pub file: String,
    offset: usize,
    /// Whether the word is the first key of a map that lacks a `start`.
    adds_start: bool,
    value: wits_text::Value,
}

/// A file's contents with changes made.
pub(super) fn changed(
    name: &str,
    contents: &str,
    changes: &[&Change],
) -> Result<String, EditError> {
    let mut document = Document::new(name, contents);
    let paths: Vec<_> = changes.iter().map(|change| document.path_at(change.offset)).collect();
    for (change, mut path) in changes.iter().zip(paths) {
        if change.adds_start {
            path.pop();
            path.push("start".into());
            document.insert(&path, Some(0), change.value.clone())?;
        } else {
            document.set(&path, change.value.clone())?;
        }
    }
    Ok(document.contents().into())
}

/// A brain's files, merged as `extends` and `import` merge them.
pub(super) struct Declarations {
    whole: Spec,
    /// How often the text at a place of a file is used. Aliases make it more than once.
    uses: BTreeMap<(String, usize), usize>,
    /// The params of all states, as `state.param`.
    of_states: BTreeMap<String, Vec<Spec>>,
}

pub(super) fn fetch_from(sources: &[(String, String)]) -> impl Fn(&Path) -> io::Result<Vec<u8>> {
    |path| {
        let source = sources.iter().find(|(name, _)| Path::new(name) == path);
        source.map(|(_, text)| text.clone().into()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl Declarations {
    pub fn read(sources: &[(String, String)]) -> Result<Self, FileError> {
        let own = sources.first().map_or("", |(name, _)| name);
        let whole = load_merged(Path::new(own), &fetch_from(sources))?;
        let (mut uses, mut of_states) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        let mut waiting = vec![&whole];
        while let Some(spec) = waiting.pop() {
            if let (Some((file, _)), Some(_)) = (spec.source(), spec.text()) {
                *uses.entry((file.to_owned(), spec.offset())).or_default() += 1;
            }
            for (key, value) in spec.entries() {
                for (name, param) in value["params"].entries() {
                    of_states.entry(format!("{key}.{name}")).or_default().push(param.clone());
                }
                waiting.extend([key, value]);
            }
            waiting.extend(spec.items());
        }
        Ok(Self { whole, uses, of_states })
    }

    fn of(&self, tunable: &Tunable) -> Option<Declaration> {
        let spec = *self.specs(tunable).first()?;
        let given = spec["random"].given().or(spec.short_for("start").given());
        let spec = given.unwrap_or(spec);
        let (file, text) = spec.source()?;
        Some(Declaration {
            file: file.into(),
            line: text.get(..spec.offset())?.matches('\n').count() + 1,
            obstacle: self.changes(tunable, tunable.start).err(),
        })
    }

    /// The changes that give a tunable this value, or why there are none.
    pub(super) fn changes(&self, tunable: &Tunable, value: Value) -> Result<Vec<Change>, String> {
        let specs = self.specs(tunable);
        if !tunable.ty.is_numeric() && tunable.ty != Type::Bool {
            Err(format!("it is {}, and only numbers and flags are written back", tunable.ty))
        } else if let Some([low, high]) = tunable.random {
            Err(format!("each agent draws it from {low} to {high}; edit that range in the file"))
        } else if specs.is_empty() {
            Err("no file declares it".into())
        } else {
            specs.into_iter().map(|spec| self.change(spec, tunable.ty, value)).collect()
        }
    }

    fn specs(&self, tunable: &Tunable) -> Vec<&Spec> {
        let section = match tunable.role {
            Role::Param => "params",
            Role::Stat => "stats",
            _ => return Vec::new(),
        };
        let Some(all) = self.of_states.get(&tunable.name) else {
            return self.whole[section][&tunable.name].given().into_iter().collect();
        };
        // States with the same name share a param only if they give it the same value.
        let is_same =
            |spec: &&Spec| spell::read(spec.word()).is_some_and(|at| at.0 == tunable.start);
        let mut same: Vec<_> = all.iter().filter(is_same).collect();
        if same.is_empty() {
            same.extend(all.iter().find(|spec| spell::read(spec.word()).is_none()));
        }
        same
    }

    fn change(&self, spec: &Spec, ty: Type, value: Value) -> Result<Change, String> {
        let (start, fresh) = (spec.short_for("start"), spell::fresh(ty, value));
        let first_key = spec.entries().first().map(|(key, _)| key);
        let word = start.given().or(first_key).ok_or("give it a `start` in the file first")?;
        let (file, _) = word.source().ok_or("no file declares it")?;
        if self.uses.get(&(file.to_owned(), word.offset())).is_some_and(|uses| *uses > 1) {
            return Err("a YAML anchor shares it with other places; edit it in the file".into());
        }
        let value = match Type::from_word(spec.word()) {
            _ if !start.is_given() => fresh.into(),
            Some(_) => wits_text::Value::Map(vec![
                ("type".into(), spec.into()),
                ("start".into(), fresh.into()),
            ]),
            None if spell::read(start.word()).is_some() => spell::like(start.word(), value).into(),
            None => return Err(format!("the file works it out as `{start}`; edit that there")),
        };
        Ok(Change {
            file: file.into(),
            offset: word.offset(),
            adds_start: !start.is_given(),
            value,
        })
    }
}
