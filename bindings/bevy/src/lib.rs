//! Runs [Wits](wits) characters in a Bevy game.
//!
//! Add [`WitsPlugin`], give an entity an [`Agent`], a [`Stimulus`] or a [`Group`], and observe
//! [`Request`] and [`Cancel`]. The resource [`Wits`] is the [`wits::World`], for all the rest.

mod asset;
mod components;
mod events;
mod groups;
mod joining;
mod plugin;
mod poses;
mod resource;
mod space;
mod step;

pub use asset::BrainAsset;
pub use components::{
    Agent, Faction, FixedRotation, Kinematic, PointOfInterest, Steering, Stimulus, WitsId,
};
pub use events::{Cancel, Cue, Request};
pub use groups::{Group, StartsIn};
pub use plugin::{WitsPlugin, WitsSystems};
pub use resource::Wits;
pub use space::Space;
pub use wits;
