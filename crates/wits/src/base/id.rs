//! Generational ids for agents and objects.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// Names an agent or an object. After a despawn the id is dead: it never names a newcomer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// For node states and saves.
#[derive(Pod, Zeroable, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
#[repr(C)]
pub struct EntityId {
    index: u32,
    /// Starts at 1, so that all zeros is [`EntityId::NONE`].
    generation: u32,
}

impl EntityId {
    /// The id of nobody: `none` in a brain file.
    pub const NONE: Self = Self { index: 0, generation: 0 };

    pub(crate) fn new(index: usize, generation: u32) -> Self {
        Self { index: index as u32, generation }
    }

    /// A small number that no two living entities share, for a game's own arrays.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    pub(crate) fn generation(self) -> u32 {
        self.generation
    }

    /// Whether this is [`EntityId::NONE`].
    #[inline]
    pub fn is_none(self) -> bool {
        self.generation == 0
    }
}

impl From<EntityId> for u64 {
    #[inline]
    fn from(id: EntityId) -> Self {
        u64::from(id.generation) << 32 | u64::from(id.index)
    }
}

impl From<u64> for EntityId {
    #[inline]
    fn from(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl std::fmt::Display for EntityId {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.generation {
            0 => write!(out, "none"),
            1 => write!(out, "#{}", self.index),
            generation => write!(out, "#{}v{generation}", self.index),
        }
    }
}
