//! Decides which tickets are admitted in a round.

use super::{Narrows, Passages, Queue, STANDOFF, Ticket, Tickets};
use crate::base::{MinMax, Tick};
use crate::sim::Step;
use crate::sim::locomotion::HELD_UP;

/// The most agents that walk up to a gate at once, and the radii between them. More would wedge in it.
const MOST_APPROACHING: u8 = 3;
const FILE_GAP: f32 = 2.5;
/// Within this many radii of a gate, an agent is at it.
const AT_GATE: f32 = 4.0;
/// One who still waits within this many radii of a passage has no room to stand back, as in a small
/// shop. Its turn comes at once, before the shop overfills.
const CRAMPED: f32 = 6.0;
/// One direction waits this many seconds for its turn, or this many times as long as the passage takes to
/// walk. Shorter turns would mostly be spent on clearing it.
const TURN: f32 = 12.0;
const WALKS_IN_A_TURN: f32 = 3.5;
/// A direction that gets nowhere at a gate for this many seconds gives way to those whom it meets inside,
/// as they may have no room to back into. After twice as long it gives way to those who wait outside,
/// who may have to leave before there is room.
const GIVES_WAY: f64 = 2.0;
/// It allows that long for each so many who must back out, or two crowds would push to and fro.
const BACK_OUT_AT_ONCE: u32 = 4;

/// One direction through a gate.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    /// Someone is admitted to it.
    is_used: bool,
    /// Of those who are admitted and at the gate: whether all are still outside, and the ticks since the
    /// last of them made progress. While any are inside, those who jostle at the mouth do not count.
    stalled: Option<(bool, u64)>,
    /// How many wait for it inside the passage.
    waiting_inside: u32,
    /// Someone who waits for it has no room to stand back.
    is_cramped: bool,
    /// It must give way to the other direction.
    is_jammed: bool,
    /// Someone is getting through.
    pub is_moving: bool,
    /// How many who are admitted have yet to enter, and the distance of the last of them.
    approaching: u8,
    last: f32,
    /// The next in line must wait, and so must all behind it.
    is_full: bool,
    /// When the longest wait for it began.
    wanted_since: Option<Tick>,
}

impl Lane {
    pub fn is_in_demand(&self) -> bool {
        self.is_used || self.wanted_since.is_some()
    }
}

/// The order in which tickets are considered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Passing {
        since: Tick,
    },
    /// It was spawned or pushed into the passage, or has lost the right of way there.
    CaughtInside {
        since: Tick,
    },
    /// It has yet to enter.
    Admitted {
        since: Tick,
    },
    /// With the bits of its distance, which sort as that does.
    Waiting(u32),
}

impl Passages {
    pub(super) fn admit(&mut self, step: &Step) {
        let Self { tickets: Tickets { all, narrows }, lanes, order, .. } = self;
        for ticket in all.iter() {
            ticket.report(&narrows[ticket.narrows.clone()], lanes, step);
        }
        for at in 0..lanes.len() {
            let (other, patience) = (lanes[at ^ 1], step.rate.ticks(GIVES_WAY));
            let patience = match other.waiting_inside {
                0 => 2 * patience,
                count => patience * u64::from(count.div_ceil(BACK_OUT_AT_ONCE)),
            };
            lanes[at].is_jammed = other.wanted_since.is_some()
                && lanes[at].stalled.is_some_and(|it| it.1 >= patience);
        }
        order.clear();
        for (at, ticket) in all.iter_mut().enumerate() {
            let places = &narrows[ticket.narrows.clone()];
            if ticket.queue.is_admitted() && places.iter().any(|it| lanes[it.lane].is_jammed) {
                ticket.queue = Queue::waiting(step.now, ticket.queue.is_jam());
            }
            order.push((ticket.rank(places[0].distance), at));
        }
        order.sort_unstable();
        for &(rank, at) in order.iter() {
            let places = &narrows[all[at].narrows.clone()];
            all[at].consider(places, matches!(rank, Rank::Waiting(_)), lanes, step);
            all[at].reserve(places, lanes, step);
        }
    }
}

