//! Finds paths. Plain data and searches that know nothing of brains.

mod grid;
mod path;

pub use grid::{FlowField, Grid, GridSearch, LinkError};
pub use path::{LinkId, Path, PathError, PathQuery, Waypoint};
