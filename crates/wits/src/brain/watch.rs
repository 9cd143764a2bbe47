//! What should wake a sleeping agent, gathered from what its last think read.

use std::cell::Cell;

use super::Key;
use crate::base::{EntityId, Tick};
use crate::scene::Topic;

/// A change in what an agent senses.
#[derive(Clone, Copy)]
pub(crate) enum Signal {
    /// Something was seen, lost, first heard or forgotten.
    Contacts = 61,
    Meters = 62,
    /// A last sensed position moved.
    Places = 63,
}

impl Signal {
    #[inline]
    pub fn bit(self) -> u64 {
        1 << self as u32
    }
}

impl Key {
    /// How many bits of a watch are for keys. Keys may share one, which costs only an early wake.
    pub(crate) const BITS: u32 = Signal::Contacts as u32;

    #[inline]
    pub(crate) fn bit(&self) -> u64 {
        1 << (self.bit % 64)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    /// Memory keys and signals.
    pub bits: u64,
    pub due: Tick,
    /// Other entities and topics, each as its number plus one. Zeros fill the rest.
    pub others: [u32; 4],
}

impl Watch {
    pub const NOTHING: Self = Self { bits: 0, due: Tick::NEVER, others: [0; 4] };
    pub const AWAKE: Self = Self { due: Tick(0), ..Self::NOTHING };

    pub fn others(&self) -> impl Iterator<Item = usize> {
        self.others.into_iter().map_while(|other| (other as usize).checked_sub(1))
    }
}

/// A watch that shared readers can add to.
pub(crate) struct Watching {
    bits: Cell<u64>,
    due: Cell<Tick>,
    others: Cell<[u32; 4]>,
}

impl Watching {
    #[inline]
    pub fn new(watch: Watch) -> Self {
        Self { bits: watch.bits.into(), due: watch.due.into(), others: watch.others.into() }
    }

    #[inline]
    pub fn get(&self) -> Watch {
        Watch { bits: self.bits.get(), due: self.due.get(), others: self.others.get() }
    }

    #[inline]
    pub fn set(&self, watch: Watch) {
        self.bits.set(watch.bits);
        self.due.set(watch.due);
        self.others.set(watch.others);
    }

    #[inline]
    pub fn key(&self, key: &Key) {
        self.bits.set(self.bits.get() | key.bit());
    }

    #[inline]
    pub fn signal(&self, signal: Signal) {
        self.bits.set(self.bits.get() | signal.bit());
    }

    #[inline]
    pub fn wake_at(&self, tick: Tick) {
        self.due.set(self.due.get().min(tick));
    }

    #[inline]
    pub fn entity(&self, id: EntityId) {
        self.topic(Topic(id.index() as u32));
    }

    /// An agent that watches more entities and topics than fit wakes when any at all changes.
    #[inline]
    pub fn topic(&self, topic: Topic) {
        let (mut others, wanted) = (self.others.get(), topic.0 + 1);
        match others.iter_mut().find(|other| **other == wanted || **other == 0) {
            Some(other) => *other = wanted,
            None => others[3] = Topic::ANY.0 + 1,
        }
        self.others.set(others);
    }
}
