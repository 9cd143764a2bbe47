//! The window of Wits. Its Rust API is internal to the `wits` command.

pub mod mind;
