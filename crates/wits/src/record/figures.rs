//! Who was where, rounded for viewing, and written as changes since the last step.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::RecordError;
use super::sections::{ARRIVALS, ByteReader, DEPARTURES, POSES, from_json};
use super::sections::{put_list, put_number, put_section, put_signed};
use crate::base::{EntityId, Name, Tick};
use crate::scene::Body;
use crate::world::World;

/// Parts of a unit, for positions and facings.
const STEPS: f32 = 256.0;

/// Every entity at one tick of a recording.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The tick that had just run.
    pub tick: Tick,
    /// In the order of [`EntityId::index`].
    pub figures: Vec<Figure>,
}

impl Frame {
    /// The first entity with this name.
    pub fn find(&self, name: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.name == name)
    }
}

/// An entity as a recording shows it. Its pose is rounded to 1/256 of a unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Figure {
    /// Its id.
    pub id: EntityId,
    /// Its label, or its id where it has none.
    pub name: String,
    /// What it is.
    pub kind: String,
    /// Its side, or nothing.
    pub faction: String,
    /// Its brain's name, if it is an agent.
    pub brain: Option<String>,
    /// Whether it is a thing and not a character.
    pub is_object: bool,
    /// Whether it is a group, which has no body.
    pub is_group: bool,
    /// The group that it is in, or none.
    pub group: EntityId,
    /// Its size on the ground.
    pub radius: f32,
    /// Where it is.
    #[serde(skip)]
    pub position: Vec3,
    /// The way it looks.
    #[serde(skip)]
    pub facing: Vec3,
}

type Pose = [i64; 6];

/// What has been written of each entity since the last save, by index.
#[derive(Default)]
pub(super) struct FigureWriter(Vec<(Identity, Pose)>);

/// What can change of a [`Figure`], beside its pose.
#[derive(Clone, Copy, Default, PartialEq)]
struct Identity {
    id: EntityId,
    faction: Name,
    group: Option<EntityId>,
    radius: f32,
}

impl FigureWriter {
    pub fn write(&mut self, world: &World, out: &mut Vec<u8>) {
        let bodies = &world.scene().bodies;
        self.0.resize(bodies.len(), Default::default());
        let (mut arrivals, mut departures, mut poses) = (Vec::new(), Vec::new(), Vec::new());
        let mut next = 0;
        for (index, (body, (identity, pose))) in (0..).zip(bodies.iter().zip(&mut self.0)) {
            let Body { id, faction, radius, .. } = *body;
            let now = Identity { id, faction, group: world.group_of(id), radius };
            if std::mem::replace(identity, now) != now {
                *pose = Pose::default();
                match body.id.is_none() {
                    true => put_number(&mut departures, index),
                    false => arrivals.push(figure(body, world)),
                }
            }
            let parts = [body.position, body.facing];
            let now: Pose =
                std::array::from_fn(|at| (parts[at / 3][at % 3] * STEPS).round() as i64);
            if now != *pose {
                put_number(&mut poses, index - std::mem::replace(&mut next, index + 1));
                for (new, old) in now.into_iter().zip(std::mem::replace(pose, now)) {
                    put_signed(&mut poses, new.wrapping_sub(old));
                }
            }
        }
        put_section(out, DEPARTURES, &departures);
        put_list(out, ARRIVALS, &arrivals);
        put_section(out, POSES, &poses);
    }
}

fn figure(body: &Body, world: &World) -> Figure {
    let word = |name| world.word(name).unwrap_or_default().into();
    Figure {
        id: body.id,
        name: world.scene().entities.describe(body.id),
        kind: word(body.kind),
        faction: word(body.faction),
        brain: world.mind(body.id).ok().map(|mind| mind.brain().name().into()),
        is_object: body.is_object,
        is_group: world.is_group(body.id),
        group: world.group_of(body.id).unwrap_or_default(),
        radius: body.radius,
        ..Figure::default()
    }
}

/// The entities, by index, as the sections read so far leave them.
#[derive(Default)]
pub(super) struct FigureReader(BTreeMap<u64, (Figure, Pose)>);

impl FigureReader {
    pub fn read(&mut self, kind: u8, contents: &[u8]) -> Result<(), RecordError> {
        let (mut reader, mut next) = (ByteReader(contents), 0_u64);
        if kind == ARRIVALS {
            let arrivals = from_json::<Vec<Figure>>(contents)?.into_iter();
            self.0.extend(arrivals.map(|new| (new.id.index() as u64, (new, Pose::default()))));
        }
        while kind == DEPARTURES && !reader.0.is_empty() {
            self.0.remove(&reader.number()?);
        }
        while kind == POSES && !reader.0.is_empty() {
            let index = next.wrapping_add(reader.number()?);
            let known = self.0.get_mut(&index);
            let (figure, pose) = known.ok_or_else(|| RecordError::invalid("a pose is nobody's"))?;
            for part in &mut *pose {
                *part = part.wrapping_add(reader.signed()?);
            }
            let parts: [Vec3; 2] = bytemuck::cast(pose.map(|part| part as f32 / STEPS));
            [figure.position, figure.facing] = parts;
            next = index + 1;
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Figure> {
        self.0.values().map(|(figure, _)| figure)
    }
}
