//! One agent's turn at steering: from its move and facing to a velocity and a facing.

use glam::Vec2;

use super::steering::{Progress, Stride};
use super::{Mover, Obstacles, Scratch, Stall, locate};
use crate::base::{MinMax, ground};
use crate::brain::{Failure, MoveKind, Outcome};
use crate::scene::{Body, Scene};
use crate::sim::avoidance::{Traffic, Turn};
use crate::sim::pathing::Flows;
use crate::sim::{MindMut, Outbox, Schedule, Senses, Step};
use crate::steer::{self, Limits};

/// The cosine of the angle within which an agent faces a target: about 2.5 degrees.
const FACES: f32 = 0.999;
/// Seconds with no progress after which an agent asks for a new path, settles for a place near a
/// taken goal, or ends a charge.
pub(crate) const HELD_UP: f64 = 0.5;
/// A jam of moving agents often clears, so an agent in one waits this many times longer before it is
/// stuck.
const TRAFFIC_PATIENCE: f64 = 6.0;
/// If the desired velocity changes by this share of the speed in one tick, avoidance runs at once.
const SUDDEN_CHANGE: f32 = 0.1;
/// Coming this much nearer to the goal always counts as progress.
const PROGRESS: f32 = 0.2;

/// What every agent reads while it steers.
pub(super) struct Surroundings<'a> {
    pub step: &'a Step<'a>,
    pub scene: &'a Scene,
    pub schedule: &'a Schedule,
    pub senses: &'a Senses,
    pub obstacles: Obstacles<'a>,
    /// None when the game finds the paths.
    pub flows: Option<&'a Flows>,
}

/// One agent while it steers.
pub(super) struct Walker<'a> {
    pub around: &'a Surroundings<'a>,
    pub body: &'a Body,
    pub mover: &'a mut Mover,
    pub mind: MindMut<'a>,
    pub outbox: &'a mut Outbox,
    traffic: &'a mut Traffic,
    scratch: &'a mut Scratch,
    pub limits: Limits,
    /// How long the agent expects to keep its velocity, in ticks and in seconds.
    ticks: u32,
    pub dt: f32,
}

impl<'a> Walker<'a> {
    #[inline]
    pub fn new(
        around: &'a Surroundings<'a>,
        body: &'a Body,
        mover: &'a mut Mover,
        mind: MindMut<'a>,
        traffic: &'a mut Traffic,
        outbox: &'a mut Outbox,
        scratch: &'a mut Scratch,
    ) -> Self {
        let (limits, ticks, dt) = (Limits::new(0.0), around.step.ticks, around.obstacles.dt);
        Self { around, body, mover, mind, outbox, traffic, scratch, limits, ticks, dt }
    }

    pub fn steer(&mut self) {
        let (Surroundings { step, scene, senses, .. }, index) = (self.around, self.body.id.index());
        if self.around.schedule.of(index).is_stunned(step.now) {
            self.mover.velocity = Vec2::ZERO;
            (self.mover.avoider.is_dodging, self.mover.avoider.cruise) = (false, None);
            return;
        }
        self.mover.end_cruise(step.now, step.ticks);
        self.check_crossing();
        let (avoider, mover) = (self.mover.avoider, &mut *self.mover);
        let holds_dodge =
            avoider.is_dodging && step.now < avoider.next_turn && !mover.is_crossing();
        if holds_dodge {
            let scratch = &mut self.scratch.obstacles;
            mover.velocity =
                self.around.obstacles.confine(self.body, mover.velocity, None, scratch);
            if mover.face.is_none() {
                return;
            }
        }
        let rules = &self.mind.brain.program().body;
        self.limits = step.read(&self.mind, scene, senses.contacts(index), |reader| {
            let pace = mover.motion.map_or(1.0, |(_, motion)| motion.pace);
            let speed = rules.speed.op.number(reader) as f32 * pace;
            Limits::new(if speed > 0.0 { speed.at_most(1e9) } else { 0.0 })
                .with_acceleration(rules.acceleration.op.number(reader) as f32)
                .with_turn_rate((rules.turn_rate.op.number(reader) as f32).to_radians())
        });
        let separates = rules.separation > 0.0;
        if mover.is_crossing() {
            mover.velocity = Vec2::ZERO;
        }
        let going = if mover.is_crossing() || holds_dodge { Vec2::ZERO } else { self.walk() };
        self.turn(going);
        // A turn at avoiding may yet change the velocity, and then calls the cruise off.
        if going != Vec2::ZERO && !separates {
            self.mover.avoider.cruise = self.plan_cruise(going);
        }
    }

