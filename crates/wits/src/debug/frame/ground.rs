//! The level, the navmesh and the links, as a frame holds them.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::Level;
use crate::navigate::NavMesh;
use crate::sense::Geometry;
use crate::world::World;

/// What the agents walk on. It shares the world's level and mesh, so gathering it copies neither.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ground {
    /// The tile level.
    pub level: Option<Arc<Level>>,
    /// The navmesh, without its links.
    pub navmesh: Option<Arc<NavMesh>>,
    /// The triangles of a 3D level.
    pub geometry: Option<Arc<Geometry>>,
    /// Where each link starts and ends.
    pub links: Arc<[[Vec3; 2]]>,
}

impl Ground {
    /// The ground of a world as it is now.
    pub fn of(world: &World) -> Self {
        Self {
            level: world.scene().terrain.level.clone(),
            navmesh: world.scene().terrain.mesh.clone(),
            geometry: world.scene().terrain.geometry.0.clone(),
            links: world.links().map(|(_, link)| [link.from, link.to]).collect(),
        }
    }
}
