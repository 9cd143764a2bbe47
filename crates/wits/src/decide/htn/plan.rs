//! A decomposition: each task that a plan goes through, with the method chosen for it and the
//! methods passed over. It is also the method traversal record, which says what would be better.

use serde::{Deserialize, Serialize};

use super::NONE;
use crate::brain::Value;

/// A save may hold anything, so no index in it is trusted.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Plan {
    /// Each task before its subtasks.
    pub entries: Vec<Entry>,
    /// Each entry's arguments, and after them its `it`.
    pub values: Vec<Value>,
    /// In the order of their entries.
    pub passed: Vec<Passed>,
}

impl Clone for Plan {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        refill(&mut self.entries, &other.entries);
        refill(&mut self.values, &other.values);
        refill(&mut self.passed, &other.passed);
    }
}

/// Most lists that are copied are empty, and `Vec::clone_from` calls `memcpy` twice even for those.
#[inline]
fn refill<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    list.clear();
    if !items.is_empty() {
        list.extend_from_slice(items);
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Entry {
    pub task: u32,
    /// [`NONE`] for a primitive task.
    pub method: u32,
    /// The choice's place among the options of its group, or [`NONE`] if an earlier plan made it.
    pub rank: u32,
    /// How many tasks lie above it.
    pub depth: u32,
    pub first_value: u32,
}

/// A method that was tried for an entry, and led to no plan.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Passed {
    pub entry: u32,
    pub method: u32,
    pub blame: Blame,
}

/// Why a method led to no plan. Of several failures, it is the one that got furthest.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Blame {
    /// The task or method that failed.
    pub branch: u32,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    /// By its place in the wording.
    Need(u32),
    When,
    NoCandidate,
    NoScore,
    Resting,
    TooDeep,
    /// It would do, but not because of any change from outside the plan.
    NoNews,
}

/// How far an agent has come in its plan.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The entry of the present step.
    pub step: usize,
    /// The methods before this entry have begun, and are past needing anything.
    pub begun: usize,
}

impl Entry {
    #[inline]
    pub fn is_step(&self) -> bool {
        self.method == NONE
    }
}

impl Plan {
    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.values.clear();
        self.passed.clear();
    }

    #[inline]
    pub fn values(&self, entry: usize) -> &[Value] {
        let start = |at| {
            self.entries.get(at).map_or(self.values.len(), |it: &Entry| it.first_value as usize)
        };
        self.values.get(start(entry)..start(entry.saturating_add(1))).unwrap_or_default()
    }

    /// Few needs read an argument. Inlined, this would be worked out for all of them.
    #[inline(never)]
    pub fn last_values(&self) -> &[Value] {
        self.entries.last().map_or(&[], |last| &self.values[last.first_value as usize..])
    }

    /// The first step from this entry on, or the number of entries.
    #[inline]
    pub fn step_from(&self, entry: usize) -> usize {
        let mut rest = entry..self.entries.len();
        rest.find(|at| self.entries[*at].is_step()).unwrap_or(self.entries.len())
    }

    pub fn step_before(&self, entry: usize) -> Option<usize> {
        self.entries.get(..entry)?.iter().rposition(Entry::is_step)
    }

    /// The tasks that an entry lies within, innermost first.
    pub fn ancestors(&self, entry: usize) -> impl Iterator<Item = usize> {
        let mut depth = self.entries.get(entry).map_or(0, |entry| entry.depth);
        (0..entry.min(self.entries.len())).rev().filter(move |at| {
            let is_above = self.entries[*at].depth < depth;
            depth = depth.min(self.entries[*at].depth);
            is_above
        })
    }

    pub fn passed_at(&self, entry: usize) -> impl Iterator<Item = &Passed> {
        let first = self.passed.partition_point(|passed| (passed.entry as usize) < entry);
        self.passed[first..].iter().take_while(move |passed| passed.entry as usize == entry)
    }
}
