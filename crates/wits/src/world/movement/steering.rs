//! Turns each agent's movement and facing into the velocity and facing that the game reads.

use glam::{Vec2, Vec3};

use super::mover::locate;
use crate::Error;
use crate::base::{EntityId, Tick, ground, lift};
use crate::brain::{Body, Failure, Gait, Motion, Outcome, Output, Scene, Target};
use crate::navigate::Grid;
use crate::steer::{self, Follower, Limits};
use crate::world::World;
use crate::world::agent::Agent;
use crate::world::lanes::Lane;
use crate::world::step::{Frozen, Lent, frozen};

/// The cosine of the angle within which an agent faces a target: about 2.5 degrees.
const FACES: f32 = 0.999;
/// An agent pushed this far from its path finds a new one.
const OFF_COURSE: f32 = 1.5;

/// How an agent wants to move until the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// Who.
    pub agent: EntityId,
    /// Units a second, along the ground.
    pub velocity: Vec3,
    /// The way that it wants to look.
    pub facing: Vec3,
}

impl World {
    /// How every agent wants to move.
    pub fn steering(&self) -> impl Iterator<Item = Steering> {
        self.state.agents.iter().flatten().map(Agent::steering)
    }

    /// How one agent wants to move.
    #[inline]
    pub fn steering_of(&self, id: EntityId) -> Result<Steering, Error> {
        self.state.agent(id).map(Agent::steering)
    }

    pub(in crate::world) fn steer(&mut self, game: Lent) {
        let state = &mut self.state;
        let (frozen, grid) = (frozen!(state, game), state.terrain.grid.as_deref());
        self.lanes.each_agent(&mut state.agents, |agent, lane| {
            let mover = &mut agent.mover;
            if agent.stunned_until > frozen.now {
                mover.velocity = Vec2::ZERO;
            } else if mover.motion.is_some() || mover.face.is_some() || mover.velocity != Vec2::ZERO
            {
                agent.steer(&frozen, grid, lane);
            }
        });
        self.line_up();
    }
}

impl Agent {
    #[inline]
    fn steering(&self) -> Steering {
        Steering {
            agent: self.mind.id,
            velocity: lift(self.mover.velocity, 0.0),
            facing: lift(self.mover.facing, 0.0),
        }
    }

    pub(super) fn end_motion(
        &mut self,
        outcome: Outcome,
        scene: &Scene,
        now: Tick,
        output: &mut Output,
    ) {
        let Some((hold, _)) = self.mover.motion.take() else { return };
        self.mind.resolve(hold, outcome);
        self.mover.adopt(&self.mind, scene);
        if let Err(failure) = outcome {
            output.note(now, self.mind.id, "move_failed", || Some(failure.word()));
        }
    }

    fn steer(&mut self, frozen: &Frozen, grid: Option<&Grid>, lane: &mut Lane) {
        let (body, dt) = (&frozen.scene.bodies[self.mind.id.index()], frozen.rate.step());
        let rules = &self.mind.brain.program().body;
        let limits = self.mind.read(frozen.around(&self.perception), frozen.game(), |reader| {
            let pace = self.mover.motion.map_or(1.0, |(_, motion)| motion.pace);
            Limits::new((rules.speed.op.number(reader) as f32 * pace).min(1e9))
                .with_acceleration(rules.acceleration.op.number(reader) as f32)
                .with_turn_rate((rules.turn_rate.op.number(reader) as f32).to_radians())
        });
        let desired = match self
            .mover
            .motion
            .map(|(_, motion)| self.pursue(motion, body, &limits, frozen, grid, lane))
        {
            Some(Leg::Go(velocity)) => velocity,
            Some(Leg::End(outcome)) => {
                self.end_motion(outcome, frozen.scene, frozen.now, &mut lane.output);
                Vec2::ZERO
            }
            None => Vec2::ZERO,
        };
        self.mover.velocity = limits.apply(self.mover.velocity, desired, dt);
        self.turn(body, &limits, frozen);
    }

    fn turn(&mut self, body: &Body, limits: &Limits, frozen: &Frozen) {
        let mover = &mut self.mover;
        let wanted = mover.face.map(|(hold, target)| {
            (hold, locate(target, frozen.scene).map(|at| ground(at - body.position)))
        });
        let toward = wanted.and_then(|(_, offset)| offset).unwrap_or(mover.velocity);
        mover.facing = steer::turn(mover.facing, toward, limits.turn_rate, frozen.rate.step());
        match wanted {
            Some((hold, None)) => self.mind.resolve(hold, Err(Failure::Gone)),
            Some((hold, Some(offset))) if mover.facing.dot(offset) >= FACES * offset.length() => {
                self.mind.resolve(hold, Ok(()))
            }
            _ => {}
        }
    }

