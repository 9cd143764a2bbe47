//! Everything about a world that bears on what happens next.

use std::sync::Arc;

use super::Settings;
use super::agent::Agent;
use super::entities::Entities;
use super::lod::Bands;
use super::movement::{Flows, Knocks, PathQueue};
use super::senses::{Looks, Noise};
use super::terrain::Terrain;
use super::work::WorkQueue;
use crate::base::{EntityId, StateHasher, Tick, Words, reusable};
use crate::brain::{Body, Brain, Error, Output, Scene};

reusable! {
    #[derive(Default)]
    pub(super) struct State {
        pub settings: Settings,
        /// The tick that the next step runs.
        pub tick: Tick,
        /// Ticks of frame time that `advance` has not run yet.
        pub leftover: f64,
        /// When velocities were last worked out, in ticks and the part of one.
        pub posed_at: f64,
        pub scene: Scene,
        pub entities: Entities,
        /// By entity index.
        pub agents: Vec<Option<Agent>>,
        /// Every brain that has had an agent, with its params as tuned.
        pub brains: Vec<Brain>,
        pub words: Arc<Words>,
        pub terrain: Terrain,
        pub noises: Vec<Noise>,
        pub looks: Looks,
        pub paths: PathQueue,
        pub flows: Flows,
        pub knocks: Knocks,
        pub work: WorkQueue,
        pub bands: Bands,
        /// Indices of entities that changed in a way that others can watch.
        pub changed: Vec<u32>,
        /// What the game's calls have caused since the last step. The next step publishes it.
        pub pending: Output,
    }
}

impl State {
    pub fn new(settings: Settings) -> Self {
        let scene = Scene { quick_work: settings.quick_work, ..Scene::default() };
        Self { settings, scene, ..Self::default() }
    }

    /// It reuses memory. The state is taken apart exhaustively, so none can be left out by mistake.
    pub fn copy_all_but_agents(&mut self, from: &Self) {
        macro_rules! copy {
            ($($field:ident)*) => {
                let Self { agents: _, $($field),* } = from;
                $(self.$field.clone_from($field);)*
            };
        }
        copy!(settings tick leftover posed_at scene entities brains words terrain noises looks
            paths flows knocks work bands changed pending);
    }

    #[inline]
    pub fn body_mut(&mut self, id: EntityId) -> Result<&mut Body, Error> {
        self.scene.body(id).ok_or(Error::Dead(id))?;
        Ok(&mut self.scene.bodies[id.index()])
    }

    pub fn agent(&self, id: EntityId) -> Result<&Agent, Error> {
        self.scene.body(id).ok_or(Error::Dead(id))?;
        self.agents[id.index()].as_ref().ok_or(Error::NoBrain(id))
    }

    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        let Scene { bodies, shown, claims, effects, routes, relations, .. } = &self.scene;
        hasher.add(&(self.tick, bodies, shown, claims, effects, &**routes, relations));
        hasher.add(&(&self.entities, &self.noises, &self.looks, &self.paths, self.terrain.hash()));
        hasher.add(&(&self.flows, &self.knocks));
        hasher.add(&(&self.work, &self.bands));
        // Which brains a world has been given, and in what order, has no bearing on what happens.
        let tuned = self.brains.iter().filter(|brain| brain.is_tuned());
        hasher.word(tuned.fold(0, |sum, brain| {
            let mut hasher = StateHasher::new();
            hasher.add(&(brain.name(), brain.param_values()));
            sum ^ hasher.finish()
        }));
        self.agents.iter().flatten().for_each(|agent| agent.hash(&mut hasher));
        hasher.finish()
    }
}
