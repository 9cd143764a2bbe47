//! The tile level, the navmesh and the links, and edits to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::SharedGeometry;
use super::ground::onto_mesh;
use crate::base::{Level, LevelError, MaterialId, Name, StateHasher, ground, reusable};
use crate::navigate::{Grid, LinkError, LinkId, MeshLink, NavMesh};

/// A one-way connection that the game carries out, such as a ladder or a jump.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The action that an agent requests at its start.
    pub action: Name,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// What taking it costs, as a distance walked.
    pub cost: f32,
}

/// Where the navmesh comes from, and the radius that it is for.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) enum MeshSource {
    #[default]
    None,
    Level {
        radius: f32,
    },
    Game {
        radius: f32,
        hash: u64,
    },
}

reusable! {
    /// Snapshots share the large parts until they are edited. Those are too slow to hash on every
    /// tick, so `level_hash` and `mesh_source` stand for them.
    #[derive(Default, Serialize)]
    pub(crate) struct Terrain {
        #[serde(skip)]
        pub level: Option<Arc<Level>>,
        #[serde(skip)]
        pub grid: Option<Arc<Grid>>,
        #[serde(skip)]
        pub mesh: Option<Arc<NavMesh>>,
        /// The XOR of every cell's hash, so that an edit updates it without reading the other cells.
        level_hash: u64,
        pub mesh_source: MeshSource,
        pub geometry: SharedGeometry,
        pub links: Arc<BTreeMap<LinkId, Link>>,
        /// Cells that the grid and the mesh have yet to take in.
        pub edited_cells: Vec<(i32, i32)>,
        /// The level or the mesh is a new one, so no path can be trusted.
        pub is_replaced: bool,
        /// The mesh has yet to take in the links.
        pub links_changed: bool,
    }
}

impl Terrain {
    /// Changes whenever the level, the mesh's source, the geometry or a link does.
    pub fn version(&self) -> u64 {
        StateHasher::of(&(self.level_hash, self.mesh_source, &self.geometry, &*self.links))
    }

    pub fn set_level(&mut self, level: Level) {
        let materials = level.materials().iter();
        let materials = materials.map(|it| (&it.name, it.solid, it.cost, it.sight, it.sound));
        self.level_hash = StateHasher::of(&Vec::from_iter(materials));
        for (x, z) in level.cells() {
            self.level_hash ^= cell_hash(x, z, level.get(x, z));
        }
        let mut grid = Grid::new(&level);
        for (id, link) in self.links.iter() {
            // A link that lies off this level is unused, like one that ends in a wall.
            _ = grid.add_link(*id, link.from, link.to, link.cost);
        }
        (self.level, self.grid) = (Some(Arc::new(level)), Some(Arc::new(grid)));
        self.is_replaced = true;
        self.edited_cells.clear();
        if matches!(self.mesh_source, MeshSource::Level { .. }) {
            self.mesh = None;
        }
    }

    /// Does nothing without a level.
    pub fn set_cell(&mut self, x: i32, z: i32, material: MaterialId) -> Result<(), LevelError> {
        let Some(level) = &mut self.level else { return Ok(()) };
        let former = level.get(x, z);
        Arc::make_mut(level).set(x, z, material)?;
        if former != material {
            self.level_hash ^= cell_hash(x, z, former) ^ cell_hash(x, z, material);
            self.edited_cells.push((x, z));
        }
        Ok(())
    }

    pub fn set_mesh(&mut self, mesh: Option<NavMesh>, source: MeshSource) {
        (self.mesh, self.mesh_source, self.is_replaced) = (mesh.map(Arc::new), source, true);
    }

    /// Uses a mesh that the game built for walkers of `radius`.
    pub fn set_game_mesh(&mut self, mesh: NavMesh, radius: f32) {
        let mut hasher = StateHasher::new();
        mesh.polygons().flatten().for_each(|corner| hasher.add(&corner));
        self.set_mesh(Some(mesh), MeshSource::Game { radius, hash: hasher.finish() });
    }

    #[cfg(feature = "navmesh")]
    pub fn mesh_of(level: &Level, radius: f32) -> Result<NavMesh, crate::navigate::MeshError> {
        use crate::base::MinMax;
        // Build for a slightly smaller radius, so that a body passes a door of its own width, as on the
        // grid. The radius never drops below the distance by which a path may cut a corner.
        NavMesh::from_level(level, (radius - 0.005).at_least(crate::steer::Follower::TOLERANCE))
    }

    pub fn add_link(&mut self, id: LinkId, link: Link) -> Result<(), LinkError> {
        if let Some(grid) = &mut self.grid {
            Arc::make_mut(grid).add_link(id, link.from, link.to, link.cost)?;
        }
        Arc::make_mut(&mut self.links).insert(id, link);
        self.links_changed = true;
        Ok(())
    }

    /// Says whether there was one.
    pub fn remove_link(&mut self, id: LinkId) -> bool {
        let was_there = self.links.contains_key(&id);
        if was_there {
            Arc::make_mut(&mut self.links).remove(&id);
            self.grid.iter_mut().for_each(|grid| _ = Arc::make_mut(grid).remove_link(id));
            self.links_changed = true;
        }
        was_there
    }

    pub fn has_edits(&self) -> bool {
        !self.edited_cells.is_empty() || self.is_replaced || self.links_changed
    }

    /// Brings the grid and the mesh up to date. The edits stay listed until [`Self::clear_edits`].
    pub fn apply_edits(&mut self) {
        if let (Some(grid), Some(level), [_, ..]) =
            (&mut self.grid, &self.level, &*self.edited_cells)
        {
            Arc::make_mut(grid).update(level, self.edited_cells.iter().copied());
        }
        let (radius, level) = match self.mesh_source {
            MeshSource::None => return,
            MeshSource::Level { radius } => (radius, self.level.as_deref()),
            MeshSource::Game { radius, .. } => (radius, None),
        };
        #[cfg(feature = "navmesh")]
        if let Some(level) = level.filter(|_| self.mesh.is_none() || !self.edited_cells.is_empty())
        {
            // The grid serves for a level that has become too intricate for a mesh.
            self.mesh = Self::mesh_of(level, radius).ok().map(Arc::new);
        }
        let Some(mesh) = &mut self.mesh else { return };
        let end = |point: Vec3| {
            let (x, z) = Level::cell_at(ground(point));
            onto_mesh(mesh, point, radius, 0.0)
                .filter(|_| level.is_none_or(|level| !level.is_solid(x, z)))
        };
        let usable = self.links.iter().filter_map(|(id, link)| {
            Some(MeshLink::new(*id, end(link.from)?, end(link.to)?, link.cost))
        });
        let links: Vec<_> = usable.collect();
        if !links.is_empty() || mesh.links().len() > 0 {
            // Their number and costs are checked, and their ends lie on the mesh.
            _ = Arc::make_mut(mesh).set_links(&links);
        }
    }

    pub fn clear_edits(&mut self) {
        self.edited_cells.clear();
        (self.is_replaced, self.links_changed) = (false, false);
    }
}

fn cell_hash(x: i32, z: i32, material: MaterialId) -> u64 {
    StateHasher::of(&(x, z, material.index()))
}
