//! One agent's turn at steering: from its movement and facing to a velocity and a facing.

use glam::Vec2;

use super::crowd::Turn;
use super::gaits::{Leg, Stride, Walker};
use super::mover::{Mover, locate};
use super::steering::Surroundings;
use crate::base::{MinMax, Tick, ground};
use crate::brain::{Body, Failure, Gait, Outcome, Output, Scene};
use crate::steer::{self, Limits};
use crate::world::agent::Agent;
use crate::world::lanes::Lane;

/// The cosine of the angle within which an agent faces a target: about 2.5 degrees.
const FACES: f32 = 0.999;
/// Seconds with no headway after which an agent doubts its path, settles for a place near a taken
/// goal, or ends a charge.
pub(super) const HELD_UP: f64 = 0.5;
/// A jam of agents who are all under way may well clear, so they wait this many times as long.
const IN_TRAFFIC: f64 = 6.0;
/// An agent whose wish changes by this share of its speed in one tick avoids out of turn.
const SUDDEN: f32 = 0.1;
/// The most ground that an agent must gain for it to count as headway.
const HEADWAY: f32 = 0.2;

impl Agent {
    pub(super) fn end_motion(
        &mut self,
        outcome: Outcome,
        scene: &Scene,
        now: Tick,
        output: &mut Output,
    ) {
        let Some((hold, motion)) = self.mover.motion.take() else { return };
        self.mind.resolve(hold, outcome);
        self.mover.begin_anew();
        self.mover.adopt(&self.mind, scene);
        self.mover.rests_at = outcome.ok().and_then(|()| super::yielding::place_of(motion, scene));
        if let Err(failure) = outcome {
            output.note(now, self.mind.id, "move_failed", || Some(failure.word()));
        }
    }

    /// Whether it takes its share of dodging now.
    pub(super) fn heeds(&self, body: &Body, now: Tick) -> bool {
        body.is_solid && self.stunned_until <= now && self.avoids()
    }

    /// The same, if it is solid and not stunned.
    #[inline]
    pub(super) fn avoids(&self) -> bool {
        self.mind.brain.program().body.avoid.is_some()
            && self.mover.crossing.is_none()
            && self.mover.gait() != Some(Gait::Charge)
    }

    pub(super) fn steer(&mut self, around: &Surroundings, lane: &mut Lane) {
        let frozen = &around.frozen;
        if self.stunned_until > frozen.now {
            (self.mover.velocity, self.mover.is_dodging) = (Vec2::ZERO, false);
            self.mover.cruise = None;
            return;
        }
        let body = &frozen.scene.bodies[self.mind.id.index()];
        self.mover.end_cruise(frozen.now, around.ticks);
        self.mind_crossing(frozen, &mut lane.output);
        let is_between_turns = frozen.now < self.mover.avoids_at && self.mover.crossing.is_none();
        let holds_dodge = is_between_turns && self.mover.is_dodging;
        if holds_dodge {
            self.mover.hold_velocity(body, around, lane);
            if self.mover.face.is_none() {
                return;
            }
        }
        let rules = &self.mind.brain.program().body;
        let limits = self.mind.read(frozen.around(&self.perception), frozen.game(), |reader| {
            let pace = self.mover.motion.map_or(1.0, |(_, motion)| motion.pace);
            let speed = rules.speed.op.number(reader) as f32 * pace;
            Limits::new(if speed > 0.0 { speed.at_most(1e9) } else { 0.0 })
                .with_acceleration(rules.acceleration.op.number(reader) as f32)
                .with_turn_rate((rules.turn_rate.op.number(reader) as f32).to_radians())
        });
        let separates = rules.separation > 0.0;
        let toward = if self.mover.crossing.is_some() {
            self.mover.velocity = Vec2::ZERO;
            Vec2::ZERO
        } else if holds_dodge {
            Vec2::ZERO
        } else {
            self.walk(body, limits, around, lane)
        };
        self.turn(body, toward, &limits, around);
        // A turn at avoiding may yet change the velocity, and then calls the cruise off.
        if toward != Vec2::ZERO && !separates {
            self.mover.cruise = self.mover.plan_cruise(body, toward, &limits, around);
        }
    }

    /// Sets the velocity, or books a turn at avoiding. Gives the way that it is going.
    fn walk(
        &mut self,
        body: &Body,
        limits: Limits,
        around: &Surroundings,
        lane: &mut Lane,
    ) -> Vec2 {
        let (now, rate) = (around.frozen.now, around.frozen.rate);
        let every = self.avoids_every(rate).max(around.ticks);
        // A dodge is likely to be followed by another, which is held as long.
        let ticks = if self.mover.is_dodging { every } else { around.ticks };
        let walker = Walker { body, limits, ticks, dt: rate.step() * ticks as f32, around };
        let stride = self.stride(&walker, lane);
        let mut wish = stride.velocity;
        if wish != Vec2::ZERO {
            wish = (wish + self.separation(&walker, lane) * limits.speed)
                .clamp_length_max(limits.speed);
        }
        let wish = limits.apply(self.mover.velocity, wish, walker.dt);

        let (heeds, index) = (self.heeds(body, now), body.id.index() as u32);
        let mover = &mut self.mover;
        mover.is_settled = !heeds || mover.is_settled && wish == Vec2::ZERO;
        let is_sudden = || wish.distance(mover.velocity) > SUDDEN * limits.speed;
        if !mover.is_settled && (now >= mover.avoids_at || is_sudden()) {
            // Agents are spread evenly over the ticks between turns.
            mover.avoids_at = now.plus((every - now.phase(every, index as usize)).into());
            let (speed, dt) = (limits.speed.at_least(wish.length()), rate.step() * every as f32);
            lane.traffic.turns.push(Turn { index, wish, speed, stops_in: stride.stops_in, dt });
            return if mover.motion.is_some() { wish } else { Vec2::ZERO };
        }
        let swerves = (mover.gait() != Some(Gait::Charge)).then_some(stride.stops_in);
        let (obstacles, scratch) = (&around.obstacles, &mut lane.scratch.movement.obstacles);
        let past_props = obstacles.pass_props(body, wish, swerves, scratch);
        // Going round a prop is a dodge too, or the path would pull the agent back into it.
        mover.is_dodging = past_props.is_some_and(|velocity| velocity.distance(wish) > 1e-3);
        // Rounding would put a path that grazes the rim of a mesh off it.
        let is_safe = stride.is_on_path
            && obstacles.footing.level.is_none()
            && wish == stride.velocity
            && past_props.is_none();
        mover.velocity =
            if is_safe { wish } else { obstacles.confine(body, wish, swerves, scratch) };
        mover.velocity
    }

