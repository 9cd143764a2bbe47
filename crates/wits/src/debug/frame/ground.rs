//! The level, the navmesh and the links, as a frame holds them.

use std::sync::Arc;

use glam::Vec3;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::Level;
use crate::navigate::{NavMesh, SavedMesh};
use crate::save::SavedLevel;
use crate::world::World;

/// What the agents walk on. It shares the world's level and mesh, so gathering it copies neither.
#[derive(Clone, Debug, Default)]
pub struct Ground {
    /// The tile level.
    pub level: Option<Arc<Level>>,
    /// The navmesh, without its links.
    pub navmesh: Option<Arc<NavMesh>>,
    /// Where each link starts and ends.
    pub links: Arc<[[Vec3; 2]]>,
}

type Packed = (Option<SavedLevel>, Option<SavedMesh>, Arc<[[Vec3; 2]]>);

impl Ground {
    /// The ground of a world as it is now.
    pub fn of(world: &World) -> Self {
        Self {
            level: world.scene().terrain.level.clone(),
            navmesh: world.scene().terrain.mesh.clone(),
            links: world.links().map(|(_, link)| [link.from, link.to]).collect(),
        }
    }
}

impl Serialize for Ground {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let level = self.level.as_deref().map(SavedLevel::of);
        (level, self.navmesh.as_deref().map(SavedMesh::of), &self.links).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Ground {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (level, navmesh, links) = Packed::deserialize(from)?;
        let level = level.map(SavedLevel::restore).transpose().map_err(D::Error::custom)?;
        let navmesh = navmesh.map(SavedMesh::restore).transpose().map_err(D::Error::custom)?;
        Ok(Self { level: level.map(Arc::new), navmesh: navmesh.map(Arc::new), links })
    }
}
