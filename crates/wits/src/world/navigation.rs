//! What a game adds to the level for paths: a navmesh, and links that it carries out itself.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::inputs::{amount, finite};
use super::record::{Input, record};
use super::terrain::Terrain;
use crate::base::{Level, MinMax, Name, StateHasher, ground, lift};
use crate::brain::Error;
use crate::navigate::{LinkId, MeshLink, NavMesh, SavedMesh};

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
    /// The distance that an agent would as soon walk.
    pub cost: f32,
}

/// Where the navmesh comes from, and the radius that it is for.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Meshing {
    #[default]
    None,
    FromLevel {
        radius: f32,
    },
    Given {
        radius: f32,
        hash: u64,
    },
}

impl Meshing {
    pub fn given(mesh: &NavMesh, radius: f32) -> Self {
        let mut hasher = StateHasher::new();
        mesh.polygons().flatten().for_each(|corner| hasher.add(&corner));
        Self::Given { radius, hash: hasher.finish() }
    }
}

impl World {
    /// Finds paths on a navmesh of the game's, which was built for walkers of `radius`. Its rim is
    /// then the wall for all movement, and the world's links replace its own.
    pub fn set_navmesh(&mut self, mesh: NavMesh, radius: f32) -> Result<(), Error> {
        record!(self.set_navmesh(mesh, radius), Input::SetNavmesh(SavedMesh::of(&mesh), radius));
        let radius = amount("a radius", radius)?;
        let meshing = Meshing::given(&mesh, radius);
        self.state.terrain.replace_mesh(Some(mesh), meshing);
        Ok(())
    }

    /// Finds paths on a navmesh that is built from the tile level for walkers of `radius`, and built
    /// again when the level changes. Wider agents go on using the grid.
    #[cfg(feature = "navmesh")]
    pub fn build_navmesh(&mut self, radius: f32) -> Result<(), Error> {
        record!(self.build_navmesh(radius), Input::BuildNavmesh(radius));
        let radius = amount("a radius", radius)?;
        let mesh = mesh_of(self.level().ok_or(Error::NoLevel)?, radius)?;
        self.state.terrain.replace_mesh(Some(mesh), Meshing::FromLevel { radius });
        Ok(())
    }

    /// Goes back to finding paths on the tile level's grid.
    pub fn remove_navmesh(&mut self) {
        record!(self.remove_navmesh(), Input::RemoveNavmesh);
        self.state.terrain.replace_mesh(None, Meshing::None);
    }

    /// The navmesh. It takes in changes to the level and the links at the next step.
    pub fn navmesh(&self) -> Option<&NavMesh> {
        self.state.terrain.mesh.as_deref()
    }

    /// Adds a one-way link, or replaces the one with this id. It is unused while an end is in a wall.
    ///
    /// An agent whose path takes it stops at `from` and requests `action`, with the arguments `from`,
    /// `to` and `link`, the id's number. The game takes it across and completes the request. The
    /// request is cancelled with the move, and its failure fails the move.
    pub fn add_link(
        &mut self,
        id: LinkId,
        action: &str,
        [from, to]: [Vec3; 2],
        cost: f32,
    ) -> Result<(), Error> {
        record!(
            self.add_link(id, action, [from, to], cost),
            Input::AddLink(id, action.into(), [from, to], cost)
        );
        let (from, to) = (finite("a position", from)?, finite("a position", to)?);
        let cost = amount("a link's cost", cost)?;
        let terrain = &mut self.state.terrain;
        if terrain.links.len() >= NavMesh::MAX_LINKS && !terrain.links.contains_key(&id) {
            return Err(Error::Limit { what: "links", limit: NavMesh::MAX_LINKS });
        }
        if let Some(grid) = &mut terrain.grid {
            Arc::make_mut(grid).add_link(id, from, to, cost)?;
        }
        terrain.links_changed = true;
        // No brain declares the request's arguments, and a game may ask for their words.
        ["from", "to", "link"].into_iter().for_each(|word| _ = self.name(word));
        let link = Link { action: self.name(action), from, to, cost };
        Arc::make_mut(&mut self.state.terrain.links).insert(id, link);
        Ok(())
    }

    /// Removes a link, and says whether there was one. Agents that meant to take it find new paths.
    pub fn remove_link(&mut self, id: LinkId) -> bool {
        record!(self.remove_link(id), Input::RemoveLink(id));
        let terrain = &mut self.state.terrain;
        if !terrain.links.contains_key(&id) {
            return false;
        }
        Arc::make_mut(&mut terrain.links).remove(&id);
        terrain.grid.iter_mut().for_each(|grid| _ = Arc::make_mut(grid).remove_link(id));
        terrain.links_changed = true;
        true
    }

    /// Every link, in the order of their ids.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, Link)> {
        self.state.terrain.links.iter().map(|(id, link)| (*id, *link))
    }
}

#[cfg(feature = "navmesh")]
fn mesh_of(level: &Level, radius: f32) -> Result<NavMesh, Error> {
    // A little narrower, so that a body passes a door of its own width as it does on the grid.
    // But never so narrow that a path cuts a corner by more than it clears it.
    Ok(NavMesh::from_level(level, (radius - 0.005).at_least(crate::steer::Follower::TOLERANCE))?)
}

/// The point of a mesh for walkers of `radius` that stands for `point`, which may be as near to a
/// wall as it likes, or `range` from the ground.
pub(super) fn onto_mesh(mesh: &NavMesh, point: Vec3, radius: f32, range: f32) -> Option<Vec3> {
    /// A game may give a body's middle, and not its feet.
    const HEIGHT: f32 = 2.0;
    let reach = range.at_least(radius * 1.5 + 0.3);
    mesh.nearest_point(point, reach + HEIGHT)
        .filter(|nearest| ground(*nearest).distance(ground(point)) <= reach)
        .or_else(|| Some(lift(ground(point), mesh.height_at(point)?)))
}

impl Terrain {
    fn replace_mesh(&mut self, mesh: Option<NavMesh>, meshing: Meshing) {
        (self.mesh, self.meshing, self.is_replaced) = (mesh.map(Arc::new), meshing, true);
    }

    /// Takes the level and the links into the mesh.
    pub(super) fn refresh_mesh(&mut self, level: Option<&Level>) {
        let (radius, level) = match self.meshing {
            Meshing::None => return,
            Meshing::FromLevel { radius } => (radius, level),
            Meshing::Given { radius, .. } => (radius, None),
        };
        #[cfg(feature = "navmesh")]
        if let Some(level) = level.filter(|_| self.mesh.is_none() || !self.edits.is_empty()) {
            // The grid serves for a level that has become too intricate for a mesh.
            self.mesh = mesh_of(level, radius).ok().map(Arc::new);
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
}
