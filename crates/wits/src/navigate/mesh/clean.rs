//! Checks polygons, and mends what rounding did to them, until each is exactly convex,
//! counterclockwise and of some area.

use std::collections::BTreeMap;

use glam::{DVec2, Vec3};

use super::plane::{flat, pairs, side, signed_area, triples};
use super::regions::Groups;
use super::{MeshError, NavMesh};
use crate::base::{MaterialId, MinMax};

/// The most times that slivers are dissolved.
const MAX_ROUNDS: usize = 8;

/// A polygon on its way into a mesh.
pub(super) struct Ring {
    /// Its place in the input.
    pub source: usize,
    pub material: MaterialId,
    /// Each corner's vertex, and whether the edge that leaves it was declared a wall.
    pub corners: Vec<(u32, bool)>,
}

impl Ring {
    pub fn points(&self, vertices: &[Vec3]) -> Vec<DVec2> {
        self.corners.iter().map(|&(vertex, _)| flat(vertices[vertex as usize])).collect()
    }

    fn edges(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        pairs(&self.corners).map(|((from, _), (to, _))| undirected(from, to))
    }
}

/// The rings of a mesh. Mending may add to `vertices`.
pub(super) fn clean(
    vertices: &mut Vec<Vec3>,
    polygons: impl Iterator<Item = impl AsRef<[u32]>>,
    walls: &[[u32; 2]],
) -> Result<Vec<Ring>, MeshError> {
    check_coordinates(vertices.iter().copied())?;
    let (mut rings, mut slivers) = orient(vertices, read_rings(vertices, polygons)?)?;
    mark_walls(vertices, &mut rings, walls)?;
    // A thin neighbor that takes in a sliver's vertices can become a sliver itself.
    for _ in 0..MAX_ROUNDS {
        if slivers.is_empty() {
            break;
        }
        dissolve(vertices, &mut rings, &slivers)?;
        slivers = rings.extract_if(.., |ring| is_sliver(&ring.points(vertices))).collect();
    }
    if let Some(sliver) = slivers.first() {
        return Err(MeshError::NotConvex { polygon: sliver.source });
    }
    let mut convex = Vec::with_capacity(rings.len());
    for ring in rings {
        let points = ring.points(vertices);
        if is_convex(&points) {
            convex.push(ring);
        } else {
            split_dented(vertices, &ring, &points, &mut convex)?;
        }
    }
    Ok(convex)
}

pub(super) fn check_coordinates(mut points: impl Iterator<Item = Vec3>) -> Result<(), MeshError> {
    let limit = Vec3::splat(NavMesh::MAX_COORDINATE);
    let bad = points.position(|point| !point.abs().cmple(limit).all());
    bad.map_or(Ok(()), |vertex| Err(MeshError::Coordinate { vertex }))
}

pub(super) fn check_count(count: usize) -> Result<(), MeshError> {
    let limit = NavMesh::MAX_CORNERS as u64;
    if count as u64 > limit {
        return Err(MeshError::TooLarge { what: "polygon corners", limit });
    }
    Ok(())
}

