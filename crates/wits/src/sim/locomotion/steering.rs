//! The velocity that each kind of move asks for on one tick.

use glam::{Vec2, Vec3};

use super::MoveState;
use super::walker::Walker;
use crate::base::{MinMax, ground, lift};
use crate::brain::{Failure, Motion, MoveKind, Outcome, Target};
use crate::sim::pathing::{Goal, Measure};
use crate::steer::{self, stopping_speed};

/// The share of the gap to its target that an aim point closes in its smoothing time.
const SMOOTHED: f32 = 0.95;

pub(super) enum Progress {
    Going(Stride),
    /// With the velocity that keeps it there.
    InRange(Vec2),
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
    /// `goal` is [on the ground](Goal::on_ground), and none if the target was despawned.
    pub fn pursue(&mut self, motion: Motion, goal: Option<&Goal>, has_arrived: bool) -> Progress {
        let (body, limits, dt, scene) = (self.body, self.limits, self.dt, self.around.scene);
        if self.mover.is_in_range() {
            self.mover.state = MoveState::Plain;
        }
        // A charge continues even if its target moves or is despawned.
        if let (MoveKind::Charge, Some(aim)) = (motion.move_kind, self.mover.aim()) {
            return self.charge(ground(aim), motion.range);
        }
        let Some(goal) = goal else { return Progress::Ended(Err(Failure::Gone)) };
        let (here, there) = (ground(body.position), ground(goal.center));
        let drift = match motion.target {
            Target::Entity(id) => ground(scene.bodies[id.index()].velocity),
            Target::Point(_) => match self.mover.state {
                // A point that jumps is not worth running after.
                MoveState::Tracking { drift, until }
                    if self.around.step.now < until && drift.length() < 2.0 * limits.speed =>
                {
                    drift
                }
                _ => Vec2::ZERO,
            },
        };
        let left = || goal.distance_left(body.position).at_least(limits.tolerance);
        Progress::Going(match motion.move_kind {
            MoveKind::Charge => return self.charge(there, motion.range),
            MoveKind::Wander => return self.wander(goal, motion.range),
            MoveKind::Along => Stride {
                // A range says how far the direction holds, and so how far ahead to dodge.
                stops_in: if motion.range > 0.0 { motion.range } else { f32::INFINITY },
                ..Stride::free(self.open_way(there) * limits.speed)
            },
            _ if has_arrived => return Progress::InRange(self.keep_in_range(goal, drift)),
            // Only the height is left, which a flyer changes and a target in a jump loses.
            _ if scene.mobility(body.id).is_some()
                && goal.holds(body.position, self.walkable.floor_gap, &scene.terrain) =>
            {
                let is_blocked =
                    self.mover.flies && self.mover.stall.ticks > 0 && self.mover.climb == 0.0;
                let drawn = steer::arrive(here, there, &limits, dt) * f32::from(is_blocked) / 2.0;
                Stride::toward(there, self.keep_in_range(goal, drift) + drawn, left())
            }
            MoveKind::Path => return self.follow_path(goal, drift),
            MoveKind::Flow => return self.follow_flow(goal, drift),
            MoveKind::Flee => return self.flee(goal),
            MoveKind::Arrive if drift != Vec2::ZERO => self.close_in(goal, drift),
            MoveKind::Arrive => {
                Stride::toward(there, steer::arrive(here, there, &limits, dt), left())
            }
            MoveKind::Seek => Stride::toward(there, self.seek(there, goal.range), left()),
            MoveKind::Intercept { weight, cap, smoothing } => {
                let wanted = steer::lead(here, limits.speed, there, drift, weight, cap);
                let smoothed =
                    |aim| steer::smooth_aim(ground(aim), wanted, SMOOTHED, smoothing, dt);
                let aim = self.mover.aim().map_or(wanted, smoothed);
                self.mover.state = MoveState::Intercepting { aim: lift(aim, body.position.y) };
                Stride::toward(aim, self.seek(aim, goal.range), left())
            }
        })
    }

