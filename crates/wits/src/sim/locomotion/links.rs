//! Hands the links on a path to the game, and lines agents up for those that take few at a time.

use glam::Vec2;

use super::steering::Stride;
use super::walker::Walker;
use super::{Locomotion, MoveState, Mover};
use crate::base::{Invalidate, MinMax, Name, PAGE, Value, ground};
use crate::navigate::LinkId;
use crate::scene::{Body, Link, Scene};
use crate::sim::avoidance::Queue;
use crate::sim::pathing::Refusal;
use crate::sim::{Schedule, Step};
use crate::steer;

/// The first in line waits this many radii from the link, which leaves room for one who comes off it.
const STANDOFF: f32 = 4.0;
/// The radii from one in line to the next.
const SPACING: f32 = 2.5;
/// An agent is in line once it is this many seconds from its place.
const NOTICE: f32 = 1.0;

/// An agent that is on a link, or on its way to one.
#[derive(Clone, Copy)]
struct Claim {
    /// The bits of the link's ends, in order. So the two ways of a ladder have one line.
    line: [[u32; 3]; 2],
    /// Along its path. None while it crosses.
    distance: Option<f32>,
    index: usize,
    id: LinkId,
    link: Link,
    avoids: bool,
}

#[derive(Default)]
pub(super) struct Claims(Vec<Claim>);

impl Invalidate for Claims {}

impl Mover {
    /// Whether the lines at links concern it.
    #[inline]
    pub(super) fn has_link_ahead(&self) -> bool {
        self.path.has_links || self.is_crossing() || self.avoider.queue.is_at_link()
    }

    /// Bodies that avoid each other cannot stand on the start of a link together.
    fn must_line_up(&self, body: &Body, link: &Link) -> bool {
        link.capacity.is_some() || self.can_avoid && body.is_solid
    }

    fn claim(&self, body: &Body, is_stunned: bool, scene: &Scene) -> Option<Claim> {
        let (id, distance) = match self.state {
            MoveState::Crossing { link, .. } => (link, None),
            _ if is_stunned => return None,
            _ => self.path.next_link(body.position).map(|(id, distance)| (id, Some(distance)))?,
        };
        let link = *scene.terrain.links.get(&id).filter(|it| self.must_line_up(body, it))?;
        let mut line = [link.from, link.to].map(|end| end.to_array().map(f32::to_bits));
        line.sort_unstable();
        let avoids = self.can_avoid && body.is_solid;
        Some(Claim { line, distance, index: body.id.index(), id, link, avoids })
    }
}

impl Locomotion {
    /// Gives each agent its place in the line for the next link on its path, nearest first.
    pub(super) fn line_up(&mut self, step: &Step, scene: &Scene, schedule: &Schedule) {
        let (claims, movers) = (&mut self.claims.0, &mut self.movers);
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
        claims.sort_unstable_by_key(|it| (it.line, it.distance.map(f32::to_bits), it.index));
        for line in claims.chunk_by(|one, next| one.line == next.line) {
            let (mut place, mut is_open) = (0.0, true);
            for (ahead, claim) in line.iter().enumerate() {
                let (Some(distance), Some(mut mover)) =
                    (claim.distance, movers.get_mut(claim.index))
                else {
                    continue;
                };
                let radius = scene.bodies[claim.index].radius;
                is_open = is_open && claim.can_follow(&line[..ahead], scene);
                if !is_open {
                    place = (place + SPACING * radius).at_least(STANDOFF * radius);
                }
                let room = (distance - place).at_least(0.0);
                let (queue, speed) = (mover.avoider.queue, mover.velocity.length());
                mover.avoider.queue = match room < STANDOFF * radius + NOTICE * speed {
                    true if is_open => Queue::OntoLink,
                    true => {
                        Queue::BeforeLink { room: if room < radius / 8.0 { 0.0 } else { room } }
                    }
                    false if queue.is_at_link() => Queue::default(),
                    false => continue,
                };
                mover.avoider.stop_cruising();
            }
        }
    }
}

