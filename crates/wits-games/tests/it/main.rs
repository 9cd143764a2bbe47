//! The sample games, in one binary because linking is slow.

mod arena;
mod caravan;
mod dungeon;
mod navigation;
mod outpost;
mod play;
mod recording;
mod squad;
mod stealth;
mod town;
