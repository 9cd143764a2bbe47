//! The triangles of a 3D level, and how much of a sense gets through them.

use glam::{DVec2, Vec2, Vec3};

use super::bvh::{Bounds, Bvh};
use crate::base::{Material, MinMax, StateHasher, ground};

/// The floors and walls of a 3D level, which stop sight and muffle sound. Give them to
/// [`World::set_geometry`](crate::World::set_geometry).
///
/// ```
/// use wits::{Vec3, sense::Geometry};
///
/// let deck = [[0., 3., 0.], [0., 3., 9.], [9., 3., 0.]].map(Vec3::from);
/// let geometry = Geometry::new(&deck, &[[0, 1, 2]])?;
/// let (ear, noise) = (Vec3::new(1.0, 1.5, 1.0), Vec3::new(2.0, 4.5, 1.0));
/// assert_eq!(geometry.clarity(ear, noise, |index| geometry.materials()[index].sound), 0.4);
/// # Ok::<(), wits::sense::GeometryError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// For each triangle, an index into `materials`.
    pub(crate) triangle_materials: Vec<u8>,
    materials: Vec<Material>,
    tree: Bvh,
    /// Of all the above, which is too large to hash on every tick.
    pub(crate) hash: u64,
}

/// Why triangles were refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum GeometryError {
    #[error("a level's geometry holds at most {} triangles", Geometry::MAX_TRIANGLES)]
    TooLarge,
    #[error("vertex {0} is not finite, or lies over 10,000,000 from the origin")]
    Vertex(usize),
    #[error("triangle {0} names a vertex or a material that is not there")]
    Triangle(usize),
    #[error("give one material index for each triangle, and at most 256 materials")]
    MaterialCount,
    #[error("material `{0}` needs sight and sound from 0 to 1")]
    Material(String),
}

/// Where a line passes through a triangle.
struct Hit {
    /// The share of the line that lies before it.
    share: f32,
    /// Whether the line meets its front.
    is_front: bool,
    material: usize,
}

impl Geometry {
    /// The most triangles.
    pub const MAX_TRIANGLES: usize = 4_000_000;

    /// Triangles that are all of [`Material::wall`]. Each has three indices into `vertices`.
    pub fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, GeometryError> {
        Self::with_materials(vertices, triangles, &[Material::wall()], &vec![0; triangles.len()])
    }

    /// Triangles that each have an index into `materials`, of which `sight` and `sound` are used.
    /// [`Material::new`] lets both through, so start a floor's material from [`Material::wall`].
    pub fn with_materials(
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        materials: &[Material],
        triangle_materials: &[u8],
    ) -> Result<Self, GeometryError> {
        if triangles.len() > Self::MAX_TRIANGLES {
            return Err(GeometryError::TooLarge);
        }
        if triangle_materials.len() != triangles.len() || materials.len() > 256 {
            return Err(GeometryError::MaterialCount);
        }
        if let Some(at) = vertices.iter().position(|at| !at.abs().cmple(Vec3::splat(1e7)).all()) {
            return Err(GeometryError::Vertex(at));
        }
        let is_broken = |(corners, material): (&[u32; 3], &u8)| {
            corners.iter().any(|corner| *corner as usize >= vertices.len())
                || usize::from(*material) >= materials.len()
        };
        if let Some(at) = triangles.iter().zip(triangle_materials).position(is_broken) {
            return Err(GeometryError::Triangle(at));
        }
        let mut hasher = StateHasher::new();
        for Material { name, sight, sound, .. } in materials {
            if !(0.0..=1.0).contains(sight) || !(0.0..=1.0).contains(sound) {
                return Err(GeometryError::Material(name.clone()));
            }
            hasher.add(&(name, sight, sound));
        }
        hasher.add(&(vertices, triangles, triangle_materials));
        let bounds = |corners: &[u32; 3]| Bounds::around(corners.map(|at| vertices[at as usize]));
        Ok(Self {
            vertices: vertices.into(),
            triangles: triangles.into(),
            triangle_materials: triangle_materials.into(),
            materials: materials.into(),
            tree: Bvh::new(triangles.iter().map(bounds)),
            hash: hasher.finish(),
        })
    }

