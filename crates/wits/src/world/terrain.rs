//! The world's level, what is prepared from it for paths, and edits to it.

use std::sync::Arc;

use super::World;
use crate::Error;
use crate::base::reusable;
use crate::base::{Level, MaterialId, StateHasher};
use crate::navigate::Grid;

reusable! {
    #[derive(Default)]
    pub(super) struct Terrain {
        /// Shared with snapshots until it is edited.
        pub grid: Option<Arc<Grid>>,
        /// Cells that the grid has yet to take in.
        edits: Vec<(i32, i32)>,
        /// Paths may no longer be clear.
        has_changed: bool,
        /// Of the level. Cells combine by exclusive or, so that an edit need not read them all.
        pub hash: u64,
    }
}

fn cell_hash(x: i32, z: i32, material: MaterialId) -> u64 {
    let mut hasher = StateHasher::new();
    hasher.add(&(x, z, material.index()));
    hasher.finish()
}

impl World {
    /// Puts the world on a tile level, for sight, hearing and paths. Without one the ground is open.
    pub fn set_level(&mut self, level: Level) {
        let mut hasher = StateHasher::new();
        for material in level.materials() {
            hasher.add(&(
                &material.name,
                material.solid,
                material.cost,
                material.sight,
                material.sound,
            ));
        }
        let cells =
            (0..level.depth() as i32).flat_map(|z| (0..level.width() as i32).map(move |x| (x, z)));
        let hash =
            cells.fold(hasher.finish(), |hash, (x, z)| hash ^ cell_hash(x, z, level.get(x, z)));
        self.state.terrain = Terrain {
            grid: Some(Arc::new(Grid::new(&level))),
            edits: Vec::new(),
            has_changed: true,
            hash,
        };
        self.state.scene.level = Some(Arc::new(level));
    }

    /// The tile level.
    pub fn level(&self) -> Option<&Level> {
        self.state.scene.level.as_deref()
    }

    /// Changes one cell, as when a door shuts. Agents whose paths it blocks find new ones.
    pub fn set_cell(&mut self, x: i32, z: i32, material: MaterialId) -> Result<(), Error> {
        let level = self.state.scene.level.as_mut().ok_or(Error::NoLevel)?;
        let former = level.get(x, z);
        Arc::make_mut(level).set(x, z, material)?;
        if former != material {
            let terrain = &mut self.state.terrain;
            terrain.hash ^= cell_hash(x, z, former) ^ cell_hash(x, z, material);
            terrain.edits.push((x, z));
            terrain.has_changed = true;
        }
        Ok(())
    }

    pub(super) fn take_in_edits(&mut self) {
        let terrain = &mut self.state.terrain;
        if !std::mem::take(&mut terrain.has_changed) {
            return;
        }
        if let (Some(grid), Some(level), false) =
            (&mut terrain.grid, &self.state.scene.level, terrain.edits.is_empty())
        {
            Arc::make_mut(grid).update(level, terrain.edits.drain(..));
        }
        self.review_paths();
    }
}