fn undirected(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// For each vertex, the first one at the same position.
fn weld(vertices: &[Vec3]) -> Vec<u32> {
    // Adding zero turns -0 into 0.
    let bits = |vertex: Vec3| (vertex + 0.0).to_array().map(f32::to_bits);
    let mut order: Vec<_> = vertices.iter().map(|&vertex| bits(vertex)).zip(0u32..).collect();
    order.sort_unstable();
    let mut welded = vec![0; vertices.len()];
    for run in order.chunk_by(|a, b| a.0 == b.0) {
        run.iter().for_each(|&(_, vertex)| welded[vertex as usize] = run[0].1);
    }
    welded
}

fn read_rings(
    vertices: &[Vec3],
    polygons: impl Iterator<Item = impl AsRef<[u32]>>,
) -> Result<Vec<Ring>, MeshError> {
    check_count(vertices.len())?;
    let welded = weld(vertices);
    let (mut rings, mut count) = (Vec::new(), 0);
    for (polygon, indices) in polygons.enumerate() {
        let indices = indices.as_ref();
        if indices.len() < 3 {
            return Err(MeshError::TooFewCorners { polygon });
        }
        count += indices.len();
        check_count(count)?;
        if let Some(&vertex) = indices.iter().find(|&&vertex| vertex as usize >= vertices.len()) {
            return Err(MeshError::MissingVertex { polygon, vertex });
        }
        let corners: Vec<_> = pairs(indices)
            .map(|(from, to)| (welded[from as usize], welded[to as usize]))
            .filter_map(|(from, to)| (from != to).then_some((from, false)))
            .collect();
        if corners.len() >= 3 {
            rings.push(Ring { source: polygon, material: MaterialId::GROUND, corners });
        }
    }
    Ok(rings)
}

/// Turns every ring counterclockwise, and sets apart the slivers that rounding has flattened or
/// turned over.
fn orient(vertices: &[Vec3], rings: Vec<Ring>) -> Result<(Vec<Ring>, Vec<Ring>), MeshError> {
    let usual_area: f64 = rings.iter().map(|ring| signed_area(&ring.points(vertices))).sum();
    let (mut kept, mut slivers) = (Vec::with_capacity(rings.len()), Vec::new());
    for mut ring in rings {
        if usual_area < 0.0 {
            ring.corners.reverse();
        }
        let points = ring.points(vertices);
        if pairs(&points).any(|(from, to)| from == to) {
            return Err(MeshError::Upright { polygon: ring.source });
        }
        if is_sliver(&points) {
            slivers.push(ring);
            continue;
        }
        if signed_area(&points) < 0.0 {
            ring.corners.reverse();
        }
        kept.push(ring);
    }
    Ok((kept, slivers))
}

fn mark_walls(vertices: &[Vec3], rings: &mut [Ring], walls: &[[u32; 2]]) -> Result<(), MeshError> {
    if walls.is_empty() {
        return Ok(());
    }
    let welded = weld(vertices);
    let mut sorted = Vec::with_capacity(walls.len());
    for (wall, ends) in walls.iter().enumerate() {
        let [Some(&a), Some(&b)] = ends.map(|end| welded.get(end as usize)) else {
            return Err(MeshError::Wall { wall });
        };
        sorted.push(undirected(a, b));
    }
    sorted.sort_unstable();
    for Ring { corners, .. } in rings {
        for at in 0..corners.len() {
            let edge = undirected(corners[at].0, corners[(at + 1) % corners.len()].0);
            corners[at].1 = sorted.binary_search(&edge).is_ok();
        }
    }
    Ok(())
}

/// Lets the polygons on both sides of a run of slivers meet directly, by giving each the vertices
/// that lie along its edge.
fn dissolve(vertices: &[Vec3], rings: &mut [Ring], slivers: &[Ring]) -> Result<(), MeshError> {
    let mut runs = Groups::new(slivers.len());
    let mut owners = BTreeMap::new();
    for (sliver, index) in slivers.iter().zip(0..) {
        sliver.edges().for_each(|edge| runs.join(*owners.entry(edge).or_insert(index), index));
    }
    let mut lines = vec![Vec::new(); slivers.len()];
    for (sliver, index) in slivers.iter().zip(0..) {
        lines[runs.find(index) as usize].extend(sliver.corners.iter().map(|corner| corner.0));
    }
    let mut places = BTreeMap::new();
    for (run, line) in lines.iter_mut().enumerate().filter(|(_, line)| !line.is_empty()) {
        let point = |vertex: u32| flat(vertices[vertex as usize]);
        let (from, to) = extremes(&line.iter().map(|&vertex| point(vertex)).collect::<Vec<_>>());
        let along = |vertex: u32| (point(vertex) - from).dot(to - from);
        line.sort_unstable_by(|&a, &b| along(a).total_cmp(&along(b)).then(a.cmp(&b)));
        line.dedup();
        places.extend(line.iter().enumerate().map(|(place, &vertex)| ((run, vertex), place)));
    }
    let mut count = 0;
    for ring in rings {
        let mut corners = Vec::with_capacity(ring.corners.len());
        for ((from, wall), (to, _)) in pairs(&ring.corners) {
            corners.push((from, wall));
            let Some(&owner) = owners.get(&undirected(from, to)) else { continue };
            let run = runs.find(owner) as usize;
            let (start, end) = (places[&(run, from)], places[&(run, to)]);
            let first = corners.len();
            let between = &lines[run][start.min(end) + 1..start.max(end)];
            corners.extend(between.iter().map(|&vertex| (vertex, wall)));
            if start > end {
                corners[first..].reverse();
            }
            check_count(count + corners.len())?;
        }
        count += corners.len();
        ring.corners = corners;
    }
    Ok(())
}

/// Cuts a polygon that rounding has dented into triangles around its center.
fn split_dented(
    vertices: &mut Vec<Vec3>,
    ring: &Ring,
    points: &[DVec2],
    convex: &mut Vec<Ring>,
) -> Result<(), MeshError> {
    let corners = ring.corners.iter().map(|&(vertex, _)| vertices[vertex as usize].as_dvec3());
    let center = (corners.sum::<glam::DVec3>() / points.len() as f64).as_vec3();
    let slack = slack(points);
    let is_dented = triples(points).all(|(a, b, c)| side(a, b, c) >= -slack * a.distance(c));
    if !is_dented || !winds_once(points, flat(center)) {
        return Err(MeshError::NotConvex { polygon: ring.source });
    }
    let hub = vertices.len() as u32;
    vertices.push(center);
    convex.extend(pairs(&ring.corners).map(|(from, (to, _))| Ring {
        source: ring.source,
        material: ring.material,
        corners: vec![from, (to, false), (hub, false)],
    }));
    Ok(())
}

/// How far writing these points with six digits may have moved them, with a margin.
fn slack(points: &[DVec2]) -> f64 {
    points.iter().fold(0.0, |far, point| point.abs().max_element().at_least(far)) * 2e-5 + 1e-5
}

/// Two points that are about as far apart as any.
fn extremes(points: &[DVec2]) -> (DVec2, DVec2) {
    let farthest = |from: DVec2| {
        let farther = |a: DVec2, b: DVec2| from.distance_squared(a) > from.distance_squared(b);
        points.iter().fold(from, |best, &point| if farther(point, best) { point } else { best })
    };
    let end = farthest(points[0]);
    (farthest(end), end)
}

fn is_sliver(points: &[DVec2]) -> bool {
    !is_convex(points) && is_thin(points)
}

fn is_thin(points: &[DVec2]) -> bool {
    let (from, to) = extremes(points);
    let limit = slack(points) * from.distance(to);
    points.iter().all(|&point| side(from, to, point).abs() <= limit)
}

pub(super) fn is_convex(points: &[DVec2]) -> bool {
    triples(points).all(|(a, b, c)| side(a, b, c) >= 0.0)
        && winds_once(points, points.iter().sum::<DVec2>() / points.len() as f64)
}

/// Whether the ring goes counterclockwise around `center` exactly once, never turning back.
fn winds_once(points: &[DVec2], center: DVec2) -> bool {
    pairs(points).all(|(from, to)| side(from, to, center) > 0.0)
        && pairs(points).filter(|(from, to)| from.y < center.y && to.y >= center.y).count() == 1
}
