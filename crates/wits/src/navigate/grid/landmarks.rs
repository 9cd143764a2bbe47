//! Distances from a few far-apart cells, which sharpen the estimate on a level that stays as it is.
//!
//! No step changes the distance from a landmark by more than the step costs. So the difference
//! between two cells' distances is a lower bound on the cost of walking between them.

use std::sync::Arc;

use super::Grid;
use super::clearance::Footprint;
use super::costs::Costs;
use super::terrain::{Cell, DIAGONAL, Terrain};
use crate::base::{MaterialId, MinMax};
use crate::navigate::Filter;

const COUNT: usize = 4;
/// Whole units to one straight step on the cheapest ground. Times √2 it is just above a whole
/// number, so rounding a diagonal down loses next to nothing.
const UNIT: i32 = 5741;
const DIAGONAL_UNITS: i32 = (UNIT as f64 * DIAGONAL) as i32;
/// Ground that is dearer than this many times the cheapest counts as this dear.
const DEAREST: f64 = 64.0;
/// More than the dearest step spans.
const BUCKETS: usize = 128;

/// For each cell: its distance from each landmark, or `i32::MAX` if it is out of reach or range.
#[derive(Clone)]
pub(super) struct Landmarks(Arc<Vec<[i32; COUNT]>>);

impl Grid {
    /// Prepares more, for a level that will not change: searches on a large, winding or weighted
    /// level then do a fraction of the work. It takes 16 more bytes a cell, and several times as
    /// long as [`Grid::new`]. Any edit that changes a cell's cost or solidity drops the landmarks.
    ///
    /// Paths cost the same, but may differ where there is a tie, and their work differs. To restore
    /// a search from its query and its work, call this again if the saved grid had landmarks.
    pub fn add_landmarks(&mut self) {
        self.landmarks = self
            .connections
            .regions(&self.terrain, Footprint::default())
            .cell_of_largest(&self.terrain)
            .map(|seed| Landmarks::new(&self.terrain, seed));
        self.revision += 1;
    }
}

impl Landmarks {
    /// Places each landmark as far as possible from those before it, in the region of `seed`.
    fn new(terrain: &Terrain, seed: Cell) -> Self {
        let mut table = vec![[0; COUNT]; terrain.len()];
        let steps =
            |cell| Footprint::default().steps(terrain, cell).map(|direction| 1 << direction).sum();
        let cells = 0..terrain.len() as Cell;
        let moves: Vec<u8> =
            cells.map(|cell| if terrain.is_open(cell) { steps(cell) } else { 0 }).collect();
        let mut nearest = distances(terrain, &moves, seed);
        for landmark in 0..COUNT {
            let reached = (0..).zip(&nearest).filter(|(_, distance)| **distance < i32::MAX);
            let farthest =
                reached.max_by_key(|(_, distance)| **distance).map_or(seed, |(cell, _)| cell);
            for ((row, nearest), distance) in
                table.iter_mut().zip(&mut nearest).zip(distances(terrain, &moves, farthest))
            {
                row[landmark] = distance;
                *nearest = if landmark == 0 { distance } else { distance.min(*nearest) };
            }
        }
        Self(Arc::new(table))
    }

    /// The least that a walker pays for what `bound` counts as one step.
    pub fn unit(terrain: &Terrain, costs: &Costs) -> f64 {
        let weight = |it: MaterialId| {
            (terrain.material_cost(it, &Filter::default()) / terrain.cheapest).at_most(DEAREST)
        };
        terrain
            .open_materials()
            .map(|it| costs.of_material(it) / weight(it))
            .fold(f64::INFINITY, f64::at_most)
    }

    /// A lower bound on the cost of walking between two cells, in steps on the cheapest ground.
    #[inline]
    pub fn bound(&self, a: Cell, b: Cell) -> f64 {
        let differences =
            self.0[a as usize].iter().zip(&self.0[b as usize]).map(|(a, b)| (a - b).abs());
        f64::from(differences.fold(0, i32::max)) * (1.0 / f64::from(UNIT))
    }
}

/// Dijkstra's search with a ring of buckets, each one `UNIT` wide. No step is shorter than that, so
/// the order within a bucket does not matter. A step costs the less of what its two directions do.
/// `moves` has a bit for each direction in which a cell can be left.
fn distances(terrain: &Terrain, moves: &[u8], source: Cell) -> Vec<i32> {
    let mut distances = vec![i32::MAX; terrain.len()];
    let mut buckets = vec![Vec::new(); BUCKETS];
    distances[source as usize] = 0;
    buckets[0].push((source, 0));
    let (mut waiting, mut present) = (1, 0);
    while waiting > 0 {
        while let Some((cell, distance)) = buckets[present].pop() {
            waiting -= 1;
            if distance > distances[cell as usize] {
                continue;
            }
            for direction in (0..8).filter(|direction| moves[cell as usize] >> direction & 1 == 1) {
                let next = terrain.step(cell, direction, 1);
                let mut step = [UNIT, DIAGONAL_UNITS][direction % 2];
                if !terrain.uniform {
                    let weight = terrain.cost(cell).at_most(terrain.cost(next)) / terrain.cheapest;
                    step = (f64::from(step) * weight.at_most(DEAREST)) as i32;
                }
                let onward = distance.saturating_add(step);
                if onward < distances[next as usize] {
                    distances[next as usize] = onward;
                    buckets[(onward / UNIT) as usize % BUCKETS].push((next, onward));
                    waiting += 1;
                }
            }
        }
        present = (present + 1) % BUCKETS;
    }
    distances
}
