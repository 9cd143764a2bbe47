//! Lets an agent that walks straight on hold its velocity until its next turn at avoiding.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::mover::Mover;
use super::steering::Surroundings;
use super::walking::HELD_UP;
use crate::base::{MinMax, Tick, ground};
use crate::brain::{Body, Gait, Motion, Target};
use crate::navigate::Waypoint;
use crate::steer::{Follower, Limits};
use crate::world::agent::Agent;
use crate::world::roster::Course;

/// Speeds within this share of each other, and headings within this many radians, are the same.
const ALIKE: f32 = 0.005;

/// A time in which following the path would only give the same velocity again.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Cruise {
    /// The tick on which the velocity was chosen.
    since: Tick,
    /// The first tick that it does not cover.
    until: Tick,
}

impl Mover {
    /// The cruise that begins now, if `velocity` is full speed straight for a corner, the agent
    /// faces that way, and there is nothing to slow for yet.
    pub(super) fn plan_cruise(
        &self,
        body: &Body,
        velocity: Vec2,
        limits: &Limits,
        around: &Surroundings,
    ) -> Option<Cruise> {
        let (now, rate) = (around.frozen.now, around.frozen.rate);
        let Some((_, Motion { gait: Gait::Path, target: Target::Point(goal), range, .. })) =
            self.motion.filter(|_| now.plus(1) < self.avoids_at)
        else {
            return None;
        };
        let [next @ Waypoint { link: None, .. }, ..] = self.ahead() else { return None };
        let (offset, square) = (ground(next.position - body.position), limits.speed * limits.speed);
        let is_along = |way: Vec2| velocity.perp_dot(way).abs() < ALIKE * velocity.dot(way);
        let is_steady = self.goal == Some(goal)
            && !self.wants_path
            && self.face.is_none()
            && around.obstacles.footing.level.is_some()
            && (velocity.length_squared() - square).abs() < ALIKE * square
            && is_along(offset)
            && is_along(self.facing);
        let room = 2.0 * limits.speed * around.obstacles.dt
            + square / limits.acceleration
            + Follower::TOLERANCE;
        let free = offset.length().at_most(ground(goal - body.position).length() - range) - room;
        let patience = rate.period(HELD_UP).saturating_sub(self.stalled).saturating_sub(1);
        let ticks = ((free / (limits.speed * rate.step())) as u32).min(patience);
        let until = now.plus(ticks.into()).plus(1).min(self.avoids_at);
        (is_steady && ticks > 0).then_some(Cruise { since: now, until })
    }

    /// Has it steered afresh in the next step.
    #[inline]
    pub fn stop_cruising(&mut self) {
        self.cruise.iter_mut().for_each(|cruise| cruise.until = Tick(0));
    }

    /// Ends a cruise, if there is one, and counts the ticks before this frame as spent trying.
    pub(super) fn end_cruise(&mut self, now: Tick, frame: u32) {
        if let Some(Cruise { since, .. }) = self.cruise.take() {
            let ticks = u32::try_from(now.since(since)).unwrap_or(u32::MAX);
            self.stalled = self.stalled.saturating_add(ticks.saturating_sub(frame));
        }
    }

    /// The first tick on which it has to do more than hold its velocity.
    #[inline]
    pub(super) fn holds_until(&self) -> Tick {
        match self.cruise {
            _ if self.face.is_some() || self.crossing.is_some() => Tick(0),
            _ if self.is_dodging => self.avoids_at,
            cruise => cruise.map_or(Tick(0), |cruise| cruise.until),
        }
    }
}

impl Agent {
    #[inline]
    pub(in crate::world) fn course(&self, is_stunned: bool) -> Course {
        let Mover { velocity, facing, is_settled, .. } = self.mover;
        let holds_until = if is_stunned { Tick(0) } else { self.mover.holds_until() };
        Course { velocity, facing, holds_until, heeds: !is_stunned && self.avoids(), is_settled }
    }
}
