//! The tile level, the navmesh and the links, and edits to them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::SharedGeometry;
use super::ground::onto_mesh;
use super::level_mesh::LevelMesh;
use crate::base::{
    Level, LevelError, Material, MaterialId, Name, StateHasher, ground, lift, reusable,
};
use crate::navigate::{Grid, LinkError, LinkId, MeshLink, NavMesh, Platforms};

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
    /// How many agents may cross at once, on it and on a link that leads straight back. None for any.
    pub capacity: Option<NonZeroU16>,
    /// Only an agent whose brain names its action under `links` takes it.
    pub is_locked: bool,
}

impl Link {
    /// The actions of a platformer's links, in the order of [`JumpKind`](crate::navigate::JumpKind).
    pub const JUMPS: [&str; 3] = ["jump", "drop", "drop_through"];
    /// Those of a request to cross. Only a platformer's jump has more than the first three.
    pub(crate) const ARGUMENTS: [&str; 7] =
        ["from", "to", "link", "velocity", "seconds", "on_ledge", "to_ladder"];

    pub(crate) fn new(action: Name, [from, to]: [Vec3; 2], cost: f32) -> Self {
        Self { action, from, to, cost, capacity: None, is_locked: false }
    }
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
        pub level_mesh: LevelMesh,
        pub geometry: SharedGeometry,
        pub links: Arc<BTreeMap<LinkId, Link>>,
        /// Cells that the grid and the mesh have yet to take in.
        pub edited_cells: Vec<(i32, i32)>,
        /// The level or the mesh is a new one, so no path can be trusted.
        pub is_replaced: bool,
        /// The mesh has yet to take in the links.
        pub links_changed: bool,
        /// Circles in which a shorter way may have opened since the last step.
        pub openings: Vec<(Vec3, f32)>,
        /// These three are derived from the rest.
        #[serde(skip)]
        pub has_locked_links: bool,
        #[serde(skip)]
        pub has_solid_areas: bool,
        #[serde(skip)]
        pub is_flat: bool,
        /// Only a platformer's surface has them.
        #[serde(skip)]
        pub(super) platforms: Option<Arc<Platforms>>,
        /// Of that platformer's body. Otherwise 0.
        #[serde(skip)]
        pub half_height: f32,
    }
}

impl Terrain {
    /// After more edits than these, finding every path again is cheaper than checking it.
    pub const MOST_EDITS: usize = 256;

    /// Those of the ground that bodies move on.
    pub fn materials(&self) -> &[Material] {
        match (self.mesh_source, &self.mesh, &self.level) {
            (MeshSource::Game { .. }, Some(mesh), _) => mesh.materials(),
            (.., Some(level)) => level.materials(),
            _ => &[],
        }
    }

    pub fn note_opening(&mut self, center: Vec3, radius: f32) {
        if self.openings.len() >= Self::MOST_EDITS {
            self.openings.clear();
            self.openings.push((center, f32::MAX));
        }
        self.openings.push((center, radius));
    }

    /// Changes whenever the level, the mesh's source, the geometry or a link does.
    pub fn version(&self) -> u64 {
        let mesh = (self.mesh_source, self.level_mesh.dirty_tiles.is_empty());
        StateHasher::of(&(self.level_hash, mesh, &self.geometry, &*self.links))
    }

    pub fn set_level(&mut self, level: Level) {
        self.level_hash = StateHasher::of(&level.materials());
        for (x, z) in level.cells() {
            self.level_hash ^= cell_hash(x, z, level.get(x, z));
        }
        self.put_level(level);
    }

    pub(super) fn put_level(&mut self, level: Level) {
        let mut grid = Grid::new(&level);
        for (id, link) in self.links.iter() {
            // A link that lies off this level is unused, like one that ends in a wall.
            _ = grid.add_link(*id, link.from, link.to, link.cost);
        }
        (self.level, self.grid) = (Some(Arc::new(level)), Some(Arc::new(grid)));
        self.is_replaced = true;
        self.edited_cells.clear();
        if matches!(self.mesh_source, MeshSource::Level { .. }) {
            (self.mesh, self.level_mesh) = Default::default();
        }
    }

