//! Where a scenario's files come from: the disk, or a sample game built into the program.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;

/// A source of files.
#[derive(Clone, Copy)]
pub enum Files<'a> {
    /// The file system.
    Disk,
    /// The file system, with each path that is read added to this set.
    Tracked(&'a RefCell<BTreeSet<PathBuf>>),
    /// Names with their contents.
    Embedded(&'a [(&'a str, &'a [u8])]),
    /// Whatever a function gives, such as an editor's unsaved text.
    Fetched(wits::format::Fetch<'a>),
}

impl Files<'_> {
    /// The bytes of a file.
    pub fn read(self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            Self::Disk => wits::format::read_bytes(path),
            Self::Fetched(fetch) => fetch(path),
            Self::Tracked(paths) => {
                paths.borrow_mut().insert(path.into());
                Self::Disk.read(path)
            }
            Self::Embedded(files) => {
                let file = files.iter().find(|(name, _)| Path::new(name) == path);
                file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
            }
        }
    }

    /// Writes embedded files into a folder and gives their paths. If any is there, none is written.
    pub fn unpack(files: &[(&str, &[u8])], folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::Other(format!(
                "{} already exists, so nothing was written; choose another folder",
                taken.display()
            )));
        }
        for (path, (_, bytes)) in paths.iter().zip(files) {
            let written = std::fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| wits::save::write(path, bytes));
            written
                .map_err(|why| Error::Other(format!("cannot write {}: {why}", path.display())))?;
        }
        Ok(paths)
    }
}
