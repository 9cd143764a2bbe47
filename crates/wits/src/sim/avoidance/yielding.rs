//! Resolves a conflict between a blocked agent and the standing agents in its way. Either they step
//! aside, or the blocked agent stops beside them.

use glam::{Vec2, Vec3};

use crate::base::{MinMax, PAGE, Rows, Stamped, ground, lift, prefetch};
use crate::brain::Mind;
use crate::scene::{Body, Ground, Scene};
use crate::sim::locomotion::{HELD_UP, Mover, Movers, place_of, range_of};
use crate::sim::{Minds, Outbox, Outboxes, Step, View};

/// Goals this near to each other are the same one.
const SAME_GOAL: f32 = 0.25;
/// Seconds for which an agent steps aside each time that it is asked.
const STEP_ASIDE: f64 = 0.25;
/// How far ahead an agent asks others to step aside, in seconds.
pub(super) const LOOK_AHEAD: f32 = 0.5;
/// An agent that steps aside passes on this share of the urge, and none under the least.
const PASSED_ON: f32 = 0.75;
const LEAST_URGE: f32 = 0.3;

impl Mover {
    fn rests_at(&self, goal: Vec3) -> bool {
        self.avoider.rests_at.is_some_and(|own| own.distance(goal) <= SAME_GOAL)
    }

    /// Whether the agent has already come as near to its current goal as it can.
    pub fn rests_at_goal(&self, scene: &Scene) -> bool {
        let goal = || place_of(self.motion?.1, scene);
        self.avoider.rests_at.is_some() && goal().is_some_and(|goal| self.rests_at(goal))
    }
}

/// A run of whole pages, in which one thread settles conflicts.
pub(super) struct Region<'a> {
    view: &'a View<'a>,
    /// The index of its first entity.
    first: usize,
    minds: Rows<'a, Stamped<Mind>>,
    movers: Rows<'a, Mover>,
    outboxes: &'a mut [Outbox],
}

impl<'a> Region<'a> {
    /// Regions of so many pages each.
    pub fn split(
        pages: usize,
        view: &'a View,
        minds: &'a mut Minds,
        movers: &'a mut Movers,
        outboxes: &'a mut Outboxes,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        let rows = minds.column.chunks_mut(pages).zip(movers.chunks_mut(pages));
        rows.zip(outboxes.pages.chunks_mut(pages)).enumerate().map(move |(number, rows)| {
            let ((minds, movers), outboxes) = rows;
            Self { view, first: number * pages * PAGE, minds, movers, outboxes }
        })
    }

    pub fn prefetch(&self, index: usize) {
        self.movers.prefetch(index - self.first);
        prefetch(&self.view.scene.bodies[index]);
    }

    /// Handles one blocked entity. The entity and every body in `near` must be in this region.
    pub fn settle(&mut self, index: usize, wish: Vec2, near: &[u32]) {
        let (has_arrived, at) = (self.ask_for_room(index, wish, near), index - self.first);
        let Some(mut mover) = self.movers.get_mut(at) else { return };
        if has_arrived && let Some(mut mind) = self.minds.get_mut(at) {
            let output = &mut self.outboxes[at / PAGE].output;
            mover.end_move(Ok(()), &mut mind, self.view.scene, self.view.step.now, output);
            (mover.velocity, mover.avoider.is_settled) = (Vec2::ZERO, true);
        } else if mover.motion.is_some() && mover.avoider.rests_at.is_some() {
            mover.avoider.rests_at = None;
        }
    }

    /// Whether an entity takes its share of dodging now.
    fn avoids(&self, index: usize) -> bool {
        self.movers.get(index - self.first).is_some_and(Mover::avoids)
            && self.view.scene.bodies[index].is_solid
            && !self.view.schedule.of(index).is_stunned(self.view.step.now)
    }

