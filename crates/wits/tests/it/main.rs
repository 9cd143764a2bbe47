//! The library's integration tests, in one binary because linking is slow.

mod grid;
mod mesh;
mod plan;
mod plan_random;
