//! The values of a square of cells.

use std::sync::{Arc, OnceLock};

use super::cells::CHUNK_CELLS;
use super::{Combine, Source, Values};
use crate::base::{MinMax, StateHasher};

/// Values fade in this many steps for each half-life. Their readers sleep between the steps.
pub(super) const STEPS: u64 = 16;
/// What has faded to less than this is 0.
const FAINT: f32 = 1e-3;

#[derive(Clone)]
pub(crate) struct Chunk {
    /// What fades, as it stood on the step `step`.
    pub fading: Values,
    pub step: u64,
    /// What each steady stamp puts here, sorted.
    pub patches: Vec<(Source, Arc<Values>)>,
    /// The patches, combined.
    held: Values,
    hash: OnceLock<u64>,
}

impl Default for Chunk {
    fn default() -> Self {
        let zeros = [0.0; CHUNK_CELLS];
        Self { fading: zeros, step: 0, patches: Vec::new(), held: zeros, hash: OnceLock::new() }
    }
}

impl Combine {
    #[inline]
    pub(super) fn of(self, one: f32, other: f32) -> f32 {
        match self {
            Self::Add => one + other,
            Self::Max if other.abs() >= one.abs() => other,
            Self::Max => one,
        }
    }

    pub(super) fn all(self, values: &mut Values, others: &Values) {
        values.iter_mut().zip(others).for_each(|(value, other)| *value = self.of(*value, *other));
    }
}

impl Chunk {
    /// A cell's value, and whether a later step changes it.
    #[inline]
    pub fn read(&self, place: usize, step: u64, combine: Combine) -> (f32, bool) {
        let (fading, held) = (self.fading[place], self.held[place]);
        let fading = if fading == 0.0 { 0.0 } else { unless_faint(fading * self.share_left(step)) };
        let value = combine.of(fading, held);
        (value, fading != 0.0 && value != held)
    }

    #[inline]
    fn share_left(&self, step: u64) -> f32 {
        libm::exp2f(step.saturating_sub(self.step) as f32 / -(STEPS as f32))
    }

    /// The chunk behind a pointer, to change.
    pub fn edit(chunk: &mut Arc<Self>) -> &mut Self {
        let chunk = Arc::make_mut(chunk);
        chunk.hash.take();
        chunk
    }

    pub fn fade_to(&mut self, step: u64) {
        let share = self.share_left(step);
        (self.fading, self.step) = (self.fading.map(|it| unless_faint(it * share)), step);
    }

    /// Call it after the patches have changed.
    pub fn combine_patches(&mut self, combine: Combine) {
        self.held = [0.0; CHUNK_CELLS];
        self.patches.iter().for_each(|(_, patch)| combine.all(&mut self.held, patch));
    }

    /// The greatest size of what fades. It is 0 once all has faded.
    pub fn strongest(&self, step: u64) -> f32 {
        let most = self.fading.iter().fold(0.0, |most, it| it.abs().at_least(most));
        unless_faint(most * self.share_left(step))
    }

    pub fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| {
            let mut hasher = StateHasher::new();
            hasher.add(&(&self.fading[..], self.step));
            self.patches.iter().for_each(|(source, patch)| hasher.add(&(source, &patch[..])));
            hasher.finish()
        })
    }
}

#[inline]
fn unless_faint(value: f32) -> f32 {
    if value.abs() < FAINT { 0.0 } else { value }
}
