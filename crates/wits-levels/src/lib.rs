//! Reads level files into the levels of the [`wits`] crate.
