//! Carries out movement and facing, so that a walking agent need not think.

mod mover;
mod paths;
mod steering;

pub(super) use mover::Mover;
pub(super) use paths::{PathQueue, Searcher};
pub use paths::{PathRequest, PathTicket};
pub use steering::Steering;
