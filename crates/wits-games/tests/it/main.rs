//! The sample games, in one binary because linking is slow.

mod arena;
mod navigation;
mod stealth;
