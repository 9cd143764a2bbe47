//! How the sandbox answers an action in place of a game.

use std::collections::{BTreeMap, BTreeSet};

use wits::node::{Problems, Spec};
use wits::{Brain, FileError, Link, Name, World};

use super::MOST_WARNINGS;
use crate::scenario::Effects;
use crate::{Action, Stage};

pub(super) struct StandIn {
    pub ticks: u64,
    pub succeeds: bool,
    action: String,
    effects: Spec,
}

impl StandIn {
    /// Whether an argument that an effect happens to is none or despawned, as an apple that another ate.
    pub fn has_lost_target(&self, action: &Action, world: &World) -> bool {
        let is_target =
            |name: Name| self.effects.items().iter().any(|it| name == it["agent"].word().into());
        let mut targets = action.args().iter().filter(|(name, _)| is_target(*name));
        targets.any(|(_, value)| value.entity().and_then(|id| world.body(id)).is_none())
    }

    /// Plays the effects in order, for as long as the one who acted is there.
    pub fn take_effect(&self, action: &Action, stage: &mut Stage) -> Result<(), FileError> {
        for effect in self.effects.items() {
            if stage.world.body(action.agent()).is_some() {
                Effects::play(effect, Some((action, &self.action)), stage)?;
            }
        }
        Ok(())
    }
}

pub(super) fn read(
    spec: &Spec,
    stage: &mut Stage,
    problems: &mut Problems,
) -> BTreeMap<Name, StandIn> {
    let world = &stage.world;
    let of_links = world.links().filter_map(|(_, link)| world.word(link.action));
    let of_jumps = Link::JUMPS.into_iter().filter(|it| world.word(Name::new(it)).is_some());
    let actions = stage.brains.iter().flat_map(Brain::actions).chain(of_links).chain(of_jumps);
    let known: BTreeSet<String> = actions.map(Into::into).collect();
    let actions = || known.iter().map(String::as_str);
    let mut stand_ins = BTreeMap::new();
    for (name, spec) in spec.entries() {
        let (action, result) = (name.word(), spec["result"].word());
        if known.contains(action) {
            check_effects(action, spec, stage, problems);
        } else if !problems.is_full() && stage.warnings.len() < MOST_WARNINGS {
            let unused = format!("no brain has the action `{name}`, so its stand-in is unused");
            match Problems::near_miss(action, actions()) {
                Some(_) => problems.unknown(name, "action", actions()),
                None => stage.warnings.push(unused),
            }
        }
        let takes = stage.world.tick_rate().ticks(spec["takes"].seconds().unwrap_or_default());
        let stand_in = StandIn {
            ticks: if result == "never" { u64::MAX } else { takes },
            succeeds: result != "failure",
            action: action.into(),
            effects: spec["effects"].clone(),
        };
        stand_ins.insert(Name::new(action), stand_in);
    }
    stand_ins
}

/// Checks the effects for each brain that has the action. Any brain may cross a link.
fn check_effects(action: &str, spec: &Spec, stage: &mut Stage, problems: &mut Problems) {
    if matches!(spec["result"].word(), "failure" | "never") {
        problems.add(&spec["effects"], "effects follow a success, and this stand-in has none");
    }
    let mut brains = stage.brains.clone();
    if brains.iter().any(|brain| brain.arguments(action).is_some()) {
        brains.retain(|brain| brain.arguments(action).is_some());
    }
    for effect in spec["effects"].items() {
        let check = |brain| Effects::check(effect, Some((brain, action)), stage);
        if !problems.is_full() {
            brains.iter().try_for_each(check).unwrap_or_else(|error| problems.merge(error));
        }
    }
}
