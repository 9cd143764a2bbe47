//! The cones that have reached each edge, by which a search drops those that can gain nothing.
//!
//! A root on a border casts cones every way, and most ground is reached more cheaply from elsewhere.

use glam::DVec2;

use crate::navigate::mesh::NONE;

/// The most times that a cone is halved, to find a cheaper one for each part.
const MAX_SPLITS: u32 = 2;

/// A cone at an edge. Positions are distances along the edge from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    /// The position of the root, and its distance from the line of the edge.
    pub root: DVec2,
    /// The cost of the root, as a distance in the ground at the edge.
    pub lead: f64,
    /// The part of the edge that it sees.
    pub seen: [f64; 2],
}

impl Arrival {
    /// How far it is to a position, with a walk along the edge for one that it does not see.
    fn distance(&self, position: f64) -> f64 {
        let seen = position.clamp(self.seen[0], self.seen[1]);
        self.lead + self.root.distance(DVec2::new(seen, 0.0)) + (position - seen).abs()
    }

    /// Whether it comes before another at every position in a range.
    fn beats(&self, other: &Self, [low, high]: [f64; 2]) -> bool {
        let is_first = |position| self.distance(position) < other.distance(position) * (1.0 - 1e-9);
        // The difference has one peak at most, which is in line with both roots.
        let peak = || self.root.perp_dot(other.root) / (other.root.y - self.root.y);
        is_first(low)
            && is_first(high)
            && Some(peak()).filter(|it| (low..high).contains(it)).is_none_or(is_first)
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    arrival: Arrival,
    edge: u32,
    /// The entry before it at the same edge, or `NONE`.
    earlier: u32,
}

#[derive(Clone, Debug, Default)]
pub(in crate::navigate::mesh) struct Arrivals {
    entries: Vec<Entry>,
    /// For each edge, its latest entry. It is never cleared: it counts only if that entry agrees.
    latest: Vec<u32>,
}

impl Arrivals {
    pub fn reset(&mut self, edge_count: usize) {
        self.entries.clear();
        self.latest.resize(edge_count, NONE);
    }

    /// Records an arrival, unless others beat it all along. Adds the comparisons made to `looks`.
    pub(super) fn admit(&mut self, edge: u32, arrival: Arrival, looks: &mut u32) -> bool {
        let latest = self.latest[edge as usize];
        let is_known = self.entries.get(latest as usize).is_some_and(|entry| entry.edge == edge);
        let earlier = if is_known { latest } else { NONE };
        if is_known && self.is_beaten(earlier, &arrival, arrival.seen, MAX_SPLITS, looks) {
            return false;
        }
        self.latest[edge as usize] = self.entries.len() as u32;
        self.entries.push(Entry { arrival, edge, earlier });
        true
    }

    fn is_beaten(
        &self,
        latest: u32,
        new: &Arrival,
        [low, high]: [f64; 2],
        splits: u32,
        looks: &mut u32,
    ) -> bool {
        let middle = low.midpoint(high);
        let (mut best, mut least) = (None, new.distance(middle));
        let mut at = latest;
        while let Some(Entry { arrival, earlier, .. }) = self.entries.get(at as usize) {
            let distance = arrival.distance(middle);
            if distance < least {
                (best, least) = (Some(arrival), distance);
            }
            (at, *looks) = (*earlier, *looks + 1);
        }
        best.is_some_and(|best| {
            let halves = [[low, middle], [middle, high]];
            best.beats(new, [low, high])
                || splits > 0
                    && halves
                        .into_iter()
                        .all(|half| self.is_beaten(latest, new, half, splits - 1, looks))
        })
    }
}
