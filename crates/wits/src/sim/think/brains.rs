//! The brains that a world has been given.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::base::{MinMax, StateHasher, reusable};
use crate::brain::{Brain, Error, Program};
use crate::scene::Scene;

reusable! {
    /// Each has its params as tuned.
    #[derive(Default)]
    pub(crate) struct Brains {
        all: Vec<Brain>,
    }
}

impl Brains {
    pub fn get(&self, name: &str) -> Option<&Brain> {
        self.all.iter().find(|brain| brain.name() == name)
    }

    pub fn any(&self, has: impl Fn(&Program) -> bool) -> bool {
        self.all.iter().any(|brain| has(brain.program()))
    }

    /// Of the brains whose bodies avoid; none if there are none.
    pub fn least_avoiding_radius(&self) -> Option<f32> {
        let bodies = self.all.iter().map(|brain| &brain.program().body);
        bodies.filter(|body| body.avoid.is_some()).map(|body| body.radius).reduce(f32::at_most)
    }

    /// Gives the world's own copy of a brain, and adds the brain if it is new.
    pub fn add(&mut self, brain: &Brain, scene: &mut Scene) -> Result<&Brain, Error> {
        if self.get(brain.name()).is_none() {
            Arc::make_mut(&mut scene.words).extend(&brain.program().words);
            self.all.push(brain.clone());
            super::kinds::furnish_all(brain, scene);
        }
        let known = self.get(brain.name()).filter(|known| known.has_program_of(brain));
        known.ok_or_else(|| Error::BrainNameTaken(brain.name().into()))
    }

    /// Replaces the brain of this name, or adds it.
    pub fn put(&mut self, brain: Brain) {
        match self.all.iter_mut().find(|known| known.name() == brain.name()) {
            Some(known) => *known = brain,
            None => self.all.push(brain),
        }
    }
}

impl Deref for Brains {
    type Target = [Brain];

    fn deref(&self) -> &[Brain] {
        &self.all
    }
}

/// Only tuning is hashed. Which brains a world was given, and in what order, changes nothing.
impl Serialize for Brains {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let tuned = self.all.iter().filter(|brain| brain.is_tuned());
        let hashes = tuned.map(|brain| StateHasher::of(&(brain.name(), brain.param_values())));
        out.serialize_u64(hashes.fold(0, |sum, hash| sum ^ hash))
    }
}