    fn pursue(
        &mut self,
        motion: Motion,
        body: &Body,
        limits: &Limits,
        frozen: &Frozen,
        grid: Option<&Grid>,
        lane: &mut Lane,
    ) -> Leg {
        let Some(target) = locate(motion.target, frozen.scene) else {
            return Leg::End(Err(Failure::Gone));
        };
        let (here, there, dt) = (ground(body.position), ground(target), frozen.rate.step());
        let distance = here.distance(there);
        // With no range, an entity is reached when the two touch.
        let range = match motion.target {
            Target::Entity(id) if motion.range == 0.0 => {
                body.radius + frozen.scene.bodies[id.index()].radius + Follower::TOLERANCE
            }
            _ => motion.range,
        };
        match motion.gait {
            Gait::Wander => Leg::Go(self.wander(body, target, motion.range, limits, frozen, grid)),
            Gait::Flee if distance >= motion.range => Leg::End(Ok(())),
            Gait::Flee => Leg::Go(steer::flee(here, there, limits.speed)),
            Gait::Path => self.follow_path(body, target, range, limits, frozen, lane),
            _ if distance <= range.max(Follower::TOLERANCE) => Leg::End(Ok(())),
            Gait::Seek => Leg::Go(steer::seek(here, there, limits.speed.min(distance / dt))),
            _ => Leg::Go(steer::arrive(here, there, limits, dt)),
        }
    }

    fn follow_path(
        &mut self,
        body: &Body,
        target: Vec3,
        range: f32,
        limits: &Limits,
        frozen: &Frozen,
        lane: &mut Lane,
    ) -> Leg {
        let (mover, here) = (&mut self.mover, ground(body.position));
        // A target just behind a wall is near as the crow flies, but not reached.
        let is_near = here.distance(ground(target)) <= range;
        if is_near && !mover.path.is_empty() && walk(here, mover.ahead()) <= range * 1.5 + 0.5 {
            return Leg::End(Ok(()));
        }
        mover.ask_for_path(body.id, frozen.scene, lane);
        if mover.path.is_empty() {
            return Leg::Go(Vec2::ZERO);
        }
        let point = |waypoint: &crate::navigate::Waypoint| ground(waypoint.position);
        let progress = mover.follower.steer(
            &mover.path,
            point,
            here,
            mover.velocity,
            limits,
            frozen.rate.step(),
        );
        if progress.arrived && !mover.wants_path {
            return Leg::End(Ok(()));
        }
        if progress.off_course > OFF_COURSE && !mover.wants_path {
            mover.lose_path();
        }
        Leg::Go(progress.velocity)
    }

    /// Walks from one random point of a circle to the next, each in plain view of the last.
    fn wander(
        &mut self,
        body: &Body,
        center: Vec3,
        radius: f32,
        limits: &Limits,
        frozen: &Frozen,
        grid: Option<&Grid>,
    ) -> Vec2 {
        let (mover, here) = (&mut self.mover, ground(body.position));
        let is_there =
            |goal: Vec3| here.distance(ground(goal)) <= body.radius.max(Follower::TOLERANCE);
        if frozen.now >= mover.wanders_until || mover.goal.is_none_or(is_there) {
            let point = ground(center) + self.mind.rng.in_disc() * radius;
            mover.goal = grid
                .is_none_or(|grid| grid.is_clear(here, point, body.radius * 0.9))
                .then_some(lift(point, center.y));
            let seconds = 1.0 + 2.0 * here.distance(point) / limits.speed;
            mover.wanders_until = frozen.now.plus(frozen.rate.ticks(seconds.into()));
        }
        mover.goal.map_or(Vec2::ZERO, |goal| {
            steer::arrive(here, ground(goal), limits, frozen.rate.step())
        })
    }
}

/// What a movement asks for on one tick.
enum Leg {
    Go(Vec2),
    End(Outcome),
}

/// The distance along some waypoints.
fn walk(mut from: Vec2, waypoints: &[crate::navigate::Waypoint]) -> f32 {
    let leg = |next: &crate::navigate::Waypoint| {
        std::mem::replace(&mut from, ground(next.position)).distance(ground(next.position))
    };
    waypoints.iter().map(leg).sum()
}
