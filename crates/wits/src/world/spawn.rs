//! Adds and removes agents and objects.

use std::sync::Arc;

use glam::Vec3;

use super::World;
use super::agent::Agent;
use super::entities::{Entities, lengthen};
use super::inputs::{amount, direction, finite};
use super::lanes::PAGE;
use super::movement::Mover;
use super::record::{Input, record};
use super::senses::Eyes;
use crate::base::{EntityId, Name, Rng, Stamped, Tick};
use crate::brain::{Around, Body, Brain, Error, Mind, Value, ValueOwner};
use crate::sense::Perception;

/// Describes an entity for [`World::spawn`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Spawn {
    pub(super) brain: Option<Brain>,
    pub(super) body: Body,
    pub(super) label: Option<Arc<str>>,
    pub(super) kind: String,
    pub(super) faction: String,
    pub(super) values: Vec<(String, Value)>,
}

impl Spawn {
    /// A character that Wits runs. Its kind is the brain's name, and its radius the brain's.
    pub fn agent(brain: &Brain) -> Self {
        Self {
            brain: Some(brain.clone()),
            ..Self::character(brain.name()).radius(brain.program().body.radius)
        }
    }

    /// A character with no brain, such as the player. Agents sense it as they sense each other.
    pub fn character(kind: &str) -> Self {
        let body = Body {
            facing: Vec3::X,
            radius: 0.3,
            is_solid: true,
            visibility: 1.0,
            slots: 1,
            ..Body::default()
        };
        Self {
            brain: None,
            body,
            label: None,
            kind: kind.into(),
            faction: String::new(),
            values: Vec::new(),
        }
    }

    /// A thing, such as an apple or a log. Agents find it in `visible.objects`.
    pub fn object(kind: &str) -> Self {
        let mut spawn = Self::character(kind);
        spawn.body.is_object = true;
        spawn.solid(false)
    }

    /// A solid object, such as a barrel. Agents steer around it and never enter it.
    pub fn prop(kind: &str) -> Self {
        Self::object(kind).solid(true)
    }

    /// Whether agents keep clear of it. Unless given, characters and props are solid.
    pub fn solid(mut self, is_solid: bool) -> Self {
        self.body.is_solid = is_solid;
        self
    }

    /// Where it starts; the origin unless given.
    pub fn at(mut self, position: Vec3) -> Self {
        self.body.position = position;
        self
    }

    /// The way it looks; +x unless given.
    pub fn facing(mut self, facing: Vec3) -> Self {
        self.body.facing = facing;
        self
    }

    /// Its size on the ground.
    pub fn radius(mut self, radius: f32) -> Self {
        self.body.radius = radius;
        self
    }

    /// Scales the range at which others see it; 1 unless given.
    pub fn visibility(mut self, visibility: f32) -> Self {
        self.body.visibility = visibility;
        self
    }

    /// How many agents can claim it at once; 1 unless given.
    pub fn slots(mut self, slots: u16) -> Self {
        self.body.slots = slots;
        self
    }

    /// What the trace calls it.
    pub fn label(self, label: &str) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// What it is, for `is(x, kind)`.
    pub fn kind(self, kind: &str) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// Its side. With none, it is neutral to all.
    pub fn faction(self, faction: &str) -> Self {
        Self { faction: faction.into(), ..self }
    }

    /// A first value, as [`World::set`] would give it.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.values.push((key.into(), value.into()));
        self
    }

    /// The brain, if it is an agent.
    pub fn brain(&self) -> Option<&Brain> {
        self.brain.as_ref()
    }
}

impl World {
    /// Adds an agent or an object. An agent senses and thinks in the next step.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<EntityId, Error> {
        record!(self.spawn(spawn), Input::spawn(&spawn, self));
        if self.state.entities.is_full() {
            return Err(Error::Limit { what: "entities", limit: Entities::MOST });
        }
        let id = self.state.entities.next();
        let mut body = Body {
            id,
            position: finite("a position", spawn.body.position)?,
            facing: direction(spawn.body.facing, Vec3::X)?,
            radius: amount("a radius", spawn.body.radius)?,
            visibility: amount("visibility", spawn.body.visibility)?,
            ..spawn.body
        };
        if spawn.values.iter().any(|(_, value)| !value.is_finite()) {
            return Err(Error::NotFinite("a value"));
        }
        let agent = spawn
            .brain
            .as_ref()
            .map(|brain| self.new_agent(brain, &body, &spawn.values))
            .transpose()?;
        (body.kind, body.faction) = (self.name(&spawn.kind), self.name(&spawn.faction));
        spawn.values.iter().filter(|_| agent.is_none()).for_each(|(key, _)| _ = self.name(key));

