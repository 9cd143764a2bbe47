//! The world's level, what is prepared from it for paths, and edits to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::World;
use super::navigation::{Link, Meshing};
use super::record::{Input, record};
use super::save::SavedLevel;
use super::state::State;
use crate::base::{Level, MaterialId, StateHasher, reusable};
use crate::brain::Error;
use crate::navigate::{Grid, LinkId, NavMesh};

reusable! {
    #[derive(Default)]
    pub(super) struct Terrain {
        /// Shared with snapshots until it is edited.
        pub grid: Option<Arc<Grid>>,
        pub mesh: Option<Arc<NavMesh>>,
        pub meshing: Meshing,
        pub links: Arc<BTreeMap<LinkId, Link>>,
        /// Cells that the grid and the mesh have yet to take in.
        pub edits: Vec<(i32, i32)>,
        /// The level or the mesh is another one, so that no path can be trusted.
        pub is_replaced: bool,
        /// The mesh has yet to take in the links.
        pub links_changed: bool,
        /// Cells combine by exclusive or, so that an edit need not read them all.
        pub level_hash: u64,
    }
}

impl Terrain {
    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        hasher.add(&(self.level_hash, self.meshing, &*self.links));
        hasher.finish()
    }
}

fn cell_hash(x: i32, z: i32, material: MaterialId) -> u64 {
    let mut hasher = StateHasher::new();
    hasher.add(&(x, z, material.index()));
    hasher.finish()
}

impl State {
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
        let (terrain, mut grid) = (&mut self.terrain, Grid::new(&level));
        for (id, link) in terrain.links.iter() {
            // A link that lies off this level is unused, like one that ends in a wall.
            _ = grid.add_link(*id, link.from, link.to, link.cost);
        }
        (terrain.grid, terrain.level_hash, terrain.is_replaced) =
            (Some(Arc::new(grid)), hash, true);
        terrain.edits.clear();
        if matches!(terrain.meshing, Meshing::FromLevel { .. }) {
            terrain.mesh = None;
        }
        self.scene.level = Some(Arc::new(level));
    }
}

impl World {
    /// Puts the world on a tile level, for sight, hearing and paths. Without one the ground is open.
    pub fn set_level(&mut self, level: Level) {
        record!(self.set_level(level), Input::SetLevel(SavedLevel::of(&level)));
        self.state.set_level(level);
    }

    /// The tile level.
    pub fn level(&self) -> Option<&Level> {
        self.state.scene.level.as_deref()
    }

    /// Changes one cell, as when a door shuts. Agents whose paths it touches find new ones.
    pub fn set_cell(&mut self, x: i32, z: i32, material: MaterialId) -> Result<(), Error> {
        record!(self.set_cell(x, z, material), Input::SetCell(x, z, material.index()));
        let level = self.state.scene.level.as_mut().ok_or(Error::NoLevel)?;
        let former = level.get(x, z);
        Arc::make_mut(level).set(x, z, material)?;
        if former != material {
            let terrain = &mut self.state.terrain;
            terrain.level_hash ^= cell_hash(x, z, former) ^ cell_hash(x, z, material);
            terrain.edits.push((x, z));
        }
        Ok(())
    }

    pub(super) fn take_in_edits(&mut self) {
        let terrain = &mut self.state.terrain;
        if terrain.edits.is_empty() && !terrain.is_replaced && !terrain.links_changed {
            return;
        }
        let level = self.state.scene.level.as_deref();
        if let (Some(grid), Some(level), false) =
            (&mut terrain.grid, level, terrain.edits.is_empty())
        {
            Arc::make_mut(grid).update(level, terrain.edits.iter().copied());
        }
        terrain.refresh_mesh(level);
        self.review_paths();
        let terrain = &mut self.state.terrain;
        terrain.edits.clear();
        (terrain.is_replaced, terrain.links_changed) = (false, false);
    }
}
