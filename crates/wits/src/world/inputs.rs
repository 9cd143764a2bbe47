//! What the game tells the world between steps. A refused call changes nothing.

use std::sync::Arc;

use glam::Vec3;

use super::World;
use super::agent::Agent;
use super::record::{Input, record};
use super::senses::Noise;
use crate::base::{EntityId, Name};
use crate::brain::{Error, Key, Ticket, Value};
use crate::sense::Relation;

/// Farther out, the square of a distance would overflow.
const FARTHEST: f32 = 1e18;

#[inline]
pub(super) fn finite(what: &'static str, vector: Vec3) -> Result<Vec3, Error> {
    match vector {
        _ if !vector.is_finite() => Err(Error::NotFinite(what)),
        _ if vector.abs().max_element() > FARTHEST => {
            Err(Error::OutOfRange { what, range: "within 1e18 of the origin" })
        }
        _ => Ok(vector),
    }
}

#[inline]
pub(super) fn direction(facing: Vec3, otherwise: Vec3) -> Result<Vec3, Error> {
    // Normalizing again would move the last bits of a facing that the game only hands back.
    Ok(if finite("a facing", facing)?.is_normalized() {
        facing
    } else {
        facing.normalize_or(otherwise)
    })
}

pub(super) fn amount(what: &'static str, amount: f32) -> Result<f32, Error> {
    match amount {
        _ if !amount.is_finite() => Err(Error::NotFinite(what)),
        _ if amount < 0.0 => Err(Error::OutOfRange { what, range: "0 or more" }),
        _ => Ok(amount),
    }
}

impl World {
    /// An agent, for something that may wake it.
    pub(super) fn agent_mut(&mut self, id: EntityId) -> Result<&mut Agent, Error> {
        self.state.body_mut(id)?;
        let agent = self.state.agents[id.index()].as_mut().ok_or(Error::NoBrain(id))?;
        self.lanes.stir(id.index());
        agent.mind.now = self.state.tick;
        Ok(agent)
    }

    /// Scales the range at which others see an entity: 1 is normal and 0 is invisible.
    pub fn set_visibility(&mut self, id: EntityId, visibility: f32) -> Result<(), Error> {
        record!(self.set_visibility(id, visibility), Input::SetVisibility(id, visibility));
        let visibility = amount("visibility", visibility)?;
        if std::mem::replace(&mut self.state.body_mut(id)?.visibility, visibility) != visibility {
            self.state.changed.push(id.index() as u32);
            self.index_is_stale = true;
        }
        Ok(())
    }

    /// Moves an entity to a faction, or to none with an empty name.
    pub fn set_faction(&mut self, id: EntityId, faction: &str) -> Result<(), Error> {
        record!(self.set_faction(id, faction), Input::SetFaction(id, faction.into()));
        self.state.body_mut(id)?;
        self.state.scene.bodies[id.index()].faction = self.name(faction);
        self.state.changed.push(id.index() as u32);
        Ok(())
    }

    /// Says how one faction regards another; call it twice for both ways. Unless told, a faction is
    /// friendly to itself and hostile to the rest.
    pub fn set_relation(&mut self, faction: &str, toward: &str, relation: Relation) {
        record!(
            self.set_relation(faction, toward, relation),
            Input::SetRelation(faction.into(), toward.into(), relation)
        );
        let pair = (self.name(faction), self.name(toward));
        let relations = &mut self.state.scene.relations;
        match relations.binary_search_by_key(&pair, |(pair, _)| *pair) {
            Ok(at) => relations[at].1 = relation,
            Err(at) => relations.insert(at, (pair, relation)),
        }
        self.wake_all();
    }

    /// Adds or replaces a list of points, and gives the value for a key of type `route`.
    pub fn set_route(&mut self, name: &str, points: &[Vec3]) -> Result<Name, Error> {
        record!(self.set_route(name, points), Input::SetRoute(name.into(), points.into()));
        points.iter().try_for_each(|point| finite("a position", *point).map(drop))?;
        let name = self.name(name);
        Arc::make_mut(&mut self.state.scene.routes).insert(name, points.into());
        self.wake_all();
        Ok(name)
    }

    /// For what changes too seldom to be worth watching.
    pub(super) fn wake_all(&mut self) {
        self.lanes.stir_all(&self.state.agents);
        for agent in self.state.agents.iter_mut().flatten() {
            agent.mind.wake();
            agent.mind.needs_upkeep = true;
        }
    }

    /// The name of a word, which the world can then turn back into the word.
    pub fn name(&mut self, word: &str) -> Name {
        record!(self.name(word), Input::Name(word.into()));
        let name = Name::new(word);
        if self.state.words.get(name).is_none() {
            Arc::make_mut(&mut self.state.words).add(word)
        } else {
            name
        }
    }

