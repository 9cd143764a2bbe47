//! Turns a node's mesh into triangles in the level's space.

use gltf::json::Node;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use wits::Vec3;
use wits::glam::{DAffine3, DQuat, DVec3};
use wits::navigate::NavMesh;

use super::accessor::Accessor;
use super::file::{File, item, to_usize};

/// The copies of a node's mesh: one, unless `EXT_mesh_gpu_instancing` lists them.
pub(super) struct Instances<'a> {
    pub count: usize,
    translations: Option<Accessor<'a, 3>>,
    rotations: Option<Accessor<'a, 4>>,
    scales: Option<Accessor<'a, 3>>,
}

impl<'a> Instances<'a> {
    pub fn of(file: &'a File, node: &Node) -> Result<Self, String> {
        let extensions = node.extensions.as_ref().filter(|_| node.mesh.is_some());
        let extension = extensions.and_then(|it| it.others.get("EXT_mesh_gpu_instancing"));
        let index = |name| extension?["attributes"][name].as_u64().map(to_usize);
        let translations = index("TRANSLATION").map(|it| Accessor::new(file, it)).transpose()?;
        let rotations = index("ROTATION").map(|it| Accessor::new(file, it)).transpose()?;
        let scales = index("SCALE").map(|it| Accessor::new(file, it)).transpose()?;
        let counts = [&translations, &scales].into_iter().flatten().map(|it| it.count);
        let counts = Vec::from_iter(counts.chain(rotations.as_ref().map(|it| it.count)));
        let count = counts.first().copied().unwrap_or(1);
        if counts.iter().any(|other| *other != count) {
            return Err("its instances' attributes differ in number".into());
        }
        Ok(Self { count, translations, rotations, scales })
    }

    /// The transform of each, under that of their node.
    pub fn transforms(&self, node: DAffine3) -> impl Iterator<Item = DAffine3> {
        (0..self.count).map(move |index| {
            let [translation, scale] =
                [&self.translations, &self.scales].map(|it| it.as_ref().map(|it| it.get(index)));
            node * compose(translation, self.rotations.as_ref().map(|it| it.get(index)), scale)
        })
    }
}

fn compose(
    translation: Option<[f64; 3]>,
    turn: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DAffine3 {
    let turn = turn.map(DQuat::from_array).filter(|turn| turn.length().is_normal());
    DAffine3::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        turn.map_or(DQuat::IDENTITY, DQuat::normalize),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

/// A node's transform within its parent.
pub(super) fn local_transform(node: &Node) -> DAffine3 {
    if let Some(matrix) = node.matrix {
        let column = |at: usize| [0, 1, 2].map(|row| f64::from(matrix[4 * at + row]));
        return DAffine3::from_cols_array_2d(&[0, 1, 2, 3].map(column));
    }
    let [translation, scale] = [node.translation, node.scale].map(|it| Some(it?.map(f64::from)));
    compose(translation, node.rotation.map(|turn| turn.0.map(f64::from)), scale)
}

/// A point in the level's space, if it is within bounds.
pub(super) fn place(transform: &DAffine3, point: DVec3) -> Result<Vec3, String> {
    // Adding zero turns -0 into 0, so that equal points have equal bits.
    let point = transform.transform_point3(point).as_vec3() + 0.0;
    let limit = NavMesh::MAX_COORDINATE;
    let is_near = point.abs().cmple(Vec3::splat(limit)).all();
    is_near.then_some(point).ok_or_else(|| format!("{point} is not within {limit} of the origin"))
}

/// How many triangles a primitive has, found without reading a buffer. Points and lines have none.
pub(super) fn triangle_count(file: &File, primitive: &Primitive) -> Result<usize, String> {
    let Some(positions) = positions_of(primitive) else { return Ok(0) };
    let corners = primitive.indices.map_or(positions, |indices| indices.value());
    let corners = to_usize(item(&file.root.accessors, corners, "accessor")?.count.0);
    match primitive.mode {
        Checked::Valid(Mode::Triangles) => Ok(corners / 3),
        Checked::Valid(Mode::TriangleStrip | Mode::TriangleFan) => Ok(corners.saturating_sub(2)),
        Checked::Valid(_) => Ok(0),
        Checked::Invalid => Err("a primitive has an unknown `mode`".into()),
    }
}

fn positions_of(primitive: &Primitive) -> Option<usize> {
    primitive.attributes.get(&Checked::Valid(Semantic::Positions)).map(|index| index.value())
}

/// Calls `add` with each triangle of a primitive, counterclockwise as seen from its front.
pub(super) fn triangles(
    file: &File,
    primitive: &Primitive,
    transforms: impl Iterator<Item = DAffine3>,
    mut add: impl FnMut([Vec3; 3]),
) -> Result<(), String> {
    let count = triangle_count(file, primitive)?;
    let Some(positions) = positions_of(primitive).filter(|_| count > 0) else { return Ok(()) };
    let positions = Accessor::<3>::new(file, positions)?;
    let indices = primitive.indices.map(|it| Accessor::<1>::new(file, it.value())).transpose()?;
    for transform in transforms {
        let corner = |at: usize| {
            let vertex = indices.as_ref().map_or(at, |indices| indices.get(at)[0] as usize);
            if vertex >= positions.count {
                return Err(format!("a triangle uses vertex {vertex}, which its mesh lacks"));
            }
            place(&transform, positions.get(vertex).into())
        };
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        for at in 0..count {
            let [a, b, c] = match primitive.mode {
                Checked::Valid(Mode::TriangleStrip) => [at, at + 1 + at % 2, at + 2 - at % 2],
                Checked::Valid(Mode::TriangleFan) => [at + 1, at + 2, 0],
                _ => [3 * at, 3 * at + 1, 3 * at + 2],
            };
            let [a, b, c] = [corner(a)?, corner(b)?, corner(c)?];
            if a != b && b != c && c != a {
                add(if is_mirrored { [a, c, b] } else { [a, b, c] });
            }
        }
    }
    Ok(())
}

/// The triangles of the cube from -1 to 1, which is how Blender draws an empty.
pub(super) fn cube(transform: &DAffine3) -> Result<Vec<[Vec3; 3]>, String> {
    let mut triangles = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [out, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3]);
        let corner = |a: f64, b: f64| place(transform, (out + u * a) * side + v * b);
        let (first, third) = (corner(-1.0, -1.0)?, corner(1.0, 1.0)?);
        triangles.extend([[first, corner(1.0, -1.0)?, third], [first, third, corner(-1.0, 1.0)?]]);
    }
    Ok(triangles)
}
