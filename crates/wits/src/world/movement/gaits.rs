//! What each gait asks for on one tick.

use glam::{Vec2, Vec3};

use super::mover::{locate, range_of};
use super::steering::Surroundings;
use crate::base::{EntityId, MinMax, ground, lift};
use crate::brain::{Body, Failure, Gait, Motion, Outcome, Target};
use crate::steer::{self, Follower, Limits};
use crate::world::agent::Agent;
use crate::world::lanes::Lane;

/// The share of a gap that an aim closes in its smoothing time.
const SMOOTHED: f32 = 0.95;

/// An agent as it is about to move.
pub(super) struct Walker<'a> {
    pub body: &'a Body,
    pub limits: Limits,
    /// How long it expects to hold its velocity, in ticks and in seconds.
    pub ticks: u32,
    pub dt: f32,
    pub around: &'a Surroundings<'a>,
}

pub(super) enum Leg {
    Go(Stride),
    End(Outcome),
}

#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub velocity: Vec2,
    /// The point by which headway is measured, for a movement that can be stuck.
    pub toward: Option<Vec2>,
    /// The distance left to go.
    pub stops_in: f32,
    /// It keeps to a line that is known to be clear of walls.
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

impl Agent {
    /// The entity that it is going for, or none.
    pub(super) fn quarry(&self) -> EntityId {
        match self.mover.motion {
            Some((_, Motion { gait, target: Target::Entity(id), .. })) if gait != Gait::Flee => id,
            _ => EntityId::NONE,
        }
    }

    pub(super) fn pursue(&mut self, motion: Motion, walker: &Walker, lane: &mut Lane) -> Leg {
        let (Walker { body, limits, dt, .. }, scene) = (walker, walker.around.frozen.scene);
        // A charge goes on whatever becomes of its target.
        let fixed = self.mover.aim.filter(|_| motion.gait == Gait::Charge);
        let Some(target) = fixed.or_else(|| locate(motion.target, scene)) else {
            return Leg::End(Err(Failure::Gone));
        };
        let (here, there) = (ground(body.position), ground(target));
        let range = range_of(motion, body, scene);
        let distance = here.distance(there);
        let seek =
            |point: Vec2| steer::seek(here, point, limits.speed.at_most(here.distance(point) / dt));
        Leg::Go(match motion.gait {
            Gait::Path => return self.follow_path(target, range, walker, lane),
            Gait::Flow => return self.follow_flow(target, range, walker, lane),
            Gait::Charge => return self.charge(there, motion.range, walker),
            Gait::Wander => self.wander(target, motion.range, walker),
            Gait::Along => Stride::free(steer::seek(Vec2::ZERO, there, limits.speed)),
            Gait::Flee if distance >= motion.range => return Leg::End(Ok(())),
            Gait::Flee => {
                let away = steer::flee(here, there, 1.0);
                Stride::toward(here + away * 8.0, away * limits.speed, motion.range - distance)
            }
            _ if distance <= range.at_least(Follower::TOLERANCE) => return Leg::End(Ok(())),
            Gait::Seek => Stride::toward(there, seek(there), distance - range),
            Gait::Arrive => {
                Stride::toward(there, steer::arrive(here, there, limits, *dt), distance - range)
            }
            Gait::Intercept { weight, cap, smoothing } => {
                let velocity =
                    scene.body(self.quarry()).map_or(Vec2::ZERO, |it| ground(it.velocity));
                let wanted = steer::lead(here, limits.speed, there, velocity, weight, cap);
                let smoothed =
                    |aim| steer::smooth_aim(ground(aim), wanted, SMOOTHED, smoothing, *dt);
                let aim = self.mover.aim.map_or(wanted, smoothed);
                self.mover.aim = Some(lift(aim, body.position.y));
                Stride::toward(aim, seek(aim), distance - range)
            }
        })
    }

    fn charge(&mut self, aim: Vec2, beyond: f32, walker: &Walker) -> Leg {
        let (mover, here) = (&mut self.mover, ground(walker.body.position));
        if mover.aim.is_none() {
            mover.aim = Some(lift(aim, walker.body.position.y));
            mover.heading =
                (aim - here).try_normalize().unwrap_or(mover.facing.normalize_or(Vec2::X));
        }
        let left = beyond - (here - aim).dot(mover.heading);
        if left <= Follower::TOLERANCE {
            return Leg::End(Ok(()));
        }
        let velocity = mover.heading * walker.limits.speed.at_most(left / walker.dt);
        Leg::Go(Stride::toward(here + mover.heading * left.at_most(8.0), velocity, left))
    }

    /// Walks from one random point of a circle to the next, each in plain view of the last.
    fn wander(&mut self, center: Vec3, radius: f32, walker: &Walker) -> Stride {
        let Walker { body, limits, around, .. } = walker;
        let (mover, here, frozen) = (&mut self.mover, ground(body.position), &around.frozen);
        let left = |goal: Vec3| here.distance(ground(goal));
        let is_there = |goal| left(goal) <= body.radius.at_least(Follower::TOLERANCE);
        if frozen.now >= mover.wanders_until || mover.goal.is_none_or(is_there) {
            let point = center + lift(self.mind.rng.in_disc() * radius, 0.0);
            let is_clear =
                around.obstacles.footing.is_clear(body.position, point, body.radius * 0.9);
            mover.goal = is_clear.then_some(point);
            let seconds = 1.0 + 2.0 * left(point) / limits.speed.at_least(0.1);
            mover.wanders_until = frozen.now.plus(frozen.rate.ticks(seconds.into()));
        }
        mover.goal.map_or(Stride::free(Vec2::ZERO), |goal| Stride {
            stops_in: left(goal),
            ..Stride::free(steer::arrive(here, ground(goal), limits, walker.dt))
        })
    }
}
