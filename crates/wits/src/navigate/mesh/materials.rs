//! What the polygons of a navmesh are made of.

use glam::Vec3;

use super::faces::Faces;
use super::{MeshError, NavMesh};
use crate::base::{LevelError, Material, MaterialId, Materials, StateHasher};

impl NavMesh {
    /// Every material, in the order of their ids. A mesh starts with those of a new
    /// [`Level`](crate::Level), and its polygons start as `ground`.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The material with this name.
    pub fn find(&self, name: &str) -> Option<MaterialId> {
        self.materials.find(name)
    }

    /// Adds a material, or replaces the one with the same name.
    pub fn define(&mut self, material: Material) -> Result<MaterialId, MeshError> {
        let before = self.hash_of_materials();
        let id = self.materials.define(material)?;
        self.fingerprint ^= before ^ self.hash_of_materials();
        Ok(id)
    }

    /// Gives each polygon the material that `material_of` names for its place in the list that the
    /// mesh was [made](Self::new) from. After an error the mesh is unchanged.
    pub fn set_materials(
        &mut self,
        material_of: impl Fn(usize) -> MaterialId,
    ) -> Result<(), MeshError> {
        let whole = self.in_one_tile();
        let mut faces = Faces::of(&whole);
        for face in &mut faces.faces {
            let material = material_of(whole.polygon(face.polygon).source as usize);
            face.material = Some(self.check_material(material)?);
        }
        *self = faces.into_mesh()?.with_links_of(self)?;
        Ok(())
    }

    pub(super) fn check_material(&self, material: MaterialId) -> Result<MaterialId, LevelError> {
        self.materials.get(material.index()).map(|_| material).ok_or(LevelError::ForeignMaterial)
    }

    /// Takes the links of a mesh that covers the same ground.
    pub(super) fn with_links_of(mut self, other: &Self) -> Result<Self, MeshError> {
        if other.links().len() > 0 {
            self.set_links(&Vec::from_iter(other.links()))?;
        }
        Ok(self)
    }

    /// The material of the ground at a point. `None` off the mesh.
    pub fn material_at(&self, point: Vec3) -> Option<MaterialId> {
        self.locate(point).map(|spot| self.polygon(spot.polygon).material)
    }

    /// The material of each of the [polygons](Self::polygons).
    pub fn polygon_materials(&self) -> impl Iterator<Item = MaterialId> {
        self.polygon_ids().map(|polygon| self.polygon(polygon).material)
    }

    /// Replaces the table with one that has the material of every polygon.
    pub(super) fn with_materials(mut self, materials: Materials) -> Self {
        self.fingerprint ^= self.hash_of_materials();
        self.materials = materials;
        self.fingerprint ^= self.hash_of_materials();
        self
    }

    pub(super) fn hash_of_materials(&self) -> u64 {
        StateHasher::of(&self.materials())
    }
}
