//! Brain files: watching them, reading them from a game's own storage, and describing them to
//! editors and people. [`Brain::load`](crate::Brain::load) reads one.
//!
//! A tool can also read and replace files of its own as Wits does: see [`read_text`], [`load_yaml`]
//! and [`Replacement`].

mod catalog;
mod kinds;
mod load;
mod manifest;
mod merge;
mod mistakes;
mod reference;
mod replace;
mod schema;
mod text;
#[cfg(feature = "watch")]
mod watch;
mod yaml;

pub use catalog::{FunctionInfo, brain_shape};
pub use load::{Fetch, beside, check_library, check_library_from, load_merged, load_yaml};
pub use manifest::{MANIFEST_NAME, find_manifest};
pub use reference::reference;
pub use replace::{Replacement, is_stream};
pub use schema::{brain_schema, schema};
pub use text::{MAX_FILE_BYTES, TextError, decode_text, decode_text_lossy, read_bytes, read_text};
pub(crate) use text::{RECORDING_MAGIC, SAVE_MAGIC};
#[cfg(feature = "watch")]
pub use watch::Watcher;
pub use yaml::parse_yaml;

pub use crate::base::printable;
pub use crate::brain::{Choice, Meaning, Problem, Resolution};
