//! Every call by which a game changes a world, as data, and how each is made again.
//!
//! A public method that takes the world mutably begins with [`record!`], and has its line in
//! [`Input::apply`]. A test reads the source and fails for one that does not.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::RecordError;
use crate::base::{EntityId, Name};
use crate::brain::{Body, Brain, Key, Role, Ticket, Value};
use crate::navigate::{LinkId, PathError, SavedMesh};
use crate::sense::Relation;
use crate::world::save::SavedLevel;
use crate::world::{Effect, Lod, PathTicket, Spawn, World};

/// While a recording is under way, notes `$input` and returns what the call gives.
macro_rules! record {
    ($world:ident.$method:ident($($argument:expr),*), $input:expr) => {
        if $world.recorder.is_some() {
            let input = $input.into();
            return $world.recorded(input, |world| world.$method($($argument),*));
        }
    };
}
pub(in crate::world) use record;

/// A brain by its number in the recording, with the values of its params.
#[derive(Serialize, Deserialize)]
pub(in crate::world) struct Tuned(pub usize, pub Vec<Value>);

/// The fields are the arguments of the method of that name.
#[derive(Serialize, Deserialize)]
pub(in crate::world) enum Input {
    /// With `seconds` it is `advance`.
    Step {
        seconds: Option<f32>,
        lends: bool,
    },
    SetPose(EntityId, Vec3, Vec3),
    Teleport(EntityId, Vec3),
    MoveBody(EntityId, Vec3, Vec3),
    MoveBodies(f32),
    SetVisibility(EntityId, f32),
    SetFaction(EntityId, String),
    SetRelation(String, String, Relation),
    SetRoute(String, Vec<Vec3>),
    Name(String),
    Set(EntityId, String, Value),
    SetParam(String, String, Value),
    Send(EntityId, String, Vec<(String, Value)>),
    Noise(EntityId, Vec3, f32),
    Complete(Ticket, bool),
    Stun(EntityId, f32),
    SetLod(EntityId, Option<Lod>),
    SetLodBands(Vec<(f32, Lod)>),
    SetPointsOfInterest(Vec<EntityId>, Vec<Vec3>),
    KnockBack(EntityId, Vec3, f32),
    AddEffect {
        id: EntityId,
        name: String,
        amounts: [f32; 3],
        source: EntityId,
    },
    RemoveEffect(EntityId, Name),
    Spawn(Box<Spawning>),
    Despawn(EntityId),
    AddBrain(Tuned),
    Reload(Tuned),
    AnswerRay(usize, f32),
    AnswerPath(PathTicket, Result<Vec<Vec3>, PathError>),
    SetPathBudget(u32),
    SetLevel(SavedLevel),
    SetCell(i32, i32, usize),
    SetNavmesh(SavedMesh, f32),
    BuildNavmesh(f32),
    RemoveNavmesh,
    AddLink(LinkId, String, [Vec3; 2], f32),
    RemoveLink(LinkId),
}

#[derive(Serialize, Deserialize)]
pub(in crate::world) struct Spawning {
    brain: Option<Tuned>,
    body: Body,
    label: Option<Arc<str>>,
    kind: String,
    faction: String,
    values: Vec<(String, Value)>,
}

impl World {
    /// A brain as the recording under way knows it.
    pub(in crate::world) fn tuned(&mut self, brain: &Brain) -> Tuned {
        self.recorder.as_mut().map_or(Tuned(0, Vec::new()), |recorder| recorder.tuned(brain))
    }
}

impl Input {
    pub fn spawn(spawn: &Spawn, world: &mut World) -> Self {
        let Spawn { brain, body, label, kind, faction, values } = spawn.clone();
        let brain = brain.map(|brain| world.tuned(&brain));
        Self::Spawn(Box::new(Spawning { brain, body, label, kind, faction, values }))
    }

    /// None for a key that the agent does not have: that call is refused.
    pub fn set_key(id: EntityId, key: &Key, value: Value, world: &World) -> Option<Self> {
        let program = world.mind(id).ok()?.brain().program();
        let (name, _) = program.slots.iter().find(|(_, slot)| {
            slot.role != Role::Local && Key { brain: program.layout, ..slot.key } == *key
        })?;
        Some(Self::Set(id, name.clone(), value))
    }

    pub fn send(id: EntityId, event: &str, args: &[(&str, Value)]) -> Self {
        let args = args.iter().map(|(name, value)| (String::from(*name), *value));
        Self::Send(id, event.into(), args.collect())
    }

