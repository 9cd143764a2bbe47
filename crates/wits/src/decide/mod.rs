//! The techniques that choose among behaviors. No technique depends on another.

pub(crate) mod jobs;
pub(crate) mod machine;
pub(crate) mod planner;
mod steps;
pub(crate) mod tree;
pub mod utility;
