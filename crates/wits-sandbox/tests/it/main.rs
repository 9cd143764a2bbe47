//! The sandbox's integration tests, in one binary because linking is slow.

mod picture;