impl Ticket {
    /// Tells its lanes what it waits for, or how it fares.
    fn report(&self, places: &[Narrows], lanes: &mut [Lane], step: &Step) {
        for place in places {
            let lane = &mut lanes[place.lane];
            match self.queue {
                Queue::Waiting { since, .. } => {
                    lane.wanted_since = Some(lane.wanted_since.map_or(since, |it| it.min(since)));
                    lane.is_cramped |= places[0].abreast == 1
                        && places[0].distance < CRAMPED * self.radius
                        && step.now.since(since) >= step.rate.ticks(HELD_UP);
                    lane.waiting_inside += u32::from(places[0].distance == 0.0);
                }
                Queue::Admitted { since, .. } if place.distance <= AT_GATE * self.radius => {
                    let ticks = step.now.since(since).min(self.stall.ticks.into());
                    let stalled = (places[0].distance > 0.0, ticks);
                    lane.stalled = Some(lane.stalled.map_or(stalled, |it| it.min(stalled)));
                }
                _ => break,
            }
        }
    }

    fn rank(&self, distance: f32) -> Rank {
        match self.queue {
            Queue::Admitted { since, has_entered: true, .. } => Rank::Passing { since },
            Queue::Admitted { since, .. } => Rank::Admitted { since },
            Queue::Waiting { since, .. } if distance == 0.0 => Rank::CaughtInside { since },
            _ => Rank::Waiting(distance.to_bits()),
        }
    }

    /// Admits it, or keeps or puts it in line. `is_outside` is for one that waits before the passage.
    fn consider(&mut self, places: &[Narrows], is_outside: bool, lanes: &mut [Lane], step: &Step) {
        let (now, entry, is_jam) = (step.now, places[0], self.queue.is_jam());
        let length = places[places.len() - 1].distance - entry.distance + STANDOFF * self.radius;
        let turn = step.rate.ticks(TURN.at_least(WALKS_IN_A_TURN * length / self.speed).into());
        let is_opposed = |place: &Narrows| {
            let [own, other] = [place.lane, place.lane ^ 1].map(|lane| &lanes[lane]);
            let turn = if other.is_cramped { 0 } else { turn };
            let is_due =
                |since| now.since(since) >= turn && own.wanted_since.is_none_or(|own| since < own);
            other.is_used || own.is_jammed || is_outside && other.wanted_since.is_some_and(is_due)
        };
        self.is_opposed = places.iter().any(is_opposed);
        let is_filled = self.stays_inside
            && places.iter().any(|it| lanes[it.lane].approaching / it.abreast >= MOST_APPROACHING);
        // The first that a jam gives way to counts as inside, or the jam would take the way back.
        let takes_over =
            !lanes[entry.lane].is_used && places.iter().any(|it| lanes[it.lane ^ 1].is_jammed);
        let (lane, abreast) =
            (&mut lanes[entry.lane], places.iter().map(|it| it.abreast).min().unwrap_or(1));
        let is_beside_last = lane.approaching > 0
            && abreast == 1
            && (entry.distance - lane.last).abs() < FILE_GAP * self.radius;
        lane.is_full |= is_outside
            && !self.is_opposed
            && (is_filled || is_beside_last || lane.approaching / abreast >= MOST_APPROACHING);
        let is_inside = entry.distance == 0.0;
        self.queue = match (self.queue, self.is_opposed) {
            (Queue::Admitted { since, has_entered, .. }, false) => {
                Queue::Admitted { since, has_entered: has_entered || is_inside, is_jam }
            }
            (_, false) if is_inside || self.is_near && !lane.is_full => {
                Queue::Admitted { since: now, has_entered: is_inside || takes_over, is_jam }
            }
            (Queue::Waiting { room, .. }, false) => Queue::Waiting { since: now, room, is_jam },
            (Queue::Admitted { .. }, true) => Queue::waiting(now, is_jam),
            (queue, _) => queue,
        };
    }

    /// Marks its lanes, if it is admitted.
    fn reserve(&self, places: &[Narrows], lanes: &mut [Lane], step: &Step) {
        let Queue::Admitted { since, has_entered, .. } = self.queue else { return };
        let (entry, exit, held_up) =
            (places[0], places[places.len() - 1], step.rate.period(HELD_UP));
        // Those who jostle at a blocked mouth seem to make progress, but they get nowhere.
        let has_come_far =
            self.stall.lingered < held_up && step.now.since(since) > 2 * u64::from(held_up);
        let gets_through = entry.distance == 0.0
            && self.stall.ticks < held_up
            && (exit.distance <= 2.0 * self.radius || has_come_far);
        for gate in places.chunk_by(|a, b| a.lane == b.lane) {
            let lane = &mut lanes[gate[0].lane];
            (lane.is_used, lane.is_moving) = (true, lane.is_moving || gets_through);
            if self.stays_inside
                || !has_entered && gate[0].distance <= entry.distance + AT_GATE * self.radius
            {
                (lane.approaching, lane.last) =
                    (lane.approaching.saturating_add(1), lane.last.at_least(entry.distance));
            }
        }
    }
}
