//! All that the window shows of one agent at one tick.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Blueprint, Dial, Scope};
use crate::base::{EntityId, Tick};
use crate::brain::{Brain, Detail, Error, Explanation, Game, Status, Type, Value, Why};
use crate::world::World;

/// One agent at one tick, as plain data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Portrait {
    /// What it does and why. The nodes that run are named by their paths.
    pub why: Why,
    /// Its brain. Nothing else in a portrait grows with the size of the brain's files.
    pub blueprint: Arc<Blueprint>,
    /// How nodes last finished while explaining was on.
    pub endings: Vec<Ending>,
    /// The brain's params as they are tuned.
    pub params: Vec<Setting>,
    /// The agents that it senses or holds in memory, by the names that `why` gives them.
    pub acquaintances: Vec<(String, EntityId)>,
}

/// How a node last finished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ending {
    /// Its place among the blueprint's parts.
    pub part: usize,
    /// When.
    pub tick: Tick,
    /// Whether it ended well.
    pub succeeded: bool,
    /// What settled it.
    pub reasons: Explanation,
}

/// The present value of a param.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    /// The param.
    pub name: String,
    /// For the whole brain.
    pub value: Value,
    /// Whether a state that the agent is in puts another value in its place.
    pub is_overridden: bool,
}

/// The portrait of an agent after the last step. Asking changes nothing.
pub fn portrait(world: &World, id: EntityId) -> Result<Portrait, Error> {
    portrait_with(world, id, None)
}

/// The same, lending the game's own data to its nodes and functions.
pub fn portrait_with(
    world: &World,
    id: EntityId,
    game: Option<&dyn Any>,
) -> Result<Portrait, Error> {
    let why = world.why_lending(id, game.map_or(Game::None, Game::Shared))?;
    let mind = world.mind(id)?;
    let blueprint = Blueprint::of(&mind.brain);
    let endings = world.endings(id)?.into_iter().map(|(node, tick, status, reasons)| Ending {
        part: node as usize,
        tick,
        succeeded: status == Status::Success,
        reasons,
    });
    let mut params = settings(&mind.brain);
    for (setting, param) in params.iter_mut().zip(&mind.brain.program().params) {
        let mut switches = param.overrides.iter().map(|(switch, _)| switch);
        setting.is_overridden =
            switches.any(|switch| switch.read(&mind.block, why.tick, why.tick_rate) == true.into());
    }
    let held = blueprint.dials.iter().filter(|dial| dial.ty == Type::Entity).filter_map(|dial| {
        let Detail::Text(name) = detail(&why, dial)? else { return None };
        Some((name.clone(), world.get(id, &dial.name).ok()?.entity()?))
    });
    let acquaintances = sensed(&why).chain(held).filter(|(_, id)| world.mind(*id).is_ok());
    let acquaintances = acquaintances.collect();
    Ok(Portrait { endings: endings.collect(), params, acquaintances, blueprint, why })
}

impl Portrait {
    /// What can be told from a recorded explanation: no endings, and params as `brain` has them.
    /// Without a brain, or with one that lacks a node that ran, only the nodes that ran are drawn.
    pub fn of_why(why: Why, brain: Option<&Brain>) -> Self {
        let brain = brain.filter(|brain| {
            let has = |path: &String| brain.program().outline.iter().any(|node| node.path == *path);
            brain.name() == why.brain && why.active.iter().map(|node| &node.reasons.label).all(has)
        });
        Self {
            blueprint: brain.map_or_else(|| Blueprint::traced(&why), Blueprint::of),
            endings: Vec::new(),
            params: brain.map(settings).unwrap_or_default(),
            acquaintances: sensed(&why).collect(),
            why,
        }
    }

    /// The present value of one of its blueprint's dials. An entity or a name may be text.
    pub fn value(&self, dial: &Dial) -> Option<Detail> {
        let param = || self.params.iter().find(|param| param.name == dial.name);
        detail(&self.why, dial).cloned().or_else(|| Some(param()?.value.into()))
    }
}

fn detail<'a>(why: &'a Why, dial: &Dial) -> Option<&'a Detail> {
    let keys = match dial.scope {
        Scope::Param => return None,
        Scope::Stat => &why.stats,
        Scope::Memory => &why.memory,
    };
    keys.iter().find(|(name, _)| *name == dial.name).map(|(_, detail)| detail)
}

fn sensed(why: &Why) -> impl Iterator<Item = (String, EntityId)> {
    why.sensed.iter().map(|sensed| (sensed.name.clone(), sensed.id))
}

fn settings(brain: &Brain) -> Vec<Setting> {
    let names = brain.program().params.iter().map(|param| param.name.clone());
    let setting = |(name, value): (_, &_)| Setting { name, value: *value, is_overridden: false };
    names.zip(brain.param_values()).map(setting).collect()
}
