//! Finds the cells that a stamp covers, and its strength in each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

use glam::{IVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::cells::{CHUNK_CELLS, Cell, Cells, ChunkKey};
use crate::base::{Invalidate, MinMax, Name, ground, lift};
use crate::scene::Terrain;
use crate::sense::Cone;

/// A line of sight counts as this many cells of work.
const RAY_WORK: u32 = 4;
const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// What a stamp is, wherever it is put. Saves hold it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Brush {
    pub layer: Name,
    pub strength: f32,
    pub radius: f32,
    /// The share of its strength that is lost at the rim.
    pub falloff: f32,
    /// If it covers only what is in sight: the degrees from edge to edge.
    pub cone: Option<f32>,
}

impl Brush {
    /// A larger radius counts as this many cells.
    pub const MOST_CELLS: f32 = 64.0;
    pub const MOST_STRENGTH: f32 = 1e9;

    /// Brings each number into its range.
    pub fn bounded(self) -> Self {
        let most = Self::MOST_STRENGTH;
        Self {
            strength: self.strength.at_least(-most).at_most(most),
            radius: self.radius.at_least(0.0).at_most(1e18),
            falloff: self.falloff.at_least(0.0).at_most(1.0),
            cone: self.cone.map(|cone| cone.at_least(0.0).at_most(360.0)),
            ..self
        }
    }
}

/// A stamp in its place. Saves hold it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub brush: Brush,
    pub position: Vec3,
    pub facing: Vec2,
}

pub(crate) type Values = [f32; CHUNK_CELLS];

/// The cells of one stamp, and the memory that finding them reuses.
#[derive(Default)]
pub(crate) struct Footprint {
    /// Sorted.
    pub chunks: Vec<(ChunkKey, Values)>,
    lengths: Vec<f32>,
    open: BinaryHeap<Reverse<(u32, [i32; 2])>>,
}

impl Invalidate for Footprint {}

impl Footprint {
    /// Replaces it with that of a mark, and gives the work done in cells.
    pub fn fill(&mut self, mark: &Mark, cells: &Cells, terrain: &Terrain) -> u32 {
        self.chunks.clear();
        let radius = mark.brush.radius.at_most(Brush::MOST_CELLS * cells.size);
        let brush = Brush { radius, ..mark.brush };
        let Some(start) = start_of(mark.position, cells).filter(|_| brush.strength != 0.0) else {
            return 1;
        };
        let origin = cells.point(start).map_or(ground(mark.position), ground);
        let reach = (radius / cells.size) as i32 + i32::from(cells.mesh.is_some());
        let mut work = 1;
        self.put(start, 0.0, &brush);
        if let Some(degrees) = brush.cone {
            let cone = Cone::new(lift(mark.facing, 0.0), degrees);
            let passes = Vec::from_iter(terrain.sensed_materials().map(|it| it.sight));
            let end = |point| terrain.line_end(point, terrain.usual_height());
            let eye = end(mark.position);
            let polygons = cells.polygons_near(origin, radius);
            for cell in polygons.flat_map(|it| cells.cells_in(it, start.at, reach)) {
                work += 1;
                let Some(point) = cells.point(cell) else { continue };
                let point =
                    if cells.mesh.is_some() { point } else { point.with_y(mark.position.y) };
                let (offset, rise) = (ground(point) - origin, point.y - mark.position.y);
                let length = lift(offset, rise).length();
                if length <= radius && cone.covers(lift(offset, 0.0)) {
                    work += RAY_WORK;
                    let needs = (length / radius).at_least(f32::MIN_POSITIVE);
                    if terrain.clarity(eye, end(point), needs, |it| passes[it]) >= needs {
                        self.put(cell, length, &brush);
                    }
                }
            }
        } else if let Some((mesh, _)) = cells.mesh {
            let spacing = (cells.size / 2.0).at_least(radius / 12.0);
            let (polygons, searched) = mesh.spread((start.polygon, origin), radius, spacing);
            work += searched;
            for (polygon, entries) in polygons {
                for cell in cells.cells_in(polygon, start.at, reach) {
                    work += 1;
                    let Some(point) = cells.point(cell).map(ground) else { continue };
                    let ways = entries.iter().map(|(from, way)| way + from.distance(point));
                    self.put(cell, ways.fold(f32::INFINITY, f32::at_most), &brush);
                }
            }
        } else if cells.level.is_some() {
            work += self.flood(start.at, reach, cells, &brush);
        } else {
            for cell in cells.cells_in(0, start.at, reach) {
                work += 1;
                self.put(cell, (cell.at - start.at).as_vec2().length() * cells.size, &brush);
            }
        }
        work
    }

    /// Dijkstra's search over the tiles, in eight directions and cutting no corner.
    fn flood(&mut self, start: IVec2, reach: i32, cells: &Cells, brush: &Brush) -> u32 {
        let side = 2 * reach + 1;
        let place = |offset: IVec2| ((offset.y + reach) * side + offset.x + reach) as usize;
        self.lengths.clear();
        self.lengths.resize((side * side) as usize, f32::INFINITY);
        self.lengths[place(IVec2::ZERO)] = 0.0;
        // Floats that are not negative sort as their bits do.
        self.open.push(Reverse((0, [0, 0])));
        let mut work = 0;
        while let Some(Reverse((length, offset))) = self.open.pop() {
            let (length, offset) = (f32::from_bits(length), IVec2::from(offset));
            if length > self.lengths[place(offset)] {
                continue;
            }
            work += 1;
            self.put(Cell { polygon: 0, at: start + offset }, length, brush);
            let is_open = STEPS.map(|step| !cells.is_solid(start + offset + IVec2::from(step)));
            for (way, step) in STEPS.into_iter().enumerate().filter(|(way, _)| is_open[*way]) {
                let (next, length) =
                    (offset + IVec2::from(step), length + if way < 4 { 1.0 } else { SQRT_2 });
                if length <= brush.radius
                    && (way < 4 || is_open[way - 4] && is_open[(way - 3) % 4])
                    && length < self.lengths[place(next)]
                {
                    self.lengths[place(next)] = length;
                    self.open.push(Reverse((length.to_bits(), next.into())));
                }
            }
        }
        work
    }

    fn put(&mut self, cell: Cell, length: f32, brush: &Brush) {
        if length > brush.radius {
            return;
        }
        let lost = if length > 0.0 { brush.falloff * length / brush.radius } else { 0.0 };
        let (key, place) = cell.split();
        let at = self.chunks.binary_search_by_key(&key, |it| it.0).unwrap_or_else(|at| {
            self.chunks.insert(at, (key, [0.0; CHUNK_CELLS]));
            at
        });
        self.chunks[at].1[place] = brush.strength * (1.0 - lost);
    }
}

/// The cell that a stamp spreads from. One that is in a wall, as a hit on it may be, spreads from the
/// nearest open side.
fn start_of(position: Vec3, cells: &Cells) -> Option<Cell> {
    let cell = cells.cell_at(position)?;
    if !cells.is_solid(cell.at) {
        return Some(cell);
    }
    let open =
        STEPS.into_iter().map(|it| cell.at + IVec2::from(it)).filter(|it| !cells.is_solid(*it));
    let gap = |at: &IVec2| cells.center(*at).distance_squared(ground(position));
    open.min_by(|one, other| gap(one).total_cmp(&gap(other))).map(|at| Cell { at, ..cell })
}
