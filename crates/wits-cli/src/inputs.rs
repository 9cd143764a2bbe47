//! Keeps a command's outputs from overwriting the files that it reads, or each other.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;
use wits::format::{Replacement, is_stream};
use wits_sandbox::Files;

use crate::failure::{Outcome, bail};
use crate::output::{is_file_of, is_stdout, written};

/// An output's flag, and the file that the user gave for it, if any.
pub type Named<'a> = (&'a str, &'a Option<PathBuf>);

/// The files that a command has read.
#[derive(Default)]
pub struct Inputs(RefCell<BTreeSet<PathBuf>>);

impl Inputs {
    /// The disk. Each file that is read through this becomes an input.
    pub fn files(&self) -> Files<'_> {
        Files::Tracked(&self.0)
    }

    pub fn add(&self, path: &Path) {
        self.0.borrow_mut().insert(path.into());
    }

    /// Refuses an output that is an input or another output, however their paths are spelled.
    pub fn protect_from(&self, outputs: &[Named]) -> Outcome<()> {
        let outputs = outputs.iter().filter_map(|(flag, path)| Some((*flag, path.as_deref()?)));
        let outputs: Vec<_> = outputs.collect();
        if let [(one, _), (other, _), ..] =
            Vec::from_iter(outputs.iter().filter(|(_, path)| is_stdout(path)))[..]
        {
            bail!("only one of `{one}` and `{other}` can have standard output");
        }
        let files = outputs.into_iter().filter(|(_, path)| *path != "-" && !is_stream(path));
        let (mut earlier, mut placeholders) = (Vec::new(), Vec::new());
        for (flag, path) in files {
            let (name, is_same) = (path.display(), |it| is_file_of(Handle::from_path(path), it));
            if let Some((other, _)) = earlier.iter().find(|(_, other)| is_same(*other)) {
                bail!("{name} is named for two outputs, `{other}` and `{flag}`; give each a file");
            }
            let inputs = self.0.borrow();
            if let Some(input) = inputs.iter().find(|it| is_file_of(Handle::from_path(path), it)) {
                bail!(
                    "{} is an input of this command, and would be overwritten by `{flag} {name}`; \
                     choose another file",
                    input.display()
                );
            }
            placeholders.extend(written(name, placeholder(path))?);
            earlier.push((flag, path));
        }
        Ok(())
    }
}

/// An empty file where there is none yet, removed on drop. Only the file system knows whether two
/// new names, such as `a` and `A`, are one file.
fn placeholder(path: &Path) -> std::io::Result<Option<TempPath>> {
    if path.is_file() {
        return Ok(None);
    }
    let target = Replacement::target(path)?;
    File::create_new(&target)?;
    TempPath::try_from_path(target).map(Some)
}