    pub fn add_effect(id: EntityId, effect: Effect) -> Self {
        let Effect { name, seconds, per_second, every, source } = effect;
        Self::AddEffect { id, name: name.into(), amounts: [seconds, per_second, every], source }
    }

    /// Makes the call. One that was refused is refused again, so its result does not matter.
    pub(super) fn apply(
        self,
        world: &mut World,
        brain: &mut dyn FnMut(Tuned) -> Result<Brain, RecordError>,
    ) -> Result<(), RecordError> {
        match self {
            Self::Step { seconds: None, .. } => world.step(),
            Self::Step { seconds: Some(seconds), .. } => _ = world.advance(seconds),
            Self::SetPose(id, position, facing) => _ = world.set_pose(id, position, facing),
            Self::Teleport(id, position) => _ = world.teleport(id, position),
            Self::MoveBody(id, motion, facing) => _ = world.move_body(id, motion, facing),
            Self::MoveBodies(seconds) => _ = world.move_bodies(seconds),
            Self::SetVisibility(id, visibility) => _ = world.set_visibility(id, visibility),
            Self::SetFaction(id, faction) => _ = world.set_faction(id, &faction),
            Self::SetRelation(of, toward, relation) => world.set_relation(&of, &toward, relation),
            Self::SetRoute(name, points) => _ = world.set_route(&name, &points),
            Self::Name(word) => _ = world.name(&word),
            Self::Set(id, key, value) => _ = world.set(id, &key, value),
            Self::SetParam(brain, param, value) => _ = world.set_param(&brain, &param, value),
            Self::Send(id, event, args) => {
                let args: Vec<_> = args.iter().map(|(name, value)| (&**name, *value)).collect();
                _ = world.send(id, &event, &args);
            }
            Self::Noise(maker, position, loudness) => _ = world.noise(maker, position, loudness),
            Self::Complete(ticket, succeeded) => _ = world.complete(ticket, succeeded),
            Self::Stun(id, seconds) => _ = world.stun(id, seconds),
            Self::SetLod(id, lod) => _ = world.set_lod(id, lod),
            Self::SetLodBands(bands) => _ = world.set_lod_bands(&bands),
            Self::SetPointsOfInterest(entities, positions) => {
                _ = world.set_points_of_interest(&entities, &positions);
            }
            Self::KnockBack(id, velocity, seconds) => _ = world.knock_back(id, velocity, seconds),
            Self::AddEffect { id, name, amounts: [seconds, per_second, every], source } => {
                _ = world
                    .add_effect(id, Effect { name: &name, seconds, per_second, every, source });
            }
            Self::RemoveEffect(id, name) => _ = world.remove_effect(id, name),
            Self::Spawn(spawning) => {
                let Spawning { brain: tuned, body, label, kind, faction, values } = *spawning;
                let brain = tuned.map(brain).transpose()?;
                _ = world.spawn(Spawn { brain, body, label, kind, faction, values });
            }
            Self::Despawn(id) => _ = world.despawn(id),
            Self::AddBrain(tuned) => _ = world.add_brain(&brain(tuned)?),
            Self::Reload(tuned) => _ = world.reload(&brain(tuned)?),
            Self::AnswerRay(index, clarity) => _ = world.answer_ray(index, clarity),
            Self::AnswerPath(ticket, corners) => {
                _ = world.answer_path(ticket, corners.as_deref().map_err(|error| *error));
            }
            Self::SetPathBudget(nodes) => world.set_path_budget(nodes),
            Self::SetLevel(level) => world.set_level(level.revive().map_err(RecordError::invalid)?),
            Self::SetCell(x, z, material) => {
                let material = world.level().and_then(|level| level.material_at(material));
                material.into_iter().for_each(|material| _ = world.set_cell(x, z, material));
            }
            Self::SetNavmesh(mesh, radius) => {
                _ = world.set_navmesh(mesh.revive().map_err(RecordError::invalid)?, radius);
            }
            #[cfg(feature = "navmesh")]
            Self::BuildNavmesh(radius) => _ = world.build_navmesh(radius),
            #[cfg(not(feature = "navmesh"))]
            Self::BuildNavmesh(_) => {
                return Err(RecordError::Unsupported("it needs the feature `navmesh`".into()));
            }
            Self::RemoveNavmesh => world.remove_navmesh(),
            Self::AddLink(id, action, ends, cost) => _ = world.add_link(id, &action, ends, cost),
            Self::RemoveLink(id) => _ = world.remove_link(id),
        }
        Ok(())
    }
}
