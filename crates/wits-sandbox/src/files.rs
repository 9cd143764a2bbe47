//! Where a scenario's files come from: the disk, or a sample game built into the program.

use std::io;
use std::path::Path;

/// A source of files.
#[derive(Clone, Copy, Debug)]
pub enum Files<'a> {
    /// The file system.
    Disk,
    /// Names with their contents.
    Embedded(&'a [(&'a str, &'a [u8])]),
}

impl Files<'_> {
    /// The bytes of a file.
    pub fn read(self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            Self::Disk => wits::format::read_bytes(path),
            Self::Embedded(files) => {
                let file = files.iter().find(|(name, _)| Path::new(name) == path);
                file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
            }
        }
    }
}
