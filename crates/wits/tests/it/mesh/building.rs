//! Navmeshes built from tiles and outlines.

use wits::navigate::{MeshError, NavMesh, PathError};
use wits::{Level, MaterialId, Rng, Vec2, ground, lift};

use super::oracle::{cells, random_level};
use super::random::assert_optimal;
use super::{at, find};

/// The corners of a moved wall stand this many radii from the corner that they go around.
const OVERSHOOT: f32 = 1.083;

fn distance_to_ring(ring: &[Vec2], point: Vec2) -> f32 {
    let to_edge = |(&a, &b): (&Vec2, &Vec2)| {
        let share = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
        point.distance(a.lerp(b, share))
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).map(to_edge).fold(f32::MAX, f32::min)
}

fn is_inside(ring: &[Vec2], point: Vec2) -> bool {
    let crosses = |&(&a, &b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}

/// Ground must be on the mesh if it is clear of every wall, and off it if it is near or in one.
fn assert_covers(mesh: &NavMesh, area: &[Vec2], holes: &[Vec<Vec2>], radius: f32, rng: &mut Rng) {
    for _ in 0..300 {
        let point = Vec2::new(rng.between(-1.0, 12.0), rng.between(-1.0, 12.0));
        let rings = holes.iter().map(Vec::as_slice).chain([area]);
        let room = rings.map(|ring| distance_to_ring(ring, point)).fold(f32::MAX, f32::min);
        let is_open = is_inside(area, point) && !holes.iter().any(|hole| is_inside(hole, point));
        if mesh.height_at(lift(point, 0.0)).is_some() {
            assert!((is_open || room < 1e-3) && room > radius - 1e-3, "{point} at {radius}");
        } else {
            assert!(!is_open || room < radius * OVERSHOOT + 1e-3, "{point} at {radius}");
        }
    }
}

#[test]
fn tile_meshes_give_the_shortest_paths_and_never_squeeze_through_corners() {
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let level = random_level(rng);
        assert_optimal(&level, &NavMesh::from_level(&level, 0.0).unwrap(), rng, seed);
    }
}

#[test]
fn tile_meshes_keep_the_radius_from_walls_and_repeat() {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let level = random_level(rng);
        let radius = [0.25, 0.5, 0.5f32.sqrt(), 1.0, rng.between(0.0, 2.0)][rng.below(5)];
        let mesh = NavMesh::from_level(&level, radius).unwrap();
        assert_eq!(mesh, NavMesh::from_level(&level, radius).unwrap());
        let size = Vec2::new(level.width() as f32, level.depth() as f32);
        let area = super::square(0, 0).map(|corner| ground(corner) * size);
        let walls = cells(&level).into_iter().filter(|&(x, z)| level.is_solid(x, z));
        let holes: Vec<_> = walls.map(|(x, z)| super::square(x, z).map(ground).to_vec()).collect();
        assert_covers(&mesh, &area, &holes, radius, rng);
    }
}

#[test]
fn outline_meshes_keep_the_radius_from_overlapping_holes_and_repeat() {
    let corners = [(0., 0.), (0., 11.), (5., 7.), (11., 11.), (10., 0.5)];
    let areas = [corners.map(Vec2::from).to_vec()];
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let mut triangle = || {
            let center = Vec2::splat(5.0) + rng.in_disc() * 6.0;
            (0..3).map(|_| center + rng.in_disc() * 3.0).collect::<Vec<_>>()
        };
        let holes: Vec<_> = (0..8).map(|_| triangle()).collect();
        let radius = rng.between(-0.3, 1.0).max(0.0);
        let mesh = NavMesh::from_outlines(&areas, &holes, radius).unwrap();
        assert_eq!(mesh, NavMesh::from_outlines(&areas, &holes, radius).unwrap());
        assert_covers(&mesh, &areas[0], &holes, radius, rng);
    }
}

#[test]
fn a_gap_lets_through_those_who_fit_until_its_door_shuts() {
    let mut level = Level::new(9, 9).unwrap();
    (0..9).filter(|&z| z != 4).for_each(|z| level.set(4, z, MaterialId::WALL).unwrap());
    let cross = |level: &Level, radius| {
        find(&NavMesh::from_level(level, radius).unwrap(), at(1.5, 1.5), at(7.5, 7.5)).map(drop)
    };
    assert_eq!([0.3, 0.5].map(|radius| cross(&level, radius)), [Ok(()); 2]);
    assert_eq!(cross(&level, 0.51), Err(PathError::Unreachable));
    assert_eq!(cross(&level, 1e30), Err(PathError::StartBlocked));
    level.set(4, 4, MaterialId::WALL).unwrap();
    assert_eq!(cross(&level, 0.0), Err(PathError::Unreachable));
}

#[test]
fn impossible_requests_are_refused_and_no_ground_is_an_empty_mesh() {
    let mut level = Level::new(200, 200).unwrap();
    let posts = cells(&level).into_iter().filter(|(x, z)| x % 2 + z % 2 == 2);
    posts.for_each(|(x, z)| level.set(x, z, MaterialId::WALL).unwrap());
    assert_eq!(NavMesh::from_level(&level, 60.0), Err(MeshError::RadiusTooLarge));
    for radius in [-1.0, f32::NAN] {
        assert!(matches!(NavMesh::from_level(&level, radius), Err(MeshError::Setting { .. })));
    }
    for radius in [0.0, 1.0] {
        let line = vec![Vec2::ZERO, Vec2::X, Vec2::X * 2.0];
        assert_eq!(NavMesh::from_outlines(&[line], &[], radius).unwrap().polygons().len(), 0);
    }
}
