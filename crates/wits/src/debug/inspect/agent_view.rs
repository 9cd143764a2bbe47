//! All that the window shows of one agent at one tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Blueprint;
use crate::base::EntityId;
use crate::brain::{Detail, Error, Game, NodeEnding, Value, Why};
use crate::world::World;

/// One agent at one tick, as plain data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentView {
    /// What it does and why. The nodes that run are named by their paths.
    pub why: Why,
    /// Its brain. Nothing else in an agent view grows with the size of the brain's files.
    pub blueprint: Arc<Blueprint>,
    /// How nodes last finished while explaining was on.
    pub endings: Vec<NodeEnding>,
    /// The brain's params as they are tuned.
    pub params: Vec<ParamValue>,
    /// The agents that it senses or holds in memory, by the names that `why` gives them.
    pub acquaintances: Vec<(String, EntityId)>,
}

/// The present value of a param.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ParamValue {
    /// The param.
    pub name: String,
    /// For the whole brain.
    pub value: Value,
    /// Whether a state that the agent is in puts another value in its place.
    pub is_overridden: bool,
}

/// An agent as it is after the last step. Asking changes nothing.
pub fn agent_view(world: &World, id: EntityId) -> Result<AgentView, Error> {
    agent_view_with(world, id, None)
}

/// The same, lending the game's own data to its nodes and functions.
pub(super) fn agent_view_with(world: &World, id: EntityId, game: Game) -> Result<AgentView, Error> {
    let why = world.why_lending(id, game)?;
    let mind = world.mind(id)?;
    let blueprint = Blueprint::of(&mind.brain);
    let endings = world.endings(id)?;
    let params = mind.brain.program().params.iter().zip(mind.brain.param_values());
    let params = params.map(|(param, value)| ParamValue {
        name: param.name.clone(),
        value: *value,
        is_overridden: (param.overrides.iter())
            .any(|(switch, _)| switch.read(&mind.block, why.tick, why.tick_rate) == true.into()),
    });
    let held = why.stats.iter().chain(&why.memory).filter_map(|(key, detail)| {
        let Detail::Text(name) = detail else { return None };
        Some((name.clone(), world.get(id, key).ok()?.entity()?))
    });
    let sensed = why.sensed.iter().map(|sensed| (sensed.name.clone(), sensed.id));
    let acquaintances = sensed.chain(held).filter(|(_, id)| world.mind(*id).is_ok());
    let (acquaintances, params) = (acquaintances.collect(), params.collect());
    Ok(AgentView { endings, params, acquaintances, blueprint, why })
}
