//! Scores from response curves, for every node that ranks what it chooses among.

pub(super) mod combine;
mod curve;
pub(super) mod error;
pub(crate) mod formula;
mod score;

pub use combine::Combine;
pub use curve::Curve;
pub use error::ScoringError;
pub(crate) use formula::Formula;
pub use score::{Consideration, Contribution, Scorer};
