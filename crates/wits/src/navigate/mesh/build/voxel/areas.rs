//! Gives a finished mesh the materials of the triangles under it.
//!
//! The areas of `rerecast` are not used: simplifying the outlines of small ones leaves holes.

use glam::{DVec2, Vec2, Vec3};

use crate::base::{MaterialId, MinMax, ground};
use crate::navigate::mesh::bounds::BoxTree;
use crate::navigate::mesh::faces::Faces;
use crate::navigate::mesh::plane::{flat, height_in_triangle, pairs};
use crate::navigate::mesh::{MeshError, NavMesh};

/// Triangles whose heights differ by less than this are one surface.
const FLUSH: f32 = 1e-3;

/// A triangle that can be walked on.
pub(super) struct Floor {
    pub corners: [Vec3; 3],
    pub material: MaterialId,
}

impl Floor {
    fn bounds(&self) -> [Vec3; 2] {
        let [a, b, c] = self.corners;
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// The height of its plane at a point, and whether the point is inside.
    fn height(&self, point: DVec2) -> (f32, bool) {
        let found = height_in_triangle(self.corners.map(|it| (flat(it), it.y)), point);
        found.map_or((self.corners[0].y, false), |(height, least)| (height, least >= -1e-9))
    }

    /// The line along which it is `gap` above the plane of another.
    fn crossing(&self, other: &Self, gap: f32) -> Option<[DVec2; 2]> {
        let corners = self.corners.map(|it| (flat(it), it.y - other.height(flat(it)).0 - gap));
        let crossed = pairs(&corners).filter(|(from, to)| (from.1 > 0.0) != (to.1 > 0.0));
        let mut ends =
            crossed.map(|(from, to)| from.0.lerp(to.0, (from.1 / (from.1 - to.1)).into()));
        Some([ends.next()?, ends.next()?])
    }
}

/// Gives each place the material of the highest floor that is within `step` of the ground.
pub(super) fn paint(mesh: &NavMesh, floors: &[Floor], step: f32) -> Result<NavMesh, MeshError> {
    let tree = BoxTree::new((0..).zip(floors.iter().map(|it| it.bounds().map(ground))).collect());
    let near = |[min, max]: [Vec2; 2]| tree.touching(min, max).map(|at| at as usize);
    let mut faces = Faces::of(mesh);
    // A material can end at the edge of a floor that is not ground, or of one that meets such a floor.
    let (mut borders, mut has_border) = (Vec::new(), vec![false; floors.len()]);
    for (index, floor) in
        floors.iter().enumerate().filter(|(_, it)| it.material != MaterialId::GROUND)
    {
        has_border[index] = true;
        let [min, max] = floor.bounds();
        for at in near([min, max].map(ground)) {
            faces.spend(4)?;
            let (other, [low, high]) = (&floors[at], floors[at].bounds());
            if other.material != floor.material && low.y <= max.y + step && high.y >= min.y - step {
                has_border[at] = true;
                // The one with the higher id counts until the other is above it.
                let gap = if floor.material > other.material { FLUSH } else { -FLUSH };
                borders.extend(floor.crossing(other, -gap).and(other.crossing(floor, gap)));
            }
        }
    }
    borders.extend(rims(floors, &has_border));

    let mut pieces = Vec::from_iter((0..faces.faces.len() as u32).map(|face| vec![face]));
    for [from, to] in borders {
        for polygon in mesh.tree.near(from.midpoint(to), (to - from).abs().max_element() / 2.0) {
            faces.cut_along(&mut pieces[polygon as usize], from, to)?;
        }
    }
    for face in 0..faces.faces.len() as u32 {
        let center = faces.center(face);
        let level = mesh.ground_height(faces.face(face).polygon, center);
        let under =
            near([center.as_vec2(); 2]).map(|at| (floors[at].height(center), floors[at].material));
        let under = Vec::from_iter(
            under.filter(|((height, is_in), _)| *is_in && (height - level).abs() <= step),
        );
        let top = under.iter().fold(f32::MIN, |top, ((height, _), _)| top.at_least(*height));
        let flush = under.iter().filter(|((height, _), _)| *height >= top - FLUSH);
        faces.faces[face as usize].material = Some(flush.map(|it| it.1).max().unwrap_or_default());
        faces.spend(under.len())?;
    }
    faces.into_mesh()
}

/// The edges of the chosen floors that no floor of the same material goes on from.
fn rims(floors: &[Floor], is_chosen: &[bool]) -> Vec<[DVec2; 2]> {
    // Adding zero turns -0 into 0.
    let key = |ends: [Vec3; 2], material| {
        (ends.map(|end| (end + 0.0).to_array().map(f32::to_bits)), material)
    };
    let edges =
        floors.iter().flat_map(|it| pairs(&it.corners).map(move |(a, b)| key([a, b], it.material)));
    let mut edges = Vec::from_iter(edges);
    edges.sort_unstable();
    let mut rims = Vec::new();
    for (floor, _) in floors.iter().zip(is_chosen).filter(|(_, is_chosen)| **is_chosen) {
        let is_rim =
            |&(a, b): &(Vec3, Vec3)| edges.binary_search(&key([b, a], floor.material)).is_err();
        rims.extend(pairs(&floor.corners).filter(is_rim).map(|(a, b)| [a, b].map(flat)));
    }
    rims
}
