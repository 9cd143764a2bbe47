//! In-memory copies of a world, for rollback and scrubbing, and the hash of its state.

use super::World;
use super::agent::Agent;
use super::state::State;
use crate::base::{Name, Tick, prefetch};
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
        // Agents are too many for the cache, so each is copied as soon as its memory is known to fit.
        let mut has_gaps = false;
        for index in 0..to.agents.len() {
            look_ahead(&from.agents, &to.agents, index);
            let place = &mut to.agents[index];
            match (place.as_mut(), from.agents.get(index).and_then(Option::as_ref)) {
                (Some(old), Some(new)) if new.mind.brain.has_program_of(&old.mind.brain) => {
                    old.clone_from(new);
                }
                (_, new) => {
                    has_gaps |= new.is_some();
                    place.take().into_iter().for_each(|old| self.keep(old));
                }
            }
        }
        to.agents.truncate(count);
        for (place, wanted) in to.agents.iter_mut().zip(&from.agents).take_while(|_| has_gaps) {
            if let (None, Some(agent)) = (&place, wanted) {
                *place = self.of(&agent.mind.brain).and_then(Vec::pop);
                place.clone_from(wanted);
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
        to.copy_all_but_agents(from);
    }
}

/// Asks for the memory that copying the agents after `index` will need, a level at a time.
#[inline]
fn look_ahead(from: &[Option<Agent>], to: &[Option<Agent>], index: usize) {
    let pair = |ahead: usize| from.get(index + ahead).zip(to.get(index + ahead));
    if let Some((from, to)) = pair(24) {
        prefetch(from);
        prefetch(to);
    }
    if let Some((Some(from), Some(to))) = pair(16) {
        for agent in [from, to] {
            prefetch(agent.perception.contacts());
            if !from.mind.is_like(&to.mind) {
                prefetch(&*agent.mind.block);
                agent.mind.mail.as_deref().into_iter().for_each(prefetch);
            }
        }
        from.mover.prefetch_for_copy(&to.mover);
    }
    let mail = |ahead: usize| {
        let (Some(from), Some(to)) = pair(ahead)? else { return None };
        let both = [&from.mind, &to.mind].into_iter().filter_map(|mind| mind.mail.as_deref());
        (!from.mind.is_like(&to.mind)).then_some(both)
    };
    for mail in mail(10).into_iter().flatten() {
        mail.holds.heads().for_each(prefetch);
        prefetch(mail.storage.list());
    }
    for mail in mail(4).into_iter().flatten() {
        mail.storage.list().iter().for_each(|(_, value)| prefetch(&**value));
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
        self.lanes.stir_all(&self.state.agents);
        self.index_is_stale = true;
        self.searcher.forget();
        self.repeat_path_requests();
        self.searcher.must_repeat = !self.searcher.requests.is_empty();
        self.props.are_stale = true;
        self.workbench.forget();
    }

    /// A hash of all state. Runs with the same inputs have the same hash on any number of threads,
    /// asleep or always awake. It may differ between releases.
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }
}
