//! Finds names in a scenario and its brains that its world lacks. None stops a run, as one brain
//! may serve many scenarios.

use std::collections::BTreeSet;

use wits::node::{Problems, Spec};
use wits::{FileError, Name};

use super::{Scenario, cast};
use crate::Stage;

/// Each suggestion costs a pass over the known words, so only this many are looked up.
const MOST_CHECKED: usize = 1000;

pub(crate) fn warnings(scenario: &Scenario, stage: &mut Stage) -> Vec<String> {
    let spawns = || cast::spawns(&scenario.spec);
    let mut later_keys = Vec::new();
    for line in cast::lines(&scenario.spec).filter(|line| !line["brain"].is_given()) {
        let is_brainless = |id| stage.world.mind(id).is_err();
        let agent = line["agent"].text();
        if agent.is_some_and(|agent| stage.world.find(agent).is_none_or(is_brainless)) {
            let keys = line["set"].entries().iter().chain(line["add"].entries());
            later_keys.extend(keys.map(|(key, _)| stage.world.name(key.word())));
        }
    }
    // A game or a `spawn` brings in kinds that are not there yet.
    let is_complete = scenario.game.is_none() && spawns().next().is_none();
    let of_brains = stage.world.lint_ahead(is_complete.then_some(&later_keys));
    let of_brains = of_brains.into_iter().map(|warning| warning.message.into_owned());
    factions(scenario, stage).chain(unused_kinds(scenario)).chain(of_brains).collect()
}

/// The same for the scenario's own expressions, once they are compiled. An expectation about
/// something that the scenario lacks would hold for the wrong reason.
pub(crate) fn of_expressions(scenario: &Scenario, stage: &Stage) -> Vec<String> {
    absent_kinds(scenario, stage).into_iter().chain(absent_names(scenario, stage)).collect()
}

/// Roles, layers, factions and other names that only an expectation has. A game may bring in any.
fn absent_names(scenario: &Scenario, Stage { world, formulas, .. }: &Stage) -> BTreeSet<String> {
    let is_new = |(word, _): &(&str, &Spec)| world.word(Name::new(word)).is_none();
    let new: Vec<_> = formulas.names().filter(is_new).take(MOST_CHECKED).collect();
    if new.is_empty() || scenario.game.is_some() {
        return BTreeSet::new();
    }
    let rest = scenario.spec.entries().iter().filter(|(key, _)| key.word() != "expect");
    let text: String = rest.map(|(_, value)| format!("{value} ")).collect();
    let written: BTreeSet<_> = text.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
    let is_written = |word: &str| {
        word.split(|it: char| !it.is_alphanumeric() && it != '_').all(|it| written.contains(it))
    };
    let warn = |(word, spec): (&str, &Spec)| {
        let message = format!("neither the scenario nor its brains have the name `{word}`");
        FileError::at(spec, message).problems()[0].summary()
    };
    new.into_iter().filter(|(word, _)| !is_written(word)).map(warn).collect()
}

fn absent_kinds(scenario: &Scenario, Stage { world, formulas, .. }: &Stage) -> BTreeSet<String> {
    let spawned = cast::spawns(&scenario.spec)
        .filter_map(|it| ["kind", "brain", "name"].into_iter().find_map(|key| it[key].text()));
    let known: BTreeSet<_> =
        world.bodies().filter_map(|body| world.word(body.kind)).chain(spawned).collect();
    let absent = formulas.kinds().filter(|(kind, _)| !known.contains(kind)).take(MOST_CHECKED);
    let warn = |(kind, spec): (&str, &Spec)| {
        let hint = Problems::near_miss(kind, known.iter().copied()).map(|it| format!("; {it}"));
        let hint = hint.or(scenario.game.is_none().then(String::new))?;
        let error = FileError::at(spec, format!("nothing is of the kind `{kind}`{hint}"));
        Some(error.problems()[0].summary())
    };
    absent.filter_map(warn).collect()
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
    let joined = cast::lines(&scenario.spec)
        .chain(cast::spawns(&scenario.spec))
        .filter_map(|line| line["faction"].text());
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
