//! The techniques that choose among behaviors. No technique depends on another: what several
//! share lies in `scoring` and `steps`.

pub(crate) mod htn;
pub(crate) mod jobs;
pub(crate) mod machine;
pub(crate) mod planner;
pub(crate) mod scoring;
pub(crate) mod steps;
pub(crate) mod tree;
pub mod utility;