impl Claim {
    /// Whether it may go on, after others who are on the link or may go on to it.
    fn can_follow(&self, others: &[Claim], scene: &Scene) -> bool {
        let radius = scene.bodies[self.index].radius;
        let is_in_the_way = |other: &Claim| {
            let body = &scene.bodies[other.index];
            let is_at_start = other.distance.is_some()
                || body.position.distance(self.link.from) < body.radius + radius;
            other.id != self.id && other.link.from != self.link.from
                || self.avoids && other.avoids && is_at_start
        };
        self.link.capacity.is_none_or(|most| others.len() < most.get().into())
            && !others.iter().rev().take(LOOKED_AT).any(is_in_the_way)
    }
}

/// Those farther ahead in a line went the same way as these, and left the start before them.
const LOOKED_AT: usize = 8;

impl Walker<'_> {
    /// At the start of the link that is next on its path, asks the game to take the agent over.
    pub fn cross(&mut self) -> Stride {
        let wait = Stride::free(Vec2::ZERO);
        let Self { mover, around, body, .. } = self;
        let terrain = around.scene.terrain_of(body.id);
        let id = mover.path.ahead().first().and_then(|exit| exit.link);
        let link = id.and_then(|id| Some((id, terrain.links.get(&id)?)));
        let Some(((id, link), (hold, _))) = link.zip(mover.motion) else {
            mover.lose_path();
            return wait;
        };
        if mover.must_line_up(body, link) && !matches!(mover.avoider.queue, Queue::OntoLink) {
            return wait;
        }
        let jump = terrain.jump(id);
        // A jump lands only from its very start.
        let short = link.from.x - body.position.x;
        if jump.is_some() && short.abs() > self.walkable.size.skin() / 4.0 {
            let velocity = steer::arrive(Vec2::ZERO, Vec2::X * short, &self.limits, self.dt);
            return Stride::toward(ground(link.from), velocity, short.abs());
        }
        let mut values = [Value::None; Link::ARGUMENTS.len()];
        values[..3].copy_from_slice(&[link.from.into(), link.to.into(), f64::from(id.0).into()]);
        if let Some(jump) = jump {
            let [seconds, on_ledge] =
                [jump.seconds, jump.run_seconds].map(|it| f64::from(it).into());
            values[3..].copy_from_slice(&[
                jump.velocity.into(),
                seconds,
                on_ledge,
                jump.grabs_ladder.into(),
            ]);
        }
        let args: [_; 7] = std::array::from_fn(|at| (Name::new(Link::ARGUMENTS[at]), values[at]));
        let (args, output) = (&args[..if jump.is_some() { 7 } else { 3 }], &mut self.outbox.output);
        let request = self.mind.request_for(hold, link.action, args, around.step.now, output);
        mover.state = request.map_or(MoveState::Plain, |request| MoveState::Crossing {
            hold,
            request,
            link: id,
        });
        mover.path.skip(0);
        (mover.path.waypoints[0].link, mover.velocity) = (None, Vec2::ZERO);
        wait
    }

    /// Ends a crossing that the game has answered, or whose move is no longer the agent's.
    pub fn check_crossing(&mut self) {
        let MoveState::Crossing { hold, request, link } = self.mover.state else { return };
        let goes_on = self.mover.motion.is_some_and(|(present, _)| present == hold);
        let (outcome, step) = (self.mind.outcome(request), self.around.step);
        if goes_on && outcome.is_none() {
            return;
        }
        self.mind.withdraw(request, step.now, &mut self.outbox.output);
        (self.mover.state, self.mover.stall) = (MoveState::Plain, Default::default());
        if let Some(Err(_)) = outcome {
            let ticks = step.rate.ticks(self.mind.brain.program().body.retry_links).max(2);
            self.outbox.refusals.push(Refusal {
                agent: self.body.id,
                link,
                since: step.now,
                ticks,
            });
            self.mover.path.was_refused = goes_on;
        }
        if !goes_on || outcome != Some(Ok(())) {
            self.mover.lose_path();
        }
    }
}
