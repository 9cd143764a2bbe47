//! Lines agents up for links that take few at a time.

use super::queueing::narrow_length;
use super::{Locomotion, MoveState, Mover, Movers, Scratch};
use crate::base::{Invalidate, MinMax, PAGE, ground};
use crate::scene::{Body, Link, Scene};
use crate::sim::avoidance::Queue;
use crate::sim::{Schedule, Step};

/// The first in line waits this many radii from the link, which leaves room for one who comes off it.
pub(super) const STANDOFF: f32 = 4.0;
/// The radii from one in line to the next.
const SPACING: f32 = 2.5;
/// An agent is in line once it is this many seconds from its place.
const NOTICE: f32 = 1.0;
/// How many of those ahead an agent heeds. The rest went the same way as these, and before them.
const HEEDED: usize = 8;

/// An agent that is on a link, or on its way to one.
#[derive(Clone, Copy)]
struct Claim {
    /// The bits of the link's ends, in order. So the two ways of a ladder have one line.
    line: [[u32; 3]; 2],
    /// The length of its path to the link. None while it crosses.
    distance: Option<f32>,
    /// The last part of that path, where it could not let someone by who comes the other way.
    narrows: f32,
    index: usize,
    link: Link,
    avoids: bool,
}

#[derive(Default)]
pub(super) struct Lines {
    claims: Vec<Claim>,
    scratch: Scratch,
}

impl Invalidate for Lines {}

impl Mover {
    /// Whether the lines at links concern it.
    #[inline]
    pub(super) fn has_link_ahead(&self) -> bool {
        self.path.has_links || self.is_crossing() || self.avoider.queue.is_at_link()
    }

    /// Bodies that avoid each other cannot stand on the start of a link together.
    pub(super) fn must_line_up(&self, body: &Body, link: &Link) -> bool {
        link.capacity.is_some() || self.can_avoid && body.is_solid
    }

    fn claim(&self, body: &Body, is_stunned: bool, scene: &Scene) -> Option<Claim> {
        let (id, distance) = match self.state {
            MoveState::Crossing { link, .. } => (link, None),
            _ if is_stunned || self.is_rooted => return None,
            _ => self.path.next_link(body.position).map(|(id, distance)| (id, Some(distance)))?,
        };
        let link = *scene.terrain.links.get(&id).filter(|it| self.must_line_up(body, it))?;
        let mut line = [link.from, link.to].map(|end| end.to_array().map(f32::to_bits));
        line.sort_unstable();
        let avoids = self.can_avoid && body.is_solid;
        Some(Claim { line, distance, narrows: 0.0, index: body.id.index(), link, avoids })
    }
}

impl Locomotion {
    /// Gives each agent its place in the line for the next link on its path, nearest first.
    pub(super) fn line_up(&mut self, step: &Step, scene: &Scene, schedule: &Schedule) {
        let (Lines { claims, scratch }, movers) = (&mut *self.lines, &mut self.movers);
        claims.clear();
        for page in 0..movers.pages().len() {
            for index in movers.pages()[page].summary.with_links.map(|slot| page * PAGE + slot) {
                let Some(mut mover) = movers.get_mut(index) else { continue };
                let is_stunned = schedule.of(index).is_stunned(step.now);
                let claim = mover.claim(&scene.bodies[index], is_stunned, scene);
                if claim.is_none_or(|it| it.distance.is_none()) && mover.avoider.queue.is_at_link()
                {
                    mover.avoider.queue = Queue::default();
                }
                claims.extend(claim);
            }
        }
        claims.sort_unstable_by_key(|claim| claim.line);
        for line in claims.chunk_by_mut(|one, next| one.line == next.line) {
            if line.iter().any(|claim| claim.link.from != line[0].link.from) {
                for claim in line.iter_mut().filter(|it| it.avoids && it.distance.is_some()) {
                    let (body, mover) = (&scene.bodies[claim.index], movers.get(claim.index));
                    let way = mover.into_iter().flat_map(|it| it.path.way_to_link().iter().rev());
                    let way = way.map(|waypoint| waypoint.position).chain([body.position]);
                    claim.narrows = narrow_length(
                        &scene.walkable(body, &step.settings.avoidance),
                        way,
                        scratch,
                    );
                }
            }
            line.sort_unstable_by_key(|claim| claim.rank(scene));
            let (mut place, mut is_open) = (0.0, !line[0].is_exit_taken(scene, movers));
            for (ahead, claim) in line.iter().enumerate() {
                let Some((distance, mut mover)) = claim.distance.zip(movers.get_mut(claim.index))
                else {
                    continue;
                };
                let radius = scene.bodies[claim.index].radius;
                is_open = is_open && claim.can_follow(&line[..ahead], scene);
                if !is_open {
                    place = (place + SPACING * radius).at_least(STANDOFF * radius);
                }
                let room = distance - claim.narrows - place;
                let queue = match is_open {
                    // Until then it takes its turn at passages as anyone does.
                    true if distance < STANDOFF * radius => Queue::OntoLink,
                    false if room < STANDOFF * radius + NOTICE * mover.velocity.length() => {
                        Queue::BeforeLink { room: if room < radius / 8.0 { 0.0 } else { room } }
                    }
                    _ if mover.avoider.queue.is_at_link() => Queue::default(),
                    _ => continue,
                };
                mover.avoider.queue = queue;
                mover.avoider.stop_cruising();
            }
        }
    }
}

impl Claim {
    /// Those who cross come first, and then those who are in the narrows already.
    fn rank(&self, scene: &Scene) -> impl Ord + use<> {
        let outside = |distance: f32| distance - self.narrows - scene.bodies[self.index].radius;
        let distances = self.distance.map(|it| [outside(it).at_least(0.0), it].map(f32::to_bits));
        (distances, self.index)
    }

    /// Whether someone who is on the way elsewhere still stands at the link's far end. One who stays
    /// there, or waits for a link, might never leave.
    fn is_exit_taken(&self, scene: &Scene, movers: &Movers) -> bool {
        let (radius, mut is_taken) = (scene.bodies[self.index].radius, false);
        let passes = |it: &Mover| {
            it.motion.is_some() && it.avoids() && !it.is_rooted && !it.avoider.queue.is_at_link()
        };
        if self.avoids {
            scene.bodies.index().points.within(
                ground(self.link.to),
                STANDOFF * radius,
                |index, _| {
                    let other = &scene.bodies[index as usize];
                    is_taken |= index as usize != self.index
                        && other.position.distance(self.link.to) < radius + other.radius
                        && movers.get(index as usize).is_some_and(passes);
                },
            );
        }
        is_taken
    }

    /// Whether it may go on, after others who are on the link or may go on to it.
    fn can_follow(&self, others: &[Claim], scene: &Scene) -> bool {
        let radius = scene.bodies[self.index].radius;
        let is_in_the_way = |other: &Claim| {
            let body = &scene.bodies[other.index];
            let is_at_start = other.distance.is_some()
                || body.position.distance(self.link.from) < body.radius + radius;
            other.link.from != self.link.from || self.avoids && other.avoids && is_at_start
        };
        self.link.capacity.is_none_or(|most| others.len() < most.get().into())
            && !others.iter().rev().take(HEEDED).any(is_in_the_way)
    }
}
