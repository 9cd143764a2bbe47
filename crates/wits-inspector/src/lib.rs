//! The window of Wits. Its Rust API is internal to the `wits` command.

#![doc(hidden)]

mod agent_list;
mod app;
mod editor;
mod map;
mod menu;
pub mod mind;
mod session;
pub mod source;
mod theme;
mod time;
pub mod write_back;

pub use app::{App, OpenError, open};
pub use editor::Editor;
