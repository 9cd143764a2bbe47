//! A navmesh in a save: the cleaned polygons, from which a load builds an identical mesh.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::clean::{Ring, check_coordinates, check_count, is_convex};
use super::height_detail::HeightDetail;
use super::plane::pairs;
use super::{MeshError, NONE, NavMesh};
use crate::base::{LevelError, Material, Materials};

/// Links are left out.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMesh {
    vertices: Vec<Vec3>,
    /// Each as the input polygon that it came from, and its corners counterclockwise: a vertex, and
    /// whether the edge that leaves it is a wall.
    polygons: Vec<(u32, Vec<(u32, bool)>)>,
    #[serde(rename = "relief")]
    height_detail: HeightDetail,
    /// Empty if the table is the one that every mesh starts with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    materials: Vec<Material>,
    /// Each polygon's place among the materials. Those after the last are ground.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "serde_bytes")]
    areas: Vec<u8>,
}

impl SavedMesh {
    pub fn of(mesh: &NavMesh) -> Self {
        let mesh = mesh.in_one_tile();
        let corner = |edge| (mesh.edge(edge).vertex, mesh.edge(edge).twin == NONE);
        let polygons = (0..).zip(&mesh.polygons);
        let mut areas = Vec::from_iter(mesh.polygon_materials().map(|it| it.index() as u8));
        areas.truncate(areas.iter().rposition(|&area| area != 0).map_or(0, |last| last + 1));
        let has_own = mesh.materials != Materials::default();
        Self {
            materials: if has_own { mesh.materials.to_vec() } else { Vec::new() },
            areas,
            vertices: mesh.vertices.iter().map(|vertex| vertex.position).collect(),
            polygons: polygons
                .map(|(at, polygon)| (polygon.source, mesh.sides(at).map(corner).collect()))
                .collect(),
            height_detail: mesh.height_detail.clone(),
        }
    }

    pub fn restore(self) -> Result<NavMesh, MeshError> {
        let Self { vertices, polygons, height_detail, materials, areas } = self;
        let mut table = Materials::default();
        for material in materials {
            table.define(material)?;
        }
        let ids = Vec::from_iter(table.ids());
        check_coordinates(vertices.iter().copied())?;
        check_count(polygons.iter().map(|(_, corners)| corners.len()).sum())?;
        let ring = |(polygon, (source, corners)): (usize, (u32, Vec<(u32, bool)>))| {
            if let Some(&(vertex, _)) =
                corners.iter().find(|(at, _)| *at as usize >= vertices.len())
            {
                return Err(MeshError::MissingVertex { polygon, vertex });
            }
            let area = areas.get(polygon).map_or(0, |&area| usize::from(area));
            let material = *ids.get(area).ok_or(LevelError::ForeignMaterial)?;
            let ring = Ring { source: source as usize, material, corners };
            let points = ring.points(&vertices);
            let is_clean = points.len() >= 3
                && pairs(&points).all(|(from, to)| from != to)
                && is_convex(&points);
            is_clean.then_some(ring).ok_or(MeshError::NotConvex { polygon })
        };
        let rings = polygons.into_iter().enumerate().map(ring).collect::<Result<Vec<_>, _>>()?;
        Ok(NavMesh { height_detail, ..NavMesh::of_rings(&vertices, &rings)? }.with_materials(table))
    }
}
