//! Saved games, and swapping a brain in a running world.
//!
//! ```
//! use wits::{Brain, Registry, Settings, Spawn, World};
//!
//! let file = "{ wits: 1, brain: dog, actions: { bark: {} }, behavior: { action: bark } }";
//! let dog = Brain::parse("dog.yaml", file, &Registry::new())?;
//! let mut world = World::new(Settings::default());
//! world.spawn(Spawn::agent(&dog))?;
//! world.step();
//! let bytes = world.save(b"score 7")?;
//!
//! let mut later = World::new(Settings::default());
//! later.add_brain(&dog)?;
//! later.load(&bytes)?;
//! assert_eq!(later.state_hash(), world.state_hash());
//! assert_eq!(later.open_requests().count(), 1);
//! assert_eq!(wits::save::game_data(&bytes)?, b"score 7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod envelope;
mod error;
mod file;
mod load;
mod reload;
mod settings;
mod shape;
mod terrain;

pub use error::SaveError;
pub(super) use error::quotable;
pub use file::write;
pub(super) use terrain::SavedLevel;

use super::World;
use crate::base::pack::{pack, unpack_within};
pub use crate::brain::{Change, ChangeKind, Report};
use envelope::Envelope;
use shape::SavedWorld;

/// The newest version of the format: the one that this release writes.
pub const VERSION: u32 = 1;

/// The game's own data in a save. Read it before [`World::load`], so that the world is replaced only
/// when the game can go on too.
pub fn game_data(save: &[u8]) -> Result<Vec<u8>, SaveError> {
    Envelope::open(save)?.game.inflate(envelope::LARGEST_PART)
}

impl World {
    /// All state, with the game's own data beside it, in a form that every later release opens.
    /// It fails only if the `Serialize` of a game's own node does, or if the world or the game's
    /// data takes more than 512 MiB.
    pub fn save(&self, game_data: &[u8]) -> Result<Vec<u8>, SaveError> {
        let world = SavedWorld::of(&self.state).and_then(|saved| pack(&saved));
        let world = world.map_err(SaveError::Unsavable)?;
        if world.len().max(game_data.len()) > envelope::LARGEST_PART {
            return Err(SaveError::TooLarge);
        }
        Ok(envelope::seal(&world, game_data))
    }

    /// Becomes the saved world, settings and level included. After an error nothing has changed.
    ///
    /// Agents get the brains that this world [has been given](World::add_brain), by name. Where those
    /// differ from the saved ones, the report says what came of it, and the next step cancels the
    /// requests of behavior that could not go on. Requests of the world that was here are forgotten.
    /// The thread count, `always_awake` and the trace switch stay.
    pub fn load(&mut self, save: &[u8]) -> Result<Report, SaveError> {
        self.load_stored(save, save.len())
    }

    /// The same for a save that took `file_bytes` on disk, which bounds the memory that it may take.
    pub(super) fn load_stored(
        &mut self,
        save: &[u8],
        file_bytes: usize,
    ) -> Result<Report, SaveError> {
        let most = envelope::memory_for(file_bytes);
        let saved: SavedWorld =
            unpack_within(&Envelope::open(save)?.world.inflate(most / 2)?, most)
                .map_err(SaveError::invalid)?;
        saved.check().map_err(SaveError::invalid)?;
        let (state, report) = saved.revive(&self.state)?;
        self.state = state;
        self.forget_former_state();
        Ok(report)
    }
}
