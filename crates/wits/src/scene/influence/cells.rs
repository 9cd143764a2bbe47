//! The cells that a layer divides the ground into.

use glam::{IVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{Level, MinMax, ground, lift};
use crate::navigate::NavMesh;
use crate::scene::{Ground, Size};

/// Cells along each side of a chunk.
const SIDE: i32 = 8;
pub(crate) const CHUNK_CELLS: usize = (SIDE * SIDE) as usize;
/// Farther cells count as this one, so that arithmetic on them cannot overflow.
const FARTHEST: i32 = 1 << 30;

/// A square of the ground. On the game's navmesh, each polygon has its own cell for a square, so no
/// cell lies on two floors or on both sides of a wall.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    /// 0 on other ground.
    pub polygon: u32,
    pub at: IVec2,
}

/// Names a square of cells that are stored together: a polygon, then `z` and `x`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ChunkKey(u32, i32, i32);

impl Cell {
    /// Its chunk, and its place there.
    #[inline]
    pub fn split(self) -> (ChunkKey, usize) {
        let (chunk, within) = (self.at >> SIDE.ilog2(), self.at & (SIDE - 1));
        (ChunkKey(self.polygon, chunk.y, chunk.x), (within.y * SIDE + within.x) as usize)
    }
}

impl ChunkKey {
    pub fn cell(self, place: usize) -> Cell {
        let within = IVec2::new(place as i32 % SIDE, place as i32 / SIDE);
        Cell { polygon: self.0, at: IVec2::new(self.2, self.1) * SIDE + within }
    }

    /// Its least and its greatest square.
    pub fn corners(self) -> [IVec2; 2] {
        [0, CHUNK_CELLS - 1].map(|place| self.cell(place).at)
    }

    pub fn is_valid(self, cells: &Cells) -> bool {
        let is_there = cells.mesh.map_or(self.0 == 0, |(mesh, _)| mesh.has_polygon(self.0));
        let is_near = |at: i32| at.unsigned_abs() <= (FARTHEST / SIDE + 64) as u32;
        is_there && is_near(self.1) && is_near(self.2)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    pub level: Option<&'a Level>,
    /// The game's own, with the radius that it is for.
    pub mesh: Option<(&'a NavMesh, f32)>,
    /// The width of a cell.
    pub size: f32,
}

impl<'a> Cells<'a> {
    /// A tile level's cells are its tiles, whatever `size` is.
    #[inline]
    pub fn new(Ground { level, mesh, .. }: Ground<'a>, size: f32) -> Self {
        match level {
            Some(_) => Self { level, mesh: None, size: 1.0 },
            None => Self { level, mesh, size },
        }
    }

    /// None far from the mesh.
    #[inline]
    pub fn cell_at(&self, point: Vec3) -> Option<Cell> {
        let polygon = self.mesh.map_or(Some(0), |(mesh, inset)| {
            let size = Size::of(inset);
            // A game may give a body's middle, and not its feet.
            mesh.polygon_under(point, size.step_height(), 2.5 * size.meter.at_least(1.0))
        });
        Some(Cell { polygon: polygon?, at: self.square_at(ground(point)) })
    }

    #[inline]
    pub fn square_at(&self, point: Vec2) -> IVec2 {
        IVec2::from(Level::cell_at(point / self.size))
            .clamp(IVec2::splat(-FARTHEST), IVec2::splat(FARTHEST))
    }

    pub fn center(&self, square: IVec2) -> Vec2 {
        Level::center(square.x, square.y) * self.size
    }

    pub fn is_solid(&self, square: IVec2) -> bool {
        self.level.is_some_and(|level| level.is_solid(square.x, square.y))
    }

    /// The point that stands for a cell: the one of its ground that is nearest to its center. None if
    /// it has no ground.
    pub fn point(&self, cell: Cell) -> Option<Vec3> {
        let center = self.center(cell.at);
        match self.mesh {
            // A body may stand a little beyond the rim, and reads the cell that it is in.
            Some((mesh, inset)) => mesh.point_in(cell.polygon, center, 0.75 * self.size + inset),
            None => (!self.is_solid(cell.at)).then(|| lift(center, 0.0)),
        }
    }

    /// The polygons that may be within `reach` of a point. Other ground is one polygon.
    pub fn polygons_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = u32> {
        let polygons = self.mesh.into_iter().flat_map(move |it| it.0.polygons_near(point, reach));
        polygons.chain(self.mesh.is_none().then_some(0))
    }

    /// The cells of a polygon that are up to `reach` squares from `middle` along both axes.
    pub fn cells_in(&self, polygon: u32, middle: IVec2, reach: i32) -> impl Iterator<Item = Cell> {
        let [mut low, mut high] = [middle - reach, middle + reach];
        if let Some((mesh, inset)) = self.mesh {
            let [least, most] = mesh.box_of(polygon);
            low = low.max(self.square_at(least - inset));
            high = high.min(self.square_at(most + inset));
        }
        let row = move |z| (low.x..=high.x).map(move |x| Cell { polygon, at: IVec2::new(x, z) });
        (low.y..=high.y).flat_map(row)
    }
}
