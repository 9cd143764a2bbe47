//! Moves that have a direction and no place to go, and how they keep off walls.

use glam::Vec2;

use super::steering::{Progress, Stride};
use super::walker::Walker;
use crate::base::{MinMax, ground};
use crate::sim::pathing::Goal;

/// How much a body that must turn aside prefers to keep its heading. Without that, it would shake
/// in a corner.
const PERSISTENCE: f32 = 0.8;

impl Walker<'_> {
    /// Goes straight away while that is clear. Otherwise it takes a path out of range, or to the
    /// farthest point that it can get to.
    pub fn flee(&mut self, goal: &Goal) -> Progress {
        let (position, left) = (self.body.position, goal.distance_left(self.body.position));
        let away = ground(position - goal.center).normalize_or(Vec2::X);
        let is_free = || self.walkable.can_step(position, away * left.at_most(self.far()));
        // The game is asked only for paths that lead to a target.
        if self.around.flows.is_some() && (!self.mover.path.waypoints.is_empty() || !is_free()) {
            self.mover.path.request(self.body, goal.center, self.outbox);
            if !self.mover.path.waypoints.is_empty() {
                return self.follow_path(goal, Vec2::ZERO);
            }
        }
        let velocity = self.open_way(away) * self.limits.speed;
        Progress::Going(Stride::toward(ground(position) + away * self.far(), velocity, left))
    }

    /// The direction itself if the body could go on and still stop short of any wall or prop.
    /// Otherwise the best open one.
    pub fn open_way(&self, direction: Vec2) -> Vec2 {
        let (position, velocity) = (self.body.position, self.mover.velocity);
        let braking = velocity.length_squared() / (2.0 * self.limits.acceleration);
        let reach = self.limits.speed * self.dt + self.limits.tolerance + braking.at_least(0.0);
        let is_open = |way: &Vec2| self.walkable.can_step(position, *way * reach);
        let direction = direction.normalize_or_zero();
        if direction == Vec2::ZERO || is_open(&direction) {
            return direction;
        }
        let heading = velocity.normalize_or_zero();
        let (sin, cos) = libm::sincosf(std::f32::consts::TAU / 16.0);
        let ways =
            std::iter::successors(Some(Vec2::X), |way| Some(way.rotate(Vec2::new(cos, sin))));
        let score = |way: &Vec2| way.dot(direction) + PERSISTENCE * way.dot(heading);
        let best = ways.take(16).filter(is_open).max_by(|a, b| score(a).total_cmp(&score(b)));
        // A body that is off the game's mesh has no open way, and need not stay there.
        best.unwrap_or(direction)
    }
}
