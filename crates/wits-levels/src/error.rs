//! This crate's error type.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read: the file, the line where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: PathBuf,
    line: Option<usize>,
    message: String,
}

impl Error {
    /// An error about a file as a whole.
    pub(crate) fn new(file: &Path, message: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line: None, message: printable(&message.to_string()) }
    }

    /// An error on a line, counted from 1.
    pub(crate) fn at(file: &Path, line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(file, message) }
    }

    /// The file at fault, which may be one that the level refers to.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause, without the file and line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&printable(&self.file.to_string_lossy()))?;
        if let Some(line) = self.line {
            write!(out, ":{line}")?;
        }
        write!(out, ": {}", self.message)
    }
}

impl std::error::Error for Error {}

/// Messages quote the file, which may hold terminal escapes or a line of any length.
fn printable(text: &str) -> String {
    const LONGEST: usize = 600;
    let mut clean = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == LONGEST {
            clean.push('…');
            break;
        } else if character.is_control() {
            clean.extend(character.escape_default());
        } else {
            clean.push(character);
        }
    }
    wits::format::printable(&clean)
}
