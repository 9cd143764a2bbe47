//! The window of Wits. Its Rust API is internal to the `wits` command.

#![doc(hidden)]

mod app;
mod map;
mod menu;
pub mod mind;
mod roster;
mod session;
pub mod source;
mod theme;
mod time;

pub use app::{App, OpenError, open};
