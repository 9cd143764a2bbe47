//! Distances from a few far-apart places, which keep a search out of dead ends.
//!
//! No step changes the distance from a landmark by more than the step costs. So the difference
//! between two cells' distances is a lower bound on the cost of going between them.

use std::sync::Arc;

use super::Grid;
use super::clearance::Footprint;
use super::costs::Costs;
use super::terrain::{Cell, DIAGONAL, Terrain};
use crate::base::MinMax;
use crate::navigate::Filter;

const COUNT: usize = 4;
/// Whole units to one straight step on the cheapest ground. Times √2 it is just above a whole
/// number, so rounding a diagonal down loses next to nothing.
const UNIT: i32 = 5741;
const DIAGONAL_UNITS: i32 = (UNIT as f64 * DIAGONAL) as i32;
/// Ground that is dearer than this many times the cheapest counts as this dear.
pub(super) const DEAREST: f64 = 64.0;
/// More than the dearest step spans.
const BUCKETS: usize = 128;

/// For each cell: its distance on foot from each landmark, or `i32::MAX` if it is out of reach or range.
#[derive(Clone)]
pub(super) struct Landmarks(Arc<Vec<[i32; COUNT]>>);

/// What distances are measured in: `units` to a straight step on ground that costs `cheapest`.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub cheapest: f64,
    pub units: i32,
}

impl Scale {
    /// The least that a walker pays for a unit on foot.
    pub fn price(self, terrain: &Terrain, costs: &Costs) -> f64 {
        let prices = terrain.open_materials().map(|material| {
            let weight = terrain.material_cost(material, &Filter::default()) / self.cheapest;
            costs.of_material(material) / weight.at_most(DEAREST)
        });
        prices.fold(f64::INFINITY, f64::at_most) / f64::from(self.units)
    }
}

impl Grid {
    /// Measures exact landmarks, for a level that will not change. Searches on a winding level then do
    /// less work than with the coarse ones that every grid has. It takes 16 more bytes a cell, and
    /// several times as long as [`Grid::new`]. Any edit that changes a cell drops them.
    ///
    /// Paths cost the same, but may differ where there is a tie, and their work differs. To restore
    /// a search from its query and its work, call this again if the saved grid had landmarks.
    pub fn add_landmarks(&mut self) {
        let (terrain, regions) = (&self.terrain, self.regions(Footprint::default()));
        let largest = regions.largest().map(|patch| regions.regions[patch]);
        let mut open = (0..terrain.len() as Cell).filter(|&cell| terrain.is_open(cell));
        let seed = open.rfind(|&cell| Some(regions.of(terrain, cell)) == largest);
        self.landmarks = seed.map(|seed| Landmarks::new(terrain, seed));
        self.revision += 1;
    }
}

impl Landmarks {
    fn new(terrain: &Terrain, seed: Cell) -> Self {
        let steps =
            |cell| Footprint::default().steps(terrain, cell).map(|direction| 1 << direction).sum();
        let cells = 0..terrain.len() as Cell;
        let moves: Vec<u8> =
            cells.map(|cell| if terrain.is_open(cell) { steps(cell) } else { 0 }).collect();
        // A step costs the less of what its two directions do.
        Self(Arc::new(far_apart(terrain.len(), seed, UNIT, |cell| {
            let moves = moves[cell as usize];
            (0..8).filter(move |direction| moves >> direction & 1 == 1).map(move |direction| {
                let next = terrain.step(cell, direction, 1);
                let weight = terrain.cost(cell).at_most(terrain.cost(next)) / terrain.cheapest;
                let step = f64::from([UNIT, DIAGONAL_UNITS][direction % 2]);
                (next, (step * weight.at_most(DEAREST)) as i32)
            })
        })))
    }

    pub fn scale(terrain: &Terrain) -> Scale {
        Scale { cheapest: terrain.cheapest, units: UNIT }
    }

    /// A lower bound on the distance on foot between two cells.
    #[inline]
    pub fn bound(&self, a: Cell, b: Cell) -> f64 {
        let differences =
            self.0[a as usize].iter().zip(&self.0[b as usize]).map(|(a, b)| (a - b).abs());
        f64::from(differences.fold(0, i32::max))
    }
}

/// Places each landmark as far as possible from those before it, within reach of `seed`. Gives the
/// distances from them for each of `count` places. `edges` lists a place's neighbors and how far they
/// are, which is usually at least `unit`.
pub(super) fn far_apart<const N: usize, Edges: Iterator<Item = (u32, i32)>>(
    count: usize,
    seed: u32,
    unit: i32,
    edges: impl Fn(u32) -> Edges,
) -> Vec<[i32; N]> {
    let (mut table, mut buckets) = (vec![[0; N]; count], vec![Vec::new(); BUCKETS]);
    let mut nearest = distances(count, seed, unit, &edges, &mut buckets);
    for landmark in 0..N {
        let reached = (0..).zip(&nearest).filter(|(_, distance)| **distance < i32::MAX);
        let farthest = reached.max_by_key(|(_, distance)| **distance).map_or(seed, |(at, _)| at);
        let distances = distances(count, farthest, unit, &edges, &mut buckets);
        for ((row, nearest), distance) in table.iter_mut().zip(&mut nearest).zip(distances) {
            row[landmark] = distance;
            *nearest = if landmark == 0 { distance } else { distance.min(*nearest) };
        }
    }
    table
}

/// Dijkstra's search with a ring of buckets. The order within a bucket does not matter, since a place
/// is queued again when an edge shorter than `unit` improves it.
fn distances<Edges: Iterator<Item = (u32, i32)>>(
    count: usize,
    source: u32,
    unit: i32,
    edges: impl Fn(u32) -> Edges,
    buckets: &mut [Vec<(u32, i32)>],
) -> Vec<i32> {
    let mut distances = vec![i32::MAX; count];
    distances[source as usize] = 0;
    buckets[0].push((source, 0));
    let (mut waiting, mut present) = (1, 0);
    while waiting > 0 {
        let mut done = 0;
        while let Some(&(at, distance)) = buckets[present].get(done) {
            done += 1;
            if distance > distances[at as usize] {
                continue;
            }
            for (next, length) in edges(at) {
                let onward = distance.saturating_add(length);
                if onward < distances[next as usize] {
                    distances[next as usize] = onward;
                    buckets[(onward / unit) as usize % BUCKETS].push((next, onward));
                    waiting += 1;
                }
            }
        }
        buckets[present].clear();
        (waiting, present) = (waiting - done, (present + 1) % BUCKETS);
    }
    distances
}
