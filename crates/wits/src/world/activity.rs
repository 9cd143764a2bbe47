//! What each agent is doing, summed up for the game's animation.

use glam::Vec3;

use super::World;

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
        self.agents().flat_map(|id| self.activity(id))
    }

    /// What one agent is doing.
    pub fn activity(&self, id: EntityId) -> Result<Activity<'_>, Error> {
        let mind = self.mind(id)?;
        Ok(Activity {
            agent: id,
            name: mind.states().last(),
            action: mind.requests().last().map(|request| request.action),
            is_moving: self.steering_of(id).is_ok_and(|it| it.velocity != Vec3::ZERO),
            is_stunned: self.sim().schedule.of(id.index()).is_stunned(self.tick()),
        })
    }
}
