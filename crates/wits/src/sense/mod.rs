//! Sight, hearing and what an agent remembers of them. Plain data and functions that know nothing
//! of brains.

mod bvh;
mod geometry;
mod perception;
mod reach;

pub use geometry::{Geometry, GeometryError};
pub use perception::{Change, Contact, Perception, Relation, Sighting};
pub use reach::{Cone, clarity};
