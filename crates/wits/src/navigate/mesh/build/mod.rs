//! Builds navmeshes from tiles, outlines and 3D triangles. The same input gives the same bits.

mod level;
mod outline;
#[cfg(feature = "navmesh-3d")]
mod patches;
mod stitch;
mod trace;
mod triangulate;
#[cfg(feature = "navmesh-3d")]
mod voxel;

pub(super) use level::LevelSource;
pub(crate) use level::Tiling;
#[cfg(feature = "navmesh-3d")]
pub use voxel::MeshSettings;

use super::MeshError;

fn check_radius(radius: f32) -> Result<(), MeshError> {
    if radius.is_finite() && radius >= 0.0 {
        return Ok(());
    }
    Err(MeshError::Setting { name: "radius", range: "a finite number, 0 or more" })
}
