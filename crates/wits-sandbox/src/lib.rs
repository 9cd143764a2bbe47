//! A small host that runs brains without a game. Its Rust API is internal to the `wits` command.

pub mod picture;
