//! Builds a model's navmesh, with its materials and its areas.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use wits::navigate::{MeshError, MeshSettings, NavMesh};
use wits::{Vec2, Vec3, ground};

use super::{Area, Model};

/// Each mark goes over the whole mesh. This bounds the polygons of all those passes together.
const MAX_MARKING: u64 = 2_000_000;

impl Model {
    /// The designer's own navmesh, or else one that is built from the triangles, with the areas
    /// marked on it. It has no links.
    pub fn navmesh(&self, settings: &MeshSettings) -> Result<NavMesh, MeshError> {
        let mut mesh = if self.navmesh_triangles.is_empty() {
            let material_of = |triangle: usize| {
                let index = self.triangle_materials.get(triangle).map_or(0, |it| usize::from(*it));
                self.materials.get(index)
            };
            let Self { vertices, triangles, .. } = self;
            NavMesh::from_triangles_with_materials(vertices, triangles, settings, material_of)?
        } else {
            NavMesh::new(&self.vertices, &self.navmesh_triangles)?
        };
        if mesh.polygons().len() == 0 {
            let why = "no floor is wide and high enough to stand on; check that a unit is a meter";
            return Err(MeshError::Build(why.into()));
        }
        let mut work = 0;
        for area in &self.areas {
            let material = mesh.define(area.material.clone())?;
            for outline in area.outlines() {
                work += mesh.polygons().len() as u64;
                if work > MAX_MARKING {
                    let what = "areas times polygons";
                    return Err(MeshError::TooLarge { what, limit: MAX_MARKING });
                }
                mesh.mark(&outline, area.heights(settings), material)?;
            }
        }
        Ok(mesh)
    }
}

impl Area {
    /// A volume may hover over the floor, and a flat one lies near it on either side. One that fills a
    /// storey must leave out the floor above.
    fn heights(&self, settings: &MeshSettings) -> RangeInclusive<f32> {
        let heights = || self.triangles.as_flattened().iter().map(|corner| corner.y);
        let (low, high) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
        let is_tall = high - low > settings.height;
        low - settings.climb..=if is_tall { high - settings.climb } else { high + settings.climb }
    }

    /// Its shape seen from above, in parts. An outline goes out to each hole in it, round it and back.
    fn outlines(&self) -> Vec<Vec<Vec2>> {
        // A flat shape may face either way.
        let loops =
            Some(self.rims(1.0)).filter(|it| !it.is_empty()).unwrap_or_else(|| self.rims(-1.0));
        let (mut outlines, holes): (Vec<_>, Vec<_>) =
            loops.into_iter().partition(|it| area(it) > 0.0);
        for outline in &mut outlines {
            let ([min, max], start) = (bounds(outline), outline[0]);
            let is_inside =
                |hole: &&Vec<Vec2>| hole[0].cmpge(min).all() && hole[0].cmple(max).all();
            for hole in holes.iter().take(NavMesh::MAX_MARK_CORNERS).filter(is_inside) {
                if outline.len() <= NavMesh::MAX_MARK_CORNERS {
                    outline.extend([start].iter().chain(hole).chain([&hole[0]]));
                }
            }
        }
        if outlines.is_empty() {
            outlines.extend(self.strip());
        }
        outlines
    }

    /// The closed lines around the triangles that face up, or with -1 down.
    fn rims(&self, up: f32) -> Vec<Vec<Vec2>> {
        let key = |corner: Vec3| ground(corner).to_array().map(f32::to_bits);
        let mut edges = BTreeMap::<[[u32; 2]; 2], i32>::new();
        for &[a, b, c] in &self.triangles {
            if (b - a).cross(c - a).normalize_or_zero().y * up > 1e-3 {
                let [a, b, c] = if up > 0.0 { [c, b, a] } else { [a, b, c] }.map(key);
                for [from, to] in [[a, b], [b, c], [c, a]] {
                    *edges.entry([from, to]).or_default() += 1;
                    *edges.entry([to, from]).or_default() -= 1;
                }
            }
        }
        edges.retain(|_, count| *count > 0);
        let mut loops = Vec::new();
        while let Some(&[start, _]) = edges.keys().next() {
            let (mut at, mut points) = (start, Vec::new());
            while let Some((&edge, count)) = edges.range_mut([at, [0; 2]]..=[at, [!0; 2]]).next() {
                *count -= 1;
                if *count == 0 {
                    edges.remove(&edge);
                }
                points.push(Vec2::from(at.map(f32::from_bits)));
                at = edge[1];
                if at == start {
                    break;
                }
            }
            loops.push(points);
        }
        loops
    }

    /// An upright sheet, such as a door of one face, marks a narrow strip under it.
    fn strip(&self) -> Option<Vec<Vec2>> {
        const HALF_WIDTH: f32 = 0.1;
        let corners = || self.triangles.as_flattened().iter().copied().map(ground);
        let farthest =
            |from: Vec2| corners().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        let from = farthest(corners().next()?)?;
        let to = farthest(from)?;
        let side = (to - from).try_normalize()?.perp() * HALF_WIDTH;
        Some(vec![from - side, to - side, to + side, from + side])
    }
}

/// Twice the area, above 0 for an outer rim.
fn area(points: &[Vec2]) -> f32 {
    points.windows(2).map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0])).sum()
}

fn bounds(points: &[Vec2]) -> [Vec2; 2] {
    points.iter().fold([Vec2::MAX, Vec2::MIN], |[min, max], at| [min.min(*at), max.max(*at)])
}
