//! Navmeshes and their search.

mod areas;
#[cfg(feature = "navmesh")]
mod building;
mod cases;
mod oracle;
mod random;
mod shapes;
#[cfg(feature = "navmesh")]
mod tiles;
mod widths;
#[cfg(feature = "navmesh")]
mod worlds;

use wits::Vec3;
use wits::navigate::{MeshSearch, NavMesh, Path, PathError, PathQuery};

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

fn find(mesh: &NavMesh, from: Vec3, to: Vec3) -> Result<Path, PathError> {
    let mut path = Path::default();
    MeshSearch::default().find(mesh, PathQuery::new(from, to), &mut path).map(|()| path)
}

/// A mesh with a polygon for each list of corners.
fn mesh_of<Ring: AsRef<[Vec3]>>(rings: &[Ring]) -> NavMesh {
    let mut vertices = Vec::new();
    let mut add = |ring: &Ring| {
        let first = vertices.len() as u32;
        vertices.extend_from_slice(ring.as_ref());
        (first..vertices.len() as u32).collect::<Vec<_>>()
    };
    let polygons: Vec<_> = rings.iter().map(&mut add).collect();
    NavMesh::new(&vertices, polygons).unwrap()
}

/// The corners of a cell, counterclockwise.
fn square(x: i32, z: i32) -> [Vec3; 4] {
    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dz)| at((x + dx) as f32, (z + dz) as f32))
}
