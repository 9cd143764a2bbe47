//! Brain files: watching them, reading them from a game's own storage, and describing them to
//! editors and people. [`Brain::load`](crate::Brain::load) reads one.

mod graph;
mod load;
mod merge;
mod reference;
mod replace;
mod schema;
mod slips;
mod text;
#[cfg(feature = "watch")]
mod watch;
mod yaml;

pub use graph::{dot, mermaid};
pub use load::Fetch;
#[cfg(feature = "inspect")]
pub(crate) use load::load_merged;
pub use reference::reference;
pub use schema::brain_schema;
pub(crate) use text::{RECORDING_MAGIC, SAVE_MAGIC};
#[cfg(feature = "watch")]
pub use watch::Watcher;

pub use crate::brain::Problem;

/// What the other Wits crates read their own files with. Any release may change it.
pub(crate) mod internal {
    pub use super::load::{beside, check_library, load_yaml};
    pub use super::replace::{Replacement, is_stream};
    pub use super::schema::schema;
    pub use super::text::{
        MAX_FILE_BYTES, TextError, decode_text, decode_text_lossy, read_bytes, read_text,
    };
    pub use super::yaml::parse_yaml;
    pub use crate::base::printable;
}
