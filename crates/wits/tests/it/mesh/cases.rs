//! Small meshes whose answers can be worked out by hand.

use wits::navigate::{
    LinkId, MeshError, MeshLink, MeshSearch, NavMesh, NearWalls, Path, PathError, PathQuery,
};
use wits::{Vec3, ground};

use super::{at, find, mesh_of, square};

/// A floor from x = 0 to 4, a ramp beside it, and an upper floor right above it at height 3.
fn two_floors() -> NavMesh {
    let rings = [
        [[0, 0, 0], [4, 0, 0], [4, 0, 1], [4, 0, 4], [0, 0, 4]].as_slice(),
        &[[4, 0, 0], [8, 1, 0], [8, 1, 1], [4, 0, 1]],
        &[[8, 1, 0], [9, 1, 0], [9, 1, 4], [8, 1, 4], [8, 1, 3], [8, 1, 1]],
        &[[8, 1, 3], [8, 1, 4], [4, 3, 4], [4, 3, 3]],
        &[[0, 3, 0], [4, 3, 0], [4, 3, 3], [4, 3, 4], [0, 3, 4]],
    ];
    let position = |corner: &[i32; 3]| Vec3::from(corner.map(|value| value as f32));
    mesh_of(&rings.map(|ring| ring.iter().map(position).collect::<Vec<_>>()))
}

fn positions(path: &Path) -> Vec<[f32; 3]> {
    path.waypoints.iter().map(|waypoint| waypoint.position.into()).collect()
}

#[test]
fn the_three_failures_differ_and_take_no_work() {
    let mesh = mesh_of(&[square(0, 0), square(1, 1)]);
    let (here, island, wall) = (at(0.5, 0.5), at(1.5, 1.5), at(1.5, 0.5));
    for (from, to, error) in [
        (here, island, PathError::Unreachable),
        (here, wall, PathError::GoalBlocked),
        (wall, here, PathError::StartBlocked),
        (Vec3::NAN, here, PathError::StartBlocked),
        (here, Vec3::MAX, PathError::GoalBlocked),
    ] {
        let mut search = MeshSearch::default();
        search.start(&mesh, PathQuery::new(from, to));
        assert_eq!(search.advance(&mesh, &mut 0), Some(Err(error)));
    }
    assert_eq!(find(&mesh, here, here).map(|path| (path.cost, path.waypoints.len())), Ok((0.0, 2)));
}

#[test]
fn every_search_ends_among_slivers_and_collinear_vertices() {
    // A strip cut into needles, some with no area, with end points all along its edges.
    let cuts = [0.0, 1e-30, 1e-7, 1e-3, 1.0, 1.000_000_1, 1.000_000_2, 5.0, 10.0];
    let mut rings = Vec::new();
    for cut in cuts.windows(2) {
        let middle = at(cut[1], 0.5);
        rings.push(vec![at(cut[0], 0.0), at(cut[1], 0.0), middle, at(cut[0], 1.0)]);
        rings.push(vec![middle, at(cut[1], 1.0), at(cut[0], 1.0)]);
        rings.push(vec![at(cut[1], 0.0), at(cut[1], 1.0), middle]);
    }
    let mesh = mesh_of(&rings);
    let ends: Vec<_> = cuts.iter().flat_map(|&x| [0.0, 0.5, 0.7, 1.0].map(|z| at(x, z))).collect();
    for &from in &ends {
        for &to in &ends {
            let path = find(&mesh, from, to).unwrap();
            assert!((path.cost - f64::from(from.distance(to))).abs() < 1e-5, "{from} {to}");
            assert!(mesh.is_clear(from, to), "{from} {to}");
        }
    }
}

#[test]
fn a_path_goes_around_the_tip_of_a_fence() {
    let vertices: Vec<_> = (0..9).map(|n| at((n % 3) as f32, (n / 3) as f32)).collect();
    let cells = [[0, 1, 4, 3], [1, 2, 5, 4], [3, 4, 7, 6], [4, 5, 8, 7]];
    let mesh = NavMesh::with_walls(&vertices, cells, &[[1, 4]]).unwrap();
    let path = find(&mesh, at(0.5, 0.0), at(1.5, 0.0)).unwrap();
    assert_eq!(positions(&path), [[0.5, 0., 0.], [1., 0., 1.], [1.5, 0., 0.]]);
    assert!(!mesh.is_clear(at(0.5, 0.5), at(1.5, 0.5)));
}

#[test]
fn a_spiral_stair_winds_around_its_post() {
    let rim = [(1., 0.), (0., 1.), (-1., 0.), (0., -1.)];
    let step = |n: usize| Vec3::new(rim[n % 4].0, n as f32, rim[n % 4].1);
    let mesh = mesh_of(&(0..7).map(|n| [Vec3::ZERO, step(n), step(n + 1)]).collect::<Vec<_>>());
    assert_eq!(find(&mesh, step(0), step(7)).unwrap().cost, 2.0);
}

