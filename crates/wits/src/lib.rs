//! Engine-free, deterministic NPC middleware.

mod base;
mod decide;
pub mod format;
pub mod navigate;
pub mod steer;

pub use base::{Level, LevelError, Material, MaterialId, Nearest, Rng, SpatialIndex, ground, lift};
pub use decide::planner::plan;
pub use decide::utility;
pub use glam::{self, Vec2, Vec3};
