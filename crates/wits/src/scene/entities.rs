//! Gives out entity ids, and keeps their labels.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use serde::Serialize;
use smol_str::SmolStr;

use crate::base::{EntityId, Name, lengthen, reusable};

/// How many labels of the despawned are kept, so that the trace can still name them.
const DEPARTED: usize = 256;

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Entities {
        /// By index: the latest entity there, living or not.
        slots: Vec<EntityId>,
        pub free: Vec<u32>,
        /// How many have ever been spawned. It numbers the agents' random streams.
        pub spawned: u64,
        /// Labels are not hashed, since they only name entities in the trace.
        #[serde(skip)]
        pub departed: VecDeque<(EntityId, Arc<str>)>,
        /// Snapshots share them.
        #[serde(skip)]
        labels: Arc<Labels>,
    }
}

/// The labels of the living.
#[derive(Clone, Default)]
struct Labels {
    /// By entity index, up to the last entity that has had a label.
    texts: Vec<Option<SmolStr>>,
    /// Each label's short hash and its entity index.
    sorted: BTreeSet<(u32, u32)>,
}

fn short_hash(label: &str) -> u32 {
    Name::new(label).0 as u32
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
                EntityId::new(index as usize, self.slots[index as usize].generation() + 1)
            }
            None => EntityId::new(self.slots.len(), 1),
        }
    }

    pub fn slots(&self) -> &[EntityId] {
        &self.slots
    }

    pub(super) fn add(&mut self, label: Option<Arc<str>>) {
        self.put(self.next(), label);
        self.free.pop();
        self.spawned += 1;
    }

    /// Fills the slot of an id.
    pub fn put(&mut self, id: EntityId, label: Option<Arc<str>>) {
        let count = self.slots.len().max(id.index() + 1);
        lengthen(&mut self.slots, count);
        self.slots[id.index()] = id;
        let Some(label) = label else { return };
        let Labels { texts, sorted } = Arc::make_mut(&mut self.labels);
        lengthen(texts, texts.len().max(id.index() + 1));
        sorted.insert((short_hash(&label), id.index() as u32));
        texts[id.index()] = Some(SmolStr::new(label));
    }

    /// The label of the living entity at an index.
    pub fn label_at(&self, index: usize) -> Option<&str> {
        self.labels.texts.get(index)?.as_deref()
    }

    /// The first living entity with this label.
    pub fn find(&self, label: &str) -> Option<EntityId> {
        let hash = short_hash(label);
        let mut alike = self.labels.sorted.range((hash, 0)..=(hash, u32::MAX));
        let has_it = |index: u32| self.label_at(index as usize) == Some(label);
        alike.find(|(_, index)| has_it(*index)).map(|(_, index)| self.slots[*index as usize])
    }

    pub fn remove(&mut self, id: EntityId) {
        if let Some(label) = self.label_at(id.index()).map(Arc::<str>::from) {
            let Labels { texts, sorted } = Arc::make_mut(&mut self.labels);
            texts[id.index()] = None;
            sorted.remove(&(short_hash(&label), id.index() as u32));
            self.departed.truncate(DEPARTED - 1);
            self.departed.push_front((id, label));
        }
        // A slot whose generations are used up is retired, so that no id is ever given twice.
        if id.generation() < u32::MAX {
            self.free.push(id.index() as u32);
        }
    }

    pub fn label(&self, id: EntityId) -> Option<&str> {
        let living = self.label_at(id.index()).filter(|_| self.slots[id.index()] == id);
        let departed = || self.departed.iter().find(|it| it.0 == id).map(|it| &*it.1);
        living.or_else(departed)
    }

    /// The label, or the id where there is none.
    pub fn describe(&self, id: EntityId) -> String {
        self.label(id).map_or_else(|| id.to_string(), Into::into)
    }
}