    /// Asks the agents in a body's way to step aside, unless they stand at its goal. Returns whether
    /// the body is as near to its goal as the crowd allows.
    fn ask_for_room(&mut self, own: usize, wish: Vec2, near: &[u32]) -> bool {
        let (scene, &Step { now, rate, settings, .. }) = (self.view.scene, self.view.step);
        let (body, mover) = (&scene.bodies[own], self.movers.get(own - self.first));
        let motion = mover.and_then(|mover| Some(mover.motion?.1));
        let goal = motion.and_then(|it| Some((place_of(it, scene)?, range_of(it, body, scene))));
        let has_tried = mover.zip(goal).is_some_and(|(mover, (goal, _))| {
            // An agent far from its goal tries for longer. Otherwise a crowd would stop in a long line.
            let longer = (ground(goal - body.position).length() / 2.0 - 0.5).clamp(0.0, 3.0);
            mover.stall.ticks >= rate.period(HELD_UP + f64::from(longer))
                || mover.rests_at_goal(scene)
        });
        let (avoids, target_entity) =
            (self.avoids(own), mover.map(Mover::target_entity).unwrap_or_default());
        let aside = mover.and_then(|mover| mover.avoider.aside);
        let urge = aside.map_or(1.0, |(way, _)| way.length() * PASSED_ON);
        // Dodging may keep it from the very point.
        let is_on =
            |(goal, range): (Vec3, f32)| goal.distance(body.position) <= range + body.radius;
        let mut has_arrived = avoids && has_tried && !near.is_empty() && goal.is_some_and(is_on);
        let mut is_in_traffic = false;
        for index in near.iter().map(|index| *index as usize) {
            let (other, at) = (&scene.bodies[index], index - self.first);
            let mover = self.movers.get(at);
            let is_at_goal = goal.is_some_and(|(goal, range)| {
                let left = |body: &Body| ground(goal - body.position).length();
                let stands = |it: &Mover| it.motion.is_none() || it.avoider.is_settled;
                let stands = mover.map_or(other.velocity == Vec3::ZERO, stands);
                let is_level = (goal.y - other.position.y).abs()
                    <= settings.avoidance.floor_gap + other.radius;
                let covers = stands && is_level && left(other) + range < body.radius + other.radius;
                let came_first =
                    left(other) < left(body) && mover.is_some_and(|it| it.rests_at(goal));
                (avoids || other.is_prop()) && (covers || came_first)
            });
            has_arrived |= is_at_goal && has_tried && gap(body, other) <= elbow_room(body);
            is_in_traffic |= avoids && mover.is_some_and(|mover| !mover.avoider.is_settled);

            let stands =
                mover.is_some_and(|it| it.motion.is_none() || it.avoider.rests_at.is_some());
            let may_step = stands && !is_at_goal && other.id != target_entity && urge >= LEAST_URGE;
            let overlaps = gap(body, other) < -0.05 * body.radius;
            let mind = ((may_step || overlaps) && self.avoids(index)).then(|| self.minds.get(at));
            let rules = mind.flatten().and_then(|mind| mind.brain.program().body.avoid);
            let Some((rules, mut mover)) =
                rules.filter(|it| it.makes_way).zip(self.movers.get_mut(at))
            else {
                continue;
            };
            if overlaps {
                mover.avoider.is_settled = false;
            }
            if may_step && let Some(way) = way_aside(body, wish, other, &scene.terrain.ground()) {
                let every = rules
                    .every
                    .at_least(rate.seconds((self.view.schedule.of(index).every.avoid - 1).into()));
                let until = now.plus(rate.ticks(STEP_ASIDE + every) + 1);
                (mover.avoider.aside, mover.avoider.is_settled) =
                    (Some((way * urge, until)), false);
            }
        }
        if let Some(mut mover) = self.movers.get_mut(own - self.first).filter(|_| is_in_traffic) {
            mover.stall.excused = mover.stall.ticks;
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

/// The direction in which `other` should step, if it is in the way: sideways, and a little forward in
/// case of a wall.
fn way_aside(body: &Body, wish: Vec2, other: &Body, walkable: &Ground) -> Option<Vec2> {
    let (along, offset) = (wish.try_normalize()?, ground(other.position - body.position));
    let (side, width) = (along.perp_dot(offset), body.radius + other.radius);
    if offset.dot(along) <= 0.0 || side.abs() >= width * 1.1 {
        return None;
    }
    let sideways = along.perp() * if side > 0.0 { 0.8 } else { -0.8 };
    let has_room = |way: Vec2| {
        let end = other.position + lift(way * other.radius, 0.0);
        walkable.is_clear(other.position, end, other.radius * 0.9)
    };
    // Where both keep to a wall, only the open side lets them pass.
    let is_cornered = side.abs() < width / 2.0 && !has_room(sideways) && has_room(-sideways);
    Some(along * 0.6 + if is_cornered { -sideways } else { sideways })
}
