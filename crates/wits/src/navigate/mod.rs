//! Finds paths. Plain data and searches that know nothing of brains.

mod path;

pub use path::{LinkId, Path, PathError, PathQuery, Waypoint};
