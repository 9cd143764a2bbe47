//! One agent's running brain: its state, the context that its nodes run in, and what comes out.

mod access;
mod context;
mod cooldown;
mod dynamic;
mod entities;
mod events;
mod explain;
mod groups;
mod holds;
mod intent;
mod mind;
mod notes;
mod output;
mod storage;
mod stun;
mod timer;
mod trace;
mod values;
mod waking;
mod work;
mod world_requests;
mod writes;

pub(crate) use context::Game;
pub use context::{Context, UnusedEvents};
pub(crate) use cooldown::Cooldown;
pub(crate) use dynamic::{DynamicState, Held};
pub use entities::Entities;
pub use events::{EventCall, Events};
pub(crate) use groups::{GroupEvent, GroupRequest};
pub use holds::{ActionCall, Hold, Holds};
pub use intent::{Failure, Intent, Motion, MoveKind, Outcome, Target};
pub use mind::Mind;
#[cfg(feature = "inspect")]
pub use notes::NodeEnding;
pub(crate) use output::Sent;
pub use output::{Cancel, Cue, Output, Request, Ticket, Warning};
pub(crate) use storage::ScratchPool;
pub(crate) use stun::StunEvent;
pub use timer::Timer;
pub use trace::{Detail, TraceEntry};
pub use values::Assignments;
pub(crate) use work::{AnyWork, Slice};
pub use work::{Work, Worker};
pub(crate) use {values::Assignment, writes::Contents, writes::SharedAssignment, writes::Write};