#[test]
fn a_path_climbs_to_the_floor_above_its_start() {
    let mesh = two_floors();
    let (below, above) = (at(1.0, 1.0), Vec3::new(1.0, 2.6, 1.0));
    assert_eq!((mesh.height_at(below), mesh.height_at(above)), (Some(0.0), Some(3.0)));
    assert_eq!(mesh.height_at(at(5.0, 3.5)), Some(2.5));
    assert!(!mesh.is_clear(below, above) && mesh.is_clear(below, at(8.5, 0.5)));
    let path = find(&mesh, below, above).unwrap();
    let turns = [[1., 0., 1.], [8., 1., 1.], [8., 1., 3.], [4., 3., 3.], [1., 3., 1.]];
    assert_eq!(positions(&path), turns);
}

#[test]
fn a_link_works_one_way() {
    let mut mesh = two_floors();
    let (below, above) = (at(1.0, 1.0), Vec3::new(1.0, 3.0, 1.0));
    mesh.set_links(&[MeshLink::new(LinkId(7), above, below, 2.0)]).unwrap();
    let down = find(&mesh, above, below).unwrap();
    let links: Vec<_> = down.waypoints.iter().map(|waypoint| waypoint.link).collect();
    assert_eq!((down.cost, links), (2.0, vec![None, Some(LinkId(7))]));
    assert!(find(&mesh, below, above).unwrap().cost > 16.0);

    let before = mesh.clone();
    let mut set = |to, cost| mesh.set_links(&[MeshLink::new(LinkId(1), above, to, cost)]);
    assert_eq!(set(at(6.0, 2.0), 1.0), Err(MeshError::LinkOffMesh(LinkId(1))));
    assert_eq!(set(below, f32::NAN), Err(MeshError::LinkCost(LinkId(1))));
    assert_eq!(mesh, before);
}

#[test]
fn the_nearest_point_respects_floors_and_the_limit() {
    let mesh = two_floors();
    let outside = Vec3::new(-3.0, 2.5, 2.0);
    assert_eq!(mesh.nearest_point(outside, f32::INFINITY), Some(Vec3::new(0.0, 3.0, 2.0)));
    for limit in [3.0, -1.0, f32::NAN] {
        assert_eq!(mesh.nearest_point(outside, limit), None);
    }
    assert_eq!(NavMesh::default().nearest_point(outside, f32::INFINITY), None);
}

#[test]
fn near_walls_are_those_of_the_same_floor_and_face_the_walker() {
    let (mesh, mut memory) = (two_floors(), NearWalls::default());
    for point in [at(0.5, 0.5), Vec3::new(0.5, 3.0, 0.5), Vec3::new(3.9, 3.0, 0.5)] {
        let walls = mesh.walls_near(point, 1.0, &mut memory);
        assert_eq!(walls.len(), 2, "{point}");
        for &[a, b] in walls {
            assert_eq!((a.y, b.y), (point.y, point.y));
            assert!(ground(b - a).perp().dot(ground(point - a)) > 0.0);
        }
    }
    assert_eq!(mesh.walls_near(at(2.0, 2.0), 1.0, &mut memory).len(), 0);
    assert_eq!(mesh.walls_near(at(-0.2, 2.0), 1.0, &mut memory).len(), 1);
    assert_eq!(mesh.walls_near(at(2.0, 2.0), 99.0, &mut memory).len(), mesh.walls().count());
}

#[test]
fn a_search_handed_another_mesh_starts_again() {
    let (mut search, small) = (MeshSearch::default(), mesh_of(&[square(0, 0)]));
    search.start(&two_floors(), PathQuery::new(at(0.5, 0.5), at(8.5, 3.5)));
    assert_eq!(search.advance(&two_floors(), &mut 2), None);
    assert_eq!(search.advance(&small, &mut 99), Some(Err(PathError::GoalBlocked)));
}

#[test]
fn bad_polygons_are_named() {
    let flat = [(0., 0.), (4., 0.), (4., 4.), (0., 4.), (3., 1.), (2., 6.)].map(|(x, z)| at(x, z));
    let vertices = [flat.as_slice(), &[Vec3::Y]].concat();
    let error = |second: &[u32]| NavMesh::new(&vertices, [&[0, 2, 3], second]).unwrap_err();
    assert_eq!(error(&[0, 1]), MeshError::TooFewCorners { polygon: 1 });
    assert_eq!(error(&[0, 1, 9]), MeshError::MissingVertex { polygon: 1, vertex: 9 });
    assert_eq!(error(&[0, 1, 2, 4]), MeshError::NotConvex { polygon: 1 });
    assert_eq!(error(&[0, 2, 3, 1, 5]), MeshError::NotConvex { polygon: 1 });
    assert_eq!(error(&[0, 1, 6]), MeshError::Upright { polygon: 1 });
    assert_eq!(error(&[0, 2, 5]), MeshError::Overlap { polygon: 1, other: 0 });
    assert_eq!(NavMesh::new(&[Vec3::NAN], [[0; 3]]), Err(MeshError::Coordinate { vertex: 0 }));
}
