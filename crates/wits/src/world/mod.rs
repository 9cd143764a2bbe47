//! The facade: the calls that a game makes, and the order of the step.

mod activity;
mod calls;
mod command;
mod expression;
mod groups;
mod influence;
mod lint;
mod observer;
mod profile;
mod queries;
mod saves;
mod state;
mod step;
mod why;

pub use activity::Activity;
pub(crate) use command::Command;
pub use expression::{Expression, Reading};
pub(crate) use observer::{Diagnostics, Observer};
pub use profile::{Phase, Profile};
pub use saves::Snapshot;
pub use state::World;