    /// What the movement asks for, unless it ends here.
    fn stride(&mut self, walker: &Walker, lane: &mut Lane) -> Stride {
        let frozen = &walker.around.frozen;
        let outcome = match self.mover.motion.map(|(_, motion)| self.pursue(motion, walker, lane)) {
            None => None,
            Some(Leg::End(outcome)) => Some(outcome),
            Some(Leg::Go(_)) if self.rests_at_goal(frozen.scene) => {
                lane.traffic.held_up.push((walker.body.id.index() as u32, Vec2::ZERO));
                None
            }
            Some(Leg::Go(stride)) if self.keeps_trying(&stride, walker, lane) => {
                (self.mover.rests_at, self.mover.aside) = (None, None);
                return stride;
            }
            Some(Leg::Go(_)) => Some(Err(Failure::Stuck)),
        };
        if let Some(outcome) = outcome {
            self.end_motion(outcome, frozen.scene, frozen.now, &mut lane.output);
        }
        self.mover.aside.take_if(|(_, until)| *until <= frozen.now);
        Stride::free(self.mover.aside.map_or(Vec2::ZERO, |(way, _)| way * walker.limits.speed))
    }

    /// Watches the agent's headway, and says whether it has patience left.
    fn keeps_trying(&mut self, stride: &Stride, walker: &Walker, lane: &mut Lane) -> bool {
        let Some(toward) = stride.toward else { return true };
        let (mover, here) = (&mut self.mover, ground(walker.body.position));
        let patience = match self.mind.brain.program().body.stuck_after {
            seconds if mover.gait() == Some(Gait::Charge) => seconds.at_most(HELD_UP),
            seconds => seconds,
        };
        let least = HEADWAY.at_most(walker.limits.speed * 0.1);
        if mover.mark.is_none_or(|mark| mark.distance(toward) - here.distance(toward) > least) {
            (mover.mark, mover.stalled, mover.excused) = (Some(here), 0, 0);
            return true;
        }
        let rate = walker.around.frozen.rate;
        let (before, held_up) = (mover.stalled, rate.period(HELD_UP).max(1));
        mover.stalled = before.saturating_add(walker.ticks);
        if mover.stalled < held_up {
            return true;
        }
        if mover.stalled / held_up > before / held_up {
            mover.doubt_path();
        }
        lane.traffic.held_up.push((walker.body.id.index() as u32, stride.velocity));
        let is_fresh = mover.stalled.saturating_sub(mover.excused) < rate.period(patience);
        patience == 0.0 || is_fresh && mover.stalled < rate.period(patience * IN_TRAFFIC)
    }

    /// The push of the characters nearby, of length up to 1.
    fn separation(&self, walker: &Walker, lane: &mut Lane) -> Vec2 {
        let gap = self.mind.brain.program().body.separation;
        if gap == 0.0 || self.mover.gait() == Some(Gait::Charge) {
            return Vec2::ZERO;
        }
        let (body, obstacles) = (walker.body, &walker.around.obstacles);
        let (here, range) = (ground(body.position), 2.0 * body.radius + gap);
        let quarry = self.quarry();
        let neighbors = &mut lane.scratch.movement.neighbors;
        neighbors.clear();
        walker.around.index.within(here, range, |index, point| {
            let other = &obstacles.scene.bodies[index as usize];
            let is_level = (other.position.y - body.position.y).abs() <= obstacles.floor_gap;
            if other.is_solid && !other.is_object && is_level && other.id != quarry {
                neighbors.push((index, point));
            }
        });
        // The sum must not depend on how the index is laid out.
        neighbors.sort_unstable_by_key(|(index, _)| *index);
        steer::separation((body.id.index() as u32, here), neighbors.iter().copied(), range)
    }

    fn turn(&mut self, body: &Body, going: Vec2, limits: &Limits, around: &Surroundings) {
        let mover = &mut self.mover;
        let wanted = mover.face.map(|(hold, target)| {
            (hold, locate(target, around.frozen.scene).map(|at| ground(at - body.position)))
        });
        let toward = wanted.and_then(|(_, offset)| offset).unwrap_or(going);
        if toward != Vec2::ZERO {
            mover.facing = steer::turn(mover.facing, toward, limits.turn_rate, around.obstacles.dt);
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

impl Mover {
    /// Goes on as on the last tick, as far as walls and props allow.
    fn hold_velocity(&mut self, body: &Body, around: &Surroundings, lane: &mut Lane) {
        self.velocity = around.obstacles.confine(
            body,
            self.velocity,
            None,
            &mut lane.scratch.movement.obstacles,
        );
    }
}
