//! One agent's turn at steering: from its move and facing to a velocity and a facing.

use glam::{Vec2, Vec3};

use super::steering::{Progress, Stride};
use super::{MoveState, Mover, Obstacles, Scratch, Swerve, locate};
use crate::base::{MinMax, ground};
use crate::brain::{Failure, MoveKind, Outcome};
use crate::scene::{Body, MovementMode, Scene, Walkable};
use crate::sim::avoidance::{Avoider, Traffic, Turn};
use crate::sim::pathing::{Flows, Goal, Refusals};
use crate::sim::{MindMut, Outbox, Schedule, Senses, Step};
use crate::steer::{self, Limits};

/// The cosine of the angle within which an agent faces a target: about 2.5 degrees.
const FACES: f32 = 0.999;
/// If the desired velocity changes by this share of the speed in one tick, avoidance runs at once.
const SUDDEN_CHANGE: f32 = 0.1;
/// The most seconds that a level of detail makes a member of a formation hold a dodge. Neighbors walk
/// so close that longer dodges throw the ranks into disorder.
const FORMATION_DODGE: f64 = 0.25;

/// What every agent reads while it steers.
pub(super) struct Surroundings<'a> {
    pub step: &'a Step<'a>,
    pub scene: &'a Scene,
    pub schedule: &'a Schedule,
    pub senses: &'a Senses,
    pub obstacles: Obstacles<'a>,
    /// None when the game finds the paths.
    pub flows: Option<&'a Flows>,
    pub refusals: &'a Refusals,
    /// [`HELD_UP`](super::HELD_UP) in ticks, and at least 1.
    pub held_up: u32,
    /// Tickets for passages are filed in this step.
    pub is_round: bool,
}

