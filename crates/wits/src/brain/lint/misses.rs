//! Reads of a key that the other entity lacks, which give 0, false or none.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use super::{KeyRead, WorldView, nearest_slip};
use crate::base::{EntityId, Name};
use crate::brain::{Brain, Problem};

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
    pub(super) reader: EntityId,
    target: EntityId,
    read: Name,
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

/// It is no part of the state, so a snapshot neither copies nor replaces it.
impl Clone for Misses {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Miss {
    /// The warning, unless the entity is just one of those that have no such key.
    pub(super) fn judge<'a>(
        &self,
        world: &WorldView<'a>,
    ) -> Option<(&'a Brain, &'a KeyRead, Problem)> {
        let reader = (world.brain_of)(self.reader)?;
        let read = reader.program().mentions.reads.get(&self.read)?;
        let (key, name) = (read.key.as_str(), Name::new(&read.key));
        let kind = world.words.get(world.scene.body(self.target)?.kind)?;
        let shown = world.scene.shown[self.target.index()].iter();
        let near = nearest_slip(key, shown.filter_map(|(key, _)| world.words.get(*key)));
        let near = near.map(|near| format!("did you mean `{near}`?"));
        let lacks = format!("`{kind}` does not show `{key}`");
        let (cause, help) =
            match (world.scene.shown(self.target, name), (world.brain_of)(self.target)) {
                (Some(value), _) if read.ty.holds(value) => return None,
                (Some(value), _) => (
                    format!(
                        "`{key}` of `{kind}` is {}, which is not {}",
                        value.describe(),
                        read.ty
                    ),
                    "give it the same type on both sides".into(),
                ),
                (None, None) => (lacks, near?),
                // An agent has yet to show its keys on its first tick.
                (None, Some(brain)) if brain.shows(name) => return None,
                (None, Some(brain)) if brain.hides(key) => (lacks, brain.how_to_show(key)),
                (None, Some(brain)) => {
                    // A flag that is missing is simply not raised, but a number is taken for 0.
                    let is_wrong = read.ty.is_numeric() && !read.is_of_each;
                    let fix = || {
                        format!(
                            "declare it in the brain `{}`, and list it under `shows`",
                            brain.name()
                        )
                    };
                    (lacks, near.or(is_wrong.then(fix))?)
                }
            };
        let message = format!("{cause}, so it reads as {}", read.ty.blank().describe());
        Some((reader, read, Problem::warning(read.place.clone(), message, Some(help))))
    }
}

impl Brain {
    pub(super) fn shows(&self, key: Name) -> bool {
        self.program().shows.iter().any(|(name, _)| *name == key)
    }

    /// Whether it has a value of this name, and does not show it.
    pub(super) fn hides(&self, key: &str) -> bool {
        let has_it = self.keys().any(|(name, ..)| name == key)
            || self.program().mentions.derived.contains(key);
        has_it && !self.shows(key.into())
    }

    pub(super) fn how_to_show(&self, key: &str) -> String {
        format!("add `shows: [ {key} ]` to the brain `{}`", self.name())
    }
}
