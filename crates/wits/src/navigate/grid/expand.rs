//! Finds the successors of a node by jump point search.
//!
//! A run crosses ground of one cost, and stops where the cost changes. A direction is left out when the
//! cell that it leads to has a better way from the cell before: a cheaper one, or one as cheap that
//! takes its diagonal step first.

use glam::IVec2;

use super::costs::Costs;
use super::estimate::{End, Estimator};
use super::frontier::{BY_LINK, BY_START, Frontier};
use super::jumps::Jumps;
use super::links::{Link, leaving};
use super::terrain::{Cell, DIAGONAL, STEPS, Terrain, octile, turn};

/// About how many stops of a diagonal run, or ends, take as long to look at as expanding a node.
const LOOKS_PER_UNIT: u32 = 8;

/// How many steps ahead of a diagonal run the table is loaded.
const AHEAD: i32 = 4;
/// At every so many stops, a diagonal run is put off if it has strayed by this many steps.
const STOPS_PER_CHECK: u32 = 6;
const ASTRAY: f64 = 10.0;

pub(super) struct Expander<'a> {
    terrain: &'a Terrain,
    jumps: &'a Jumps,
    costs: &'a Costs,
    estimator: Estimator<'a>,
    ends: &'a [End],
    /// The lowest and the highest coordinates of the ends.
    bounds: [IVec2; 2],
    links: &'a [Link],
    pub frontier: &'a mut Frontier,
    looks: u32,
}

/// The runs that set out from a node in one direction.
#[derive(Clone, Copy)]
struct Origin {
    number: u32,
    cell: Cell,
    at: IVec2,
    /// The cost of the node, and of a unit of distance from it.
    cost: f64,
    rate: f64,
}

impl<'a> Expander<'a> {
    pub fn new(
        terrain: &'a Terrain,
        jumps: &'a Jumps,
        costs: &'a Costs,
        estimator: Estimator<'a>,
        ends: &'a [End],
        links: &'a [Link],
        frontier: &'a mut Frontier,
    ) -> Self {
        let widen = |[low, high]: [IVec2; 2], end: &End| [low.min(end.at), high.max(end.at)];
        let bounds = ends.iter().fold([IVec2::MAX, IVec2::MIN], widen);
        Self { terrain, jumps, costs, estimator, ends, bounds, links, frontier, looks: 0 }
    }

