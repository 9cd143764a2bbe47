//! Sight, hearing and what an agent remembers of them. Plain data and functions that know nothing
//! of brains.

mod perception;
mod reach;

pub use perception::{Change, Contact, Perception, Relation, Sighting};
pub use reach::{Cone, clarity};
