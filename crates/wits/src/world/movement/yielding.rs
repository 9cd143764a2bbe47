//! Settles matters between an agent that is held up and those who stand in its way: they step aside,
//! or it makes do with a place beside them.

use glam::{Vec2, Vec3};

use super::footing::Footing;
use super::mover::{locate, range_of};
use super::walking::HELD_UP;
use crate::base::{MinMax, Tick, TickRate, ground, lift};
use crate::brain::{Body, Gait, Motion, Scene, Target};
use crate::world::World;
use crate::world::agent::Agent;
use crate::world::lanes::{Lane, PAGE};

/// Goals this near to each other are the same one.
const SAME_GOAL: f32 = 0.25;
/// Seconds for which an agent steps aside each time that it is asked.
const STEP_ASIDE: f64 = 0.25;
/// Seconds ahead that an agent clears its way.
pub(super) const WARNING: f32 = 0.5;
/// One that steps aside passes on this share of the urge, and none under the least.
const PASSED_ON: f32 = 0.75;
const LEAST_URGE: f32 = 0.3;
/// Seconds between the warnings of a character that does not avoid, such as the player.
const HEEDLESS_EVERY: f64 = 0.1;

/// The goal of a movement to a place, as opposed to a chase or a flight.
pub(super) fn place_of(motion: Motion, scene: &Scene) -> Option<Vec3> {
    let is_place = match motion.target {
        Target::Point(_) => true,
        Target::Entity(id) => scene.body(id).is_some_and(|body| body.is_object),
    };
    let arrives = matches!(motion.gait, Gait::Path | Gait::Flow | Gait::Seek | Gait::Arrive);
    locate(motion.target, scene).filter(|_| is_place && arrives)
}

impl Agent {
    fn rests_at(&self, goal: Vec3) -> bool {
        self.mover.rests_at.is_some_and(|own| own.distance(goal) <= SAME_GOAL)
    }

    /// Whether it is sent again to where it has come as near as it could.
    pub(super) fn rests_at_goal(&self, scene: &Scene) -> bool {
        self.mover.rests_at.is_some()
            && self
                .mover
                .motion
                .and_then(|(_, motion)| place_of(motion, scene))
                .is_some_and(|goal| self.rests_at(goal))
    }
}

impl World {
    /// Counts the moving characters that do not avoid among those held up, so that they get room too.
    pub(super) fn note_heedless(&mut self, ticks: u32) {
        let state = &self.state;
        let every = state.settings.tick_rate.period(HEEDLESS_EVERY).max(1);
        if state.tick.phase(every, 0) >= ticks {
            return;
        }
        for (bodies, lane) in state.scene.bodies.chunks(PAGE).zip(&mut self.lanes.all) {
            let heedless = lane.traffic.census.heedless.map(|at| &bodies[at]);
            let wishes = heedless.map(|body| (body.id.index() as u32, ground(body.velocity)));
            lane.traffic.held_up.extend(wishes);
        }
    }
}

/// What every matter reads.
pub(super) struct Street<'a> {
    pub scene: &'a Scene,
    pub footing: Footing<'a>,
    pub floor_gap: f32,
    pub rate: TickRate,
    pub now: Tick,
}

/// A run of whole pages, in which one thread settles matters.
pub(super) struct Quarter<'a> {
    /// The index of its first entity.
    pub first: usize,
    pub agents: &'a mut [Option<Agent>],
    pub lanes: &'a mut [Lane],
}