    /// Offers a node's successors. Returns the work that it took, beyond the unit for the node.
    #[inline]
    pub fn expand(&mut self, number: u32, tries_all: bool) -> u32 {
        let (terrain, node) = (self.terrain, self.frontier.nodes[number as usize]);
        let (cell, at) = (node.cell, terrain.coordinates(node.cell));
        self.looks = 0;
        for link in leaving(self.links, cell) {
            let estimate = || self.estimator.from(link.exit, terrain.coordinates(link.exit));
            self.frontier.offer(link.exit, node.cost + link.cost, number, BY_LINK, estimate);
            self.looks += LOOKS_PER_UNIT;
        }
        let mut directions = match usize::from(node.by) {
            _ if node.by >= BY_START || tries_all => u8::MAX,
            heading if !self.costs.uniform && self.jumps.has_border(cell) => {
                self.turns_at_border(cell, heading)
            }
            heading => self.turns(cell, heading),
        };
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize % 8;
            directions &= directions - 1;
            if self.jumps.at(cell)[direction] == 0 {
                continue;
            }
            let rate = if self.costs.uniform {
                self.costs.cheapest
            } else {
                self.costs.of(terrain, terrain.step(cell, direction, 1))
            };
            let origin = Origin { number, cell, at, cost: node.cost, rate };
            if direction % 2 == 1 {
                self.diagonal(origin, direction);
            } else {
                self.straight(origin, cell, at, direction);
                let [low, high] = self.bounds;
                if (at.clamp(low, high) - at).perp_dot(STEPS[direction]) == 0 {
                    self.looks += self.ends.len() as u32 - 1;
                    self.ends
                        .iter()
                        .for_each(|end| self.straight_to(origin, end, cell, at, direction));
                }
            }
        }
        self.looks / LOOKS_PER_UNIT
    }

    /// A bit for each direction in which to go on, where all the ground around costs the same.
    #[inline]
    fn turns(&self, cell: Cell, heading: usize) -> u8 {
        if heading % 2 == 1 {
            return 0b1000_0011_u8.rotate_left(heading as u32);
        }
        // Turning is only needed round the corner of a wall that was just passed.
        let runs = self.jumps.at(cell);
        let corner =
            |side: isize| runs[turn(heading, 2 * side)] != 0 && runs[turn(heading, 3 * side)] == 0;
        (1 | (u8::from(corner(1)) * 0b0000_0110) | (u8::from(corner(-1)) * 0b1100_0000))
            .rotate_left(heading as u32)
    }

    /// The same where costs differ. Each way through `cell` is compared with the ways past it.
    fn turns_at_border(&self, cell: Cell, heading: usize) -> u8 {
        let here = self.costs.of(self.terrain, cell);
        let cost = |eighths| {
            let other = self.terrain.step(cell, turn(heading, eighths), 1);
            if self.jumps.fits(other) { self.costs.of(self.terrain, other) } else { f64::INFINITY }
        };
        let (ahead, mut turns) = (cost(0), 1_u8);
        for side in [1, -1] {
            let [half, full, back] = [1, 2, 3].map(|eighths| cost(eighths * side));
            let (skips_half, skips_full);
            if heading % 2 == 1 {
                skips_half = full.is_finite() && back + DIAGONAL * half < DIAGONAL * here + half;
                skips_full = back + full <= DIAGONAL * (here + full);
            } else {
                let can_cut = back.is_finite();
                skips_half = can_cut && DIAGONAL * full + half <= here + DIAGONAL * half;
                skips_full = can_cut && (DIAGONAL * full < here + full || back < here);
                if can_cut && half.is_finite() && DIAGONAL * (full + ahead) < here + ahead {
                    turns &= !1;
                }
            }
            turns |=
                u8::from(!skips_half) << turn(0, side) | u8::from(!skips_full) << turn(0, 2 * side);
        }
        turns.rotate_left(heading as u32)
    }

    /// Runs along a diagonal and branches off at each stop, without queuing the stops themselves. A
    /// run that leads away from the goal is queued, since the search may end before it is needed.
    #[inline]
    fn diagonal(&mut self, origin: Origin, direction: usize) {
        let (terrain, jumps, step) = (self.terrain, self.jumps, STEPS[direction]);
        let sides = [turn(direction, -1), turn(direction, 1)];
        let is_plain = self.costs.uniform && !jumps.has_entrances();
        let (mut cell, mut length, mut stops) = (origin.cell, 0, 0);

        loop {
            let run = i32::from(jumps.at(cell)[direction]);
            length += run.abs();
            if run <= 0 {
                break;
            }
            cell = terrain.step(cell, direction, run);
            jumps.prefetch(terrain.step(cell, direction, AHEAD));
            (self.looks, stops) = (self.looks + 1, stops + 1);
            let at = origin.at + step * length;
            let is_astray = || {
                let cost = origin.cost + origin.rate * (DIAGONAL * f64::from(length) - ASTRAY);
                cost + self.estimator.from(cell, at) > self.frontier.priority
            };
            if (!is_plain && jumps.stops_all(cell)) || (stops % STOPS_PER_CHECK == 2 && is_astray())
            {
                self.offer(origin, cell, at, direction);
                length -= 1;
                break;
            }
            self.straight(origin, cell, at, sides[0]);
            self.straight(origin, cell, at, sides[1]);
        }
        // The table knows nothing of the ends: look for each from where the run draws level with it.
        let [low, high] = self.bounds.map(|corner| (corner - origin.at) * step);
        if low.max(high).min_element() < 1 || low.min(high).min_element() > length {
            return;
        }
        self.looks += self.ends.len() as u32 - 1;
        for end in self.ends {
            let level = ((end.at - origin.at) * step).min_element();
            if (1..=length).contains(&level) {
                let (cell, at) =
                    (terrain.step(origin.cell, direction, level), origin.at + step * level);
                sides.into_iter().for_each(|side| self.straight_to(origin, end, cell, at, side));
            }
        }
    }

    #[inline]
    fn straight(&mut self, origin: Origin, cell: Cell, at: IVec2, direction: usize) {
        if self.jumps.at(cell)[direction] > 0 {
            let run = self.jumps.run(self.terrain, cell, direction);
            let stop = self.terrain.step(cell, direction, run);
            self.offer(origin, stop, at + STEPS[direction] * run, direction);
        }
    }

    #[inline]
    fn straight_to(&mut self, origin: Origin, end: &End, cell: Cell, at: IVec2, direction: usize) {
        let (goal, step) = (end.at, STEPS[direction]);
        let run = || self.jumps.run(self.terrain, cell, direction).abs();
        if (goal - at).perp_dot(step) == 0 && (0..=run()).contains(&(goal - at).dot(step)) {
            self.offer(origin, end.cell, goal, direction);
        }
    }

    #[inline]
    fn offer(&mut self, origin: Origin, cell: Cell, at: IVec2, direction: usize) {
        let cost = origin.cost + origin.rate * octile(at - origin.at);
        self.frontier.offer(cell, cost, origin.number, direction as u8, || {
            self.jumps.prefetch(cell);
            self.estimator.from(cell, at)
        });
    }
}
