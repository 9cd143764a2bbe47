//! Finds the characters that give a param or a stat its value.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::Path;

use wits::Role;
use wits::debug::{Blueprint, Tunable};
use wits::format::load_merged;
use wits::node::Spec;
use wits::{FileError, Type, Value};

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

/// New text for some bytes of a file as it was loaded.
pub(super) struct Splice {
    pub file: String,
    pub range: Range<usize>,
    pub text: String,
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
            obstacle: self.splices(tunable, tunable.start).err(),
        })
    }

    /// The changes that give a tunable this value, or why there are none.
    pub(super) fn splices(&self, tunable: &Tunable, value: Value) -> Result<Vec<Splice>, String> {
        let specs = self.specs(tunable);
        if !tunable.ty.is_numeric() && tunable.ty != Type::Bool {
            Err(format!("it is {}, and only numbers and flags are written back", tunable.ty))
        } else if let Some([low, high]) = tunable.random {
            Err(format!("each agent draws it from {low} to {high}; edit that range in the file"))
        } else if specs.is_empty() {
            Err("no file declares it".into())
        } else {
            specs.into_iter().map(|spec| self.splice(spec, tunable.ty, value)).collect()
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

    fn splice(&self, spec: &Spec, ty: Type, value: Value) -> Result<Splice, String> {
        let (start, fresh) = (spec.short_for("start"), spell::fresh(ty, value));
        if !start.is_given() {
            let (first, _) = spec.entries().first().ok_or("give it a `start` in the file first")?;
            let (mut splice, before) = self.over(first)?;
            let quote =
                if before.ends_with(['"', '\'']) { &before[before.len() - 1..] } else { "" };
            let before = &before[..before.len() - quote.len()];
            let line = before.rsplit('\n').next().unwrap_or_default();
            let is_flow = before.trim_end().ends_with('{');
            let between = if is_flow { ", ".into() } else { format!("\n{line}") };
            let fresh = if ty == Type::Duration { format!("{quote}{fresh}{quote}") } else { fresh };
            splice.range = before.len()..before.len();
            splice.text = format!("{quote}start{quote}: {fresh}{between}");
            return Ok(splice);
        }
        let (splice, before) = self.over(start)?;
        let text = match Type::from_word(spec.word()) {
            Some(_) if before.ends_with(['"', '\'']) => {
                return Err("the file gives only its type; give it a `start` there first".into());
            }
            Some(_) => format!("{{ type: {spec}, start: {fresh} }}"),
            None if spell::read(start.word()).is_some() => spell::like(start.word(), value),
            None => return Err(format!("the file works it out as `{start}`; edit that there")),
        };
        Ok(Splice { text, ..splice })
    }

    /// An empty splice over a word, inside its quotes, and all the text before it.
    fn over<'a>(&self, word: &'a Spec) -> Result<(Splice, &'a str), String> {
        let (file, text) = word.source().ok_or("no file declares it")?;
        let start = word.offset();
        if self.uses.get(&(file.to_owned(), start)).is_some_and(|uses| *uses > 1) {
            return Err("a YAML anchor shares it with other places; edit it in the file".into());
        }
        let range = start..start + word.word().len();
        if word.text().is_none() || text.get(range.clone()) != word.text() {
            return Err("it is not a plain value on one line; edit it in the file".into());
        }
        Ok((Splice { file: file.into(), range, text: String::new() }, &text[..start]))
    }
}
