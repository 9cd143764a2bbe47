//! What every other part stands on: ids, game time, randomness, geometry and the tile level.

mod geometry;
mod level;
mod rng;

pub use geometry::{ground, lift};
pub use level::{Level, LevelError, Material, MaterialId};
pub use rng::Rng;
