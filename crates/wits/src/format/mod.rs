//! Reading the files that people type.

mod text;

pub use text::{MAX_FILE_BYTES, TextError, decode_text, read_text};
