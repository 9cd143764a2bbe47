//! The level as edited, its links and the navmesh, as a save holds them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::base::{Level, LevelError, Material};
use crate::brain::Error;
use crate::navigate::{LinkId, NavMesh, SavedMesh};
use crate::world::Link;
use crate::world::inputs::{amount, finite};
use crate::world::navigation::Meshing;
use crate::world::state::State;
use crate::world::terrain::Terrain;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTerrain {
    level: Option<SavedLevel>,
    links: BTreeMap<LinkId, Link>,
    navmesh: Option<SavedNavmesh>,
    /// What has changed since the last step, and the next has yet to take in.
    edited_cells: Vec<(i32, i32)>,
    is_replaced: bool,
    links_changed: bool,
}

#[derive(Serialize, Deserialize)]
pub(in crate::world) struct SavedLevel {
    width: u32,
    depth: u32,
    materials: Vec<SavedMaterial>,
    /// Row by row, each as its place among the materials.
    cells: ByteBuf,
}

#[derive(Serialize, Deserialize)]
struct SavedMaterial {
    name: String,
    solid: bool,
    cost: f32,
    sight: f32,
    sound: f32,
}

#[derive(Serialize, Deserialize)]
struct SavedNavmesh {
    radius: f32,
    /// It is built again when the level changes.
    follows_level: bool,
    mesh: Option<SavedMesh>,
}

impl SavedTerrain {
    pub fn of(terrain: &Terrain, level: Option<&Level>) -> Self {
        let Terrain {
            mesh,
            meshing,
            links,
            edits,
            is_replaced,
            links_changed,
            grid: _,
            level_hash: _,
        } = terrain;
        let navmesh = match *meshing {
            Meshing::None => None,
            Meshing::FromLevel { radius } => Some((radius, true)),
            Meshing::Given { radius, hash: _ } => Some((radius, false)),
        };
        Self {
            level: level.map(SavedLevel::of),
            links: (**links).clone(),
            navmesh: navmesh.map(|(radius, follows_level)| SavedNavmesh {
                radius,
                follows_level,
                mesh: mesh.as_deref().map(SavedMesh::of),
            }),
            edited_cells: edits.clone(),
            is_replaced: *is_replaced,
            links_changed: *links_changed,
        }
    }

    /// Lays it in a state that has none.
    pub fn revive(self, state: &mut State) -> Result<(), Error> {
        if self.links.len() > NavMesh::MAX_LINKS {
            return Err(Error::Limit { what: "links", limit: NavMesh::MAX_LINKS });
        }
        for link in self.links.values() {
            finite("a link's end", link.from).and(finite("a link's end", link.to))?;
            amount("a link's cost", link.cost)?;
        }
        state.terrain.links = Arc::new(self.links);
        if let Some(level) = self.level {
            state.set_level(level.revive()?);
        }
        let terrain = &mut state.terrain;
        if let Some(SavedNavmesh { radius, follows_level, mesh }) = self.navmesh {
            let radius = amount("a navmesh's radius", radius)?;
            terrain.mesh = mesh.map(SavedMesh::revive).transpose()?.map(Arc::new);
            terrain.meshing = match &terrain.mesh {
                Some(mesh) if !follows_level => Meshing::given(mesh, radius),
                _ => Meshing::FromLevel { radius },
            };
        }
        if terrain.mesh.is_some() {
            terrain.refresh_mesh(state.scene.level.as_deref());
        }
        (terrain.edits, terrain.is_replaced, terrain.links_changed) =
            (self.edited_cells, self.is_replaced, self.links_changed);
        Ok(())
    }
}

fn cells(level: &Level) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (width, depth) = (level.width() as i32, level.depth() as i32);
    (0..depth).flat_map(move |z| (0..width).map(move |x| (x, z)))
}

impl SavedLevel {
    pub fn of(level: &Level) -> Self {
        let material = |Material { name, solid, cost, sight, sound }| SavedMaterial {
            name,
            solid,
            cost,
            sight,
            sound,
        };
        let cells: Vec<_> = cells(level).map(|(x, z)| level.get(x, z).index() as u8).collect();
        Self {
            width: level.width(),
            depth: level.depth(),
            materials: level.materials().iter().cloned().map(material).collect(),
            cells: cells.into(),
        }
    }

    pub fn revive(self) -> Result<Level, LevelError> {
        let Self { width, depth, materials, cells: saved } = self;
        if u64::from(width) * u64::from(depth) != saved.len() as u64 {
            return Err(LevelError::Size { width, depth });
        }
        let mut level = Level::new(width, depth)?;
        let define = |SavedMaterial { name, solid, cost, sight, sound }| {
            level.define(Material { name, solid, cost, sight, sound })
        };
        let materials = materials.into_iter().map(define).collect::<Result<Vec<_>, _>>()?;
        for ((x, z), cell) in cells(&level).zip(saved) {
            level.set(
                x,
                z,
                *materials.get(usize::from(cell)).ok_or(LevelError::ForeignMaterial)?,
            )?;
        }
        Ok(level)
    }
}
