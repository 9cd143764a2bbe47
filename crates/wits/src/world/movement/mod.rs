//! Carries out movement and facing, so that a walking agent need not think.

mod crowd;
mod cruising;
mod flows;
mod following;
mod footing;
mod forecast;
mod gaits;
mod knockback;
mod mover;
mod obstacles;
mod paths;
mod searcher;
mod steering;
mod walking;
mod ways;
mod yielding;

pub(super) use crowd::Crowd;
pub(super) use flows::Flows;
pub(super) use knockback::Knocks;
pub(super) use mover::Mover;
pub(super) use obstacles::Props;
pub(super) use paths::PathQueue;
pub use paths::{PathRequest, PathTicket};
pub(super) use searcher::Searcher;
pub use steering::Steering;
pub(super) use steering::{MovementScratch, Traffic};