    /// Does nothing without a level.
    pub fn set_cell(&mut self, x: i32, z: i32, material: MaterialId) -> Result<(), LevelError> {
        let Some(level) = &mut self.level else { return Ok(()) };
        let former = level.get(x, z);
        Arc::make_mut(level).set(x, z, material)?;
        let [old, new] = [former, material].map(|id| &level.materials()[id.index()]);
        // A door that replaces a wall may be open to some.
        let opens = if old.solid {
            material != MaterialId::WALL
        } else {
            !new.solid && new.cost < old.cost
        };
        if former != material {
            self.level_hash ^= cell_hash(x, z, former) ^ cell_hash(x, z, material);
            self.edited_cells.push((x, z));
            if opens {
                self.note_opening(lift(Level::center(x, z), 0.0), 1.0);
            }
        }
        Ok(())
    }

    pub fn set_mesh(&mut self, mesh: Option<NavMesh>, source: MeshSource) {
        let has_solids =
            |mesh: &NavMesh| mesh.polygon_materials().any(|it| mesh.materials()[it.index()].solid);
        self.is_flat = {
            let mut heights = mesh.iter().flat_map(|it| it.polygons().flatten()).map(|it| it.y);
            heights.next().is_none_or(|first| heights.all(|it| it == first))
        };
        self.has_solid_areas = mesh.as_ref().is_some_and(has_solids);
        self.level_mesh = LevelMesh::default();
        (self.mesh, self.mesh_source, self.is_replaced) = (mesh.map(Arc::new), source, true);
    }

    /// Uses a mesh that the game built for walkers of `radius`.
    pub fn set_game_mesh(&mut self, mesh: NavMesh, radius: f32) {
        // That is how a save or a recording gives it back.
        let mesh = match mesh.in_one_tile() {
            Cow::Owned(whole) => whole,
            Cow::Borrowed(_) => mesh,
        };
        let mut hasher = StateHasher::new();
        mesh.polygons().flatten().for_each(|corner| hasher.add(&corner));
        mesh.polygon_materials().for_each(|material| hasher.add(&material.index()));
        hasher.add(mesh.materials());
        self.set_mesh(Some(mesh), MeshSource::Game { radius, hash: hasher.finish() });
    }

    pub fn add_link(&mut self, id: LinkId, link: Link) -> Result<(), LinkError> {
        if let Some(grid) = &mut self.grid {
            Arc::make_mut(grid).add_link(id, link.from, link.to, link.cost)?;
        }
        let old = Arc::make_mut(&mut self.links).insert(id, link);
        self.links_changed = true;
        if old.is_none_or(|old| {
            Link { capacity: link.capacity, is_locked: old.is_locked || link.is_locked, ..old }
                != link
        }) {
            self.note_opening(link.from, 0.0);
        }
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

    /// Brings the grid and the mesh's links up to date. The edits stay listed until [`Self::clear_edits`].
    pub fn apply_edits(&mut self) {
        self.has_locked_links = self.links.values().any(|link| link.is_locked);
        if let (Some(grid), Some(level), [_, ..]) =
            (&mut self.grid, &self.level, &*self.edited_cells)
        {
            Arc::make_mut(grid).update(level, self.edited_cells.iter().copied());
        }
        if self.is_replaced || self.links_changed {
            self.link_mesh(|_| true);
        }
    }

    /// Gives the mesh the links that it can use. Only those with an end that `has_changed` are snapped
    /// onto it again.
    pub(super) fn link_mesh(&mut self, has_changed: impl Fn(Vec3) -> bool) {
        let (radius, level) = match self.mesh_source {
            MeshSource::None => return,
            MeshSource::Level { radius } => (radius, self.level.as_deref()),
            MeshSource::Game { radius, .. } => (radius, None),
        };
        let Some(mesh) = &mut self.mesh else { return };
        let end = |point: Vec3| {
            let (x, z) = Level::cell_at(ground(point));
            onto_mesh(mesh, point, radius, 0.0)
                .filter(|_| level.is_none_or(|level| !level.is_solid(x, z)))
        };
        let known = Vec::from_iter(mesh.given_links());
        let mut former = known.iter().copied().peekable();
        let usable = self.links.iter().filter_map(|(id, link)| {
            while former.next_if(|it| it.id < *id).is_some() {}
            if !has_changed(link.from) && !has_changed(link.to) {
                return former.next_if(|it| it.id == *id);
            }
            Some(MeshLink::new(*id, end(link.from)?, end(link.to)?, link.cost))
        });
        let links: Vec<_> = usable.collect();
        if links != known {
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
