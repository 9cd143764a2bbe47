//! The part of `debug` that needs the feature `inspect`.

mod agent_view;
mod blueprint;
mod edit;
mod listen;
mod starts;
mod tunables;

pub use agent_view::{AgentView, NodeEnding, ParamValue, agent_view};
pub use blueprint::{Blueprint, NodeInfo};
pub use edit::Edit;
pub use listen::protocol;
pub use starts::{Start, starts, thinkers};
pub use tunables::{Scope, Tunable};

pub use crate::brain::{Arrow, ResponseCurve};
