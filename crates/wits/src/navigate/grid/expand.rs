//! Finds the successors of one node: its neighbors for A*, or its jump points for JPS+.

use glam::IVec2;

use super::Grid;
use super::clearance::Footprint;
use super::costs::Costs;
use super::estimate::{End, Estimate};
use super::frontier::{BY_LINK, BY_START, Frontier, Node};
use super::links::{Link, leaving};
use super::terrain::{Cell, STEPS, octile, step_length, turn};

/// About how many stops of a diagonal run take as long as expanding a node.
const STOPS_PER_UNIT: u32 = 8;

pub(super) struct Expansion<'a> {
    grid: &'a Grid,
    costs: &'a Costs,
    estimate: &'a Estimate,
    ends: &'a [End],
    frontier: &'a mut Frontier,
    number: u32,
    node: Node,
    at: IVec2,
}

impl<'a> Expansion<'a> {
    #[inline]
    pub fn new(
        grid: &'a Grid,
        costs: &'a Costs,
        estimate: &'a Estimate,
        ends: &'a [End],
        frontier: &'a mut Frontier,
        number: u32,
    ) -> Self {
        let node = frontier.nodes[number as usize];
        Self {
            grid,
            costs,
            estimate,
            ends,
            frontier,
            number,
            node,
            at: grid.terrain.coordinates(node.cell),
        }
    }

    /// Offers the successors, and returns the work that it took.
    #[inline]
    pub fn run(mut self, footprint: Footprint, links: &[Link]) -> u32 {
        let terrain = &self.grid.terrain;
        let mut work = 1;
        for link in leaving(links, self.node.cell) {
            self.offer(link.exit, terrain.coordinates(link.exit), link.cost, BY_LINK);
            work += 1;
        }
        if self.costs.uniform && footprint.is_narrow() {
            return work + (self.jump() + self.ends.len() as u32 - 1) / STOPS_PER_UNIT;
        }
        for direction in footprint.steps(terrain, self.node.cell) {
            let cell = terrain.step(self.node.cell, direction, 1);
            let cost = step_length(direction) * self.costs.of(terrain, cell);
            self.offer(cell, self.at + STEPS[direction], cost, direction as u8);
        }
        work
    }

    /// Follows the directions that a diagonal-first path can take from here, and counts the stops.
    #[inline]
    fn jump(&mut self) -> u32 {
        let Node { cell, by, .. } = self.node;
        let heading = usize::from(by);
        let mut directions: u8 = if by >= BY_START {
            u8::MAX
        } else if heading % 2 == 1 {
            0b1000_0011_u8.rotate_left(heading as u32)
        } else {
            // Turning is only needed round the corner of a wall that was just passed.
            let runs = self.grid.jumps.at(cell);
            let corner = |side: isize| {
                runs[turn(heading, 2 * side)] != 0 && runs[turn(heading, 3 * side)] == 0
            };
            (1 | (u8::from(corner(1)) * 0b0000_0110) | (u8::from(corner(-1)) * 0b1100_0000))
                .rotate_left(heading as u32)
        };
        let mut stops = 0;
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize % 8;
            directions &= directions - 1;
            if direction % 2 == 1 {
                stops += self.diagonal(direction);
            } else {
                self.straight(cell, self.at, direction);
                for end in self.ends {
                    self.straight_to(end, cell, self.at, direction);
                }
            }
        }
        stops
    }

    /// Runs along a diagonal and branches off at each stop, without queuing the stops themselves.
    #[inline]
    fn diagonal(&mut self, direction: usize) -> u32 {
        let (Grid { terrain, jumps, .. }, step) = (self.grid, STEPS[direction]);
        let sides = [turn(direction, -1), turn(direction, 1)];
        let (mut cell, mut length, mut stops) = (self.node.cell, 0, 0);
        loop {
            let run = i32::from(jumps.at(cell)[direction]);
            length += run.abs();
            if run <= 0 {
                break;
            }
            cell = terrain.step(cell, direction, run);
            stops += 1;
            let at = self.at + step * length;
            if terrain.is_entrance(cell) {
                self.offer_jump(cell, at, direction);
                break;
            }
            self.straight(cell, at, sides[0]);
            self.straight(cell, at, sides[1]);
        }
        // The table knows nothing of the ends: look for each from where the run draws level with it.
        for end in self.ends {
            let level = ((end.at - self.at) * step).min_element();
            if (1..=length).contains(&level) {
                let (cell, at) =
                    (terrain.step(self.node.cell, direction, level), self.at + step * level);
                sides.into_iter().for_each(|side| self.straight_to(end, cell, at, side));
            }
        }
        stops
    }

    #[inline]
    fn straight(&mut self, cell: Cell, at: IVec2, direction: usize) {
        if self.grid.jumps.at(cell)[direction] > 0 {
            let run = self.grid.jumps.run(&self.grid.terrain, cell, direction);
            self.offer_jump(
                self.grid.terrain.step(cell, direction, run),
                at + STEPS[direction] * run,
                direction,
            );
        }
    }

    #[inline]
    fn straight_to(&mut self, end: &End, cell: Cell, at: IVec2, direction: usize) {
        let (goal, step) = (end.at, STEPS[direction]);
        let run = || self.grid.jumps.run(&self.grid.terrain, cell, direction).abs();
        if (goal - at).perp_dot(step) == 0 && (0..=run()).contains(&(goal - at).dot(step)) {
            self.offer_jump(end.cell, goal, direction);
        }
    }

    #[inline]
    fn offer_jump(&mut self, cell: Cell, at: IVec2, direction: usize) {
        self.offer(cell, at, self.costs.cheapest * octile(at - self.at), direction as u8);
    }

    #[inline]
    fn offer(&mut self, cell: Cell, at: IVec2, cost: f64, by: u8) {
        self.frontier.offer(cell, self.node.cost + cost, self.number, by, || {
            self.estimate.from(self.grid, at)
        });
    }
}
