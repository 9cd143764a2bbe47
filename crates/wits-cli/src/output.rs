//! Writes results to standard output or to a file.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::failure::{Outcome, failure};

/// A buffered destination. A closed pipe ends the process quietly.
pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
}

impl Output {
    pub fn stdout() -> Self {
        Self { name: "standard output".into(), writer: BufWriter::new(Box::new(io::stdout())) }
    }

    /// Opens a file, or standard output for `-`.
    pub fn create(path: &Path) -> Outcome<Self> {
        if is_stdout(path) {
            return Ok(Self::stdout());
        }
        let name = path.display().to_string();
        let file = File::create(path).map_err(|error| failure!("cannot write {name}: {error}"))?;
        Ok(Self { name, writer: BufWriter::new(Box::new(file)) })
    }

    pub fn line(&mut self, line: impl std::fmt::Display) -> Outcome<()> {
        let result = writeln!(self.writer, "{line}");
        self.check(result)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Outcome<()> {
        let result = self.writer.write_all(bytes);
        self.check(result)
    }

    pub fn finish(mut self) -> Outcome<()> {
        self.flush()
    }

    pub fn flush(&mut self) -> Outcome<()> {
        let result = self.writer.flush();
        self.check(result)
    }

    /// For what writes by itself. Pass its results through [`written`].
    pub fn into_writer(self) -> impl Write + Send + 'static {
        self.writer
    }

    fn check(&self, result: io::Result<()>) -> Outcome<()> {
        written(&self.name, result)
    }
}

/// The result of writing to a destination of this name.
pub fn written(name: impl std::fmt::Display, result: io::Result<()>) -> Outcome<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        other => other.map_err(|error| failure!("cannot write {name}: {error}")),
    }
}

/// Whether an output file's name stands for standard output.
pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// One spelling for a file that may not exist yet.
pub fn place_of(path: &Path) -> std::path::PathBuf {
    let in_folder = || {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}
