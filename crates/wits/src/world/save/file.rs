//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Writes a file so that, even after a crash or with a full disk, it holds either all of `bytes` or
/// what it held before. A device or a pipe, which cannot be replaced, is simply written to.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the file behind it that is replaced.
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().into());
    let former = fs::metadata(&path).ok();
    if former.as_ref().is_some_and(|former| !former.is_file()) {
        return fs::write(path, bytes);
    }
    let (draft, mut file) = create_beside(&path)?;
    let filled = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    filled
        .and_then(|()| {
            former.map_or(Ok(()), |former| fs::set_permissions(&draft, former.permissions()))
        })
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
}

/// A new file in the same folder, since only there is a rename atomic.
fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0;
    loop {
        let draft = path.with_file_name(format!(".wits-save-{attempt}.part"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && attempt < 10_000 => {
                attempt += 1
            }
            file => return Ok((draft, file?)),
        }
    }
}
