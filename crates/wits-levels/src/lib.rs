//! Reads level files into the levels of the `wits` crate.

mod document;
mod error;
mod files;
mod gltf;
mod layout;
mod ldtk;
mod limits;
mod listing;
mod load;
mod map;
mod materials;
mod mesh;
mod model;
mod moving_ai;
mod obj;
mod options;
mod queries;
mod text_map;
mod tiled;

pub use error::Error;
pub use listing::{Layer, LayerKind, Listing};
pub use load::{list, list_from, load, load_from, load_with};
pub use map::{Map, Object, Property};
#[doc(hidden)]
pub use materials::built_in as built_in_material;
pub use mesh::{load_mesh, parse_mesh};
pub use model::{Area, Link, Model, is_model, load_model, load_model_from};
pub use obj::{load_obj, parse_obj};
pub use options::Options;
pub use queries::{Query, load_queries, parse_queries};
