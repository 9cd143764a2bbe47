//! One moment of a world as plain data, for drawing.

mod ground;
mod groups;
mod influence;
mod overlay;
mod picks;

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::ground::Ground;
pub use self::groups::GroupOverlay;
pub use self::influence::InfluenceOverlay;
pub use self::overlay::{AgentOverlay, Noise, SightCone};
pub use self::picks::PickOverlay;
use crate::base::{EntityId, MinMax, StateHasher, ground};
use crate::brain::{Mind, States};
use crate::scene::Body;
use crate::world::World;

/// Everything that is drawn of a world at one moment. Gathering it changes nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    /// The level, the navmesh and the links.
    pub ground: Ground,
    /// In the order of their ids.
    #[serde(with = "raw")]
    pub entities: Vec<Entity>,
    /// Entities that are alike share a style, which keeps a crowd's frame small.
    pub styles: Vec<BodyStyle>,
    /// Of the entities that have a label, in the order of their ids.
    pub labels: Vec<(EntityId, Arc<str>)>,
    /// In the order of their agents' ids.
    pub overlays: Vec<AgentOverlay>,
    /// In a crowd, only those of the selected entity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupOverlay>,
    /// Of the agents that have an overlay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<PickOverlay>,
    /// The layers of influence, in the order of their names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub influence: Vec<InfluenceOverlay>,
    /// Up to 256 noises of the last second.
    pub noises: Vec<Noise>,
    /// How far the selected agent, or else the keenest agent in view, hears a noise of loudness 1.
    /// It is only worked out when there are noises.
    pub hearing_range: Option<f32>,
}

/// One entity, on the ground plane.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Entity {
    pub id: EntityId,
    pub position: Vec2,
    /// The `y` of its position.
    pub height: f32,
    pub facing: Vec2,
    pub radius: f32,
    /// An index into [`Frame::styles`].
    pub style: u32,
}

/// What decides how an entity is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BodyStyle {
    /// The entity's kind.
    pub kind: String,
    /// Its brain's name, if it is an agent.
    pub brain: Option<String>,
    /// Whether it is a thing and not a character.
    pub is_object: bool,
    /// Whether it is a group, which has no body to draw.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_group: bool,
    /// The states that it is in.
    pub states: States,
}

/// Which part of a world a [`Frame`] is for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    /// This entity always gets an overlay.
    pub selected: Option<EntityId>,
    /// The least and the greatest corner of the view. Agents outside it get no overlay.
    pub area: Option<(Vec2, Vec2)>,
    /// Leaves out the entities with no overlay, for a caller that draws the bodies itself.
    pub is_overlays_only: bool,
}

impl Frame {
    /// If more agents than this would get an overlay, only the selected one does.
    pub const MAX_OVERLAYS: usize = 200;

    /// Gathers a frame. `wants_overlay` chooses among the agents in view.
    pub fn of(world: &World, focus: Focus, mut wants_overlay: impl FnMut(&Body) -> bool) -> Self {
        let is_in_area = |at: Vec2| {
            focus.area.is_none_or(|(min, max)| at.cmpge(min).all() && at.cmple(max).all())
        };
        let is_in_view =
            |body: &&Body| is_in_area(ground(body.position)) && world.mind(body.id).is_ok();
        let others = world.bodies().filter(is_in_view);
        let others = others.filter(|body| Some(body.id) != focus.selected && wants_overlay(body));
        let mut chosen: Vec<_> = others.take(Self::MAX_OVERLAYS + 1).collect();
        if chosen.len() > Self::MAX_OVERLAYS {
            chosen.clear();
        }
        chosen.extend(focus.selected.and_then(|id| world.body(id)));
        chosen.sort_unstable_by_key(|body| body.id);

        let mut frame = Self {
            ground: Ground::of(world),
            overlays: overlay::gather(world, &chosen),
            groups: groups::gather(world, focus.selected),
            picks: picks::gather(world, &chosen, focus.selected),
            noises: overlay::noises(world),
            influence: influence::gather(world, focus.area),
            ..Self::default()
        };
        match focus.is_overlays_only {
            true => frame.add_entities(world, chosen.into_iter()),
            false => {
                let all = world.scene().bodies.iter();
                frame.add_entities(world, all.filter(|body| !body.id.is_none()))
            }
        }
        if !frame.noises.is_empty() {
            let range = |id| overlay::hearing_range(world, id);
            let in_view = world.bodies().filter(is_in_view).take(Self::MAX_OVERLAYS);
            let keenest = || in_view.filter_map(|body| range(body.id)).reduce(f32::at_least);
            frame.hearing_range = focus.selected.and_then(range).or_else(keenest);
        }
        frame
    }

    fn add_entities<'a>(&mut self, world: &World, bodies: impl Iterator<Item = &'a Body>) {
        let mut known = BTreeMap::new();
        for body in bodies {
            let (id, radius, mind) = (body.id, body.radius, world.mind(body.id).ok());
            let style =
                *known.entry((style_key(body, mind), world.is_group(id))).or_insert_with(|| {
                    self.styles.push(BodyStyle {
                        kind: world.word(body.kind).unwrap_or_default().into(),
                        brain: mind.map(|mind| mind.brain().name().into()),
                        is_object: body.is_object,
                        is_group: world.is_group(id),
                        states: mind.map(States::of).unwrap_or_default(),
                    });
                    self.styles.len() as u32 - 1
                });
            let (position, facing) = (ground(body.position), ground(body.facing));
            self.entities.push(Entity {
                id,
                position,
                height: body.position.y,
                facing,
                radius,
                style,
            });
            let label = world.scene().entities.label_at(id.index());
            self.labels.extend(label.map(|label| (id, label.into())));
        }
    }

    /// The entity with this id.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(self.entities.binary_search_by_key(&id, |entity| entity.id).ok()?)
    }

    /// An entity's style. Only a damaged frame lacks one.
    pub fn style(&self, entity: &Entity) -> Option<&BodyStyle> {
        self.styles.get(entity.style as usize)
    }

    /// An entity's label, if it has one.
    pub fn label(&self, id: EntityId) -> Option<&str> {
        Some(&self.labels[self.labels.binary_search_by_key(&id, |(id, _)| *id).ok()?].1)
    }

    /// The entities that have a brain.
    pub fn agents(&self) -> impl Iterator<Item = (&Entity, &BodyStyle)> {
        let all = self.entities.iter().filter_map(|entity| Some((entity, self.style(entity)?)));
        all.filter(|(_, style)| style.brain.is_some())
    }
}

/// A key that is equal for entities with the same style. A brain stores each name once, so the key uses
/// the name's address instead of its text.
fn style_key(body: &Body, mind: Option<&Mind>) -> u64 {
    let mut hasher = StateHasher::new();
    hasher.add(&(body.kind, body.is_object));
    if let Some(mind) = mind {
        hasher.word(mind.brain().name().as_ptr().addr() as u64);
        mind.states().for_each(|name| hasher.word(name.as_ptr().addr() as u64));
    }
    hasher.finish()
}

/// The game and the window run on one computer, so entities travel as they lie in memory.
mod raw {
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Entity;

    pub fn serialize<S: Serializer>(entities: &[Entity], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(bytemuck::cast_slice(entities))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Entity>, D::Error> {
        let bytes = serde_bytes::ByteBuf::deserialize(from)?;
        if !bytes.len().is_multiple_of(size_of::<Entity>()) {
            return Err(D::Error::custom("an entity is cut short"));
        }
        Ok(bytes.chunks_exact(size_of::<Entity>()).map(bytemuck::pod_read_unaligned).collect())
    }
}
