//! What all brains may read of the world. The world fills it in, and it is frozen while they think.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Value;
use super::lint::Misses;
use crate::base::{EntityId, Level, Name, Tick, reusable};
use crate::sense::Relation;

/// What anyone can tell of an agent or an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// Its id.
    pub id: EntityId,
    /// Where the game last put it.
    pub position: Vec3,
    /// The way it looks, of length 1.
    pub facing: Vec3,
    /// Units a second, from its last two positions.
    pub velocity: Vec3,
    /// Its size on the ground.
    pub radius: f32,
    /// Scales the range at which others see it: 1 is normal and 0 is invisible.
    pub visibility: f32,
    /// Its side, or none.
    pub faction: Name,
    /// What it is, for `is(x, kind)`. An agent's kind is its brain's name unless set.
    pub kind: Name,
    /// Whether it is a thing and not a character.
    pub is_object: bool,
    /// Whether agents keep clear of it. A solid object is a prop, which no agent enters.
    pub is_solid: bool,
    /// How many agents can claim it at once.
    pub slots: u16,
}

impl Body {
    /// Whether it is a solid object.
    #[inline]
    pub fn is_prop(&self) -> bool {
        self.is_object && self.is_solid
    }
}

/// A status effect that an entity is under.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Affliction {
    pub target: EntityId,
    pub name: Name,
    pub source: EntityId,
    /// The first tick without it.
    pub until: Tick,
    pub per_second: f32,
    /// Ticks between reports of its damage.
    pub every: u32,
    pub unreported_ticks: u32,
    /// `per_second`, added up over those ticks.
    pub unreported: f64,
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Scene {
        /// By entity index. A free slot has the id none.
        pub bodies: Vec<Body>,
        /// By entity index: the keys that its brain shows, or that the game set on it.
        pub shown: Vec<Vec<(Name, Value)>>,
        /// Pairs of object and holder, sorted.
        pub claims: Vec<(EntityId, EntityId)>,
        /// Sorted by target and name.
        pub effects: Vec<Affliction>,
        pub routes: Arc<BTreeMap<Name, Vec<Vec3>>>,
        /// How the first faction regards the second, where the game has said. Sorted.
        pub relations: Vec<((Name, Name), Relation)>,
        pub level: Option<Arc<Level>>,
        /// The setting of that name.
        pub quick_work: u32,
        /// The quick work that the agents who write to one output may do on this tick.
        pub work_share: u32,
        /// The one thing that thinks write here. It has no bearing on what happens.
        pub misses: Misses,
    }
}

impl Scene {
    /// The most keys that one entity shows. They are searched one by one.
    pub const MOST_SHOWN: usize = 1024;

    #[inline]
    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.bodies.get(id.index()).filter(|body| body.id == id && !id.is_none())
    }

    #[inline]
    pub fn shown(&self, id: EntityId, key: Name) -> Option<Value> {
        self.body(id)?;
        self.shown[id.index()].iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    /// Sets a shown key, and says whether that changed it.
    pub fn show(&mut self, index: usize, key: Name, value: Value) -> bool {
        let shown = &mut self.shown[index];
        match shown.iter_mut().find(|(name, _)| *name == key) {
            Some((_, old)) => std::mem::replace(old, value) != value,
            None => {
                shown.push((key, value));
                true
            }
        }
    }

    /// Where an entity's effect is among `effects`, or where it would go.
    pub fn effect(&self, id: EntityId, name: Name) -> Result<usize, usize> {
        self.effects.binary_search_by_key(&(id, name), |effect| (effect.target, effect.name))
    }

    pub fn route(&self, name: Name) -> &[Vec3] {
        self.routes.get(&name).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn relation(&self, observer: &Body, other: &Body) -> Relation {
        if other.is_object {
            return Relation::Object;
        }
        match self
            .relations
            .binary_search_by_key(&(observer.faction, other.faction), |(pair, _)| *pair)
        {
            Ok(at) => self.relations[at].1,
            Err(_) if observer.faction == Name::NONE || other.faction == Name::NONE => {
                Relation::Neutral
            }
            Err(_) if observer.faction == other.faction => Relation::Friendly,
            Err(_) => Relation::Hostile,
        }
    }

    pub fn holders(&self, object: EntityId) -> impl Iterator<Item = EntityId> {
        let first = self.claims.partition_point(|(claimed, _)| *claimed < object);
        self.claims[first..]
            .iter()
            .take_while(move |(claimed, _)| *claimed == object)
            .map(|(_, holder)| *holder)
    }

    /// Whether `asker` holds a claim on `object`, or one of its slots is free.
    pub fn is_free(&self, object: EntityId, asker: EntityId) -> bool {
        let others = self.holders(object).filter(|holder| *holder != asker).count();
        self.body(object).is_some_and(|body| others < usize::from(body.slots))
    }
}
