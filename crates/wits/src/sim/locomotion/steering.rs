//! The velocity that each kind of move asks for on one tick.

use glam::{Vec2, Vec3};

use super::walker::Walker;
use super::{MoveState, locate, range_of};
use crate::base::{MinMax, ground, lift};
use crate::brain::{Failure, Motion, MoveKind, Outcome};
use crate::steer::{self, Follower};

/// The share of the gap to its target that an aim point closes in its smoothing time.
const SMOOTHED: f32 = 0.95;

pub(super) enum Progress {
    Going(Stride),
    Ended(Outcome),
}

/// What a move asks for on one tick.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub velocity: Vec2,
    /// The point by which progress is measured, for a move that can be stuck.
    pub toward: Option<Vec2>,
    /// The distance left to go.
    pub stops_in: f32,
    /// The agent follows a line that is known to be clear of walls.
    pub is_on_path: bool,
}

impl Stride {
    /// With no end in view.
    pub fn free(velocity: Vec2) -> Self {
        Self { velocity, toward: None, stops_in: f32::INFINITY, is_on_path: false }
    }

    pub fn toward(point: Vec2, velocity: Vec2, stops_in: f32) -> Self {
        Self { toward: Some(point), stops_in, ..Self::free(velocity) }
    }
}

impl Walker<'_> {
    pub fn pursue(&mut self, motion: Motion) -> Progress {
        let (body, limits, dt, scene) = (self.body, self.limits, self.dt, self.around.scene);
        // A charge continues even if its target moves or is despawned.
        let fixed = self.mover.aim().filter(|_| motion.move_kind == MoveKind::Charge);
        let Some(target) = fixed.or_else(|| locate(motion.target, scene)) else {
            return Progress::Ended(Err(Failure::Gone));
        };
        let (here, there) = (ground(body.position), ground(target));
        let (range, distance) = (range_of(motion, body, scene), here.distance(there));
        let seek =
            |point| steer::seek(here, point, limits.speed.at_most(here.distance(point) / dt));
        Progress::Going(match motion.move_kind {
            MoveKind::Path => return self.follow_path(target, range),
            MoveKind::Flow => return self.follow_flow(target, range),
            MoveKind::Charge => return self.charge(there, motion.range),
            MoveKind::Wander => self.wander(target, motion.range),
            MoveKind::Along => Stride::free(steer::seek(Vec2::ZERO, there, limits.speed)),
            MoveKind::Flee if distance >= motion.range => return Progress::Ended(Ok(())),
            MoveKind::Flee => {
                let away = steer::flee(here, there, 1.0);
                Stride::toward(here + away * 8.0, away * limits.speed, motion.range - distance)
            }
            _ if distance <= range.at_least(Follower::TOLERANCE) => return Progress::Ended(Ok(())),
            MoveKind::Seek => Stride::toward(there, seek(there), distance - range),
            MoveKind::Arrive => {
                Stride::toward(there, steer::arrive(here, there, &limits, dt), distance - range)
            }
            MoveKind::Intercept { weight, cap, smoothing } => {
                let velocity = scene
                    .body(self.mover.target_entity())
                    .map_or(Vec2::ZERO, |it| ground(it.velocity));
                let wanted = steer::lead(here, limits.speed, there, velocity, weight, cap);
                let smoothed =
                    |aim| steer::smooth_aim(ground(aim), wanted, SMOOTHED, smoothing, dt);
                let aim = self.mover.aim().map_or(wanted, smoothed);
                self.mover.state = MoveState::Intercepting { aim: lift(aim, body.position.y) };
                Stride::toward(aim, seek(aim), distance - range)
            }
        })
    }

    fn charge(&mut self, aim: Vec2, beyond: f32) -> Progress {
        let (mover, here) = (&mut *self.mover, ground(self.body.position));
        let heading = match mover.state {
            MoveState::Charging { heading, .. } => heading,
            _ => {
                let heading =
                    (aim - here).try_normalize().unwrap_or(mover.facing.normalize_or(Vec2::X));
                mover.state = MoveState::Charging { aim: lift(aim, self.body.position.y), heading };
                heading
            }
        };
        let left = beyond - (here - aim).dot(heading);
        if left <= Follower::TOLERANCE {
            return Progress::Ended(Ok(()));
        }
        let velocity = heading * self.limits.speed.at_most(left / self.dt);
        Progress::Going(Stride::toward(here + heading * left.at_most(8.0), velocity, left))
    }

    /// Walks from one random point of a circle to the next, each in plain view of the last.
    fn wander(&mut self, center: Vec3, radius: f32) -> Stride {
        let (body, step, here) = (self.body, self.around.step, ground(self.body.position));
        let left = |goal: Vec3| here.distance(ground(goal));
        let is_there = |goal| left(goal) <= body.radius.at_least(Follower::TOLERANCE);
        let goal = match self.mover.state {
            MoveState::Wandering { goal, until } if step.now < until && !is_there(goal) => goal,
            _ => {
                let goal = center + lift(self.mind.rng.in_disc() * radius, 0.0);
                if !self.around.obstacles.ground.is_clear(body.position, goal, body.radius * 0.9) {
                    self.mover.state = MoveState::Plain;
                    return Stride::free(Vec2::ZERO);
                }
                let seconds = 1.0 + 2.0 * left(goal) / self.limits.speed.at_least(0.1);
                let until = step.now.plus(step.rate.ticks(seconds.into()));
                self.mover.state = MoveState::Wandering { goal, until };
                goal
            }
        };
        let velocity = steer::arrive(here, ground(goal), &self.limits, self.dt);
        Stride { stops_in: left(goal), ..Stride::free(velocity) }
    }
}
