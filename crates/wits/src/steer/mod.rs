//! Turns wishes into velocities on the ground plane.
//!
//! Everything here is plain data and functions: use any of it with or without a world. Distances
//! are in level units, times in seconds and angles in radians.

mod basic;
mod follow;
mod intercept;
mod limits;
mod slide;

pub use basic::{Wander, arrive, flee, seek};
pub use follow::{Follower, Progress};
pub use intercept::{Point, intercept_time, lead, smooth_aim, smoothing};
pub use limits::{Limits, accelerate, turn};
pub use slide::slide;
