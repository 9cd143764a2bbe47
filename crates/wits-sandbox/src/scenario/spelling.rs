//! Finds factions and materials that are named and do not exist. Neither stops a run: a game may
//! spawn the faction later, and one brain may serve levels of other materials.

use std::collections::BTreeSet;

use wits::internal::sensed_materials;
use wits::node::{Problems, Spec};

use super::Scenario;
use crate::Stage;

/// Each suggestion costs a pass over the known words, so only this many are looked up.
const MOST_CHECKED: usize = 1000;

pub(crate) fn warnings(scenario: &Scenario, stage: &Stage) -> Vec<String> {
    factions(scenario, stage).chain(materials(stage)).collect()
}

fn factions<'a>(
    scenario: &'a Scenario,
    Stage { world, .. }: &'a Stage,
) -> impl Iterator<Item = String> + 'a {
    let pairs = scenario.spec["relations"].entries().iter();
    let named =
        pairs.flat_map(|(own, others)| others.entries().iter().map(|it| &it.0).chain([own]));
    let named: BTreeSet<_> = named.map(Spec::word).take(MOST_CHECKED).collect();
    let joined = scenario.spec["script"].items().iter().filter_map(|line| line["faction"].text());
    let present = world.bodies().filter_map(|body| world.word(body.faction));
    let known: BTreeSet<_> = present.chain(joined).collect();
    named.into_iter().filter_map(move |faction| {
        if known.contains(faction) {
            return None;
        }
        let empty = format!("`relations` names the faction `{faction}`, and nobody is in it");
        match Problems::near_miss(faction, known.iter().copied()) {
            Some(hint) => Some(format!("{empty}; {hint}")),
            None => scenario.game.is_none().then_some(empty),
        }
    })
}

fn materials(stage: &Stage) -> impl Iterator<Item = String> {
    let named = stage.brains.iter().flat_map(|brain| {
        let materials: BTreeSet<_> = sensed_materials(brain).collect();
        materials.into_iter().map(|material| (brain.name(), material))
    });
    named.take(MOST_CHECKED).filter_map(|(brain, material)| {
        let level = stage.world.level().filter(|level| level.find(material).is_none())?;
        let hint = Problems::near_miss(material, level.materials().iter().map(|it| &*it.name))?;
        Some(format!("`{brain}` senses through `{material}`, which the level lacks; {hint}"))
    })
}