/// One agent while it steers.
pub(super) struct Walker<'a> {
    pub around: &'a Surroundings<'a>,
    /// A flyer's is [on the ground](Scene::grounded).
    pub body: &'a Body,
    pub mover: &'a mut Mover,
    pub mind: MindMut<'a>,
    pub outbox: &'a mut Outbox,
    pub traffic: &'a mut Traffic,
    pub scratch: &'a mut Scratch,
    pub walkable: Walkable<'a>,
    pub limits: Limits,
    /// How long the agent expects to keep its velocity, in ticks and in seconds.
    pub ticks: u32,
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
        let walkable = around.obstacles.walkable(body);
        Self { around, body, mover, mind, outbox, traffic, scratch, walkable, limits, ticks, dt }
    }

    pub fn steer(&mut self) {
        let (Surroundings { step, scene, senses, .. }, index) = (self.around, self.body.id.index());
        if self.around.schedule.of(index).is_stunned(step.now) {
            (self.mover.velocity, self.mover.climb) = (Vec2::ZERO, 0.0);
            (self.mover.avoider.is_dodging, self.mover.avoider.cruise) = (false, None);
            return;
        }
        self.mover.end_cruise(step.now, step.ticks);
        self.check_crossing();
        let mover = &mut *self.mover;
        let avoider = &mover.avoider;
        let holds_dodge =
            avoider.is_dodging && step.now < avoider.next_turn && !mover.is_crossing();
        if holds_dodge {
            let scratch = &mut self.scratch.obstacles;
            mover.velocity =
                self.around.obstacles.confine(self.body, mover.velocity, Swerve::Never, scratch);
            if mover.face.is_none() && !mover.avoider.queue.has_ticket() {
                return;
            }
        }
        let rules = &self.mind.brain.program().body;
        self.limits = step.read(&self.mind, scene, senses.contacts(index), |reader| {
            let pace = mover.motion.map_or(1.0, |(_, motion)| motion.pace);
            let speed = rules.speed.op.number(reader) as f32 * pace;
            let limit = scene.speed_limit(self.body.id);
            let speed = if speed > limit { limit } else { speed };
            Limits::new(if speed > 0.0 { speed.at_most(1e9) } else { 0.0 })
                .with_acceleration(rules.acceleration.op.number(reader) as f32)
                .with_turn_rate((rules.turn_rate.op.number(reader) as f32).to_radians())
                .with_tolerance(self.walkable.size.tolerance())
        });
        mover.is_rooted = self.limits.speed == 0.0;
        let separates = rules.separation > 0.0;
        if mover.is_crossing() {
            (mover.velocity, mover.climb) = (Vec2::ZERO, 0.0);
        }
        let may_walk = !mover.is_crossing() && !holds_dodge;
        self.look_for_passage();
        let going =
            if may_walk { self.regain_ground().unwrap_or_else(|| self.walk()) } else { Vec2::ZERO };
        match scene.movement_mode(self.body.id) {
            MovementMode::Flies(flight) if may_walk => self.fly(flight),
            _ => self.mover.climb = 0.0,
        }
        // A platformer faces left or right, on a ladder too.
        self.turn(if self.around.scene.terrain_of(self.body.id).is_seen_from_the_side() {
            going.with_y(0.0)
        } else {
            going
        });
        // A turn at avoiding may yet change the velocity, and then calls the cruise off.
        if going != Vec2::ZERO && !separates {
            self.mover.avoider.cruise = self.plan_cruise(going);
        } else if may_walk {
            self.mover.avoider.cruise = self.plan_wait();
        }
    }

    /// Sets the velocity of a body that is in a wall or in the air, and gives it. A ghost with no move
    /// stays in a wall.
    fn regain_ground(&mut self) -> Option<Vec2> {
        let Self { body, walkable, mover, around, .. } = self;
        // A move that is under way leads out of a wall that the body only brushes.
        let may_be_in = mover.stall.mark.is_none() || walkable.ground.is_solid(body.position);
        let may_leave = body.is_solid || mover.motion.is_some();
        let place = match around.scene.terrain_of(body.id).way_back(body) {
            Some(landing) if ground(landing - body.position).length() > body.radius / 2.0 => {
                mover.lose_path();
                // Something that Wits knows nothing of may hold it up.
                mover.stall.ticks = if body.velocity == Vec3::ZERO {
                    mover.stall.ticks.saturating_add(self.ticks)
                } else {
                    0
                };
                let patience = self.mind.brain.program().body.stuck_after;
                if patience > 0.0
                    && !mover.is_rooted
                    && mover.stall.ticks >= around.step.rate.period(patience)
                {
                    self.end_move(Err(Failure::Stuck));
                    return Some(Vec2::ZERO);
                }
                landing
            }
            Some(landing) if mover.motion.is_none() => landing,
            _ if may_be_in
                && may_leave
                && walkable.ground.is_in_wall(body.position, body.radius) =>
            {
                walkable.nearest_stand(body.position, walkable.size.way_out())?
            }
            _ => return None,
        };
        let way = ground(place - body.position);
        let velocity = (way / around.obstacles.dt).clamp_length_max(self.limits.speed);
        let velocity = Some(velocity)
            .filter(|_| way.length() > walkable.size.skin() && self.limits.speed > 0.0)?;
        (mover.velocity, mover.avoider.is_settled, mover.stall.mark) = (velocity, false, None);
        Some(velocity)
    }

    /// Whether it leads a formation, or keeps pace with one. Only that is an `Along` with a range.
    fn is_in_formation(&self) -> bool {
        self.mover.motion.is_some_and(|(_, it)| it.move_kind == MoveKind::Along && it.range > 0.0)
            || self.around.scene.formation(self.body.id).is_some()
    }

    /// Sets the velocity, or books a turn at avoiding. Gives the way that the agent is going.
    fn walk(&mut self) -> Vec2 {
        let (&Surroundings { step, ref obstacles, held_up, .. }, body, limits) =
            (self.around, self.body, self.limits);
        let (index, rules) = (body.id.index(), self.mind.brain.program().body.avoid);
        let mut by_lod = self.around.schedule.of(index).every.avoid;
        if by_lod > 1 && self.is_in_formation() {
            by_lod = by_lod.min(step.rate.period(FORMATION_DODGE).max(1));
        }
        let period = |seconds| step.rate.period(seconds).max(by_lod);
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
        // Making way in a line is a dodge, which acceleration does not limit.
        let is_shuffling = mover.avoider.queue.is_in_line()
            && (mover.avoider.aside.is_some() || wish == Vec2::ZERO);
        let wish = if is_shuffling { wish } else { limits.apply(mover.velocity, wish, self.dt) };

        // The game's paths know nothing of props.
        let corner = stride
            .toward
            .filter(|_| !mover.path.waypoints.is_empty() && self.around.flows.is_some());
        let avoids = body.is_solid && mover.avoids();
        let avoider = &mut mover.avoider;
        avoider.is_settled = !avoids || avoider.is_settled && wish == Vec2::ZERO;
        let is_sudden = || wish.distance(mover.velocity) > SUDDEN_CHANGE * limits.speed;
        if !avoider.is_settled && (step.now >= avoider.next_turn || is_sudden()) {
            avoider.next_turn = step.now.plus(1).next_turn(every, index);
            let (speed, dt) =
                (limits.speed.at_least(wish.length()), step.rate.step() * every as f32);
            let Avoider { aside, queue, .. } = *avoider;
            let is_in_file = aside.is_some() || queue.is_in_line() || queue.is_admitted();
            // Both slowing down and trying to pass can get nowhere, so a stalled agent tries each in turn.
            let stalled = if is_in_file { mover.stall.ticks } else { mover.stall.unexcused() };
            let tries_other = stalled >= 2 * held_up && stalled / (2 * held_up) % 2 == 1;
            let turns_in = match corner {
                None => f32::INFINITY,
                // Looking ahead can shut a gap that the body would just slide through.
                Some(_) if mover.stall.ticks > held_up / 2 => 0.0,
                Some(corner) => corner.distance(ground(body.position)),
            };
            let (index, stops_in, is_in_file) =
                (index as u32, stride.stops_in, is_in_file != tries_other);
            self.traffic.turns.push(Turn {
                index,
                wish,
                speed,
                stops_in,
                turns_in,
                is_in_file,
                dt,
            });
            // An agent that steps aside goes on facing its own way.
            return if mover.avoider.aside.is_none() { wish } else { Vec2::ZERO };
        }
        let swerves = match mover.move_kind() {
            Some(MoveKind::Charge) => Swerve::Never,
            _ if corner.is_some() => Swerve::IfMoving(stride.stops_in),
            _ => Swerve::Always(stride.stops_in),
        };
        let past_props = obstacles.pass_props(body, wish, swerves, scratch);
        // Going round a prop is a dodge too, or the path would pull the agent back into it.
        mover.avoider.is_dodging = past_props
            .is_some_and(|velocity| velocity.distance(wish) > 1e-3 * self.walkable.size.meter);
        // Rounding would put a path that grazes the rim of a mesh off it.
        let is_safe = stride.is_on_path
            && self.walkable.ground.level.is_none()
            && wish == stride.velocity
            && past_props.is_none();
        mover.velocity =
            if is_safe { wish } else { obstacles.confine(body, wish, swerves, scratch) };
        if mover.avoider.aside.is_none() { mover.velocity } else { Vec2::ZERO }
    }

    /// What the move asks for, unless it ends here or the agent must make way.
    fn stride(&mut self) -> Stride {
        let (step, scene) = (self.around.step, self.around.scene);
        self.mover.avoider.aside.take_if(|(_, until)| *until <= step.now);
        let mut own = Stride::free(Vec2::ZERO);
        if let Some((_, motion)) = self.mover.motion {
            let (goal, body) =
                (Goal::of(motion, self.body, scene), &scene.bodies[self.body.id.index()]);
            let has_arrived =
                goal.is_some_and(|it| it.is_reached_by(body, self.walkable.floor_gap, scene));
            let goal = goal.map(|it| it.on_ground(motion.target, body, scene));
            match self.pursue(motion, goal.as_ref(), has_arrived) {
                Progress::Ended(outcome) => self.end_move(outcome),
                Progress::InRange(velocity) => {
                    self.mover.state = MoveState::InRange;
                    self.mind.wake();
                    return Stride::free(velocity);
                }
                Progress::Going(stride) => match self.judge_progress(&stride, goal.as_ref()) {
                    Some(outcome) => self.end_move(outcome),
                    None => own = self.keep_place_in_line(stride, goal.as_ref()),
                },
            }
        }
        match self.mover.avoider.aside {
            Some((way, _)) => Stride::free(way * self.limits.speed),
            None => own,
        }
    }

    pub fn end_move(&mut self, outcome: Outcome) {
        let (scene, now) = (self.around.scene, self.around.step.now);
        self.mover.end_move(outcome, &mut self.mind, scene, now, &mut self.outbox.output);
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
            let is_level = (other.position.y - bodies[body.id.index()].position.y).abs()
                <= self.walkable.floor_gap;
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
