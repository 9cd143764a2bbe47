//! The settings by which the world moves an agent and runs its senses.

mod body;
mod senses;

pub(crate) use body::BodyRules;
pub(crate) use senses::{Reach, SenseEvent, SenseRules};
