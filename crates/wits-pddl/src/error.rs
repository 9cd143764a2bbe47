//! Why a pair of files was refused.

/// A mistake in a file, something unsupported, or a limit that was passed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {message}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct Error {
    /// The file's name.
    pub file: String,
    /// The line, counted from 1, where one is at fault.
    pub line: Option<u32>,
    /// The cause.
    pub message: String,
}

impl Error {
    pub(crate) fn in_file(file: &str, message: impl Into<String>) -> Self {
        let file = wits::format::printable(file);
        Self { file, line: None, message: message.into() }
    }

    pub(crate) fn at(file: &str, line: u32, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::in_file(file, message) }
    }
}
