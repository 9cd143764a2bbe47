//! The settings of an influence map.

use serde::{Deserialize, Serialize};

/// How a layer of influence fades and combines its stamps, for
/// [`World::define_layer`](crate::World::define_layer). The default adds stamps up, halves them every
/// 5 seconds, and has cells that are 1 wide.
// Saves hold it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// The seconds in which a value halves, or none if nothing fades.
    pub half_life: Option<f32>,
    /// What a cell holds where stamps overlap.
    pub combine: Combine,
    /// The width of a cell, from 0.001 to a million. A tile level's cells are its tiles.
    pub cell: f32,
}

/// What a cell of a [`Layer`] holds where stamps overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Combine {
    /// Their sum. A steady stamp moves with its entity, and leaves nothing behind.
    Add,
    /// The one that is farthest from 0. A steady stamp leaves a trail that fades.
    Max,
}

impl Default for Layer {
    fn default() -> Self {
        Self { half_life: Some(5.0), combine: Combine::Add, cell: 1.0 }
    }
}

impl Layer {
    /// A layer with cells that are 1 wide.
    pub const fn new(combine: Combine, half_life: Option<f32>) -> Self {
        Self { half_life, combine, cell: 1.0 }
    }

    /// The same with another width of cell.
    #[must_use]
    pub const fn with_cell(self, cell: f32) -> Self {
        Self { cell, ..self }
    }

    /// The key that is out of range, and what it must be.
    pub(crate) fn fault(&self) -> Option<(&'static str, &'static str)> {
        if self.half_life.is_some_and(|seconds| !(0.0..=1e7).contains(&seconds)) {
            return Some(("half_life", "from 0 to 10 million seconds"));
        }
        (!(1e-3..=1e6).contains(&self.cell)).then_some(("cell", "from 0.001 to a million"))
    }
}