    /// Writes an agent's stat or memory key. On an entity with no brain it sets a key that brains
    /// can read, as `it.key`.
    pub fn set(&mut self, id: EntityId, key: &str, value: impl Into<Value>) -> Result<(), Error> {
        let value: Value = value.into();
        record!(self.set(id, key, value), Input::Set(id, key.into(), value));
        match self.agent_mut(id) {
            Ok(Agent { mind, .. }) => {
                let slot = mind.brain.key(key)?;
                mind.set(&slot, Error::check_value(key, slot.ty(), value)?)
            }
            Err(Error::NoBrain(_)) if !value.is_finite() => Err(Error::NotFinite("a value")),
            Err(Error::NoBrain(_)) => {
                let (scene, name) = (&mut self.state.scene, Name::new(key));
                let limit = crate::brain::Scene::MOST_SHOWN;
                let is_new = scene.shown(id, name).is_none();
                if is_new && scene.shown[id.index()].len() >= limit {
                    return Err(Error::Limit { what: "keys on one object", limit });
                }
                if scene.show(id.index(), name, value) {
                    self.state.changed.push(id.index() as u32);
                }
                if is_new {
                    self.name(key);
                }
                Ok(())
            }
            Err(error) => Err(error),
        }
    }

    /// Writes an agent's key with no look-up by name.
    #[inline]
    pub fn set_key(
        &mut self,
        id: EntityId,
        key: &Key,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let value: Value = value.into();
        record!(self.set_key(id, key, value), Input::set_key(id, key, value, self));
        self.agent_mut(id)?.mind.set(key, value)
    }

    /// Changes a param for every agent on a brain, now and to come.
    pub fn set_param(
        &mut self,
        brain: &str,
        param: &str,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let value: Value = value.into();
        record!(
            self.set_param(brain, param, value),
            Input::SetParam(brain.into(), param.into(), value)
        );
        let brains = &mut self.state.brains;
        let at = brains.iter().position(|known| known.name() == brain);
        let at = at.ok_or_else(|| {
            Error::unknown("brain", brain, brains.iter().map(|known| known.name()))
        })?;
        brains[at] = brains[at].with_param(param, value)?;
        for agent in self
            .state
            .agents
            .iter_mut()
            .flatten()
            .filter(|agent| agent.mind.brain.has_program_of(&brains[at]))
        {
            agent.mind.brain = brains[at].clone();
        }
        self.wake_all();
        Ok(())
    }

    /// Gives an agent an event for its next think. An event that its brain does not know is ignored,
    /// and the first time the next step warns of it.
    pub fn send(&mut self, id: EntityId, event: &str, args: &[(&str, Value)]) -> Result<(), Error> {
        record!(self.send(id, event, args), Input::send(id, event, args));
        let warning = self.lint_event(id, event);
        self.state.pending.warnings.extend(warning);
        self.agent_mut(id)?.mind.send(event, args)
    }

    /// Makes a noise for the next step. A loudness of 1 carries as far as a listener's hearing range.
    /// `maker` may be [`EntityId::NONE`].
    pub fn noise(&mut self, maker: EntityId, position: Vec3, loudness: f32) -> Result<(), Error> {
        record!(self.noise(maker, position, loudness), Input::Noise(maker, position, loudness));
        if !maker.is_none() {
            self.state.body_mut(maker)?;
        }
        let noise = Noise {
            maker,
            position: finite("a position", position)?,
            loudness: amount("loudness", loudness)?,
        };
        self.state.noises.push(noise);
        Ok(())
    }

    /// Answers a request, and says whether it was open. A stale or repeated answer does nothing.
    pub fn complete(&mut self, ticket: Ticket, succeeded: bool) -> bool {
        record!(self.complete(ticket, succeeded), Input::Complete(ticket, succeeded));
        if self.agent_mut(ticket.agent()).is_err() {
            return false;
        }
        let agent = self.state.agents[ticket.agent().index()].as_mut();
        agent.is_some_and(|agent| agent.mind.complete(ticket, succeeded, &mut self.state.pending))
    }

    /// Stops an agent's senses, brain and steering for a time. Overlapping stuns end with the last.
    /// Its requests stay open, and events and answers wait, unless its brain reacts to the event
    /// `stunned`. The event `recovered` comes as the last stun ends.
    pub fn stun(&mut self, id: EntityId, seconds: f32) -> Result<(), Error> {
        record!(self.stun(id, seconds), Input::Stun(id, seconds));
        let now = self.state.tick;
        let until = now.plus(self.tick_rate().ticks(amount("a stun's time", seconds)?.into()));
        let agent = self.agent_mut(id)?;
        agent.stun(now, until);
        agent.mind.wake();
        self.state.pending.note(now, id, "stun", || None);
        Ok(())
    }

    /// Switches the trace on or off. While it is off it costs nothing.
    pub fn set_tracing(&mut self, is_on: bool) {
        match &mut self.recorder {
            Some(recorder) => recorder.game_traces = is_on,
            None => self.switch_tracing(is_on),
        }
    }

    pub(super) fn switch_tracing(&mut self, is_on: bool) {
        (self.output.is_tracing, self.state.pending.is_tracing) = (is_on, is_on);
        self.lanes.set_tracing(is_on);
    }
}
