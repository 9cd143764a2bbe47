//! What every other part stands on: ids, game time, randomness, geometry and the tile level.

mod crew;
mod float;
pub(crate) mod footprint;
mod geometry;
mod hash;
mod id;
mod level;
mod name;
mod nearest;
pub(crate) mod pack;
mod prefetch;
mod printable;
mod reusable;
mod rng;
mod spatial;
mod stack;
mod stamped;
mod time;

pub(crate) use crew::Crew;
pub(crate) use float::MinMax;
pub use geometry::{ground, lift};
pub(crate) use hash::{StateHasher, is_finite};
pub use id::EntityId;
pub use level::{Level, LevelError, Material, MaterialId};
pub use name::Name;
pub(crate) use name::Words;
pub use nearest::Nearest;
pub(crate) use prefetch::prefetch;
pub use printable::printable;
pub(crate) use reusable::reusable;
pub use rng::Rng;
pub use spatial::SpatialIndex;
pub(crate) use stack::with_deep_stack;
pub(crate) use stamped::Stamped;
pub use time::{Tick, TickRate};