    /// At full speed, but not so fast as to pass through the range between two thinks. A heavy body
    /// first sheds the speed that would carry it past the point, so that it cannot orbit.
    fn seek(&self, point: Vec2, range: f32) -> Vec2 {
        let (limits, offset) = (self.limits, point - ground(self.body.position));
        let think = self.around.schedule.of(self.body.id.index()).every.think;
        let between_thinks = self.dt.at_least(self.around.step.rate.step() * think as f32);
        let speed = stopping_speed(offset.length(), limits.acceleration, self.dt)
            .at_least((range / (2.0 * between_thinks)).at_most(offset.length() / self.dt));
        self.head(offset.normalize_or_zero() * speed)
    }

    /// Accelerates toward a velocity, and turns before it gains speed.
    pub fn head(&self, velocity: Vec2) -> Vec2 {
        let (limits, (direction, speed)) = (self.limits, velocity.normalize_and_length());
        let speed = speed.at_most(limits.speed);
        steer::swerve(self.mover.velocity, direction, speed, limits.acceleration, self.dt)
    }

    /// Goes straight for a target that moves at `drift`, so as to match its velocity just within range.
    pub fn close_in(&self, goal: &Goal, drift: Vec2) -> Stride {
        let (limits, offset) = (self.limits, ground(goal.center - self.body.position));
        let (toward, left) = (offset.normalize_or_zero(), goal.distance_left(self.body.position));
        let room = (left + limits.tolerance).clamp(0.0, offset.length());
        let closing =
            stopping_speed(room, limits.acceleration, self.dt).at_most(2.0 * limits.speed);
        // It does not back away from a target that comes to meet it.
        let velocity = drift + toward * (closing - drift.dot(toward).at_most(0.0));
        Stride::toward(ground(goal.center), self.head(velocity), left.at_least(limits.tolerance))
    }

    /// The velocity with which a body that is in range stays so until its brain thinks.
    fn keep_in_range(&self, goal: &Goal, drift: Vec2) -> Vec2 {
        match goal.measure {
            _ if drift == Vec2::ZERO => Vec2::ZERO,
            Measure::Beyond => {
                self.open_way(ground(self.body.position - goal.center)) * self.limits.speed
            }
            _ => self.close_in(goal, drift).velocity,
        }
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
        if left <= self.limits.tolerance {
            return Progress::Ended(Ok(()));
        }
        let velocity = heading * self.limits.speed.at_most(left / self.dt);
        Progress::Going(Stride::toward(here + heading * left.at_most(self.far()), velocity, left))
    }

    /// A distance ahead by which to measure the progress of a move that has only a direction.
    pub fn far(&self) -> f32 {
        8.0 * self.walkable.size.meter
    }

    /// Walks from one random point of a circle to the next, each in plain view of the last. From
    /// outside the circle, it first takes a path there if it must.
    fn wander(&mut self, circle: &Goal, radius: f32) -> Progress {
        let (body, step, here) = (self.body, self.around.step, ground(self.body.position));
        let left = |goal: Vec3| here.distance(ground(goal));
        let is_there = |goal| left(goal) <= body.radius.at_least(self.limits.tolerance);
        let is_outside = radius > 0.0 && left(circle.center) > radius;
        let goal = match self.mover.state {
            MoveState::Wandering { goal, until } if step.now < until && !is_there(goal) => goal,
            _ => {
                self.mover.state = MoveState::Plain;
                let goal = circle.center + lift(self.mind.rng.in_disc() * radius, 0.0);
                let goal = self.around.scene.place_under(body, goal);
                if !self.walkable.is_clear(body.position, goal) {
                    return match is_outside.then(|| self.follow_path(circle, Vec2::ZERO)) {
                        Some(going @ Progress::Going(_)) => going,
                        _ => Progress::Going(Stride::free(Vec2::ZERO)),
                    };
                }
                let seconds = 1.0 + 2.0 * left(goal) / self.limits.speed.at_least(0.1);
                let until = step.now.plus(step.rate.ticks(seconds.into()));
                self.mover.lose_path();
                self.mover.state = MoveState::Wandering { goal, until };
                goal
            }
        };
        let velocity = steer::arrive(here, ground(goal), &self.limits, self.dt);
        Progress::Going(Stride { stops_in: left(goal), ..Stride::free(velocity) })
    }
}
