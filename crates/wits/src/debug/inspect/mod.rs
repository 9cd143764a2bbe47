//! The part of `debug` that needs the feature `inspect`.

mod agent_view;
mod blueprint;
mod edit;
mod listen;
mod starts;
mod tunables;

pub use agent_view::{AgentView, ParamValue, agent_view};
pub use blueprint::Blueprint;
pub use edit::Edit;
pub use listen::protocol;
pub use starts::{Start, starts, thinkers};
pub use tunables::Tunable;

pub use crate::brain::{Arrow, NodeEnding, NodeInfo, ResponseCurve};
