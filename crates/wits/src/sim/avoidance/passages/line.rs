//! Gives those who wait at a passage their places, each a little behind whoever is nearer.

use glam::Vec3;

use super::{Passages, Queue, STANDOFF, Ticket};
use crate::base::{MinMax, ground};
use crate::scene::Scene;
use crate::sim::locomotion::{HELD_UP, Mover, Stall};
use crate::sim::{Movers, Step};

/// Waiting agents leave this many radii between them, so that others can get through.
const SPACING: f32 = 2.5;
/// An agent joins a line that it comes within this many radii of.
const JOINS: f32 = 12.0;

/// A body beside a line that has no ticket.
pub(super) struct Newcomer {
    index: u32,
    /// The mouth that the line is for.
    entry: Vec3,
    is_jam: bool,
}

impl Passages {
    /// Tells each agent how the round went, and has those who come up behind a line join it.
    pub(super) fn line_up(&mut self, step: &Step, scene: &Scene, movers: &mut Movers) {
        scene.bodies.index_with(step.workers);
        for at in 0..self.tickets.all.len() {
            let ticket = self.tickets.all[at].clone();
            // Its move may have ended since it filed.
            let mover =
                movers.get_mut(ticket.index as usize).filter(|it| it.avoider.queue.has_ticket());
            let Some(mut mover) = mover else { continue };
            let before = mover.avoider.queue;
            mover.avoider.queue = self.place_of(&ticket, step, scene);
            if mover.avoider.queue.stands() != before.stands() {
                mover.avoider.stop_cruising();
            }
            let mut lanes =
                self.tickets.narrows[ticket.narrows].iter().flat_map(|it| [it.lane, it.lane ^ 1]);
            if mover.avoider.queue.is_in_line() && lanes.any(|lane| self.lanes[lane].is_moving) {
                mover.stall = Stall::default();
            } else if mover.avoider.queue.is_admitted() && !before.is_admitted() {
                // Its wait in line is no reason to give up now.
                mover.stall.excused = mover.stall.ticks;
            }
        }
        for Newcomer { index, entry, is_jam } in self.newcomers.drain(..) {
            let way = ground(entry - scene.bodies[index as usize].position);
            let comes_up = |it: &Mover| {
                it.motion.is_some()
                    && it.velocity.dot(way) > 0.0
                    && matches!(it.avoider.queue, Queue::Clear { .. })
            };
            if let Some(mut mover) = movers.get_mut(index as usize).filter(|it| comes_up(it)) {
                mover.avoider.queue = Queue::waiting(step.now, is_jam);
            }
        }
    }

    /// Says how far a waiting agent may go. One that is far off, and behind nobody, loses its ticket.
    fn place_of(&mut self, ticket: &Ticket, step: &Step, scene: &Scene) -> Queue {
        let places = &self.tickets.narrows[ticket.narrows.clone()];
        if ticket.queue.is_jam()
            && places.iter().all(|it| it.abreast > 1 && !self.lanes[it.lane ^ 1].is_in_demand())
        {
            // A crowd that goes one way drains by itself.
            return Queue::Clear { until: step.now.plus(step.rate.ticks(HELD_UP)) };
        }
        let Queue::Waiting { since, room: before, is_jam } = ticket.queue else {
            return ticket.queue;
        };
        let (Self { tickets, newcomers, .. }, &Ticket { radius, is_near, .. }) = (self, ticket);
        let (entry, here) = (
            tickets.narrows[ticket.narrows.start],
            ground(scene.bodies[ticket.index as usize].position),
        );
        let (mut room, mut is_in_line) = (entry.distance - STANDOFF * radius, is_near);
        let (first_newcomer, ahead) =
            (newcomers.len(), (ground(entry.middle) - here).normalize_or_zero());
        scene.bodies.index().points.within(here, JOINS * radius, |index, there| {
            let Ok(at) = tickets.all.binary_search_by_key(&index, |it| it.index) else {
                return newcomers.push(Newcomer { index, entry: entry.middle, is_jam });
            };
            let (other, theirs) =
                (&tickets.all[at], tickets.narrows[tickets.all[at].narrows.start]);
            let is_ahead = matches!(other.queue, Queue::Waiting { .. })
                && theirs.middle.distance(entry.middle) < STANDOFF * radius
                && theirs.way.dot(entry.way) > -0.5
                && (theirs.distance, index) < (entry.distance, ticket.index);
            let (way, distance) = (there - here).normalize_and_length();
            is_in_line |= is_ahead;
            if is_ahead && way.dot(ahead) > 0.5 {
                room = room.at_most(distance - other.radius - (1.0 + SPACING) * radius);
            }
        });
        // Whoever has stopped stays until there is a whole step to take, and until its side's turn.
        let least = match before == 0.0 {
            true if ticket.is_opposed && is_near => f32::INFINITY,
            true => radius,
            false => 0.3 * radius,
        };
        let room = if room < least { 0.0 } else { room };
        let is_held_up = room < STANDOFF * radius;
        if !is_held_up {
            newcomers.truncate(first_newcomer);
        }
        match is_in_line {
            true => Queue::Waiting {
                since: if is_near || is_held_up { since } else { step.now },
                room,
                is_jam,
            },
            false => Queue::default(),
        }
    }
}
