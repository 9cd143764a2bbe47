//! The library's integration tests, in one binary because linking is slow.

mod following;
mod grid;
mod interception;
mod mesh;
mod plan;
mod plan_random;
mod scoring;
mod spatial;
mod steering;
