//! Reads level files into the levels of the [`wits`] crate.

mod error;
mod files;
mod load;
mod map;
mod materials;
mod moving_ai;
mod options;
mod queries;
mod text_map;

pub use error::Error;
pub use load::{load, load_from, load_with};
pub use map::{Map, Object, Property};
pub use options::Options;
pub use queries::{Query, load_queries, parse_queries};
