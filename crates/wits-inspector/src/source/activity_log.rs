//! What every agent did and when, small enough to keep for a crowd.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use wits::debug::ActivitySummary;
use wits::{EntityId, Tick};

/// With more changes than this, 16 bytes each, the older half of every agent's is forgotten.
const MOST_CHANGES: usize = 4_000_000;

/// What an agent does from one tick until its next change.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The first value of [`Clock::now`](super::Clock::now) that shows it.
    pub from: Tick,
    /// Shared by all who do the same.
    pub doing: Arc<ActivitySummary>,
}

/// Each agent's changes, in the order of time.
#[derive(Clone, Default)]
pub struct ActivityLog {
    changes: HashMap<EntityId, Vec<Change>>,
    doings: BTreeSet<Arc<ActivitySummary>>,
    count: usize,
}

impl ActivityLog {
    /// Notes what an agent is doing, at a tick no earlier than its last.
    pub fn note(&mut self, agent: EntityId, from: Tick, doing: &ActivitySummary) {
        let changes = self.changes.entry(agent).or_default();
        if changes.last().is_some_and(|last| *last.doing == *doing) {
            return;
        }
        let doing = self.doings.get(doing).cloned().unwrap_or_else(|| {
            let doing = Arc::new(doing.clone());
            self.doings.insert(doing.clone());
            doing
        });
        changes.push(Change { from, doing });
        self.count += 1;
        if self.count > MOST_CHANGES {
            self.keep(|changes| _ = changes.drain(..changes.len().div_ceil(2)));
        }
    }

    /// One agent's changes.
    pub fn of(&self, agent: EntityId) -> &[Change] {
        self.changes.get(&agent).map_or(&[], Vec::as_slice)
    }

    /// Forgets all that came after a tick.
    pub fn cut_after(&mut self, tick: Tick) {
        self.keep(|changes| changes.truncate(changes.partition_point(|one| one.from <= tick)));
    }

    fn keep(&mut self, trim: impl Fn(&mut Vec<Change>)) {
        self.changes.retain(|_, changes| {
            trim(changes);
            !changes.is_empty()
        });
        self.count = self.changes.values().map(Vec::len).sum();
    }
}
