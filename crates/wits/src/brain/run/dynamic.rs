//! The growable part of an agent, made on first use: the inbox, the holds and the nodes' storage.

use serde::{Deserialize, Serialize};

use super::notes::Notes;
use super::{Hold, Intent, Outcome};
use crate::base::{EntityId, Name, reusable};
use crate::brain::compact::Empty;
use crate::brain::{LazyBox, Messages, Stores};

reusable! {
    #[derive(Default)]
    pub(crate) struct DynamicState {
        pub inbox: LazyBox<Messages<Name>>,
        /// Oldest first.
        pub holds: Messages<Held>,
        pub storage: Stores,
        /// Nodes that a reload cancelled, and that their parents have yet to see end. Sorted.
        pub restarts: LazyBox<Vec<u32>>,
        /// The number of the last hold.
        pub issued: u32,
        /// The world has yet to look at a change to the holds.
        pub holds_changed: bool,
        /// Present while explaining is on.
        pub notes: Option<Box<Notes>>,
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Held {
    pub hold: Hold,
    /// The node that frees it by ending.
    pub owner: u32,
    pub intent: Intent,
    /// The game has been told of this action.
    pub is_published: bool,
    pub outcome: Option<Outcome>,
}

impl Empty for DynamicState {
    const EMPTY: &Self = &Self {
        inbox: LazyBox::UNUSED,
        holds: Messages::NONE,
        storage: Stores::NONE,
        restarts: LazyBox::UNUSED,
        issued: 0,
        holds_changed: false,
        notes: None,
    };
}

impl DynamicState {
    /// Events beyond these wait for the next think.
    pub const EVENTS_A_THINK: usize = 64;
    pub const MOST_EVENTS: usize = 4096;

    pub fn new_hold(&mut self) -> Hold {
        self.issued = self.issued.checked_add(1).unwrap_or(1);
        Hold(self.issued)
    }

    pub fn has_claim(&self, object: EntityId, slot: Name) -> bool {
        self.holds.heads().any(|held| held.has_slot(object, slot))
    }
}

impl LazyBox<DynamicState> {
    #[inline]
    pub fn held(&self, hold: Hold) -> Option<&Held> {
        self.holds.heads().find(|held| held.hold == hold)
    }

    pub fn held_mut(&mut self, hold: Hold) -> Option<&mut Held> {
        self.used()?.holds.heads_mut().find(|held| held.hold == hold)
    }
}
