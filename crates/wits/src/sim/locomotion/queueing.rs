//! An agent's side of taking turns: it looks ahead for passages with room for one, asks to be let
//! through, and keeps its place in line.

use glam::{Vec2, Vec3};

use super::steering::Stride;
use super::walker::Walker;
use super::{Scratch, locate};
use crate::base::{MinMax, ground, lift};
use crate::brain::MoveKind;
use crate::navigate::NearWalls;
use crate::scene::Walkable;
use crate::sim::avoidance::{Narrows, Queue, STANDOFF};
use crate::sim::pathing::{Goal, flow_key};
use crate::steer::stopping_speed;

/// A place is narrow if a body there has less than this many radii of room to its two sides.
const ROOM_TO_PASS: f32 = 2.5;
/// The same for an agent in a jam. Two crowds that meet in less room barely get through each other.
const ROOM_IN_A_JAM: f32 = 12.0;
/// Narrow places fewer than this many radii apart are one passage, as nobody can wait between them.
const ONE_PASSAGE: f32 = STANDOFF + 1.0;
/// The most places, one radius apart, that an agent looks at.
const MOST_PLACES: usize = 160;
/// The seconds in which a waiting agent would close the room ahead of it.
const HEADWAY: f32 = 0.4;
/// Seconds between two looks ahead.
const LOOK_EVERY: f32 = 2.0;

impl Walker<'_> {
    /// Takes a ticket when a passage comes near, and files it in each round until it is through.
    #[inline]
    pub fn look_for_passage(&mut self) {
        let is_due = match self.mover.avoider.queue {
            Queue::Clear { until } => until <= self.around.step.now && self.mover.motion.is_some(),
            queue => queue.has_ticket() && self.around.is_round,
        };
        if is_due {
            self.look_ahead();
        }
    }

    #[inline(never)]
    fn look_ahead(&mut self) {
        let (step, queue) = (self.around.step, self.mover.avoider.queue);
        let (speed, radius) = (self.limits.speed, self.body.radius);
        if !(self.body.is_solid && self.mover.avoids() && speed > 0.0 && radius > 0.0) {
            return self.mover.avoider.queue =
                Queue::Clear { until: step.now.plus(step.rate.ticks(0.25)) };
        }
        // It must know before it would have to slow down.
        let near = ONE_PASSAGE * radius
            + speed * (HEADWAY + 0.2)
            + speed * speed / self.limits.acceleration;
        let first = self.scratch.tickets.narrows.len();
        let reach = if queue.has_ticket() { f32::INFINITY } else { near + speed * LOOK_EVERY };
        let distance = self.find_narrows(reach, queue.has_ticket());
        let mover = &mut *self.mover;
        match distance {
            Some(distance) if queue.has_ticket() => {
                let is_near = distance <= near;
                if distance > near + radius && !matches!(queue, Queue::Waiting { .. }) {
                    mover.avoider.queue = Queue::waiting(step.now, queue.is_jam());
                }
                return self.scratch.tickets.file((self.body, mover), speed, first, is_near);
            }
            Some(distance) if distance <= near => {
                mover.avoider.queue = Queue::waiting(step.now, queue.is_jam())
            }
            _ => {
                let seconds = distance.map_or(LOOK_EVERY, |distance| (distance - near) / speed);
                let until = step.now.plus(step.rate.ticks(seconds.into()));
                mover.avoider.queue = Queue::Clear { until };
            }
        }
        self.scratch.tickets.narrows.truncate(first);
    }

    /// Lists the first narrow place within `reach` along the way ahead, and with `is_whole` the rest of
    /// that passage. Gives the distance to it.
    fn find_narrows(&mut self, reach: f32, is_whole: bool) -> Option<f32> {
        let radius = self.body.radius;
        let (room, spacing, most) = match self.mover.avoider.queue.is_jam() {
            true => (ROOM_IN_A_JAM * radius, 2.0 * radius, MOST_PLACES / 6),
            false => (ROOM_TO_PASS * radius, radius, MOST_PLACES),
        };
        if self.walkable.ground.is_open() && self.walkable.props.is_none() {
            return None;
        }
        self.gather_route();
        let Scratch { route, sides, walls, tickets, .. } = &mut *self.scratch;
        let (mut from, mut walked, mut count) = (self.body.position, 0.0, 0);
        let mut passage: Option<(f32, f32)> = None;
        for &to in route.iter() {
            let (way, length) = ground(to - from).normalize_and_length();
            while count as f32 * spacing < walked + length {
                let distance = count as f32 * spacing;
                let limit = passage.map_or(reach, |(_, last)| last + ONE_PASSAGE * radius);
                count += 1;
                if distance > limit || count > most {
                    return passage.map(|(first, _)| first);
                }
                let point = from.lerp(to, (distance - walked) / length);
                if self.walkable.is_roomy(point, room) {
                    // Between cells, a narrow place is at least a cell long. Two steps cannot pass over it.
                    count += usize::from(self.walkable.props.is_none() && 2.0 * spacing < 0.8);
                    continue;
                }
                let Some((offset, spare)) = to_middle(&self.walkable, point, room, walls, sides)
                else {
                    continue;
                };
                let middle = point + lift(offset, 0.0);
                tickets.narrows.push(Narrows::new(
                    middle,
                    way,
                    distance,
                    1 + (spare / (ROOM_TO_PASS * radius)) as u8,
                ));
                if !is_whole {
                    return Some(distance);
                }
                passage = Some((passage.map_or(distance, |(first, _)| first), distance));
            }
            (from, walked) = (to, walked + length);
        }
        passage.map(|(first, _)| first)
    }

    /// Lists the way ahead in the scratch memory, up to a link.
    fn gather_route(&mut self) {
        let (route, mover, body) = (&mut self.scratch.route, &self.mover, self.body);
        route.clear();
        route.extend(mover.path.way_to_link().iter().map(|it| it.position));
        let by_field = || {
            let (_, motion) = mover.motion.filter(|it| it.1.move_kind == MoveKind::Flow)?;
            let key = flow_key(locate(motion.target, self.around.scene)?, body.radius);
            Some(
                self.around
                    .flows?
                    .find(key)?
                    .0
                    .trail(self.walkable.ground.grid?, ground(body.position)),
            )
        };
        if route.is_empty()
            && let Some(trail) = by_field()
        {
            route.extend(trail.take(MOST_PLACES / 2).map(|place| lift(place, body.position.y)));
        }
    }

    /// Slows a stride to what the agent's place in a line allows.
    pub fn keep_place_in_line(&mut self, stride: Stride, goal: Option<&Goal>) -> Stride {
        if self.mover.avoider.queue.waits_at_goal()
            && let Some(way) = goal.and_then(|it| self.way_round_crowd(it))
        {
            return Stride::free(way * self.limits.speed / 2.0);
        }
        let avoider = &mut self.mover.avoider;
        let most = match &mut avoider.queue {
            Queue::AtGoal { is_blocked: true, .. } => 0.0,
            Queue::Waiting { room, .. } | Queue::BeforeLink { room } => {
                let speed = (*room / HEADWAY).at_most(stopping_speed(
                    *room,
                    self.limits.acceleration,
                    self.dt,
                ));
                *room = (*room - speed * self.around.obstacles.dt).at_least(0.0);
                speed
            }
            _ => f32::INFINITY,
        };
        if self.mover.rests_at_goal(self.around.scene) && self.mover.stall.ticks == 0 {
            // It is sent again to where the crowd has stopped it. Avoidance says if that still holds.
            self.traffic.held_up.push((self.body.id.index() as u32, Vec2::ZERO));
            return Stride::free(Vec2::ZERO);
        }
        self.mover.avoider.rests_at = None;
        match stride.velocity.length_squared() <= most * most {
            true => stride,
            false => Stride {
                velocity: stride.velocity.clamp_length_max(most),
                is_on_path: false,
                ..stride
            },
        }
    }
}

