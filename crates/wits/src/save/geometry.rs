//! The section for the triangles of a 3D level.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::terrain::SavedMaterial;
use crate::base::Material;
use crate::sense::Geometry;
use crate::sim::convert;

#[derive(Serialize, Deserialize)]
pub(super) enum Saved {
    /// Coordinates and corners are little-endian words, three to a vertex or a triangle.
    V1 {
        vertices: ByteBuf,
        triangles: ByteBuf,
        materials: Vec<SavedMaterial>,
        triangle_materials: ByteBuf,
    },
}

impl Saved {
    pub fn of(geometry: &Geometry) -> Self {
        let Geometry { vertices, triangles, triangle_materials, .. } = geometry;
        let bytes = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        Self::V1 {
            vertices: bytes(bytemuck::cast_slice(vertices)).into(),
            triangles: bytes(triangles.as_flattened()).into(),
            materials: convert(geometry.materials().iter().cloned()),
            triangle_materials: triangle_materials.clone().into(),
        }
    }

    pub fn restore(self) -> Result<Geometry, String> {
        let Self::V1 { vertices, triangles, materials, triangle_materials } = self;
        let triples = |bytes: ByteBuf| {
            let (triples, []) = bytes.as_chunks::<12>() else {
                return Err("the level's triangles are cut short");
            };
            let words = |it: &[u8; 12]| bytemuck::cast::<_, [_; 3]>(*it).map(u32::from_le_bytes);
            Ok(Vec::from_iter(triples.iter().map(words)))
        };
        let (vertices, materials): (_, Vec<Material>) = (triples(vertices)?, convert(materials));
        let vertices: &[Vec3] = bytemuck::cast_slice(&vertices);
        Geometry::with_materials(vertices, &triples(triangles)?, &materials, &triangle_materials)
            .map_err(|error| error.to_string())
    }
}
