//! In-memory copies of a world, for rollback and scrubbing, and the hash of its state.

use super::World;
use super::state::State;
use crate::base::Tick;

/// A copy of all of a world's state. Brains and the level are shared with it, not copied.
#[derive(Clone, Default)]
pub struct Snapshot(State);

impl Snapshot {
    /// The tick that a world runs next after restoring it.
    pub fn tick(&self) -> Tick {
        self.0.tick
    }
}

impl World {
    /// Copies all state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone())
    }

    /// Copies all state into an earlier snapshot, reusing its memory.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.0.clone_from(&self.state);
    }

    /// Goes back, or forward, to a snapshot. Nothing is cancelled, the output is emptied, and ids
    /// and tickets issued since are issued again. The thread count and the trace switch stay.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(&snapshot.0);
        self.set_tracing(self.output.is_tracing);
        self.output.clear();
        self.damage.clear();
        self.lanes.fit(self.state.agents.len());
        self.lanes.stir_all();
        self.index_is_stale = true;
        self.searcher.forget();
        self.props.are_stale = true;
        self.workbench.forget();
    }

    /// A hash of all state. Runs with the same inputs have the same hash on any number of threads,
    /// asleep or always awake. It may differ between releases.
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }
}
