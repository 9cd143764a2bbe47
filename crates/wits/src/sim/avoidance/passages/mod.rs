//! Settles who goes first where there is room for one: at a door, in a corridor, or between props.
//!
//! An agent that nears a passage files a ticket with the narrow places on its way. Places that lie
//! together form a gate, and a gate is used in one direction at a time. An agent is admitted to all its
//! gates or to none, so two who are admitted never meet. The rest wait at a distance, which leaves the
//! mouth free for those who come out. A direction keeps the right of way until the other has waited its
//! turn. Only each agent's [`Queue`] outlasts a round.

mod admission;
mod line;

use std::ops::Range;

use glam::{Vec2, Vec3};

use self::admission::Lane;
use self::line::Newcomer;
use super::Queue;
use crate::base::{SpatialIndex, ground};
use crate::scene::{Body, Scene};
use crate::sim::locomotion::{Mover, Stall};
use crate::sim::{Movers, Step};

/// Seconds between rounds.
const ROUND: f64 = 0.1;
/// Agents wait this many radii short of a passage.
pub(crate) const STANDOFF: f32 = 8.0;
/// Narrow places within this many radii of the first one form a gate.
const GATE: f32 = 2.5;
const NO_LANE: usize = usize::MAX;

#[inline]
pub(crate) fn is_round(step: &Step) -> bool {
    step.now.phase(step.rate.period(ROUND).max(1), 0) < step.ticks
}

/// A narrow place on an agent's way.
#[derive(Clone, Copy)]
pub(crate) struct Narrows {
    middle: Vec3,
    /// The direction in which the agent passes it.
    way: Vec2,
    /// From the agent, along its way.
    distance: f32,
    /// How many can pass side by side.
    abreast: u8,
    /// Its gate, times two, plus the direction through that. The other direction is `lane ^ 1`.
    lane: usize,
}

impl Narrows {
    pub fn new(middle: Vec3, way: Vec2, distance: f32, abreast: u8) -> Self {
        Self { middle, way, distance, abreast, lane: NO_LANE }
    }
}

/// One agent's request for a passage.
#[derive(Clone)]
struct Ticket {
    index: u32,
    radius: f32,
    speed: f32,
    queue: Queue,
    stall: Stall,
    /// Never empty.
    narrows: Range<usize>,
    /// It is so near that it must slow down unless it is admitted.
    is_near: bool,
    /// Its path ends in the passage, so it may well come out the way that it went in.
    stays_inside: bool,
    /// Someone goes the other way, or has waited long enough to.
    is_opposed: bool,
}

/// Tickets of one round.
#[derive(Default)]
pub(crate) struct Tickets {
    all: Vec<Ticket>,
    pub narrows: Vec<Narrows>,
}

impl Tickets {
    /// Files a ticket for the narrow places from `first` on.
    pub fn file(
        &mut self,
        (body, mover): (&Body, &Mover),
        speed: f32,
        first: usize,
        is_near: bool,
    ) {
        let (Body { id, radius, .. }, narrows) = (*body, first..self.narrows.len());
        // An agent may come up to a mouth sideways, so the places beyond tell its direction better.
        for at in narrows.clone() {
            let beyond = self.narrows[(at + 4).min(narrows.end - 1)].middle;
            let (way, distance) = ground(beyond - self.narrows[at].middle).normalize_and_length();
            if distance > radius {
                self.narrows[at].way = way;
            }
        }
        let last = self.narrows[narrows.end - 1].middle;
        let stays_inside = mover
            .path
            .waypoints
            .last()
            .is_some_and(|end| ground(end.position - last).length() < 3.0 * radius);
        let (index, queue, stall) = (id.index() as u32, mover.avoider.queue, mover.stall);
        self.all.push(Ticket {
            index,
            radius,
            speed,
            queue,
            stall,
            narrows,
            is_near,
            stays_inside,
            is_opposed: false,
        });
    }
}

/// Scratch memory for a round.
#[derive(Default)]
pub(crate) struct Passages {
    tickets: Tickets,
    places: SpatialIndex,
    lanes: Vec<Lane>,
    order: Vec<(admission::Rank, usize)>,
    newcomers: Vec<Newcomer>,
}

impl Passages {
    /// Takes the tickets that one thread has filed.
    pub fn take(&mut self, filed: &mut Tickets) {
        let Tickets { all, narrows } = &mut self.tickets;
        let by = narrows.len();
        let moved =
            |it: Ticket| Ticket { narrows: it.narrows.start + by..it.narrows.end + by, ..it };
        all.extend(filed.all.drain(..).map(moved));
        narrows.append(&mut filed.narrows);
    }

    pub(super) fn run(&mut self, step: &Step, scene: &Scene, movers: &mut Movers) {
        if !self.tickets.all.is_empty() {
            self.tickets.all.sort_unstable_by_key(|ticket| ticket.index);
            self.form_gates(step);
            self.admit(step);
            self.line_up(step, scene, movers);
            self.tickets.all.clear();
            self.tickets.narrows.clear();
        }
    }

    /// Gives each narrow place its lane.
    fn form_gates(&mut self, step: &Step) {
        let Self { tickets: Tickets { all, narrows }, places, lanes, .. } = self;
        let middles = (0..).zip(&*narrows).map(|(key, it)| (key, ground(it.middle)));
        places.rebuild(2.0 * GATE * all[0].radius, middles);
        lanes.clear();
        for ticket in all.iter() {
            let floor_gap = step.settings.avoidance.for_radius(ticket.radius).floor_gap;
            for at in ticket.narrows.clone() {
                let Narrows { middle, way, lane: NO_LANE, .. } = narrows[at] else { continue };
                narrows[at].lane = lanes.len();
                places.within(ground(middle), GATE * ticket.radius, |key, _| {
                    let other = &mut narrows[key as usize];
                    if other.lane == NO_LANE && (other.middle.y - middle.y).abs() <= floor_gap {
                        other.lane = lanes.len() + usize::from(other.way.dot(way) < 0.0);
                    }
                });
                lanes.extend([Lane::default(); 2]);
            }
        }
    }
}
