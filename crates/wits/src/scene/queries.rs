//! The questions that anyone may ask of the scene.

use glam::Vec3;

use super::{Body, Scene};
use crate::base::{EntityId, Level, Name, ground};
use crate::navigate::NavMesh;
use crate::sense::{Geometry, Relation};

impl Scene {
    /// A living entity's body.
    #[inline]
    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.bodies.get(id.index()).filter(|body| body.id == id && !id.is_none())
    }

    /// Every entity of a kind, in the order of their ids.
    pub fn all(&self, kind: Name) -> impl Iterator<Item = EntityId> {
        let all = self.bodies.by_kind();
        let first = all.partition_point(|(other, _)| *other < kind);
        all[first..].iter().take_while(move |(other, _)| *other == kind).map(|(_, id)| *id)
    }

    /// The bodies whose centers are within `radius` of a point, in the order of their indices.
    pub fn bodies_near(&self, center: Vec3, radius: f32) -> impl Iterator<Item = &Body> {
        let mut near = Vec::new();
        self.bodies.index().points.within(ground(center), radius, |index, _| near.push(index));
        near.sort_unstable();
        let bodies = near.into_iter().map(|index| &self.bodies[index as usize]);
        bodies
            .filter(move |body| body.position.distance(center) <= radius && !self.is_group(body.id))
    }

    /// Whether the level leaves any sight between characters who stand at two points. For a line
    /// between exact points in space, ask the [geometry](Self::geometry).
    pub fn in_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.terrain.in_sight([from, to], [self.terrain.usual_height(); 2])
    }

    /// Whether a body of this radius can walk straight from one point to another with no wall in
    /// its way.
    pub fn can_walk(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        self.terrain.ground().is_clear(from, to, radius)
    }

    /// The materials that senses pass, and then those of the navmesh.
    pub(crate) fn materials(&self) -> impl Iterator<Item = &crate::base::Material> {
        self.terrain
            .sensed_materials()
            .chain(self.navmesh().into_iter().flat_map(|mesh| mesh.materials()))
    }

    /// The tile level.
    #[inline]
    pub fn level(&self) -> Option<&Level> {
        self.terrain.level.as_deref()
    }

    /// The triangles of a 3D level.
    pub fn geometry(&self) -> Option<&Geometry> {
        self.terrain.geometry.0.as_deref()
    }

    /// The navmesh.
    pub fn navmesh(&self) -> Option<&NavMesh> {
        self.terrain.mesh.as_deref()
    }

    /// The points of a route; none for an unknown one.
    pub fn route(&self, name: Name) -> &[Vec3] {
        self.routes.get(&name).map_or(&[], Vec::as_slice)
    }

    /// How one body regards another.
    #[inline]
    pub fn relation(&self, observer: &Body, other: &Body) -> Relation {
        if other.is_object {
            return Relation::Object;
        }
        let pair = (observer.faction, other.faction);
        match self.relations.binary_search_by_key(&pair, |(pair, _)| *pair) {
            Ok(at) => self.relations[at].1,
            Err(_) if pair.0 == Name::NONE || pair.1 == Name::NONE => Relation::Neutral,
            Err(_) if pair.0 == pair.1 => Relation::Friendly,
            Err(_) => Relation::Hostile,
        }
    }
}