    /// Sets the velocity, or books a turn at avoiding. Gives the way that the agent is going.
    fn walk(&mut self) -> Vec2 {
        let (Surroundings { step, obstacles, .. }, body, limits) =
            (self.around, self.body, self.limits);
        let (index, rules) = (body.id.index(), self.mind.brain.program().body.avoid);
        let period =
            |seconds| step.rate.period(seconds).max(self.around.schedule.of(index).every.avoid);
        let every = rules.map_or(1, |rules| period(rules.every)).max(step.ticks);
        // A dodge is likely to be followed by another, which is held as long.
        if self.mover.avoider.is_dodging {
            (self.ticks, self.dt) = (every, step.rate.step() * every as f32);
        }
        let stride = self.stride();
        let mut wish = stride.velocity;
        if wish != Vec2::ZERO {
            wish = (wish + self.separation() * limits.speed).clamp_length_max(limits.speed);
        }
        let (mover, scratch) = (&mut *self.mover, &mut self.scratch.obstacles);
        let wish = limits.apply(mover.velocity, wish, self.dt);

        let avoids = body.is_solid && mover.avoids();
        let avoider = &mut mover.avoider;
        avoider.is_settled = !avoids || avoider.is_settled && wish == Vec2::ZERO;
        let is_sudden = || wish.distance(mover.velocity) > SUDDEN_CHANGE * limits.speed;
        if !avoider.is_settled && (step.now >= avoider.next_turn || is_sudden()) {
            avoider.next_turn = step.now.plus(1).next_turn(every, index);
            let (speed, dt) =
                (limits.speed.at_least(wish.length()), step.rate.step() * every as f32);
            self.traffic.turns.push(Turn {
                index: index as u32,
                wish,
                speed,
                stops_in: stride.stops_in,
                dt,
            });
            return if mover.motion.is_some() { wish } else { Vec2::ZERO };
        }
        let swerves = (mover.move_kind() != Some(MoveKind::Charge)).then_some(stride.stops_in);
        let past_props = obstacles.pass_props(body, wish, swerves, scratch);
        // Going round a prop is a dodge too, or the path would pull the agent back into it.
        mover.avoider.is_dodging =
            past_props.is_some_and(|velocity| velocity.distance(wish) > 1e-3);
        // Rounding would put a path that grazes the rim of a mesh off it.
        let is_safe = stride.is_on_path
            && obstacles.ground.level.is_none()
            && wish == stride.velocity
            && past_props.is_none();
        mover.velocity =
            if is_safe { wish } else { obstacles.confine(body, wish, swerves, scratch) };
        mover.velocity
    }

    /// What the move asks for, unless it ends here.
    fn stride(&mut self) -> Stride {
        match self.mover.motion.map(|(_, motion)| self.pursue(motion)) {
            None => {}
            Some(Progress::Ended(outcome)) => self.end_move(outcome),
            Some(Progress::Going(_)) if self.mover.rests_at_goal(self.around.scene) => {
                self.traffic.held_up.push((self.body.id.index() as u32, Vec2::ZERO));
            }
            Some(Progress::Going(stride)) if self.keeps_trying(&stride) => {
                (self.mover.avoider.rests_at, self.mover.avoider.aside) = (None, None);
                return stride;
            }
            Some(Progress::Going(_)) => self.end_move(Err(Failure::Stuck)),
        }
        let aside = &mut self.mover.avoider.aside;
        aside.take_if(|(_, until)| *until <= self.around.step.now);
        Stride::free(aside.map_or(Vec2::ZERO, |(way, _)| way * self.limits.speed))
    }

