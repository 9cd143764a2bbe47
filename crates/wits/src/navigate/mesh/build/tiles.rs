//! Traces the outlines of a tile level's open ground.

use glam::IVec2;

use super::check_radius;
use super::outline::{Lattice, Outline, check_outline_size};
use crate::base::Level;
use crate::navigate::mesh::{MeshError, NavMesh};

impl NavMesh {
    /// The ground of a tile level that a walker of `radius` can stand on, at height 0.
    ///
    /// No path passes between walls that touch at a corner. The costs of materials are ignored.
    ///
    /// ```
    /// use wits::{Level, MaterialId, Vec3, navigate::NavMesh};
    ///
    /// let mut level = Level::new(5, 3)?;
    /// level.set(2, 1, MaterialId::WALL)?;
    /// let mesh = NavMesh::from_level(&level, 0.4)?;
    /// assert!(mesh.is_clear(Vec3::new(0.5, 0.0, 0.5), Vec3::new(4.5, 0.0, 0.5)));
    /// assert_eq!(mesh.height_at(Vec3::new(1.8, 0.0, 1.5)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_level(level: &Level, radius: f32) -> Result<Self, MeshError> {
        check_radius(radius)?;
        let lattice = Lattice::reaching(level.width().max(level.depth()) as f32);
        let (width, depth) = (level.width() as i32, level.depth() as i32);
        // Whether the low-z side of each cell is part of an outline yet.
        let mut traced = vec![false; (width * depth) as usize];
        let (mut outlines, mut count) = (Vec::<Outline>::new(), 0);
        for z in 0..depth {
            for x in 0..width {
                let is_rim = !level.is_solid(x, z) && level.is_solid(x, z - 1);
                if is_rim && !traced[(z * width + x) as usize] {
                    let corners = trace(level, IVec2::new(x, z), &mut traced);
                    count += corners.len();
                    check_outline_size(count)?;
                    outlines.push(corners.iter().map(|at| lattice.snap(at.as_vec2())).collect());
                }
            }
        }
        lattice.fill(outlines, radius)
    }
}

/// Follows the wall from the low-z side of `start`, with open ground on the left.
fn trace(level: &Level, start: IVec2, traced: &mut [bool]) -> Vec<IVec2> {
    let is_open = |cell: IVec2| !level.is_solid(cell.x, cell.y);
    let (mut cell, mut heading) = (start, IVec2::X);
    let mut corners = Vec::new();
    loop {
        if heading == IVec2::X {
            traced[(cell.y * level.width() as i32 + cell.x) as usize] = true;
        }
        let right = -heading.perp();
        let corner = cell + (IVec2::ONE + heading + right) / 2;
        if !is_open(cell + heading) {
            corners.push(corner);
            heading = -right;
        } else if is_open(cell + heading + right) {
            corners.push(corner);
            (cell, heading) = (cell + heading + right, right);
        } else {
            cell += heading;
        }
        if (cell, heading) == (start, IVec2::X) {
            return corners;
        }
    }
}
