//! Cuts the ground inside outlines into triangles, and merges those into convex polygons.

use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::navigate::mesh::MeshError;
use crate::navigate::mesh::plane::{pairs, side};

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// The corners of rectangles share a circle, which makes exact tests slow. A slight shear ends that, and
/// rounds no lattice point.
const SHEAR: f64 = 1.0 / 4096.0;

/// The vertices and convex polygons that fill rings of lattice points, which may touch but not cross.
pub(super) fn convex_polygons(
    rings: &[Vec<DVec2>],
) -> Result<(Vec<DVec2>, Vec<Vec<u32>>), MeshError> {
    let order = |a: &DVec2, b: &DVec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    let mut points = rings.concat();
    points.sort_unstable_by(order);
    points.dedup();
    let index = |point| points.partition_point(|other| order(other, &point).is_lt());
    let walls = rings.iter().flat_map(|ring| pairs(ring)).map(|(a, b)| [index(a), index(b)]);
    let sites =
        points.iter().map(|point| Point2::new(point.x + point.y * SHEAR, point.y)).collect();
    let mut crosses = false;
    let cdt = Cdt::try_bulk_load_cdt(sites, walls.collect(), |_| crosses = true)
        .map_err(|error| MeshError::Build(error.to_string()))?;
    if crosses {
        return Err(MeshError::Build("two walls cross".into()));
    }
    let point = |site: Point2<f64>| DVec2::new(site.x - site.y * SHEAR, site.y);
    let points: Vec<_> = cdt.vertices().map(|site| point(site.position())).collect();
    let polygons = merge(&points, &inner_triangles(&cdt));
    Ok((points, polygons))
}

/// The triangles that are an odd number of walls away from the outside, in a fixed order.
fn inner_triangles(cdt: &Cdt) -> Vec<[u32; 3]> {
    let mut seen = vec![false; cdt.num_all_faces()];
    let mut waiting: Vec<_> = cdt.convex_hull().map(|edge| (edge, false)).collect();
    let mut triangles = Vec::new();
    while let Some((edge, was_inside)) = waiting.pop() {
        let Some(face) = edge.rev().face().as_inner() else { continue };
        if std::mem::replace(&mut seen[face.fix().index()], true) {
            continue;
        }
        let is_inside = was_inside != edge.is_constraint_edge();
        waiting.extend(face.adjacent_edges().map(|edge| (edge, is_inside)));
        if is_inside {
            let [a, b, c] = face.vertices().map(|site| site.fix().index() as u32);
            triangles.push([a, b, c].min([b, c, a]).min([c, a, b]));
        }
    }
    triangles.sort_unstable();
    triangles
}

/// Removes shared edges, the longest first, wherever both ends stay convex (Hertel and Mehlhorn).
fn merge(points: &[DVec2], triangles: &[[u32; 3]]) -> Vec<Vec<u32>> {
    // Edge `e` starts at `starts[e]`.
    let starts = triangles.as_flattened();
    let point = |edge: usize| points[starts[edge] as usize];
    let turned = |by: usize| (0..starts.len()).map(move |edge| edge - edge % 3 + (edge + by) % 3);
    let (mut next, mut previous): (Vec<_>, Vec<_>) = (turned(1).collect(), turned(2).collect());

    let ends =
        |edge: usize| (starts[edge].min(starts[next[edge]]), starts[edge].max(starts[next[edge]]));
    let mut edges: Vec<_> = (0..starts.len()).map(|edge| (ends(edge), edge)).collect();
    edges.sort_unstable();
    let twins = edges.windows(2).filter(|two| two[0].0 == two[1].0).map(|two| (two[0].1, two[1].1));
    let mut shared: Vec<_> =
        twins.map(|(a, b)| (point(a).distance_squared(point(b)), a, b)).collect();
    shared.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut is_spent = vec![false; starts.len()];
    for (_, one, other) in shared {
        let joints = [(previous[one], next[other]), (previous[other], next[one])];
        if joints.iter().all(|&(into, out)| side(point(into), point(out), point(next[out])) >= 0.0)
        {
            for (into, out) in joints {
                (next[into], previous[out]) = (out, into);
            }
            (is_spent[one], is_spent[other]) = (true, true);
        }
    }
    let mut polygons = Vec::new();
    for mut edge in 0..starts.len() {
        let mut polygon = Vec::new();
        while !std::mem::replace(&mut is_spent[edge], true) {
            polygon.push(starts[edge]);
            edge = next[edge];
        }
        polygons.extend((!polygon.is_empty()).then_some(polygon));
    }
    polygons
}
