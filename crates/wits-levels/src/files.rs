//! Fetches a level file and the files that it refers to, from disk or from memory.

use std::io;
use std::path::Path;

use wits::format::{TextError, decode_text, decode_text_lossy, read_bytes};

use crate::Error;

/// Gives the bytes of a path.
pub(crate) type Fetch<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// Reads a file as text.
pub(crate) fn text(path: &Path, fetch: Fetch) -> Result<String, Error> {
    not_empty(path, fetch(path).map_err(TextError::Io).and_then(|bytes| decode_text(&bytes)))
}

/// Reads a file of which only keywords and numbers are used, so that its comments and names may be
/// in any encoding.
pub(crate) fn lossy_text(path: &Path) -> Result<String, Error> {
    let bytes = read_bytes(path).map_err(TextError::Io);
    not_empty(path, bytes.and_then(|bytes| decode_text_lossy(&bytes)))
}

fn not_empty(path: &Path, text: Result<String, TextError>) -> Result<String, Error> {
    let text = text.map_err(|error| Error::new(path, error))?;
    if text.trim().is_empty() { Err(Error::new(path, "the file is empty")) } else { Ok(text) }
}
