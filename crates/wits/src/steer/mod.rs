//! Steering: turns goals into velocities on the ground plane.
//!
//! Everything here is plain data and functions: use any of it with or without a world. Distances
//! are in level units, times in seconds and angles in radians.

mod avoidance;
mod basic;
mod blend;
mod body;
mod crowd;
mod fence;
mod flight;
mod follow;
mod intercept;
mod limits;
mod neighbors;
mod orca;
mod repulsion;
mod slide;
mod solver;
mod survey;
mod walls;

pub use avoidance::{Avoidance, AvoidanceScratch, AvoidanceSettings};
pub use basic::{Wander, arrive, flee, seek};
pub use blend::{Blend, separation};
pub use body::{Body, Role};
pub use crowd::Crowd;
pub(crate) use fence::closest;
pub(crate) use flight::{Encounter, HalfSpace};
pub(crate) use follow::swerve;
pub use follow::{Follower, Progress};
pub use intercept::{Point, intercept_time, lead, smooth_aim, smoothing};
pub(crate) use limits::stopping_speed;
pub use limits::{Limits, accelerate, turn};
pub(crate) use neighbors::{Neighbors, VelocityRequest};
pub use repulsion::Repulsion;
pub(crate) use slide::is_open_around;
pub use slide::slide;
pub(crate) use survey::{Disc, DiscSummary};
pub use walls::{NoWalls, Walls};