        let state = &mut self.state;
        state.entities.add(body.position, spawn.label);
        let (index, count) = (id.index(), state.entities.slots.len());
        lengthen(&mut state.scene.bodies, count);
        lengthen(&mut state.scene.shown, count);
        lengthen(&mut state.agents, count);
        state.scene.bodies[index] = body;
        if agent.is_none() {
            spawn
                .values
                .iter()
                .for_each(|(key, value)| _ = state.scene.show(index, Name::new(key), *value));
        }
        state.agents[index] = agent.map(|agent| self.spares.house(agent));
        self.lanes.fit(count);
        self.lanes.of(index).is_surveyed = false;
        if let Some(agent) = &state.agents[index] {
            self.lanes.of(index).note(agent);
            self.lanes.stir(index);
        }
        self.index_is_stale = true;
        self.props.are_stale |= body.is_prop();
        Ok(id)
    }

    fn new_agent(
        &mut self,
        brain: &Brain,
        body: &Body,
        values: &[(String, Value)],
    ) -> Result<Agent, Error> {
        let values = values.iter().map(|(name, value)| {
            let key = brain.key(name)?;
            brain.program().check_listed(ValueOwner::Slot(key.offset), *value)?;
            Ok((key, Error::check_value(name, key.ty(), *value)?))
        });
        let values = values.collect::<Result<Vec<_>, Error>>()?;
        let brain = self.add_brain(brain)?;
        let state = &self.state;
        let rng = Rng::stream(state.settings.seed, state.entities.spawned + 1);
        let mut mind = Mind::spawn(&brain, body.id, rng, state.tick, state.settings.tick_rate);
        values.into_iter().try_for_each(|(key, value)| mind.set(&key, value))?;
        let (perception, eyes, mover) =
            (Perception::new(), Eyes::new(state.tick), Mover::new(body.facing));
        let (every, stunned_until) = (state.bands.at(body.position, &state.scene), Tick(0));
        let mind = Stamped::new(mind);
        Ok(Agent { mind, perception, eyes, mover, every, is_lod_pinned: false, stunned_until })
    }

    /// Makes a brain known before its first agent, so that its params can be set. It gives the
    /// world's own copy, with its params as tuned. Spawning does this too.
    pub fn add_brain(&mut self, brain: &Brain) -> Result<Brain, Error> {
        record!(self.add_brain(brain), Input::AddBrain(self.tuned(brain)));
        match self.brain(brain.name()) {
            Some(known) if known.has_program_of(brain) => Ok(known.clone()),
            Some(_) => Err(Error::BrainNameTaken(brain.name().into())),
            None => {
                Arc::make_mut(&mut self.state.words).extend(&brain.program().words);
                self.state.brains.push(brain.clone());
                Ok(brain.clone())
            }
        }
    }

    /// Removes an entity. An agent's behaviors are cancelled, and the next step publishes the cancels.
    pub fn despawn(&mut self, id: EntityId) -> Result<(), Error> {
        record!(self.despawn(id), Input::Despawn(id));
        let state = &mut self.state;
        self.props.are_stale |= state.body_mut(id)?.is_prop();
        state.knocks.remove(id);
        let lane = self.lanes.of(id.index());
        lane.roster.remove(id.index() % PAGE);
        lane.is_surveyed = false;
        if let Some(mut agent) = state.agents[id.index()].take() {
            let (now, rate) = (state.tick, state.settings.tick_rate);
            agent.mind.cancel_in(
                Around { scene: Some(&state.scene), perception: &agent.perception, now, rate },
                &mut state.pending,
            );
            state.name_trace_of_pending();
            self.spares.keep(agent);
        }
        state.scene.bodies[id.index()] = Body::default();
        state.scene.shown[id.index()].clear();
        state.entities.remove(id);
        state.changed.push(id.index() as u32);
        state.free_claims_after_despawn(id);
        self.index_is_stale = true;
        Ok(())
    }
}
