//! Saves, snapshots, reloads and the hash: all that takes the state as a whole.

use super::{Command, World};
use crate::base::{StateHasher, Tick, reusable};
use crate::brain::Brain;
use crate::save::{self, Report, SaveError};
use crate::sim::Sim;

reusable! {
    /// A copy of all of a world's state. Brains and the level are shared with it, not copied.
    ///
    /// ```
    /// use wits::{Settings, Spawn, World};
    ///
    /// let mut world = World::new(Settings::default());
    /// let (snapshot, hash) = (world.snapshot(), world.state_hash());
    /// let barrel = world.spawn(Spawn::prop("barrel"))?;
    /// world.step();
    /// world.restore(&snapshot);
    /// assert!(world.body(barrel).is_none() && world.state_hash() == hash);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Default)]
    pub struct Snapshot {
        sim: Sim,
    }
}

impl Snapshot {
    /// The tick that a world runs next after restoring it.
    pub fn tick(&self) -> Tick {
        self.sim.clock.tick
    }
}

impl World {
    /// Copies all state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { sim: self.sim().clone() }
    }

    /// Copies all state into an earlier snapshot, reusing its memory.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.sim.clone_from(self.sim());
    }

    /// Goes back, or forward, to a snapshot. Nothing is cancelled, the output is emptied, and ids
    /// and tickets issued since are issued again. The thread count and the trace switch stay.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        _ = self.apply(Command::Restore(&snapshot.sim));
    }

    /// A hash of all state. Runs with the same inputs have the same hash on any number of threads,
    /// asleep or always awake. It may differ between releases.
    pub fn state_hash(&self) -> u64 {
        StateHasher::of(self.sim())
    }

    /// All state, with the game's own data beside it, in a form that every later release opens.
    /// It fails only if the `Serialize` of a game's own node does, or if the world or the game's
    /// data takes more than 512 MiB.
    pub fn save(&self, game_data: &[u8]) -> Result<Vec<u8>, SaveError> {
        save::save(self.sim(), game_data)
    }

    /// Becomes the saved world, settings and level included. After an error nothing has changed.
    ///
    /// Agents get the brains that this world [has been given](World::add_brain), by name. Where those
    /// differ from the saved ones, the report says what came of it, and the next step cancels the
    /// requests of behavior that could not go on. Requests of the world that was here are forgotten.
    /// The thread count, `always_awake` and the trace switch stay.
    pub fn load(&mut self, save: &[u8]) -> Result<Report, SaveError> {
        self.load_with(save, save.len(), None)
    }

    /// The same, with other brains if given, for a save that took `file_bytes` on disk.
    pub(crate) fn load_with(
        &mut self,
        save: &[u8],
        file_bytes: usize,
        brains: Option<&[Brain]>,
    ) -> Result<Report, SaveError> {
        let brains = brains.unwrap_or(&self.sim().minds.brains);
        let is_tracing = self.stepper().diagnostics.tracing;
        let (sim, report) = save::load(save, file_bytes, &self.sim().settings, brains, is_tracing)?;
        _ = self.apply(Command::Load(sim.into()));
        Ok(report)
    }

    /// Puts every agent of the brain with this name on this version of it, or adds the brain.
    ///
    /// Memory and stats carry over by name, and so does tuning unless the file changed that param.
    /// Behavior that was removed or cannot go on is cancelled: the next step publishes the
    /// cancels. The rest goes on, and its tickets stay valid. Afterwards take the brain to spawn
    /// from [`World::brain`], and resolve each [`Key`](crate::Key) again.
    ///
    /// ```
    /// use wits::{Brain, Registry, Settings, Spawn, World};
    ///
    /// let dog = |root| {
    ///     let file = format!("{{ wits: 1, brain: dog, behavior: {root} }}");
    ///     Brain::parse("dog.yaml", &file, &Registry::new())
    /// };
    /// let mut world = World::new(Settings::default());
    /// world.spawn(Spawn::agent(&dog("{ wait: 9s }")?))?;
    /// world.step();
    /// let report = world.reload(&dog("{ move_to: [3, 4] }")?);
    /// assert_eq!(report.to_string(), "dog: restarted the behavior `move_to` for 1 agent\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reload(&mut self, brain: &Brain) -> Report {
        let mut report = Report::default();
        _ = self.apply(Command::Reload(Some(brain.clone()), Some(&mut report)));
        report
    }
}
