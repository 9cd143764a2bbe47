//! The library's integration tests, in one binary because linking is slow.
mod grid;
