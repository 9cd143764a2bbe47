//! In-memory copies of a world, for rollback and scrubbing, and the hash of its state.

use super::World;
use super::agent::Agent;
use super::state::State;
use crate::base::{Name, Tick};
use crate::brain::{Brain, Value};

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
pub struct Snapshot(State, Spares);

impl Snapshot {
    /// The tick that a world runs next after restoring it.
    pub fn tick(&self) -> Tick {
        self.0.tick
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        Self(self.0.clone(), Spares::default())
    }

    fn clone_from(&mut self, other: &Self) {
        self.1.copy(&other.0, &mut self.0);
    }
}

/// The memory of entities that a copy of the state does not have now, and may have again.
#[derive(Default)]
pub(super) struct Spares {
    /// An agent's memory fits only another on its brain. Empty until the first copy, so a world
    /// that never rolls back keeps nothing.
    agents: Vec<(Brain, Vec<Agent>)>,
    shown: Vec<Vec<(Name, Value)>>,
    most_entities: usize,
}

impl Spares {
    fn of(&mut self, brain: &Brain) -> Option<&mut Vec<Agent>> {
        let found = self.agents.iter_mut().find(|(known, _)| known.has_program_of(brain));
        found.map(|(_, agents)| agents)
    }

    pub fn keep(&mut self, agent: Agent) {
        if let Some(spares) = self.of(&agent.mind.brain) {
            spares.push(agent);
        }
    }

    /// Moves a new agent into a spare one's memory, so that spares do not pile up.
    pub fn house(&mut self, agent: Agent) -> Agent {
        let Some(mut spare) = self.of(&agent.mind.brain).and_then(Vec::pop) else { return agent };
        spare.clone_from(&agent);
        spare
    }

    fn copy(&mut self, from: &State, to: &mut State) {
        let brains = || from.brains.iter().chain(&to.brains);
        self.agents.retain(|(known, _)| brains().any(|brain| brain.has_program_of(known)));
        for brain in brains() {
            if self.of(brain).is_none() {
                self.agents.push((brain.clone(), Vec::new()));
            }
        }
        let count = from.agents.len();
        to.agents.resize_with(count.max(to.agents.len()), || None);
        for (index, place) in to.agents.iter_mut().enumerate() {
            let wanted = from.agents.get(index).and_then(Option::as_ref);
            let fits = |agent: &Agent| {
                wanted.is_some_and(|wanted| wanted.mind.brain.has_program_of(&agent.mind.brain))
            };
            place.take_if(|agent| !fits(agent)).into_iter().for_each(|agent| self.keep(agent));
        }
        for (place, wanted) in to.agents.iter_mut().zip(&from.agents) {
            if let (None, Some(wanted)) = (&place, wanted) {
                *place = self.of(&wanted.mind.brain).and_then(Vec::pop);
            }
        }
        let shown = &mut to.scene.shown;
        self.most_entities = self.most_entities.max(shown.len());
        self.shown
            .extend(shown.drain(count.min(shown.len())..).rev().filter(|keys| keys.capacity() > 0));
        self.shown.truncate(self.most_entities);
        for wanted in &from.scene.shown[shown.len()..] {
            let spare = if wanted.is_empty() { None } else { self.shown.pop() };
            shown.push(spare.unwrap_or_default());
        }
        to.clone_from(from);
    }
}

impl World {
    /// Copies all state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone(), Spares::default())
    }

    /// Copies all state into an earlier snapshot, reusing its memory.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.1.copy(&self.state, &mut snapshot.0);
    }

    /// Goes back, or forward, to a snapshot. Nothing is cancelled, the output is emptied, and ids
    /// and tickets issued since are issued again. The thread count and the trace switch stay.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.spares.copy(&snapshot.0, &mut self.state);
        self.forget_former_state();
    }

    /// Drops all that was worked out from the state, after that has been replaced.
    pub(super) fn forget_former_state(&mut self) {
        self.recorder.iter_mut().for_each(|recorder| recorder.has_jumped = true);
        #[cfg(feature = "inspect")]
        self.listener.iter_mut().for_each(|listener| listener.has_jumped = true);
        self.switch_tracing(self.output.is_tracing);
        self.output.clear();
        self.damage.clear();
        self.recent_noises.clear();
        self.lanes.fit(self.state.agents.len());
        self.lanes.stir_all();
        self.index_is_stale = true;
        self.searcher.forget();
        self.repeat_path_requests();
        self.props.are_stale = true;
        self.workbench.forget();
    }

    /// A hash of all state. Runs with the same inputs have the same hash on any number of threads,
    /// asleep or always awake. It may differ between releases.
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }
}
