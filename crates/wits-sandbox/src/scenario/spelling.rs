//! Finds names in a scenario and its brains that its world lacks. None stops a run, as one brain
//! may serve many scenarios.

use std::collections::BTreeSet;

use wits::node::{Problems, Spec};

use super::Scenario;
use crate::Stage;

/// Each suggestion costs a pass over the known words, so only this many are looked up.
const MOST_CHECKED: usize = 1000;

pub(crate) fn warnings(scenario: &Scenario, stage: &mut Stage) -> Vec<String> {
    let lines = scenario.spec["script"].items().iter().filter(|line| !line["brain"].is_given());
    let mut later_keys = Vec::new();
    for line in lines {
        let is_brainless = |id| stage.world.mind(id).is_err();
        if stage.world.find(line["agent"].word()).is_some_and(is_brainless) {
            later_keys
                .extend(line["set"].entries().iter().map(|(key, _)| stage.world.name(key.word())));
        }
    }
    // Only a game brings in what the scenario does not name.
    let of_brains = stage.world.lint_ahead(scenario.game.is_none().then_some(&later_keys));
    let of_brains = of_brains.into_iter().map(|warning| warning.message.into_owned());
    factions(scenario, stage).chain(unused_kinds(scenario)).chain(of_brains).collect()
}

fn unused_kinds(scenario: &Scenario) -> Option<String> {
    let file = scenario.kinds_files().first()?.display().to_string();
    let mut sources = scenario.brains.iter().flat_map(wits::Brain::sources);
    (!sources.any(|(name, _)| name == file))
        .then(|| format!("{file} is unused, as no `utility` or `planner` has `offers`"))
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
