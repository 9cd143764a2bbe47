//! The settings by which the world moves an agent and runs its senses.

mod body;
mod influence;
mod mobility;
mod senses;

pub(crate) use body::BodyRules;
pub(crate) use influence::{StampRules, compile_layers};
use mobility::MobilityRules;
pub(crate) use senses::{Reach, SenseEvent, SenseRules};