    pub fn end_move(&mut self, outcome: Outcome) {
        let (scene, now) = (self.around.scene, self.around.step.now);
        self.mover.end_move(outcome, &mut self.mind, scene, now, &mut self.outbox.output);
    }

    /// Watches the agent's progress, and says whether it has patience left.
    fn keeps_trying(&mut self, stride: &Stride) -> bool {
        let Some(toward) = stride.toward else { return true };
        let patience = match self.mind.brain.program().body.stuck_after {
            seconds if self.mover.move_kind() == Some(MoveKind::Charge) => seconds.at_most(HELD_UP),
            seconds => seconds,
        };
        let (stall, here, rate) =
            (&mut self.mover.stall, ground(self.body.position), self.around.step.rate);
        let least = PROGRESS.at_most(self.limits.speed * 0.1);
        if stall.mark.is_none_or(|mark| mark.distance(toward) - here.distance(toward) > least) {
            *stall = Stall { mark: Some(here), ..Stall::default() };
            return true;
        }
        let (before, held_up) = (stall.ticks, rate.period(HELD_UP).max(1));
        stall.ticks = before.saturating_add(self.ticks);
        if stall.ticks < held_up {
            return true;
        }
        if stall.ticks / held_up > before / held_up {
            self.mover.path.replan();
        }
        self.traffic.held_up.push((self.body.id.index() as u32, stride.velocity));
        let is_fresh = stall.ticks.saturating_sub(stall.excused) < rate.period(patience);
        patience == 0.0 || is_fresh && stall.ticks < rate.period(patience * TRAFFIC_PATIENCE)
    }

    /// The push of the characters nearby, of length up to 1.
    fn separation(&mut self) -> Vec2 {
        let gap = self.mind.brain.program().body.separation;
        if gap == 0.0 || self.mover.move_kind() == Some(MoveKind::Charge) {
            return Vec2::ZERO;
        }
        let (body, bodies, target_entity) =
            (self.body, &self.around.scene.bodies, self.mover.target_entity());
        let (here, range) = (ground(body.position), 2.0 * body.radius + gap);
        let neighbors = &mut self.scratch.neighbors;
        neighbors.clear();
        bodies.index().points.within(here, range, |index, point| {
            let other = &bodies[index as usize];
            let is_level =
                (other.position.y - body.position.y).abs() <= self.around.obstacles.floor_gap;
            if other.is_solid && !other.is_object && is_level && other.id != target_entity {
                neighbors.push((index, point));
            }
        });
        // The sum must not depend on how the index is laid out.
        neighbors.sort_unstable_by_key(|(index, _)| *index);
        steer::separation((body.id.index() as u32, here), neighbors.iter().copied(), range)
    }

    fn turn(&mut self, going: Vec2) {
        let Self { mover, around, body, .. } = self;
        let wanted = mover.face.map(|(hold, target)| {
            (hold, locate(target, around.scene).map(|at| ground(at - body.position)))
        });
        let toward = wanted.and_then(|(_, offset)| offset).unwrap_or(going);
        if toward != Vec2::ZERO {
            mover.facing =
                steer::turn(mover.facing, toward, self.limits.turn_rate, around.obstacles.dt);
        }
        match wanted {
            Some((hold, None)) => self.mind.resolve(hold, Err(Failure::Gone)),
            Some((hold, Some(offset))) if mover.facing.dot(offset) >= FACES * offset.length() => {
                self.mind.resolve(hold, Ok(()))
            }
            _ => {}
        }
    }
}