impl Quarter<'_> {
    /// Sees to one who is held up. It and all who are `near` must be of this quarter.
    pub(super) fn settle(&mut self, index: usize, wish: Vec2, near: &[u32], street: &Street) {
        let has_arrived = self.ask_for_room(&street.scene.bodies[index], wish, near, street);
        let at = index - self.first;
        let Some(agent) = &mut self.agents[at] else { return };
        if has_arrived {
            let lane = &mut self.lanes[at / PAGE];
            agent.end_motion(Ok(()), street.scene, street.now, &mut lane.output);
            (agent.mover.velocity, agent.mover.is_settled) = (Vec2::ZERO, true);
            lane.note(agent);
        } else if agent.mover.motion.is_some() {
            agent.mover.rests_at = None;
        }
    }

    /// Asks those who stand in a body's way to step aside, unless they stand at its goal. Says
    /// whether it has come as near to that as they let it.
    fn ask_for_room(&mut self, body: &Body, wish: Vec2, near: &[u32], street: &Street) -> bool {
        let Street { scene, ref footing, floor_gap, rate, now } = *street;
        let agent = self.agents[body.id.index() - self.first].as_ref();
        let goal = agent.and_then(|agent| {
            let (_, motion) = agent.mover.motion?;
            Some((place_of(motion, scene)?, range_of(motion, body, scene)))
        });
        let has_tried = agent.zip(goal).is_some_and(|(agent, (goal, _))| {
            // The farther out it is, the longer it tries, lest a crowd end up as a long tail.
            let longer = (ground(goal - body.position).length() / 2.0 - 0.5).clamp(0.0, 3.0);
            let ticks = rate.period(HELD_UP + f64::from(longer));
            agent.mover.stalled >= ticks || agent.rests_at_goal(scene)
        });
        let avoids = agent.is_some_and(|agent| agent.heeds(body, now));
        let quarry = agent.map(Agent::quarry).unwrap_or_default();
        let aside = agent.and_then(|agent| agent.mover.aside);
        let urge = aside.map_or(1.0, |(way, _)| way.length() * PASSED_ON);
        // Dodging may keep it from the very point.
        let is_on =
            |(goal, range): (Vec3, f32)| goal.distance(body.position) <= range + body.radius;
        let mut has_arrived = avoids && has_tried && !near.is_empty() && goal.is_some_and(is_on);
        let mut is_in_traffic = false;
        for &index in near {
            let at = index as usize - self.first;
            let (other, agent) = (&scene.bodies[index as usize], &mut self.agents[at]);
            let is_at_goal = goal.is_some_and(|(goal, range)| {
                let left = |body: &Body| ground(goal - body.position).length();
                let stands = agent.as_ref().map_or(other.velocity == Vec3::ZERO, |agent| {
                    agent.mover.motion.is_none() || agent.mover.is_settled
                });
                let is_level = (goal.y - other.position.y).abs() <= floor_gap + other.radius;
                let covers = stands && is_level && left(other) + range < body.radius + other.radius;
                let came_first = left(other) < left(body)
                    && agent.as_ref().is_some_and(|agent| agent.rests_at(goal));
                (avoids || other.is_prop()) && (covers || came_first)
            });
            has_arrived |= is_at_goal && has_tried && gap(body, other) <= elbow_room(body);
            is_in_traffic |= avoids && agent.as_ref().is_some_and(|agent| !agent.mover.is_settled);

            let Some(agent) = agent.as_mut().filter(|agent| agent.heeds(other, now)) else {
                continue;
            };
            let Some(rules) = agent.mind.brain.program().body.avoid.filter(|rules| rules.makes_way)
            else {
                continue;
            };
            let every = rules.every.at_least(rate.seconds((agent.every.avoid - 1).into()));
            let mover = &mut agent.mover;
            let was_settled = mover.is_settled;
            if gap(body, other) < -0.05 * body.radius {
                mover.is_settled = false;
            }
            let stands = mover.motion.is_none() || mover.rests_at.is_some();
            if stands
                && !is_at_goal
                && other.id != quarry
                && urge >= LEAST_URGE
                && let Some(way) = way_aside(body, wish, other, footing)
            {
                let until = now.plus(rate.ticks(STEP_ASIDE + every) + 1);
                (mover.aside, mover.is_settled) = (Some((way * urge, until)), false);
            }
            if was_settled && !mover.is_settled {
                self.lanes[at / PAGE].note(agent);
            }
        }
        if let (Some(agent), true) = (&mut self.agents[body.id.index() - self.first], is_in_traffic)
        {
            agent.mover.excused = agent.mover.stalled;
        }
        has_arrived
    }
}

pub(super) fn gap(body: &Body, other: &Body) -> f32 {
    ground(other.position - body.position).length() - body.radius - other.radius
}

/// The gap within which a body counts as being next to another.
pub(super) fn elbow_room(body: &Body) -> f32 {
    body.radius + 0.1
}

/// Where `other` should step, if it is in the way: sideways, and ahead in case a wall is beside it.
fn way_aside(body: &Body, wish: Vec2, other: &Body, footing: &Footing) -> Option<Vec2> {
    let (along, offset) = (wish.try_normalize()?, ground(other.position - body.position));
    let (side, width) = (along.perp_dot(offset), body.radius + other.radius);
    if offset.dot(along) <= 0.0 || side.abs() >= width * 1.1 {
        return None;
    }
    let sideways = along.perp() * if side > 0.0 { 0.8 } else { -0.8 };
    let has_room = |way: Vec2| {
        let end = other.position + lift(way * other.radius, 0.0);
        footing.is_clear(other.position, end, other.radius * 0.9)
    };
    // Where both keep to a wall, only the open side lets them pass.
    let is_cornered = side.abs() < width / 2.0 && !has_room(sideways) && has_room(-sideways);
    Some(along * 0.6 + if is_cornered { -sideways } else { sideways })
}
