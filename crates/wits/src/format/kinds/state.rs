//! Reads what each kind gives its objects: their slots and their first values.

use std::collections::BTreeMap;

use crate::base::{Name, Type, Value, Words};
use crate::brain::{Kind, Kinds, Mind, Problems, Registry, Spec};

/// Adds each kind to `kinds`, and its keys to the file's `others`. Gives the words that they use.
pub(super) fn declare(
    specs: &Spec,
    file: &mut Spec,
    kinds: &mut Kinds,
    problems: &mut Problems,
) -> Words {
    let (mut words, mut types, registry) = (Words::default(), BTreeMap::new(), Registry::new());
    for (name, spec) in specs.entries() {
        let mut state = Vec::new();
        for (key, ty, value) in first_values(&spec["state"], &registry, &mut words, problems) {
            let (_, known) = *types.entry(key.word()).or_insert((key, ty));
            if known != ty {
                problems.add(key, format!("`{key}` is {ty} here, and {known} in another kind"));
            }
            state.push((words.add(key.word()), value));
        }
        let count = spec["slots"].count().unwrap_or(1);
        let slots = count.try_into().unwrap_or(u16::MAX);
        kinds.by_name.insert(Name::new(name.word()), Kind { slots, state });
        let takers = spec["offers"].entries().iter().flat_map(|(_, it)| it["for"].one_or_more());
        kinds.words.extend(takers.chain([name]).map(|kind| kind.word().into()));
    }
    kinds.words.extend(types.keys().map(|key| key.to_string()));
    let others = file["others"].entries().iter().map(|(key, _)| key);
    others.chain(file["shows"].items()).for_each(|key| _ = types.remove(key.word()));
    for (key, ty) in types.into_values() {
        file.entry("others").entries_mut().push((key.clone(), ty.word().into()));
    }
    words
}

/// State is written as memory is, so it is read as the memory of a brain that does nothing.
fn first_values<'a>(
    state: &'a Spec,
    registry: &Registry,
    words: &mut Words,
    problems: &mut Problems,
) -> Vec<(&'a Spec, Type, Value)> {
    if state.entries().is_empty() || problems.is_full() {
        return Vec::new();
    }
    let file = Spec::map().with("wits", 1).with("brain", "state").with("memory", state.clone());
    let file = file.with("behavior", Spec::map().with("wait", 0));
    let brain = crate::brain::compile(&file, registry, Problems::default());
    let Ok(brain) = brain.map_err(|error| problems.merge(error)) else { return Vec::new() };
    words.extend(&brain.program().words);
    let mind = Mind::new(&brain, 0);
    let first = |(name, _): &'a (Spec, Spec)| {
        let key = brain.key(name.word()).ok()?;
        Some((name, key.ty(), mind.get(&key).ok()?))
    };
    state.entries().iter().filter_map(first).collect()
}
