//! Why a save could not be made or loaded.

use super::VERSION;
use super::envelope::LARGEST_PART;
use crate::sim::check::Invalid;

/// Why a save could not be made or loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SaveError {
    #[error("this is not a Wits save")]
    Foreign,
    #[error("this save is in format {0}, which is newer than this release's format {VERSION}")]
    Newer(u32),
    #[error("this save is cut short after {0} bytes")]
    Cut(usize),
    #[error("this save is damaged: its checksum does not match")]
    Damaged,
    #[error("this save is whole, but its contents are wrong: {0}")]
    Invalid(String),
    #[error("this save has agents on the brain `{0}`, which the world has not been given")]
    MissingBrain(String),
    #[error("the state of a node cannot be saved: {0}")]
    Unsavable(String),
    #[error("the world or the game's data is past the limit of {} MiB for a save", LARGEST_PART >> 20)]
    TooLarge,
}

impl From<Invalid> for SaveError {
    fn from(Invalid(cause): Invalid) -> Self {
        Self::invalid(cause)
    }
}

impl SaveError {
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(quotable(&cause.to_string()))
    }
}

/// Text from a file, made short and safe for a terminal.
pub(crate) fn quotable(text: &str) -> String {
    crate::base::printable(&text.chars().take(300).collect::<String>())
}
