//! Recordings: a run in one file, which replays without the game and says why agents acted.
//!
//! ```no_run
//! use wits::record::Recording;
//! use wits::{Registry, Settings, Tick, World};
//!
//! let mut world = World::new(Settings::default());
//! world.record(std::fs::File::create("bug.wits")?)?;
//! // The game runs as usual.
//! world.stop_recording()?;
//!
//! let recording = Recording::open(std::fs::read("bug.wits")?)?;
//! let frame = recording.frame(Tick(600))?;
//! if let Some(ann) = frame.find("ann") {
//!     println!("{}", recording.why(ann.id, Tick(600))?);
//! }
//! let registry = Registry::new();
//! let mut replay = recording.replay(&registry);
//! while replay.step()? {}
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chunks;
mod commands;
mod error;
mod figures;
mod hashes;
mod reader;
mod recorder;
mod recording;
mod replay;
mod sections;
mod viewing;
mod whys;

use std::io::{self, Write};

pub use error::RecordError;
pub use figures::{Figure, Frame};
pub use reader::{Reader, StepId, Update, decode_why};
pub use recording::{Ending, Recording};
pub use replay::Replay;
pub use viewing::Entry;

use self::recorder::Recorder;
use crate::world::World;

/// The newest version of the format: the one that this release writes.
pub const VERSION: u32 = 1;

/// Only the release that made a recording runs it again.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

impl World {
    /// Records all that happens from now on, ending any recording under way. Each step is written
    /// and flushed as it ends, so `writer` needs no buffer, and a crash loses no whole tick.
    ///
    /// Recording never changes what happens. It switches [explaining](World::set_explaining) on.
    pub fn record(&mut self, writer: impl Write + Send + 'static) -> io::Result<()> {
        self.stop_recording()?;
        self.attach(Recorder::start(Box::new(writer), self)?);
        Ok(())
    }

    /// Ends the recording, if there is one. An error of the writer never stops a step: the
    /// recording breaks off there, and the error is given here.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.detach::<Recorder>().map_or(Ok(()), |recorder| recorder.finish(self.tick()))
    }

    /// Whether a recording is under way, and its writer has not failed.
    pub fn is_recording(&self) -> bool {
        self.observer().is_some_and(Recorder::is_intact)
    }
}
