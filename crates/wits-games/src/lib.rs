//! The sample games: rules in Rust, and all AI in brain files. Their Rust API is internal to the
//! `wits` command.

#![doc(hidden)]

pub mod arena;
pub mod caravan;
mod controller;
pub mod dungeon;
pub mod household;
mod open_ground;
pub mod outpost;
mod placing;
mod session;
pub mod squad;
pub mod stealth;
pub mod town;

use wits_sandbox::GameKind;

/// Every sample game.
pub const GAMES: &[GameKind] = &[
    // One a line.
    stealth::KIND,
    arena::KIND,
    dungeon::KIND,
    town::KIND,
    outpost::KIND,
    caravan::KIND,
    squad::KIND,
    household::KIND,
];

/// Embeds files from the folder of the calling module.
macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_bytes!($name))),*] };
}
use files;
