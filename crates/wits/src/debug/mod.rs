//! What a debugger shows of a world, and what it may change.
//!
//! A [`Frame`] holds all that is drawn of one moment. The feature `inspect` adds the view of one
//! agent's mind, edits to a running world, and the protocol of `World::listen`.
//!
//! ```
//! use wits::debug::{Focus, Frame};
//!
//! let world = wits::World::new(wits::Settings::default());
//! for overlay in Frame::of(&world, Focus::default(), |_| true).overlays {
//!     println!("{} will walk through {:?}", overlay.agent, overlay.path);
//! }
//! ```

mod frame;
#[cfg(feature = "inspect")]
mod inspect;

pub use frame::InfluenceOverlay;
pub use frame::{
    AgentOverlay, BodyStyle, Entity, Focus, Frame, Ground, GroupOverlay, Noise, PickOverlay,
    SightCone,
};
#[cfg(feature = "inspect")]
pub use inspect::*;

pub use crate::brain::{ActivitySummary, PickedPoint, States};
pub use crate::scene::CoverPoint;
