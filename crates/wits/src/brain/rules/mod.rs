//! The settings by which the world moves an agent and runs its senses.

mod body;
mod mobility;
mod senses;

pub(crate) use body::BodyRules;
use mobility::MobilityRules;
pub(crate) use senses::{Reach, SenseEvent, SenseRules};
