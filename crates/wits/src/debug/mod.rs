//! What the window shows of a running game, and what it may change.

mod blueprint;
mod cone;
mod dials;
mod edit;
mod listen;
mod portrait;
mod starts;
mod write;

pub use blueprint::{Arrow, Blueprint, Part, Response};
pub use dials::{Declaration, Dial, Scope};
pub use edit::Edit;
pub use portrait::{Ending, Portrait, Setting, portrait, portrait_with};
pub use starts::{Start, starts, thinkers};
pub use write::{WriteBack, WriteError};

pub use cone::Cone;
pub use listen::{
    Ask, AttachError, Crowd, Ground, Guise, MOST_VIEWERS, Marks, Report, Ring, Spot, Trap, Turn,
    Viewer, greeting,
};
