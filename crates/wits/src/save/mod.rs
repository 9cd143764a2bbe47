//! Saved games.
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

mod claims;
mod envelope;
mod error;
mod file;
mod format1;
mod geometry;
mod groups;
mod influence;
mod minds;
mod scene;
mod terrain;

use serde::{Deserialize, Serialize};

pub use error::SaveError;
pub(crate) use error::quotable;
pub use file::write;

use self::envelope::Envelope;
use crate::base::pack::{pack, unpack_within};
use crate::brain::Brain;
pub use crate::brain::{Change, ChangeKind, Report};
use crate::sim::check::require;
use crate::sim::clock::SavedClock;
use crate::sim::settings::SavedSettings;
use crate::sim::{SavedParts, Settings, Sim};

/// The newest version of the format: the one that this release writes.
pub const VERSION: u32 = 2;

/// The game's own data in a save. Read it before [`World::load`](crate::World::load), so that the
/// world is replaced only when the game can go on too.
pub fn game_data(save: &[u8]) -> Result<Vec<u8>, SaveError> {
    Envelope::open(save)?.game.inflate(envelope::LARGEST_PART)
}

/// The world in a save. Each section is an enum with a variant for each of its versions.
#[derive(Serialize, Deserialize)]
struct Sections {
    game: SavedGame,
    scene: scene::Saved,
    terrain: terrain::Saved,
    geometry: Option<geometry::Saved>,
    influence: Option<influence::Saved>,
    formations: Option<SavedFormations>,
    minds: minds::Saved,
    parts: SavedParts,
}

#[derive(Serialize, Deserialize)]
enum SavedGame {
    V1 { settings: SavedSettings, clock: SavedClock },
}

#[derive(Serialize, Deserialize)]
enum SavedFormations {
    V1(Vec<crate::scene::Formation>),
}

pub(crate) fn save(sim: &Sim, game_data: &[u8]) -> Result<Vec<u8>, SaveError> {
    let Sim { settings, clock, scene, .. } = sim;
    let sections = Sections {
        game: SavedGame::V1 { settings: settings.clone().into(), clock: (*clock).into() },
        scene: scene::Saved::of(scene),
        terrain: terrain::Saved::of(&scene.terrain),
        geometry: scene.geometry().map(geometry::Saved::of),
        influence: influence::Saved::of(&scene.influence),
        formations: Some(SavedFormations::V1(scene.formations.clone())),
        minds: minds::Saved::of(&sim.minds)?,
        parts: sim.save_parts(),
    };
    let world = pack(&sections).map_err(SaveError::Unsavable)?;
    if world.len().max(game_data.len()) > envelope::LARGEST_PART {
        return Err(SaveError::TooLarge);
    }
    Ok(envelope::seal(&world, game_data))
}

/// `present` gives the settings that a save leaves alone. `file_bytes` is the room that the save took
/// on disk, which bounds the memory that it may take.
pub(crate) fn load(
    save: &[u8],
    file_bytes: usize,
    present: &Settings,
    brains: &[Brain],
    is_tracing: bool,
) -> Result<(Sim, Report), SaveError> {
    let (envelope, most) = (Envelope::open(save)?, envelope::memory_for(file_bytes));
    let world = envelope.world.inflate(most / 2)?;
    let sections = match envelope.version {
        1 => unpack_within(&world, most).map(format1::World::migrate),
        _ => unpack_within(&world, most),
    };
    let Sections { game, scene, terrain, geometry, influence, formations, minds, parts } =
        sections.map_err(SaveError::invalid)?;
    drop(world);

    let SavedGame::V1 { settings, clock } = game;
    require((0.0..=1.0).contains(&clock.leftover), "the time left over is not part of a tick")?;
    let Settings { threads, always_awake, .. } = *present;
    let settings = Settings { threads, always_awake, ..settings.into() };
    let mut sim = Sim { settings, clock: clock.into(), scene: scene.load()?, ..Sim::default() };
    sim.scene.claims.avoidance = sim.settings.avoidance;
    sim.scene.terrain = terrain.load()?;
    sim.scene.renew_surfaces();
    let geometry = geometry.map(geometry::Saved::restore).transpose();
    sim.scene.terrain.geometry.0 = geometry.map_err(SaveError::invalid)?.map(Into::into);
    let influence = influence.map(|it| it.load(&sim.scene.terrain, sim.settings.tick_rate));
    sim.scene.influence = influence.transpose()?.unwrap_or_default();
    sim.scene.formations = formations.map_or(Vec::new(), |SavedFormations::V1(all)| all);
    crate::sim::formations::check(&sim.scene.formations)?;
    sim.load_parts(parts, &minds.agents(&sim.scene)?)?;
    let report = minds.load(brains, is_tracing, &mut sim)?;
    crate::sim::think::furnish_loaded(&sim.minds.brains, &mut sim.scene);
    sim.settle_groups_after_edit();
    Ok((sim, report))
}
