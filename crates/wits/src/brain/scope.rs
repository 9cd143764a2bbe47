//! The names that an expression from outside a brain may use.

use std::collections::BTreeMap;

use super::{Brain, Type, Value};
use crate::base::{EntityId, Name};

/// The labeled entities that an [`Expression`](crate::Expression) may name, with the types of their
/// keys. [`World::add_to_scope`](crate::World::add_to_scope) adds those that are there now.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The name of each entity's brain, if it has one.
    pub(crate) entities: BTreeMap<String, Option<String>>,
    pub(crate) brains: BTreeMap<String, Brain>,
    /// The keys of entities with no brain, by label.
    keys: BTreeMap<String, BTreeMap<String, Type>>,
}

impl Scope {
    /// Adds an entity, which need not have been spawned yet.
    pub fn add_entity(&mut self, label: &str, brain: Option<&Brain>) {
        self.entities.insert(label.into(), brain.map(|brain| brain.name().into()));
        brain.inspect(|brain| self.add_brain(brain));
    }

    /// Adds a brain, whose keys can then be read from any entity, as `it.key`.
    pub fn add_brain(&mut self, brain: &Brain) {
        self.brains.insert(brain.name().into(), brain.clone());
    }

    /// Adds a key that an entity with no brain has, or will be given.
    pub fn add_key(&mut self, label: &str, key: &str, ty: Type) {
        self.keys.entry(label.into()).or_default().entry(key.into()).or_insert(ty);
    }

    /// The labels of its entities.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.entities.keys().map(String::as_str)
    }

    /// Whether it has an entity with this label.
    pub fn has(&self, label: &str) -> bool {
        self.entities.contains_key(label)
    }

    /// An entity's brain.
    pub fn brain(&self, label: &str) -> Option<&Brain> {
        self.brains.get(self.entities.get(label)?.as_ref()?)
    }

    /// The keys that can be read from one entity, or with `None` from any.
    pub fn keys(&self, label: Option<&str>) -> Vec<(&str, Type)> {
        let (brains, loose): (Vec<_>, Vec<_>) = match label {
            Some(label) => {
                (Vec::from_iter(self.brain(label)), Vec::from_iter(self.keys.get(label)))
            }
            None => (self.brains.values().collect(), self.keys.values().collect()),
        };
        let mut keys = Vec::new();
        for brain in brains {
            keys.extend(brain.keys().map(|(key, _, ty)| (key, ty)));
            let shows = brain.program().shows.iter();
            keys.extend(shows.filter_map(|(key, expr)| Some((brain.word(*key)?, expr.ty))));
        }
        keys.extend(loose.into_iter().flatten().map(|(key, ty)| (key.as_str(), *ty)));
        keys
    }
}

/// What only an expression from outside a brain can ask of the world.
pub(crate) trait Lookup {
    /// The entity with this label, living or lately despawned.
    fn entity(&self, label: &str) -> EntityId;
    /// Any key of a living entity, shown or not.
    fn key(&self, id: EntityId, key: &str) -> Option<Value>;
    /// Visits the living entities of a list in an agent's memory.
    fn list(&self, id: EntityId, key: Name, visit: &mut dyn FnMut(EntityId));
}
