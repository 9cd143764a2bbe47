//! Fetches a level file and the files that it refers to, from disk or from memory.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wits::internal::{MAX_FILE_BYTES, decode_text};

use crate::Error;

/// Gives the bytes of a path.
pub(crate) type Fetch<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// Reads one byte past the limit at most, which is enough for the decoder to refuse the file.
pub(crate) fn from_disk(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file as clean text.
pub(crate) fn text(path: &Path, fetch: Fetch) -> Result<String, Error> {
    let bytes =
        fetch(path).map_err(|error| Error::new(path, format!("cannot read the file: {error}")))?;
    let text = decode_text(&bytes).map_err(|error| Error::new(path, error))?;
    if text.trim().is_empty() { Err(Error::new(path, "the file is empty")) } else { Ok(text) }
}
