//! The last choice of each `pick`. It is kept among the notes, since the node has ended by the time
//! that anyone asks why the agent goes where it goes.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Context, Mind};
use crate::base::Tick;
use crate::brain::Explanation;

/// An agent remembers the choices of this many nodes.
const MOST_NODES: usize = 3;

pub(crate) struct PickNote {
    pub tick: Tick,
    pub said: Explanation,
    pub points: Vec<PickedPoint>,
    /// The circle in which it looked for cover.
    pub cover: Option<(Vec3, f32)>,
}

/// A candidate of a `pick`, for drawing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PickedPoint {
    /// Where it was.
    pub position: Vec2,
    /// The `y` of that place.
    pub height: f32,
    /// Its score. For one that could not win, it may be only an upper bound.
    pub score: f32,
    /// The test that it failed.
    pub dropped_by: Option<String>,
    /// Whether it won.
    pub is_chosen: bool,
}

impl Context<'_> {
    /// `make` runs only while explaining is on, and what it reads wakes no one.
    pub(crate) fn note_pick(&mut self, make: impl FnOnce(&Self) -> PickNote) {
        if self.notes().is_none() {
            return;
        }
        let (watch, rng) = (self.frame.watch.get(), self.frame.draw(|rng| rng.clone()));
        let (note, node) = (Arc::new(make(self)), self.node);
        self.frame.watch.set(watch);
        self.frame.rng.set(rng);
        if let Some(notes) = &mut self.dynamic.open().notes {
            notes.picks.retain(|(by, _)| *by != node);
            notes.picks.truncate(MOST_NODES - 1);
            notes.picks.insert(0, (node, note));
        }
    }
}

impl Mind {
    /// The latest first.
    pub(crate) fn picks(&self) -> impl Iterator<Item = &PickNote> {
        self.notes().into_iter().flat_map(|notes| &notes.picks).map(|(_, note)| &**note)
    }
}
