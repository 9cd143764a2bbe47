//! The height of the ground inside polygons, kept from the voxels that a mesh was built from.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// How many cells a polygon may reach past the voxels of its patch.
const STRAY: i32 = 2;

/// Heights on a grid, for each patch of ground that does not lie over itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HeightDetail {
    pub origin: DVec2,
    pub cell: f64,
    /// The patch of each source polygon.
    pub patches: Vec<u16>,
    /// Sorted runs of cells at one height: patch, z, first x and last x.
    pub runs: Vec<([u16; 4], f32)>,
}

impl HeightDetail {
    /// The height of the cell nearest to `point` in the patch of a source polygon.
    pub fn height(&self, source: u32, point: DVec2) -> Option<f32> {
        self.height_in(*self.patches.get(source as usize)?, point)
    }

    pub fn height_in(&self, patch: u16, point: DVec2) -> Option<f32> {
        let cell = ((point - self.origin) / self.cell).floor();
        // Farther out no run is near, and the sums below could overflow.
        let cell = cell.clamp(DVec2::splat(-1e6), DVec2::splat(1e6)).as_ivec2();
        let rows = (cell.y - STRAY..=cell.y + STRAY).filter_map(|z| u16::try_from(z).ok());
        let nearby = rows.flat_map(|row| {
            let after = self.runs.partition_point(|&([patch_at, z, first, _], _)| {
                (patch_at, z, i32::from(first)) <= (patch, row, cell.x)
            });
            let around = self.runs[after.saturating_sub(1)..].iter().take(2);
            around.filter(move |(run, _)| run[..2] == [patch, row])
        });
        let distance = |run: [u16; 4]| {
            let [_, z, first, last] = run.map(i32::from);
            (cell.x.max(first).min(last) - cell.x).abs() + (z - cell.y).abs()
        };
        nearby.min_by_key(|(run, _)| distance(*run)).map(|&(_, height)| height)
    }
}
