//! What each agent is doing, summed up for the game's animation.

use glam::Vec2;

use super::World;
use super::agent::Agent;
use crate::base::{EntityId, Name};
use crate::brain::Error;

/// What an agent is doing. Asking for it wakes no one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Activity<'a> {
    /// Who.
    pub agent: EntityId,
    /// The innermost job, state, option or goal that it is in. Of several side by side, the last.
    pub name: Option<&'a str>,
    /// Its latest request that the game has yet to complete.
    pub action: Option<Name>,
    /// Whether it asks for any velocity.
    pub is_moving: bool,
    /// Whether it stands still in the next step.
    pub is_stunned: bool,
}

impl World {
    /// What every agent is doing.
    pub fn activities(&self) -> impl Iterator<Item = Activity<'_>> {
        self.state.agents.iter().flatten().map(|agent| self.sum_up(agent))
    }

    /// What one agent is doing.
    pub fn activity(&self, id: EntityId) -> Result<Activity<'_>, Error> {
        self.state.agent(id).map(|agent| self.sum_up(agent))
    }

    fn sum_up<'a>(&self, agent: &'a Agent) -> Activity<'a> {
        Activity {
            agent: agent.mind.id,
            name: agent.mind.states().last(),
            action: agent.mind.requests().last().map(|request| request.action),
            is_moving: agent.mover.velocity != Vec2::ZERO,
            is_stunned: agent.stunned_until > self.state.tick,
        }
    }
}
