//! Describes an agent or an object that is to be spawned.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Value};
use crate::brain::Brain;
use crate::scene::Body;

/// Describes an entity for [`World::spawn`](crate::World::spawn).
#[derive(Clone, Debug)]
#[must_use]
pub struct Spawn {
    pub(crate) brain: Option<Brain>,
    pub(crate) settings: SpawnSettings,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SpawnSettings {
    pub body: Body,
    pub label: Option<Arc<str>>,
    pub kind: String,
    pub faction: String,
    pub values: Vec<(String, Value)>,
    pub named_slots: Vec<(String, u16)>,
    /// Given for a group.
    pub group_name: Option<String>,
    pub member_of: EntityId,
    pub role: String,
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
        let settings = SpawnSettings { body, kind: kind.into(), ..SpawnSettings::default() };
        Self { brain: None, settings }
    }

    /// A thing, such as an apple or a log. Agents find it in `visible.objects`.
    pub fn object(kind: &str) -> Self {
        let mut spawn = Self::character(kind);
        spawn.settings.body.is_object = true;
        spawn.solid(false)
    }

    /// A solid object, such as a barrel. Agents steer around it and never enter it.
    pub fn prop(kind: &str) -> Self {
        Self::object(kind).solid(true)
    }

    /// A group, which others [join](crate::World::join). It has no body, and stands where its leader
    /// does. The name is its label, and what a brain's `join` calls it; it may be empty.
    pub fn group(name: &str) -> Self {
        let mut spawn = Self::object("group");
        spawn.settings.group_name = Some(name.into());
        if name.is_empty() { spawn } else { spawn.label(name) }
    }

    /// A group with a brain that gives orders. Its kind is the brain's name.
    pub fn group_with_brain(name: &str, brain: &Brain) -> Self {
        Self { brain: Some(brain.clone()), ..Self::group(name).kind(brain.name()) }
    }

    /// The group that it starts in.
    pub fn member_of(mut self, group: EntityId) -> Self {
        self.settings.member_of = group;
        self
    }

    /// Its first role in that group.
    pub fn role(mut self, role: &str) -> Self {
        self.settings.role = role.into();
        self
    }

    /// Whether agents keep clear of it. Unless given, characters and props are solid.
    pub fn solid(mut self, is_solid: bool) -> Self {
        self.settings.body.is_solid = is_solid;
        self
    }

    /// Where it starts; the origin unless given.
    pub fn at(mut self, position: Vec3) -> Self {
        self.settings.body.position = position;
        self
    }

    /// The way it looks; +x unless given.
    pub fn facing(mut self, facing: Vec3) -> Self {
        self.settings.body.facing = facing;
        self
    }

    /// Its size on the ground.
    pub fn radius(mut self, radius: f32) -> Self {
        self.settings.body.radius = radius;
        self
    }

    /// Scales the range at which others see it; 1 unless given.
    pub fn visibility(mut self, visibility: f32) -> Self {
        self.settings.body.visibility = visibility;
        self
    }

    /// How many agents can claim it at once; 1 unless given.
    pub fn slots(mut self, slots: u16) -> Self {
        self.settings.body.slots = slots;
        self
    }

    /// How many agents can claim its slot of this name at once, whatever `limit` their brains give.
    pub fn named_slots(mut self, slot: &str, slots: u16) -> Self {
        self.settings.named_slots.push((slot.into(), slots));
        self
    }

    /// What the trace calls it.
    pub fn label(mut self, label: &str) -> Self {
        self.settings.label = Some(label.into());
        self
    }

    /// What it is, for `is(x, kind)`.
    pub fn kind(mut self, kind: &str) -> Self {
        self.settings.kind = kind.into();
        self
    }

    /// Its side. With none, it is neutral to all.
    pub fn faction(mut self, faction: &str) -> Self {
        self.settings.faction = faction.into();
        self
    }

    /// A first value, as [`World::set`](crate::World::set) would give it.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.values.push((key.into(), value.into()));
        self
    }

    /// The brain, if it is an agent.
    pub fn brain(&self) -> Option<&Brain> {
        self.brain.as_ref()
    }
}
