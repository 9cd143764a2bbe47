//! A 3D level as an OBJ or glTF file gives it.

#[cfg(feature = "navmesh-3d")]
mod navmesh;

use std::io;
use std::path::Path;

use wits::format::{decode_text_lossy, read_bytes};
use wits::sense::{Geometry, GeometryError};
use wits::{Material, Vec3};

use crate::{Error, Object, Options, gltf, parse_obj};

/// A 3D level, with y up. An OBJ file gives only `vertices` and `triangles`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// Positions in the level's space.
    pub vertices: Vec<Vec3>,
    /// The floors and walls, as indices into `vertices`, counterclockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, an index into `materials`. Where it is 0 or missing, the triangle is
    /// plain: `ground` to walk on, and `wall` to the senses.
    pub triangle_materials: Vec<u8>,
    /// The materials of the triangles.
    pub materials: Vec<Material>,
    /// A navmesh that the designer made, as indices into `vertices`.
    pub navmesh_triangles: Vec<[u32; 3]>,
    /// Volumes that give the ground in them a material.
    pub areas: Vec<Area>,
    /// Ladders, jumps and the like.
    pub links: Vec<Link>,
    /// Spawn points, routes and things, in the order of the file.
    pub objects: Vec<Object>,
}

/// A marked volume, such as a doorway. It is no obstacle, unless its material is solid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// What the ground in it is made of.
    pub material: Material,
    /// Its shape.
    pub triangles: Vec<[Vec3; 3]>,
}

impl Area {
    /// The most areas in one model.
    pub const MAX: usize = 1000;
}

/// The arguments of a `World::add_link`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// What an agent requests to cross it.
    pub action: String,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// The distance that it is worth, if that is not its length.
    pub cost: Option<f32>,
    /// How many may be on it at once, if the file says.
    pub capacity: Option<u32>,
    /// Whether only those take it whose brain allows its action.
    pub locked: bool,
    /// Whether it also leads back.
    pub both_ways: bool,
}

/// Whether a path ends in `.gltf`, `.glb` or `.obj`.
pub fn is_model(path: impl AsRef<Path>) -> bool {
    ["gltf", "glb", "obj"].into_iter().any(|extension| has_extension(path.as_ref(), extension))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Reads a glTF or GLB file, or an OBJ file if the path ends in `.obj`.
pub fn load_model(path: impl AsRef<Path>) -> Result<Model, Error> {
    load_model_from(path, &Options::default(), read_bytes)
}

/// Reads a model whose files come from `fetch`, as for [`load_from`](crate::load_from). Of the
/// options, only `materials` applies.
pub fn load_model_from(
    path: impl AsRef<Path>,
    options: &Options,
    fetch: impl Fn(&Path) -> io::Result<Vec<u8>>,
) -> Result<Model, Error> {
    let path = path.as_ref();
    let bytes =
        fetch(path).map_err(|why| Error::new(path, format!("cannot read the file: {why}")))?;
    if has_extension(path, "obj") {
        return parse_obj(path, &decode_text_lossy(&bytes).map_err(|why| Error::new(path, why))?);
    }
    gltf::read(path, &bytes, options, &fetch).map_err(|why| Error::new(path, why))
}

impl Model {
    /// What stops sight and muffles sound, for `World::set_geometry`: the triangles, and the areas
    /// that dim either. `None` if there are neither, as in a file with only a navmesh.
    pub fn geometry(&self) -> Result<Option<Geometry>, GeometryError> {
        let (mut vertices, mut triangles) = (self.vertices.clone(), self.triangles.clone());
        let mut indices = self.triangle_materials.clone();
        indices.resize(triangles.len(), 0);
        let mut materials = vec![Material::wall()];
        materials.extend(self.materials.iter().skip(1).cloned());
        for Area { material, triangles: shape } in &self.areas {
            if material.sight < 1.0 || material.sound < 1.0 {
                let index = materials.iter().position(|it| it == material).unwrap_or_else(|| {
                    materials.push(material.clone());
                    materials.len() - 1
                });
                let first = vertices.len() as u32;
                vertices.extend(shape.as_flattened());
                triangles.extend(
                    (first..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]),
                );
                indices.resize(triangles.len(), index as u8);
            }
        }
        let build = || Geometry::with_materials(&vertices, &triangles, &materials, &indices);
        (!triangles.is_empty()).then(build).transpose()
    }
}
