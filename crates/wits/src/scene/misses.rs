//! Notes the reads of a key that the other entity lacks, for the linter to warn of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use crate::base::{EntityId, Invalidate, Name};

/// The id of a read, and the kind of the entity that was read.
type Case = (Name, Name);

/// Collects the first miss of each case while agents think in parallel.
#[derive(Default)]
pub(crate) struct Misses {
    judged: BTreeSet<Case>,
    new: Mutex<BTreeMap<Case, Miss>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Miss {
    pub reader: EntityId,
    pub target: EntityId,
    pub read: Name,
}

impl Misses {
    const MOST_CASES: usize = 4096;

    #[inline(never)]
    pub fn note(&self, read: Name, reader: EntityId, target: EntityId, kind: Name) {
        if self.judged.len() >= Self::MOST_CASES || self.judged.contains(&(read, kind)) {
            return;
        }
        let miss = Miss { reader, target, read };
        let mut new = self.new.lock().unwrap_or_else(PoisonError::into_inner);
        // The lowest ids are kept, so that the order of threads does not show.
        new.entry((read, kind)).and_modify(|first| *first = miss.min(*first)).or_insert(miss);
    }

    /// The misses of cases that are new, which are not noted again.
    pub fn take(&mut self) -> impl Iterator<Item = Miss> + use<> {
        let new = std::mem::take(self.new.get_mut().unwrap_or_else(PoisonError::into_inner));
        self.judged.extend(new.keys());
        new.into_values()
    }
}

impl Invalidate for Misses {}
