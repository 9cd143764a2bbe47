//! One-way links between points of a navmesh, such as ladders and jumps.

use glam::Vec3;

use super::locate::MeshPoint;
use super::{MeshError, NavMesh};
use crate::navigate::LinkId;

/// A one-way connection that the game carries out. A ladder that works both ways is two links.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshLink {
    /// What the waypoint at its far end carries.
    pub id: LinkId,
    /// Where it starts, on the mesh.
    pub from: Vec3,
    /// Where it ends, on the mesh.
    pub to: Vec3,
    /// What taking it costs, as a distance walked: 0 or more, and it may be below its length.
    pub cost: f32,
}

impl MeshLink {
    /// A link from one point to another.
    pub fn new(id: LinkId, from: Vec3, to: Vec3, cost: f32) -> Self {
        Self { id, from, to, cost }
    }
}

/// A link whose ends have been found on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub id: LinkId,
    pub from: MeshPoint,
    pub to: MeshPoint,
    pub cost: f32,
}

impl Link {
    /// Its contents, for hashing.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        let ends = [self.from, self.to].into_iter().flat_map(|end| end.position().to_array());
        ends.chain([self.cost]).map(f32::to_bits).chain([self.id.0])
    }
}

impl NavMesh {
    /// The most links on one mesh.
    pub const MAX_LINKS: usize = 100_000;

    /// Replaces all links. After an error the mesh is unchanged.
    pub fn set_links(&mut self, links: &[MeshLink]) -> Result<(), MeshError> {
        if links.len() > Self::MAX_LINKS {
            return Err(MeshError::TooLarge { what: "links", limit: Self::MAX_LINKS as u64 });
        }
        let place = |&MeshLink { id, from, to, cost }| {
            if !(cost.is_finite() && cost >= 0.0) {
                return Err(MeshError::LinkCost(id));
            }
            let locate = |end| self.locate(end).ok_or(MeshError::LinkOffMesh(id));
            Ok(Link { id, from: locate(from)?, to: locate(to)?, cost })
        };
        self.links = links.iter().map(place).collect::<Result<_, _>>()?;
        let mut starts = Vec::new();
        for (link, index) in self.links.iter().zip(0..) {
            starts.extend(self.polygons_at(link.from).map(|polygon| (polygon, index)));
        }
        starts.sort_unstable();
        self.polygons.iter_mut().for_each(|polygon| polygon.starts_link = false);
        starts.iter().for_each(|&(polygon, _)| self.polygons[polygon as usize].starts_link = true);
        self.link_starts = starts;
        self.survey();
        Ok(())
    }

    /// The links, with their ends at the height of the ground.
    pub fn links(&self) -> impl ExactSizeIterator<Item = MeshLink> {
        let unplace = |link: &Link| {
            MeshLink::new(link.id, link.from.position(), link.to.position(), link.cost)
        };
        self.links.iter().map(unplace)
    }

    /// The indices of the links that start in a polygon.
    pub(super) fn links_from(&self, polygon: u32) -> impl Iterator<Item = u32> + '_ {
        let first = self.link_starts.partition_point(|start| start.0 < polygon);
        let starts = self.link_starts[first..].iter();
        starts.take_while(move |start| start.0 == polygon).map(|start| start.1)
    }
}
