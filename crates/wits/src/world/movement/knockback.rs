//! Knockback: a velocity that an entity is given for a time, whatever it wants.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::steering::obstacles;
use crate::base::{EntityId, Tick, ground, is_finite, lift, reusable};
use crate::brain::Error;
use crate::world::World;
use crate::world::inputs::{amount, finite};
use crate::world::record::{Input, record};

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Knock {
    id: EntityId,
    velocity: Vec2,
    /// The first tick without it.
    until: Tick,
    /// What the walls left of the velocity in the last step. None before its first.
    published: Option<Vec2>,
}

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(transparent)]
    pub(in crate::world) struct Knocks {
        /// Sorted by id.
        all: Vec<Knock>,
    }
}

impl Knocks {
    /// Whether a world with this many entity slots can take it from a save.
    pub fn is_sound(&self, slots: usize) -> bool {
        is_finite(self)
            && self.all.is_sorted_by_key(|knock| knock.id)
            && self
                .all
                .iter()
                .all(|knock| knock.id.index() < slots && knock.velocity.length() < 2e9)
    }

    fn place(&self, id: EntityId) -> Result<usize, usize> {
        self.all.binary_search_by_key(&id, |knock| knock.id)
    }

    pub fn lasts(&self, id: EntityId, now: Tick) -> bool {
        self.place(id).is_ok_and(|at| self.all[at].until > now)
    }

    pub fn remove(&mut self, id: EntityId) {
        if let Ok(at) = self.place(id) {
            self.all.remove(at);
        }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn id(&self, number: usize) -> EntityId {
        self.all[number].id
    }
}

impl World {
    /// Throws an entity along the ground at `velocity` for a time, and stuns it as long. From the
    /// next step that is its [steering](World::steering), as far as walls and props let it be.
    /// It works on an entity with no brain too. A later knockback replaces an earlier one.
    pub fn knock_back(&mut self, id: EntityId, velocity: Vec3, seconds: f32) -> Result<(), Error> {
        record!(self.knock_back(id, velocity, seconds), Input::KnockBack(id, velocity, seconds));
        let velocity = ground(finite("a velocity", velocity)?).clamp_length_max(1e9);
        let ticks = self.tick_rate().ticks(amount("a knockback's time", seconds)?.into());
        match self.stun(id, seconds) {
            Ok(()) | Err(Error::NoBrain(_)) => {}
            Err(error) => return Err(error),
        }
        let knock = Knock { id, velocity, until: self.state.tick.plus(ticks), published: None };
        let knocks = &mut self.state.knocks;
        match knocks.place(id) {
            Ok(at) => knocks.all[at] = Knock { published: knocks.all[at].published, ..knock },
            Err(at) => knocks.all.insert(at, knock),
        }
        Ok(())
    }

    /// The velocity at which the last step knocked an entity back. While there is one, move the
    /// player by it, and not by the controls.
    pub fn knockback_of(&self, id: EntityId) -> Option<Vec3> {
        let knocks = &self.state.knocks;
        knocks.all[knocks.place(id).ok()?].published.map(|velocity| lift(velocity, 0.0))
    }

    /// Drops those that ended before this frame of `ticks`.
    pub(super) fn end_knocks(&mut self, ticks: u32) {
        let state = &mut self.state;
        let first = Tick(state.tick.0.saturating_sub((ticks - 1).into()));
        state.knocks.all.retain(|knock| {
            if let (Some(agent), true) = (&mut state.agents[knock.id.index()], knock.until <= first)
            {
                agent.mover.velocity = Vec2::ZERO;
                agent.mover.displace();
                self.lanes.of(knock.id.index()).note(agent);
            }
            knock.until > first
        });
    }

    pub(super) fn carry_knocks(&mut self, ticks: u32) {
        let obstacles = obstacles!(self, ticks);
        let first = Tick(self.state.tick.0.saturating_sub((ticks - 1).into()));
        for knock in &mut self.state.knocks.all {
            let index = knock.id.index();
            let share = knock.until.since(first).min(ticks.into()) as f32 / ticks as f32;
            let (body, lane) = (&obstacles.scene.bodies[index], self.lanes.of(index));
            let velocity = obstacles.confine(
                body,
                knock.velocity * share,
                None,
                &mut lane.scratch.movement.obstacles,
            );
            knock.published = Some(velocity);
            if let Some(agent) = &mut self.state.agents[index] {
                agent.mover.velocity = velocity;
                lane.traffic.turns.retain(|turn| turn.index as usize != index);
                lane.note(agent);
            }
        }
    }
}
