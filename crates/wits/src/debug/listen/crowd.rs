//! Every entity's place and state, in a form that is quick to gather for thousands.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, StateHasher, ground};
use crate::brain::{Mind, States};
use crate::scene::Body;
use crate::world::World;

/// Of the entities in one report: 16 MB of them.
const MOST_SPOTS: usize = 500_000;

/// The entities of one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crowd {
    /// In the order of their ids.
    #[serde(with = "raw")]
    pub spots: Vec<Spot>,
    /// Each is shared by all who are alike.
    pub guises: Vec<Guise>,
    /// Of those who have one, in the order of their ids.
    pub labels: Vec<(EntityId, Arc<str>)>,
}

/// One entity on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Spot {
    /// Who.
    pub id: EntityId,
    /// Where it is.
    pub position: Vec2,
    /// The way it looks.
    pub facing: Vec2,
    /// Its size.
    pub radius: f32,
    /// Its place in [`Crowd::guises`].
    pub guise: u32,
}

/// What an entity is, and what it is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Guise {
    /// What it is.
    pub kind: String,
    /// Its brain's name, if it is an agent.
    pub brain: Option<String>,
    /// Whether it is a thing and not a character.
    pub is_object: bool,
    /// What it is in.
    pub states: States,
}

impl Crowd {
    /// As they are now. `notes` gets a line if some are left out.
    pub fn of(world: &World, notes: &mut Vec<String>) -> Self {
        let (mut crowd, mut known) = (Self::default(), BTreeMap::new());
        let mut bodies = world.bodies();
        for body in bodies.by_ref().take(MOST_SPOTS) {
            let (id, radius, mind) = (body.id, body.radius, world.mind(body.id).ok());
            let guise = *known.entry(likeness(body, mind)).or_insert_with(|| {
                crowd.guises.push(Guise {
                    kind: world.word(body.kind).unwrap_or_default().into(),
                    brain: mind.map(|mind| mind.brain().name().into()),
                    is_object: body.is_object,
                    states: mind.map(States::of).unwrap_or_default(),
                });
                crowd.guises.len() as u32 - 1
            });
            let (position, facing) = (ground(body.position), ground(body.facing));
            crowd.spots.push(Spot { id, position, facing, radius, guise });
            let label = world.scene().entities.label_at(id.index()).cloned();
            crowd.labels.extend(label.map(|label| (id, label)));
        }
        if bodies.next().is_some() {
            notes.push(format!("only the first {MOST_SPOTS} entities are shown"));
        }
        crowd
    }
}

/// The same for entities with the same guise. A brain holds each of its names once, so where a name
/// lies tells it from the others without reading it.
fn likeness(body: &Body, mind: Option<&Mind>) -> u64 {
    let mut hasher = StateHasher::new();
    hasher.add(&(body.kind, body.is_object));
    if let Some(mind) = mind {
        hasher.word(mind.brain().name().as_ptr().addr() as u64);
        mind.states().for_each(|name| hasher.word(name.as_ptr().addr() as u64));
    }
    hasher.finish()
}

/// Both ends are on one computer, so spots travel as they lie in memory.
mod raw {
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Spot;

    pub fn serialize<S: Serializer>(spots: &[Spot], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(bytemuck::cast_slice(spots))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Spot>, D::Error> {
        let bytes = serde_bytes::ByteBuf::deserialize(from)?;
        if !bytes.len().is_multiple_of(size_of::<Spot>()) {
            return Err(D::Error::custom("an entity is cut short"));
        }
        Ok(bytes.chunks_exact(size_of::<Spot>()).map(bytemuck::pod_read_unaligned).collect())
    }
}
