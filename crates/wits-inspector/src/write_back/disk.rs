//! Reads files as they are now, and replaces them atomically.

use std::io;
use std::path::{Path, PathBuf};

use wits::format::{Replacement, decode_text, read_bytes};

use super::WriteError;

fn failed(path: &Path) -> impl Fn(io::Error) -> WriteError {
    |cause| WriteError::Io { path: path.into(), cause }
}

/// A file's contents, if it still reads as `loaded`.
pub(super) fn unchanged(path: &Path, loaded: &str) -> Result<String, WriteError> {
    let bytes = read_bytes(path).map_err(failed(path))?;
    if !decode_text(&bytes).is_ok_and(|text| text == loaded) {
        return Err(WriteError::Changed(path.into()));
    }
    String::from_utf8(bytes).map_err(|_| WriteError::Encoding(path.into()))
}

/// Writes every file in full beside its place before it moves any there.
pub(super) fn replace(files: &[(PathBuf, String)]) -> Result<(), WriteError> {
    let prepare = |(path, contents): &(PathBuf, String)| {
        Replacement::prepare(path, contents.as_bytes()).map_err(failed(path))
    };
    let prepared: Vec<_> = files.iter().map(prepare).collect::<Result<_, _>>()?;
    let mut pairs = prepared.into_iter().zip(files);
    pairs.try_for_each(|(replacement, (path, _))| replacement.commit().map_err(failed(path)))
}
