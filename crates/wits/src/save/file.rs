//! Writes a file whole or not at all.

use std::path::Path;
use std::{fs, io};

use crate::format::{Replacement, is_stream};

/// Writes a file so that, even after a crash or with a full disk, it holds either all of `bytes` or
/// what it held before. The file keeps its permissions, a symbolic link to it stays a link, and a
/// read-only file is refused. A device or a pipe, which cannot be replaced, is simply written to.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    match is_stream(path.as_ref()) {
        true => fs::write(path, bytes),
        false => Replacement::prepare(path.as_ref(), bytes)?.commit(),
    }
}
