//! The actions under way, and when each is due.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use wits::navigate::Platforms;
use wits::{EntityId, Name, Request, Tick, Ticket, Value, Vec3, World};

/// An action that an agent has asked for and that has not finished.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    /// For completing it early through the world.
    pub ticket: Ticket,
    /// Which action.
    pub name: Name,
    args: Vec<(Name, Value)>,
    /// When it was asked for.
    pub began: Tick,
    /// When it finishes.
    pub due: Tick,
}

impl Action {
    pub(crate) fn new(request: Request, now: Tick) -> Self {
        Self {
            ticket: request.ticket,
            name: request.action,
            args: request.args.iter().collect(),
            began: now,
            due: now,
        }
    }

    /// Who does it.
    pub fn agent(&self) -> EntityId {
        self.ticket.agent()
    }

    pub(crate) fn args(&self) -> &[(Name, Value)] {
        &self.args
    }

    /// An argument, or none.
    pub fn arg(&self, name: &str) -> Value {
        self.args
            .iter()
            .find(|(known, _)| *known == Name::new(name))
            .map_or(Value::None, |(_, value)| *value)
    }

    /// An argument that is an entity.
    pub fn entity(&self, name: &str) -> EntityId {
        self.arg(name).entity().unwrap_or_default()
    }

    /// Where it puts the agent, if it is the crossing of a link.
    pub(crate) fn link_exit(&self, world: &World) -> Option<Vec3> {
        let number = self.arg("link").number()?;
        let (_, link) = world.links().find(|(id, _)| f64::from(id.0) == number)?;
        (link.action == self.name).then_some(link.to)
    }

    /// The time in the air, if it is a platformer's jump.
    pub(crate) fn jump_seconds(&self) -> Option<f32> {
        let is_jump = self.arg("link").number()? >= Platforms::FIRST_LINK.into();
        self.arg("seconds").number().filter(|_| is_jump).map(|seconds| seconds as f32)
    }

    /// Where a jump has taken the body after some seconds.
    pub(crate) fn jump_position(&self, seconds: f32) -> Option<Vec3> {
        let (whole, on_ledge) = (self.jump_seconds()?, self.arg("on_ledge").number()? as f32);
        let [from, to, velocity] = ["from", "to", "velocity"].map(|it| self.arg(it).position());
        let (from, to, velocity) = (from?, to?, velocity?);
        if seconds >= whole {
            return Some(to);
        }
        // What gravity adds grows with the square of the time in the air.
        let (fall, share) =
            (to - from - velocity * whole, (seconds - on_ledge) / (whole - on_ledge));
        Some(from + velocity * seconds + fall * share * share.max(0.0))
    }

    /// How much of it is done, from 0 to 1.
    pub fn progress(&self, now: Tick) -> f32 {
        (now.since(self.began) as f32 / self.due.since(self.began).max(1) as f32).min(1.0)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Action>", into = "Vec<Action>")]
pub(crate) struct Actions {
    open: BTreeMap<Ticket, Action>,
    due: BTreeSet<(Tick, Ticket)>,
}

impl Actions {
    pub fn add(&mut self, action: Action) {
        self.due.insert((action.due, action.ticket));
        self.open.insert(action.ticket, action);
    }

    pub fn remove(&mut self, ticket: Ticket) -> Option<Action> {
        self.open.remove(&ticket).inspect(|action| _ = self.due.remove(&(action.due, ticket)))
    }

    pub fn take_due(&mut self, now: Tick) -> Option<Action> {
        let &(_, ticket) = self.due.first().filter(|(due, _)| *due <= now)?;
        self.remove(ticket)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Action> {
        self.open.values()
    }
}

impl From<Vec<Action>> for Actions {
    fn from(list: Vec<Action>) -> Self {
        let mut actions = Self::default();
        list.into_iter().for_each(|action| actions.add(action));
        actions
    }
}

impl From<Actions> for Vec<Action> {
    fn from(actions: Actions) -> Self {
        actions.open.into_values().collect()
    }
}
