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
mod error;
mod figures;
mod hashes;
mod input;
#[cfg(feature = "inspect")]
pub(super) mod playback;
mod reasons;
mod recorder;
mod recording;
mod replay;
mod sections;
mod tape;
mod viewing;

use std::io::{self, Write};

pub use error::RecordError;
pub use figures::{Figure, Frame};
pub(super) use input::{Input, record};
pub(super) use recorder::Recorder;
pub use recording::{Ending, Recording};
pub use replay::Replay;
pub use viewing::Entry;

use super::World;
use super::step::Lent;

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
        let recorder = Recorder::start(Box::new(writer), self)?;
        self.switch_tracing(true);
        self.set_explaining(true);
        self.recorder = Some(Box::new(recorder));
        Ok(())
    }

    /// Ends the recording, if there is one. An error of the writer never stops a step: the
    /// recording breaks off there, and the error is given here.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        let Some(recorder) = self.recorder.take() else { return Ok(()) };
        if !recorder.game_traces {
            self.state.pending.trace.clear();
        }
        self.switch_tracing(recorder.game_traces);
        self.set_explaining(recorder.game_explains);
        recorder.finish(self.tick())
    }

    /// Whether a recording is under way, and its writer has not failed.
    pub fn is_recording(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.is_sound())
    }

    /// Notes an input and carries it out. What `call` calls in turn is not noted again.
    #[cold]
    #[inline(never)]
    pub(super) fn recorded<T>(
        &mut self,
        input: Option<Input>,
        call: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut recorder = self.recorder.take();
        if let (Some(recorder), Some(input)) = (&mut recorder, input) {
            recorder.note(self, input);
        }
        let result = call(self);
        self.recorder = recorder;
        result
    }

    /// The same for a step, or with `seconds` for a frame.
    #[cold]
    #[inline(never)]
    pub(super) fn recorded_step<T>(
        &mut self,
        seconds: Option<f32>,
        game: Lent,
        call: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Some(mut recorder) = self.recorder.take() else { return call(self) };
        let before = self.tick();
        recorder.before_step(self);
        recorder.note(self, Input::Step { seconds, lends: game.is_some() });
        let result = call(self);
        if self.tick() != before {
            recorder.after_step(self, game);
        }
        if !recorder.game_traces {
            self.output.trace.clear();
        }
        self.recorder = Some(recorder);
        result
    }
}
