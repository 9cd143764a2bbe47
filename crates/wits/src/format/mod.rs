//! The files that people type: reading them, checking their shape, and describing them.

mod graph;
mod load;
mod merge;
mod reference;
mod schema;
mod slips;
mod text;
#[cfg(feature = "watch")]
mod watch;
mod yaml;

pub use graph::{dot, mermaid};
#[cfg(feature = "inspect")]
pub(crate) use load::load_merged;
pub use load::{Fetch, beside, check_library, load_yaml};
pub use reference::reference;
pub use schema::{brain_schema, schema};
pub use text::{MAX_FILE_BYTES, TextError, decode_text, read_bytes, read_text};
#[cfg(feature = "watch")]
pub use watch::Watcher;
pub use yaml::parse_yaml;

pub use crate::base::printable;
pub use crate::brain::{Field, Problem, Problems, Shape, Spec};
