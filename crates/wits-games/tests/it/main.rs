//! The sample games, in one binary because linking is slow.

mod stealth;
