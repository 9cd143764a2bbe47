//! What a brain tells the world about how to move it and sense for it.

mod body;
mod senses;

pub(crate) use body::BodyRules;
pub(crate) use senses::{Reach, SenseEvent, SenseRules};
