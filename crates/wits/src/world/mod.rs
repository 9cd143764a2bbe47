//! The world: the host boundary, and the step that senses, thinks and moves for every agent.

mod activity;
mod agent;
mod claims;
mod effects;
mod entities;
mod inputs;
#[cfg(feature = "inspect")]
pub mod inspect;
mod lanes;
mod leaves;
mod lint;
#[cfg(feature = "inspect")]
mod listen;
mod lod;
mod movement;
mod navigation;
mod outputs;
mod poses;
mod profile;
pub mod record;
mod roster;
pub mod save;
mod senses;
mod settings;
mod snapshot;
mod spawn;
mod state;
mod step;
mod team;
mod terrain;
mod think;
mod why;
mod work;

pub use activity::Activity;
pub use effects::{Damage, Effect};
pub use lod::Lod;
pub use movement::{PathRequest, PathTicket, Steering};
pub use navigation::Link;
pub use profile::{Phase, Profile};
pub use senses::{Ray, Sight};
pub use settings::{Answerer, Settings};
pub use snapshot::Snapshot;
pub use spawn::Spawn;

use crate::base::SpatialIndex;
use crate::brain::Output;

pub(crate) fn register(registry: &mut crate::brain::Registry) {
    leaves::register(registry);
    effects::register(registry);
}

/// All the characters of a game. The game tells it what happened, steps it, and reads back what
/// each character wants to do.
///
/// ```
/// use wits::{Brain, Registry, Settings, Spawn, Vec3, World};
///
/// let file = "
/// wits: 1
/// brain: courier
/// actions: { knock: {} }
/// behavior:
///   sequence: [ { move_to: [6, 0] }, { action: knock } ]
/// ";
/// let brain = Brain::parse("courier.yaml", file, &Registry::new())?;
/// let mut world = World::new(Settings::default());
/// let courier = world.spawn(Spawn::agent(&brain))?;
/// let mut position = Vec3::ZERO;
/// while world.output().requests().next().is_none() {
///     world.step();
///     let steering = world.steering_of(courier)?;
///     position += steering.velocity * world.tick_rate().step();
///     world.set_pose(courier, position, steering.facing)?;
/// }
/// assert!(position.distance(Vec3::new(6.0, 0.0, 0.0)) < 0.1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct World {
    /// All that a snapshot copies. The other fields never change what happens.
    state: state::State,
    output: Output,
    damage: Vec<Damage>,
    lanes: lanes::Lanes,
    /// Every body that can be seen, unless `index_is_stale`.
    index: SpatialIndex,
    index_is_stale: bool,
    /// The largest visibility in the index.
    most_visible: f32,
    noise_index: SpatialIndex,
    recent_noises: Vec<(crate::base::Tick, senses::Noise)>,
    searcher: movement::Searcher,
    props: movement::Props,
    crowd: movement::Crowd,
    workbench: work::Workbench,
    spares: snapshot::Spares,
    thinks: u64,
    stopwatch: profile::Stopwatch,
    is_explaining: bool,
    linter: crate::brain::Linter,
    recorder: Option<Box<record::Recorder>>,
    #[cfg(feature = "inspect")]
    listener: Option<Box<listen::Listener>>,
}

impl World {
    /// An empty world on open ground.
    pub fn new(settings: Settings) -> Self {
        Self {
            output: Output::default(),
            damage: Vec::new(),
            lanes: lanes::Lanes::new(settings.threads),
            index: SpatialIndex::default(),
            index_is_stale: true,
            most_visible: 1.0,
            noise_index: SpatialIndex::default(),
            recent_noises: Vec::new(),
            searcher: movement::Searcher::default(),
            props: movement::Props::default(),
            crowd: movement::Crowd::default(),
            workbench: work::Workbench::default(),
            spares: snapshot::Spares::default(),
            thinks: 0,
            stopwatch: profile::Stopwatch::default(),
            is_explaining: false,
            linter: Default::default(),
            recorder: None,
            #[cfg(feature = "inspect")]
            listener: None,
            state: state::State::new(settings),
        }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("World")
            .field("tick", &self.tick())
            .field("entities", &self.bodies().count())
            .finish()
    }
}
