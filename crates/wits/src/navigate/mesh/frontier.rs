//! The open and closed sets of a navmesh search.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use glam::DVec2;

use super::expand::{Arrivals, Crossings, Goal};
use super::{NONE, NavMesh};

/// What a root stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Start,
    End(u32),
    Corner(u32),
    LinkStart(u32),
    LinkEnd(u32),
    /// A vertex between grounds of different cost, by the first edge of its sector.
    Border(u32),
    Crossing(u32),
}

/// A point where a path starts, turns or ends, and the way there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub point: DVec2,
    pub cost: f64,
    /// What a unit of distance cost on the leg that led here.
    pub weight: f64,
    pub place: Place,
    /// The root before it on the path, or `NONE`.
    pub parent: u32,
    /// Whether a cheaper way to its place has been found since.
    pub is_beaten: bool,
}

/// In place of a cone's side: the line from the root's parent, continued past the root.
pub(super) const ONWARD: u32 = NONE;

/// The part of an edge that is seen from a root. It always has some width.
///
/// Its sides are rays from the root through vertices, never computed crossings, so that every
/// choice of the search is an exact test on given points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cone {
    pub root: u32,
    /// The edge that it leaves a polygon by, or `NONE` for the task of looking around the root.
    pub edge: u32,
    /// Edges that start on its two sides, or `ONWARD`.
    pub right: u32,
    pub left: u32,
}

impl Cone {
    pub fn around(root: u32) -> Self {
        Self { root, edge: NONE, right: ONWARD, left: ONWARD }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    /// The bits of a lower bound on the whole path's cost. It is not negative, so they sort as it.
    bound: u64,
    /// The number of entries that were queued before it.
    order: u32,
    cone: Cone,
}

impl Ord for Entry {
    /// The least bound is the greatest entry, and among equals the newest. The indices of edges
    /// depend on past edits, so they must not break ties.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (Reverse(self.bound), self.order).cmp(&(Reverse(other.bound), other.order))
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    pub roots: Vec<Root>,
    /// For each place, its cheapest root. It is never cleared: an entry counts only if the root
    /// that it names stands on that place.
    best: Vec<u32>,
    /// Where in `best` the links, the ends, the vertices of borders and the crossings begin.
    firsts: [usize; 4],
    open: BinaryHeap<Entry>,
    queued: u32,
    /// A cone to take next, whatever its bound.
    pub held: Option<Cone>,
    pub crossings: Crossings,
    pub arrivals: Arrivals,
    /// The looks that a step took beyond its own unit of work, and that have yet to be paid for.
    pub debt: u32,
}

impl Frontier {
    pub fn reset(&mut self, mesh: &NavMesh, goal: &Goal) {
        self.roots.clear();
        self.open.clear();
        (self.queued, self.held) = (0, None);
        let edge_count = if goal.costs.are_mixed { mesh.edges.len() } else { 0 };
        self.crossings.reset(edge_count);
        self.arrivals.reset(edge_count);
        self.debt = 0;
        let mut count = 1;
        self.firsts =
            [mesh.vertices.len(), 2 * mesh.links.len(), goal.ends.len(), edge_count].map(|more| {
                count += more;
                count
            });
    }

    /// Records a way to a place and returns its root, unless one as cheap is known.
    #[inline]
    pub fn reach(&mut self, root: Root) -> Option<u32> {
        let Root { place, cost, .. } = root;
        let slot = match place {
            Place::Start => 0,
            Place::Corner(vertex) => 1 + vertex as usize,
            Place::LinkStart(link) => self.firsts[0] + 2 * link as usize,
            Place::LinkEnd(link) => self.firsts[0] + 2 * link as usize + 1,
            Place::End(end) => self.firsts[1] + end as usize,
            Place::Border(edge) => self.firsts[2] + edge as usize,
            Place::Crossing(crossing) => self.firsts[3] + crossing as usize,
        };
        if slot >= self.best.len() {
            self.best.resize(slot + 1, NONE);
        }
        let known = self.roots.get_mut(self.best[slot] as usize);
        if let Some(known) = known.filter(|known| known.place == place && !known.is_beaten) {
            // The margin keeps equal ways, summed in another order, from replacing each other.
            if cost >= known.cost * (1.0 - 1e-13) {
                return None;
            }
            known.is_beaten = true;
        }
        self.best[slot] = self.roots.len() as u32;
        self.roots.push(root);
        Some(self.best[slot])
    }

    #[inline]
    pub fn push(&mut self, bound: f64, cone: Cone) {
        self.open.push(Entry { bound: bound.to_bits(), order: self.queued, cone });
        self.queued = self.queued.wrapping_add(1);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Cone> {
        self.held.take().or_else(|| self.open.pop().map(|entry| entry.cone))
    }
}
