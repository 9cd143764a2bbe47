//! Gives out entity ids, and keeps their labels.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;

use crate::base::{EntityId, Name, reusable};

/// How many labels of the despawned are kept, so that the trace can still name them.
const DEPARTED: usize = 256;

reusable! {
    #[derive(Default, Serialize)]
    pub(super) struct Entities {
        pub slots: Vec<Slot>,
        pub free: Vec<u32>,
        /// How many have ever been spawned. It numbers the agents' random streams.
        pub spawned: u64,
        #[serde(skip)]
        pub departed: VecDeque<(EntityId, Arc<str>)>,
        /// The indices of the living that have labels. Snapshots share it.
        #[serde(skip)]
        pub by_label: Arc<BTreeSet<(Name, u32)>>,
    }
}

#[derive(Clone, Serialize)]
pub(super) struct Slot {
    /// The latest entity here, living or not.
    pub id: EntityId,
    /// Where it was when its velocity was last worked out.
    pub former_position: Vec3,
    #[serde(skip)]
    pub label: Option<Arc<str>>,
}

impl Entities {
    pub const MOST: usize = 1 << 22;

    pub fn is_full(&self) -> bool {
        self.free.is_empty() && self.slots.len() >= Self::MOST
    }

    /// The id that `add` gives next.
    pub fn next(&self) -> EntityId {
        match self.free.last() {
            Some(&index) => {
                EntityId::new(index as usize, self.slots[index as usize].id.generation() + 1)
            }
            None => EntityId::new(self.slots.len(), 1),
        }
    }

    pub fn add(&mut self, position: Vec3, label: Option<Arc<str>>) {
        let slot = Slot { id: self.next(), former_position: position, label };
        self.spawned += 1;
        self.index(&slot);
        match self.free.pop() {
            Some(index) => self.slots[index as usize] = slot,
            None => self.slots.push(slot),
        }
    }

    /// Lets `find` find it.
    pub fn index(&mut self, slot: &Slot) {
        if let Some(label) = &slot.label {
            Arc::make_mut(&mut self.by_label).insert((Name::new(label), slot.id.index() as u32));
        }
    }

    /// The first living entity with this label.
    pub fn find(&self, label: &str) -> Option<EntityId> {
        let name = Name::new(label);
        let alike = self.by_label.range((name, 0)..=(name, u32::MAX));
        let mut slots = alike.map(|(_, index)| &self.slots[*index as usize]);
        slots.find(|slot| slot.label.as_deref() == Some(label)).map(|slot| slot.id)
    }

    pub fn remove(&mut self, id: EntityId) {
        if let Some(label) = self.slots[id.index()].label.take() {
            Arc::make_mut(&mut self.by_label).remove(&(Name::new(&label), id.index() as u32));
            self.departed.truncate(DEPARTED - 1);
            self.departed.push_front((id, label));
        }
        // A slot whose generations are used up is retired, so that no id is ever given twice.
        if id.generation() < u32::MAX {
            self.free.push(id.index() as u32);
        }
    }

    pub fn label(&self, id: EntityId) -> Option<&str> {
        let living = self
            .slots
            .get(id.index())
            .filter(|slot| slot.id == id)
            .and_then(|slot| slot.label.as_deref());
        living.or_else(|| {
            self.departed.iter().find(|(departed, _)| *departed == id).map(|(_, label)| &**label)
        })
    }

    /// The label, or the id where there is none.
    pub fn describe(&self, id: EntityId) -> String {
        self.label(id).map_or_else(|| id.to_string(), Into::into)
    }
}
