//! The techniques that choose among behaviors. None knows another.

pub(crate) mod planner;
pub mod utility;
