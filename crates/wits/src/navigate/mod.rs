//! Finds paths. Plain data and searches that know nothing of brains.

mod filter;
mod grid;
mod mesh;
mod path;
mod platforms;

pub use filter::Filter;
pub(crate) use grid::GridFlood;
pub use grid::{FlowField, Grid, GridSearch, LinkError};
#[cfg(feature = "navmesh-3d")]
pub use mesh::MeshSettings;
pub(crate) use mesh::SavedMesh;
#[cfg(feature = "navmesh")]
pub(crate) use mesh::Tiling;
pub use mesh::{MeshError, MeshLink, MeshSearch, NavMesh, NearWalls};
pub(crate) use path::{Corner, Flood};
pub use path::{LinkId, Path, PathError, PathQuery, Waypoint};
pub use platforms::{Jump, JumpKind, Jumper, Platforms};
