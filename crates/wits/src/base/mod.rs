//! What every other part stands on: ids, game time, randomness, geometry and the tile level.

mod geometry;
mod level;
mod nearest;
mod rng;
mod spatial;

pub use geometry::{ground, lift};
pub use level::{Level, LevelError, Material, MaterialId};
pub use nearest::Nearest;
pub use rng::Rng;
pub use spatial::SpatialIndex;
