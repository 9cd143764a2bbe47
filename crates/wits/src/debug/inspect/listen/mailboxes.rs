//! Where the listener's thread and the game leave things for each other.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::protocol::{MAX_CLIENTS, Query, Report};

/// One client's mailbox. It holds one query or one report, so nothing can pile up.
#[derive(Default)]
pub(super) struct Mailbox {
    pub query: Option<Query>,
    pub report: Option<Report>,
}

#[derive(Default)]
pub(super) struct Mailboxes {
    /// By the numbers of their connections, which are never used again.
    slots: Mutex<BTreeMap<u64, Mailbox>>,
    /// Set when the first mailbox opens, and cleared by the game once it has seen the last one close.
    /// Written only while `slots` is locked.
    pub is_busy: AtomicBool,
    pub is_closed: AtomicBool,
}

impl Mailboxes {
    /// For the game, which never waits.
    pub fn try_lock(&self) -> Option<MutexGuard<'_, BTreeMap<u64, Mailbox>>> {
        self.slots.try_lock().ok()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<u64, Mailbox>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// False when the game has no room for another client.
    pub fn open(&self, number: u64) -> bool {
        let mut slots = self.lock();
        let has_room = slots.len() < MAX_CLIENTS;
        if has_room {
            slots.insert(number, Mailbox::default());
            self.is_busy.store(true, Relaxed);
        }
        has_room
    }

    pub fn close(&self, number: u64) {
        self.lock().remove(&number);
    }

    pub fn put_query(&self, number: u64, query: Query) {
        self.lock().entry(number).and_modify(|mailbox| mailbox.query = Some(query));
    }

    pub fn take_report(&self, number: u64) -> Option<Report> {
        self.lock().get_mut(&number)?.report.take()
    }
}
