//! What the game reads from the world.

use glam::Vec3;

use super::World;
use super::state::State;
use crate::base::{EntityId, Name, Tick, TickRate};
use crate::brain::{
    Around, Body, Brain, Detail, Error, Key, Mind, Output, Reader, Request, TraceEntry, Value,
};
use crate::sense::Perception;

impl World {
    /// What the last [`World::step`] or [`World::advance`] gave. It borrows the world: to
    /// [complete](World::complete) requests as you go through them, clone it first.
    pub fn output(&self) -> &Output {
        &self.output
    }

    /// The tick that the next step runs, which is also the number of steps so far.
    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    /// Game time in seconds: the length of all the steps so far.
    pub fn time(&self) -> f64 {
        self.tick_rate().seconds(self.tick().0)
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> TickRate {
        self.state.settings.tick_rate
    }

    /// How often any brain has been run. Restoring a snapshot does not set it back.
    pub fn thinks(&self) -> u64 {
        self.thinks
    }

    /// A living entity's body.
    #[inline]
    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.state.scene.body(id)
    }

    /// Every living entity.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.state.scene.bodies.iter().filter(|body| !body.id.is_none())
    }

    /// Every entity that has a brain.
    pub fn agents(&self) -> impl Iterator<Item = EntityId> {
        self.state.agents.iter().flatten().map(|agent| agent.mind.id)
    }

    /// What the trace calls an entity, if it was given a label.
    pub fn label(&self, id: EntityId) -> Option<&str> {
        self.state.entities.label(id)
    }

    /// The first living entity with this label.
    pub fn find(&self, label: &str) -> Option<EntityId> {
        self.state.entities.find(label)
    }

    /// The word behind a name from one of the world's brains, or from the game's own calls.
    pub fn word(&self, name: Name) -> Option<&str> {
        self.state.words.get(name)
    }

    /// A brain that the world knows, with its params as tuned.
    pub fn brain(&self, name: &str) -> Option<&Brain> {
        self.state.brains.iter().find(|brain| brain.name() == name)
    }

    /// An agent's mind: its brain, its states and its open requests.
    pub fn mind(&self, id: EntityId) -> Result<&Mind, Error> {
        Ok(&self.state.agent(id)?.mind)
    }

    /// What an agent sees and remembers.
    pub fn perception(&self, id: EntityId) -> Result<&Perception, Error> {
        Ok(&self.state.agent(id)?.perception)
    }

    /// Whether an agent is stunned in the next step, or an entity with no brain is knocked back.
    pub fn is_stunned(&self, id: EntityId) -> bool {
        self.state.agent(id).is_ok_and(|agent| agent.stunned_until > self.state.tick)
            || self.state.knocks.lasts(id, self.state.tick)
    }

    /// Reads an agent's stat or memory key, or a key that the game set on an entity with no brain.
    pub fn get(&self, id: EntityId, key: &str) -> Result<Value, Error> {
        match self.mind(id) {
            Ok(mind) => self.get_key(id, &mind.brain.key(key)?),
            Err(Error::NoBrain(_)) => {
                self.state.scene.shown(id, key.into()).ok_or_else(|| Error::unknown("key", key, []))
            }
            Err(error) => Err(error),
        }
    }

    /// Reads an agent's key with no look-up by name.
    #[inline]
    pub fn get_key(&self, id: EntityId, key: &Key) -> Result<Value, Error> {
        self.mind(id)?.get_at(key, self.state.tick)
    }

    /// The points of a route; none for an unknown one.
    pub fn route(&self, name: impl Into<Name>) -> &[Vec3] {
        self.state.scene.route(name.into())
    }

    /// Every request that the game has yet to complete, whichever step made it.
    pub fn open_requests(&self) -> impl Iterator<Item = Request<'_>> {
        self.state.agents.iter().flatten().flat_map(|agent| agent.mind.requests())
    }

    /// Evaluates an agent's expressions between steps.
    pub(super) fn read<T>(
        &self,
        id: EntityId,
        read: impl FnOnce(&Reader) -> T,
    ) -> Result<T, Error> {
        Ok(self.mind(id)?.read(self.around(id)?, None, read))
    }

    pub(super) fn around(&self, id: EntityId) -> Result<Around<'_>, Error> {
        let (scene, perception) = (Some(&self.state.scene), self.perception(id)?);
        Ok(Around { scene, perception, now: self.tick(), rate: self.tick_rate() })
    }
}

impl State {
    /// Turns the ids and names of trace entries into text.
    pub(super) fn name_trace(&self, entries: &mut [TraceEntry]) {
        for entry in entries.iter_mut().filter(|entry| entry.agent_name.is_empty()) {
            entry.agent_name = self.entities.describe(entry.agent);
            if entry.action != Name::NONE {
                entry.name = self.words.get(entry.action).unwrap_or_default().into();
            }
            entry.details.iter_mut().for_each(|(_, detail)| self.name_detail(detail));
        }
    }

    pub(super) fn name_detail(&self, detail: &mut Detail) {
        *detail = Detail::Text(match *detail {
            Detail::Value(Value::Entity(id)) => self.entities.describe(id),
            Detail::Value(Value::Name(name)) => self.words.get(name).unwrap_or("?").into(),
            _ => return,
        });
    }

    /// The same for what awaits the next step, while its agents still have their labels.
    pub(super) fn name_trace_of_pending(&mut self) {
        let mut trace = std::mem::take(&mut self.pending.trace);
        self.name_trace(&mut trace);
        self.pending.trace = trace;
    }
}
