//! Reads level files into the levels of the [`wits`] crate.

mod document;
mod error;
mod files;
mod layout;
mod ldtk;
mod limits;
mod listing;
mod load;
mod map;
mod materials;
mod moving_ai;
mod options;
mod queries;
mod text_map;
mod tiled;

pub use error::Error;
pub use listing::{Layer, LayerKind, Listing};
pub use load::{list, load, load_from, load_with};
pub use map::{Map, Object, Property};
pub use options::Options;
pub use queries::{Query, load_queries, parse_queries};
