//! Why a recording could not be read or run again.

use super::{RELEASE, VERSION};
use crate::base::Tick;
use crate::save::quotable;

/// Why a recording could not be read or run again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum RecordError {
    #[error("this is not a Wits recording")]
    Foreign,
    #[error("this recording is in format {0}, which is newer than this release's format {VERSION}")]
    Newer(u32),
    #[error("this recording is cut short or damaged before its first tick")]
    Empty,
    #[error("this recording's checksums match, but its contents are wrong: {0}")]
    Invalid(String),
    #[error("this recording does not hold tick {}", .0.0)]
    NoTick(Tick),
    #[error("this recording holds no explanation of that agent by tick {}", .0.0)]
    NoExplanation(Tick),
    #[error("this recording is from release {0}, so release {RELEASE} can only view it")]
    OtherRelease(String),
    #[error(
        "the brain `{brain}` uses the game's own `{name}`, so this recording can only be viewed"
    )]
    OwnCode { brain: String, name: String },
    #[error("the game lent its own data to its own nodes, so this recording can only be viewed")]
    GameData,
    #[error("this recording can only be viewed: {0}")]
    Unsupported(String),
    /// `entity` is the first that differs, unless only what belongs to none does.
    #[error("the replay differs from the recording at tick {}{}", tick.0, entity.as_ref().map_or(String::new(), |name| format!(", first for {name}")))]
    Differs { tick: Tick, entity: Option<String> },
}

impl RecordError {
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(quotable(&cause.to_string()))
    }
}
