//! Why a scenario could not be loaded or run.

/// Bad input. It displays as complete lines that begin with `error:`.
#[derive(thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    File(#[from] wits::FileError),
    #[error("error: {0}")]
    Level(#[from] wits_levels::Error),
    #[error("error: {}", wits::format::printable(&.0.to_string()))]
    World(#[from] wits::Error),
    #[error("error: {0}")]
    Save(#[from] wits::save::SaveError),
    #[error("error: {}", wits::format::printable(.0))]
    Other(String),
}

impl std::fmt::Debug for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "\n{self}")
    }
}
