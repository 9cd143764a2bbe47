//! Bounds the lengths of the paths from one point to many, with one search.

use std::f64::consts::SQRT_2;

use glam::{Vec2, Vec3};

use super::Grid;
use super::clearance::Footprint;
use super::connections::Reached;
use super::costs::Costs;
use super::frontier::{BY_LINK, BY_START, Frontier};
use super::links::leaving;
use super::terrain::{Cell, step_length, turn};
use crate::base::{MinMax, ground};
use crate::navigate::{Filter, Flood};

/// A way in eight directions is at most this many times as long as a line between two cells.
const STRETCH: f64 = 1.083;
/// Smoothing may move a corner off the center of its cell.
const MARGIN: f64 = 0.25;
/// In place of a direction: a diagonal step past the corner of a wall.
const BY_CUT: u8 = 0;
const BY_STEP: u8 = 1;

/// Dijkstra's search by length, for a walker with no width that may cut corners. No path is much
/// shorter than what it finds, and one that goes round those corners is no longer.
#[derive(Default)]
pub(crate) struct GridFlood {
    frontier: Frontier,
    reached: Reached,
    costs: Costs,
    /// The cell of each end that the walker can get to.
    cells: Vec<Option<Cell>>,
    /// The same, sorted and without repeats.
    wanted: Vec<Cell>,
    /// For each closed node: how many corners the way to it cuts.
    cuts: Vec<u32>,
}

impl GridFlood {
    /// Writes the least and the greatest length for each end, and gives the cells that it expanded.
    pub fn run(&mut self, grid: &Grid, flood: &Flood, lengths: &mut Vec<[f32; 2]>) -> u32 {
        let (terrain, from) = (&grid.terrain, ground(flood.from));
        let footprint = Footprint::new(flood.radius);
        let start = footprint.and_then(|it| Some((it, grid.standing_cell(from, it)?)));
        let (Some((footprint, start)), Some(first)) = (start, terrain.open_cell_at(from)) else {
            lengths.extend(flood.ends.iter().map(|_| [f32::INFINITY; 2]));
            return 0;
        };
        let mut reaches = grid.reach(start, footprint, flood.filter, &mut self.reached);
        let cell_of = |end: &Vec3| {
            grid.standing_cell(ground(*end), footprint).filter(|cell| reaches(*cell))?;
            terrain.open_cell_at(ground(*end))
        };
        self.cells.clear();
        self.cells.extend(flood.ends.iter().map(cell_of));
        drop(reaches);
        self.wanted.clear();
        self.wanted.extend(self.cells.iter().flatten());
        self.wanted.sort_unstable();
        self.wanted.dedup();
        let (work, covered) = self.spread(grid, first, flood);

        self.costs.set(terrain, flood.filter);
        let has_links = !grid.links.is_empty();
        let is_plain = self.costs.uniform && footprint.is_narrow() && !has_links;
        let margin = if has_links { 1.0 + MARGIN } else { MARGIN };
        let off_center = |point: Vec2| f64::from((point - point.floor() - 0.5).length());
        lengths.extend(flood.ends.iter().zip(&self.cells).map(|(end, cell)| {
            let Some(cell) = *cell else { return [f32::INFINITY; 2] };
            let slack = off_center(from) + off_center(ground(*end)) + margin;
            let node = self.frontier.closed_node(cell);
            let least = node.map_or(covered, |node| node.cost) / STRETCH - slack;
            let most = node.filter(|_| is_plain).map_or(f64::INFINITY, |node| {
                let cuts = self.cuts[node.parent as usize] + u32::from(node.by == BY_CUT);
                node.cost + f64::from(cuts) * (2.0 - SQRT_2) + slack
            });
            [least as f32, most as f32]
        }));
        work
    }

    /// Gives the cells expanded, and the length within which all cells are closed.
    fn spread(&mut self, grid: &Grid, first: Cell, flood: &Flood) -> (u32, f64) {
        let (terrain, frontier) = (&grid.terrain, &mut self.frontier);
        let (links, filter): (_, &Filter) = (grid.usable_links(Footprint::default()), flood.filter);
        frontier.clear();
        frontier.index(terrain.len());
        frontier.offer(first, 0.0, 0, BY_START, || 0.0);
        self.cuts.clear();
        let (mut left, mut work, mut covered) = (self.wanted.len(), 0, 0.0);
        while left > 0 && work < flood.limit {
            let Some(number) = frontier.close_next() else { break };
            let node = frontier.nodes[number as usize];
            (work, covered) = (work + 1, node.cost);
            left -= usize::from(self.wanted.binary_search(&node.cell).is_ok());
            self.cuts.resize(frontier.nodes.len(), 0);
            self.cuts[number as usize] =
                self.cuts[node.parent as usize] + u32::from(node.by == BY_CUT);
            let is_open: [bool; 8] =
                std::array::from_fn(|way| terrain.is_open(terrain.step(node.cell, way, 1)));
            for way in (0..8).filter(|way| is_open[*way]) {
                let by = match (way % 2, is_open[turn(way, -1)], is_open[turn(way, 1)]) {
                    (0, ..) | (_, true, true) => BY_STEP,
                    (_, false, false) => continue,
                    _ => BY_CUT,
                };
                let cost = node.cost + step_length(way);
                frontier.offer(terrain.step(node.cell, way, 1), cost, number, by, || 0.0);
            }
            for link in leaving(links, node.cell).filter(|link| filter.allows(link.id)) {
                // A path takes a link from wherever near its ends the walker can stand.
                let length = ground(link.to - link.from).length() - 1.5 - 8.0 * flood.radius;
                let cost = node.cost + f64::from(length.at_least(0.0));
                frontier.offer(link.exit, cost, number, BY_LINK, || 0.0);
            }
        }
        (work, covered)
    }
}