/// How far back from its end a way is too narrow for two to pass. `way` runs from that end.
pub(super) fn narrow_length(
    walkable: &Walkable,
    way: impl Iterator<Item = Vec3>,
    scratch: &mut Scratch,
) -> f32 {
    let (radius, mut way) = (walkable.radius, way.peekable());
    let (mut walked, mut count, mut length) = (0.0, 0, 0.0);
    while let Some((from, &to)) = way.next().zip(way.peek()) {
        let leg = ground(to - from).length();
        while count as f32 * radius < walked + leg {
            let distance = count as f32 * radius;
            if distance > length + ONE_PASSAGE * radius || count > MOST_PLACES {
                return length;
            }
            let (point, Scratch { walls, sides, .. }) =
                (from.lerp(to, (distance - walked) / leg), &mut *scratch);
            if to_middle(walkable, point, ROOM_TO_PASS * radius, walls, sides).is_some() {
                length = distance;
            }
            count += 1;
        }
        walked += leg;
    }
    length
}

/// The way from a point to the middle between the nearest obstacle and one across from it, and the
/// room that they leave, if that is under `room`. The last two arguments are scratch memory.
#[inline]
fn to_middle(
    walkable: &Walkable,
    point: Vec3,
    room: f32,
    walls: &mut NearWalls,
    sides: &mut Vec<(Vec2, f32)>,
) -> Option<(Vec2, f32)> {
    sides.clear();
    walkable.obstacles_near(point, room, walls, |way, gap| sides.push((way, gap)));
    let by_gap = |a: &&(Vec2, f32), b: &&(Vec2, f32)| a.1.total_cmp(&b.1);
    let (way, gap) = sides.iter().min_by(by_gap)?;
    let (other_way, other_gap) = sides.iter().filter(|it| it.0.dot(*way) < -0.5).min_by(by_gap)?;
    (gap + other_gap < room).then(|| ((way * gap + other_way * other_gap) / 2.0, gap + other_gap))
}
