//! Everyone whom a scenario may name, and the names of those that it spawns as it runs.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use wits::node::Spec;
use wits::{Type, World};

use crate::Stage;

/// The last number used after each stem of a name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SpawnCounts(BTreeMap<String, u32>);

impl SpawnCounts {
    /// The entry's `name`, or `name#2` while that is taken, or with no name `apple1` for its kind.
    pub fn give(&mut self, entry: &Spec, world: &World) -> String {
        let name = entry["name"].word();
        if !name.is_empty() && world.find(name).is_none() {
            return name.into();
        }
        let stem = stem(entry);
        let count = self.0.entry(stem.clone()).or_insert(u32::from(!name.is_empty()));
        loop {
            *count = count.wrapping_add(1);
            let label = format!("{stem}{count}");
            if world.find(&label).is_none() {
                return label;
            }
        }
    }
}

fn stem(entry: &Spec) -> String {
    match (entry["name"].text(), entry["kind"].text().or(entry["brain"].text())) {
        (Some(name), _) => format!("{name}#"),
        (None, kind) => kind.unwrap_or("object").to_lowercase(),
    }
}

/// The lines of the script, and the effects of the stand-ins.
pub(crate) fn lines(scenario: &Spec) -> impl Iterator<Item = &Spec> {
    let stand_ins = scenario["stand_ins"].entries().iter();
    scenario["script"].items().iter().chain(stand_ins.flat_map(|(_, it)| it["effects"].items()))
}

/// Every entity that a line describes under `spawn`.
pub(crate) fn spawns(scenario: &Spec) -> impl Iterator<Item = &Spec> {
    lines(scenario).flat_map(spawned_by)
}

/// The one entity under a line's `spawn`, or the list of them.
pub(super) fn spawned_by(line: &Spec) -> &[Spec] {
    let spawn = &line["spawn"];
    if spawn.is_map() { std::slice::from_ref(spawn) } else { spawn.items() }
}

/// Fills the scope of the scenario's expressions, and gives the names that it may spawn.
pub(crate) fn gather(scenario: &Spec, stage: &mut Stage) -> BTreeSet<String> {
    let Stage { world, formulas, brains, .. } = stage;
    let (scope, mut later) = (&mut formulas.scope, BTreeSet::new());
    if lines(scenario).next().is_none() && scenario["expect"].items().is_empty() {
        return later;
    }
    brains.iter().for_each(|brain| scope.add_brain(brain));
    world.add_to_scope(scope);

    // A numbered name counts once the scenario uses it.
    let expected = scenario["expect"].items().iter();
    let text: String = lines(scenario).chain(expected).map(Spec::to_string).collect();
    let mut numbered = BTreeMap::<_, BTreeSet<_>>::new();
    for word in text.split(|it: char| !it.is_alphanumeric() && !"_#".contains(it)) {
        let stem = word.trim_end_matches(|it: char| it.is_ascii_digit());
        if stem != word && !scope.has(word) {
            numbered.entry(stem).or_default().insert(word);
        }
    }
    let mut keys = Vec::new();
    for entry in spawns(scenario) {
        let brain = world.brain(entry["brain"].word());
        let copies = numbered.get(stem(entry).as_str()).into_iter().flatten().copied();
        for label in entry["name"].text().into_iter().chain(copies).chain([""]) {
            if !label.is_empty() && !scope.has(label) {
                scope.add_entity(label, brain);
            }
            later.insert(label.to_string());
            keys.push((label, &entry["stats"]));
        }
    }
    let written = lines(scenario).filter(|line| !line["brain"].is_given());
    keys.extend(written.flat_map(|it| ["set", "add"].map(|key| (it["agent"].word(), &it[key]))));
    for (label, values) in keys {
        if label.is_empty() || scope.has(label) && scope.brain(label).is_none() {
            for (key, value) in values.entries() {
                let ty = spelled_type(value, scope.has(value.word()));
                scope.add_key(label, key.word(), ty);
            }
        }
    }
    later
}

/// The type that a value's spelling suggests. An expression is taken for a number.
fn spelled_type(value: &Spec, is_entity: bool) -> Type {
    let is_word = value.word().chars().all(|it| it.is_alphanumeric() || it == '_');
    match value {
        _ if value.flag().is_some() => Type::Bool,
        _ if value.text().is_none() => Type::Position,
        _ if value.number().or(value.seconds()).is_some() || !is_word => Type::Number,
        _ if is_entity => Type::Entity,
        _ => Type::Name,
    }
}
