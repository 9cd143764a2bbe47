//! Navmeshes: ground as convex polygons, and the shortest path across it at any angle.

mod bounds;
#[cfg(feature = "navmesh")]
mod build;
mod clean;
mod connect;
mod convex;
mod crossing;
mod erode;
mod error;
mod expand;
mod faces;
mod frontier;
mod height_detail;
mod links;
mod locate;
mod mark;
mod materials;
mod navmesh;
mod plane;
mod regions;
mod saved;
mod search;
mod spread;
mod straight;
mod tiles;
mod walls;

#[cfg(feature = "navmesh-3d")]
pub use build::MeshSettings;
#[cfg(feature = "navmesh")]
pub(crate) use build::Tiling;
pub use error::MeshError;
pub use links::MeshLink;
pub use navmesh::NavMesh;
pub(crate) use saved::SavedMesh;
pub use search::MeshSearch;
pub use walls::NearWalls;

/// In place of an index: no such edge, polygon or root.
const NONE: u32 = u32::MAX;
