//! The changes that the window makes to a running world.

use serde::{Deserialize, Serialize};

use crate::base::EntityId;
use crate::brain::{Error, Value};
use crate::world::World;

/// A new value for a param, a stat or a memory key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Edit {
    /// A param, for every agent on a brain, now and to come.
    Param { brain: String, name: String, value: Value },
    /// A stat or a memory key of one agent.
    Key { agent: EntityId, name: String, value: Value },
    /// A stat or a memory key of every agent that is now on a brain.
    KeyOfAll { brain: String, name: String, value: Value },
}

impl Edit {
    /// Makes the change through the world's ordinary calls, so a recording holds it.
    pub fn apply(&self, world: &mut World) -> Result<(), Error> {
        match self {
            Self::Param { brain, name, value } => world.set_param(brain, name, *value),
            Self::Key { agent, name, value } => {
                // On an entity with no brain, `set` would add a key of any name.
                world.mind(*agent)?;
                world.set(*agent, name, *value)
            }
            Self::KeyOfAll { brain, name, value } => {
                world.brain(brain).ok_or_else(|| Error::unknown("brain", brain, []))?.key(name)?;
                let is_on = |id: &_| world.mind(*id).is_ok_and(|mind| mind.brain.name() == brain);
                let agents: Vec<_> = world.agents().filter(is_on).collect();
                agents.into_iter().try_for_each(|agent| world.set(agent, name, *value))
            }
        }
    }
}