    /// The materials of its triangles.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The share of a sense's range that is left along a line, from 0 to 1.
    ///
    /// `passes` gives the share that gets through one wall or floor, by the index of its material.
    /// A wall counts once, whether it is one sheet of triangles or has a front and a back.
    pub fn clarity(&self, from: Vec3, to: Vec3, passes: impl Fn(usize) -> f32) -> f32 {
        // A line that grazes an edge gets the same answer from both ends.
        let (from, to) = if from.to_array() <= to.to_array() { (from, to) } else { (to, from) };
        let mut left = [1.0, 1.0];
        for Hit { is_front, material, .. } in self.hits(from, to) {
            left[usize::from(is_front)] *= passes(material);
            if left.contains(&0.0) {
                break;
            }
        }
        left[0].at_most(left[1])
    }

    /// Calls `visit` with each line along which a level plane at `height` cuts a triangle.
    pub fn section(&self, height: f32, mut visit: impl FnMut([Vec2; 2], &Material)) {
        for triangle in self.tree.find(|it| it.min.y <= height && height < it.max.y) {
            let [a, b, c] = self.corners(triangle);
            let sides = [(a, b), (b, c), (c, a)].into_iter();
            let mut cuts = sides
                .filter(|(from, to)| (from.y > height) != (to.y > height))
                .map(|(from, to)| ground(from.lerp(to, (height - from.y) / (to.y - from.y))));
            if let (Some(from), Some(to)) = (cuts.next(), cuts.next()) {
                visit([from, to], &self.materials[usize::from(self.triangle_materials[triangle])]);
            }
        }
    }

    /// The share of a line that lies before the first triangle that is `wanted`, by its material.
    pub(crate) fn first_hit(&self, from: Vec3, to: Vec3, wanted: fn(&Material) -> bool) -> f32 {
        let hits = self.hits(from, to).filter(|hit| wanted(&self.materials[hit.material]));
        hits.map(|hit| hit.share).fold(1.0, f32::at_most)
    }

    #[inline]
    fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|vertex| self.vertices[vertex as usize])
    }

    /// Corners are projected along the line, each alike for all its triangles, and the side tests
    /// are exact. So a line through a shared edge or corner hits exactly one of the triangles.
    #[inline]
    fn hits(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = Hit> {
        let (along, bounds) = (to - from, Bounds::around([from, to]));
        let axis = along.abs().max_position();
        let split = move |at: Vec3| match axis {
            0 => (Vec2::new(at.y, at.z), at.x),
            1 => (Vec2::new(at.z, at.x), at.y),
            _ => (Vec2::new(at.x, at.y), at.z),
        };
        let (across, length) = split(along);
        let project = move |corner: Vec3| {
            let (beside, depth) = split(corner - from);
            let share = depth / length;
            ((beside - across * share).as_dvec2(), f64::from(share))
        };
        let near = self.tree.find(move |it| it.overlaps(&bounds) && it.is_near_line(from, along));
        near.filter_map(move |triangle| {
            let [a, b, c] = self.corners(triangle).map(project);
            let turn = side(a.0, b.0)?;
            if side(b.0, c.0)? != turn || side(c.0, a.0)? != turn {
                return None;
            }
            let weights = [b.0.perp_dot(c.0), c.0.perp_dot(a.0), a.0.perp_dot(b.0)];
            let share = (weights[0] * a.1 + weights[1] * b.1 + weights[2] * c.1)
                / (weights[0] + weights[1] + weights[2]);
            (share > 0.0 && share < 1.0).then(|| Hit {
                share: share as f32,
                is_front: turn == (length < 0.0),
                material: self.triangle_materials[triangle].into(),
            })
        })
    }
}

/// Whether the origin is left of an edge. On the edge, it counts as nudged a little to one side.
#[inline]
fn side(from: DVec2, to: DVec2) -> Option<bool> {
    let measures = [from.perp_dot(to), from.y - to.y, to.x - from.x];
    measures.into_iter().find(|measure| *measure != 0.0).map(|measure| measure > 0.0)
}
