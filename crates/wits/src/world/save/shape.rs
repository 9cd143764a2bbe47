//! What a save holds of a world.
//!
//! The names of these fields, and of those in the types that they hold, are the format. One may be
//! added with a default. None may be renamed, dropped or given another meaning: the fixtures of
//! each version check that. State is taken apart exhaustively, so none can be left out by mistake.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::settings::SavedSettings;
use super::terrain::SavedTerrain;
use crate::base::{EntityId, Name, Tick};
use crate::brain::{Affliction, Body, SavedBrain, SavedMind, SavedOutput, Scene, Value};
use crate::sense::{Perception, Relation};
use crate::world::agent::Agent;
use crate::world::entities::{Entities, Slot};
use crate::world::lod::{Bands, Periods};
use crate::world::movement::{Flows, Knocks, Mover, PathQueue};
use crate::world::senses::{Eyes, Looks, Noise};
use crate::world::state::State;
use crate::world::work::WorkQueue;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedWorld {
    pub settings: SavedSettings,
    pub tick: Tick,
    pub leftover: f64,
    pub posed_at: f64,
    /// The words behind all names.
    pub words: Vec<String>,
    pub brains: Vec<SavedBrain>,
    pub terrain: SavedTerrain,
    /// By entity index.
    pub slots: Vec<SavedSlot>,
    /// The last is used first.
    pub free_slots: Vec<u32>,
    pub spawned: u64,
    pub departed: Vec<(EntityId, Arc<str>)>,
    pub claims: Vec<(EntityId, EntityId)>,
    pub effects: Vec<Affliction>,
    pub routes: BTreeMap<Name, Vec<Vec3>>,
    pub relations: Vec<((Name, Name), Relation)>,
    pub noises: Vec<Noise>,
    pub looks: Looks,
    pub paths: PathQueue,
    pub flows: Flows,
    pub knocks: Knocks,
    pub work: WorkQueue,
    #[serde(default)]
    pub lod: Bands,
    pub pending: SavedOutput,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSlot {
    /// The latest entity here. It lives if there is a body.
    pub id: EntityId,
    pub label: Option<Arc<str>>,
    pub former_position: Vec3,
    pub body: Option<Body>,
    pub shown: Vec<(Name, Value)>,
    pub agent: Option<Box<SavedAgent>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedAgent {
    /// Its place among the saved brains.
    pub brain: usize,
    pub mind: SavedMind,
    pub contacts: Perception,
    pub eyes: Eyes,
    pub mover: Mover,
    /// These three are in ticks.
    pub think_every: u32,
    #[serde(default = "every_tick")]
    pub sense_every: u32,
    #[serde(default = "every_tick")]
    pub avoid_every: u32,
    #[serde(default)]
    pub is_lod_pinned: bool,
    pub stunned_until: Tick,
}

fn every_tick() -> u32 {
    1
}

impl SavedAgent {
    pub fn periods(&self) -> Periods {
        Periods { think: self.think_every, sense: self.sense_every, avoid: self.avoid_every }
    }
}

impl SavedWorld {
    pub fn of(state: &State) -> Result<Self, String> {
        // `changed` only wakes agents, and a load wakes them all.
        let State {
            settings,
            tick,
            leftover,
            posed_at,
            scene,
            entities,
            agents,
            brains,
            words,
            terrain,
            noises,
            looks,
            paths,
            flows,
            knocks,
            work,
            bands,
            pending,
            changed: _,
        } = state;
        let Scene {
            bodies,
            shown,
            claims,
            effects,
            routes,
            relations,
            level,
            quick_work: _,
            work_share: _,
            misses: _,
        } = scene;
        let Entities { slots, free, spawned, departed, labels: _ } = entities;
        let mut fault = None;
        let mut agent = |agent: &Agent| {
            let Agent { mind, perception, eyes, mover, every, is_lod_pinned, stunned_until } =
                agent;
            Box::new(SavedAgent {
                brain: brains.iter().take_while(|brain| !brain.has_program_of(&mind.brain)).count(),
                mind: SavedMind::of(mind, &mut fault),
                contacts: perception.clone(),
                eyes: *eyes,
                mover: mover.clone(),
                think_every: every.think,
                sense_every: every.sense,
                avoid_every: every.avoid,
                is_lod_pinned: *is_lod_pinned,
                stunned_until: *stunned_until,
            })
        };
        let slot = |(index, Slot { id, former_position }): (usize, Slot)| SavedSlot {
            id,
            label: entities.label_at(index).cloned(),
            former_position,
            body: Some(bodies[index]).filter(|body| !body.id.is_none()),
            shown: shown[index].clone(),
            agent: agents[index].as_ref().map(&mut agent),
        };
        let saved = Self {
            settings: SavedSettings::of(settings),
            tick: *tick,
            leftover: *leftover,
            posed_at: *posed_at,
            words: words.iter().map(String::from).collect(),
            brains: brains.iter().map(SavedBrain::of).collect(),
            terrain: SavedTerrain::of(terrain, level.as_deref()),
            slots: slots.iter().copied().enumerate().map(slot).collect(),
            free_slots: free.clone(),
            spawned: *spawned,
            departed: departed.iter().cloned().collect(),
            claims: claims.clone(),
            effects: effects.clone(),
            routes: (**routes).clone(),
            relations: relations.clone(),
            noises: noises.clone(),
            looks: looks.clone(),
            paths: paths.clone(),
            flows: flows.clone(),
            knocks: knocks.clone(),
            work: work.clone(),
            lod: bands.clone(),
            pending: SavedOutput::of(pending),
        };
        fault.map_or(Ok(saved), Err)
    }
}
