//! What agents tell the game, as events for its observers.

use bevy_ecs::prelude::*;
use wits::{Name, Ticket, Value};

/// An action that an agent asks the game to carry out. Answer with [`wits::World::complete`].
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Who asks.
    pub entity: Entity,
    /// For completing it.
    pub ticket: Ticket,
    /// Which action.
    pub action: String,
    args: Vec<(Name, Value)>,
}

impl Request {
    pub(crate) fn new(world: &wits::World, entity: Entity, request: wits::Request) -> Self {
        let (ticket, action) = (request.ticket, word(world, request.action));
        Self { entity, ticket, action, args: request.args.iter().collect() }
    }

    /// The argument of that name, or [`Value::None`]. A position is in the coordinates of Wits.
    pub fn arg(&self, name: &str) -> Value {
        let name = Name::new(name);
        self.args.iter().find(|(known, _)| *known == name).map_or(Value::None, |(_, value)| *value)
    }
}

/// A request that the game should stop carrying out.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Cancel {
    /// Who had asked. If a despawn is the cause, the entity is gone.
    pub entity: Entity,
    /// The request's ticket, which is now stale.
    pub ticket: Ticket,
    /// Which action it was.
    pub action: String,
}

impl Cancel {
    pub(crate) fn new(world: &wits::World, entity: Entity, ticket: Ticket, action: Name) -> Self {
        Self { entity, ticket, action: word(world, action) }
    }
}

/// A hint for sound, particles or animation.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// Who raised it.
    pub entity: Entity,
    /// Which cue.
    pub name: String,
}

pub(crate) fn word(world: &wits::World, name: Name) -> String {
    world.word(name).unwrap_or_default().into()
}
