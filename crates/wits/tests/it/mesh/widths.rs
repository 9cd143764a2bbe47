//! The mesh that a wider body, or one that some materials stop, finds.

use wits::glam::{Affine3A, Quat};
use wits::navigate::{LinkId, MeshError, MeshLink, NavMesh, PathError};
use wits::{MaterialId, Rng, Vec3, ground};

use super::shapes::{SEEDS, define, field, on_spiral, outline_in, point_in, room, spiral};
use super::{at, find, mesh_of, square};

/// What rounding may explain, 300 from the origin.
const SLACK: f32 = 1e-3;

fn narrowed(mesh: &NavMesh, radius: f32) -> NavMesh {
    mesh.for_walker(|_| false, radius).unwrap()
}

#[test]
fn ground_is_kept_where_the_body_has_room_and_nowhere_else() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::new(seed);
        let (mut mesh, moved) = field(rng);
        let mud = define(&mut mesh, "mud", 2.0);
        for material in [mud, MaterialId::WALL].into_iter().take(rng.below(3)) {
            mesh.mark(&outline_in(moved, rng), 0.0..=0.0, material).unwrap();
        }
        let radius = [0.625, 1.25, rng.between(0.0, 0.1), rng.between(0.0, 2.0)][rng.below(4)];
        let for_walker = |radius| mesh.for_walker(|it| it == MaterialId::WALL, radius).unwrap();
        let (open, narrow) = (for_walker(0.0), for_walker(radius));
        assert_eq!(narrow, for_walker(radius), "seed {seed}");
        for point in (0..100).map(|_| point_in(moved, rng)) {
            let (material, room) = (mesh.material_at(point), room(&open, point));
            let is_open = material.is_some_and(|it| it != MaterialId::WALL);
            if narrow.height_at(point).is_some() {
                assert!((is_open || room < SLACK) && room > radius - SLACK, "seed {seed}, {point}");
            } else {
                assert!(!is_open || room < radius * 1.083 + SLACK, "seed {seed}, {point}");
            }
        }
        // Neither a scrap near an old wall, nor a crack far from any.
        for point in narrow.walls().flat_map(|[from, to]| [from, from.midpoint(to)]) {
            let room = room(&open, point);
            let allowed = radius - SLACK..radius * 1.083 + SLACK;
            assert!(allowed.contains(&room), "seed {seed}, {point}: {room} for {radius}");
        }
    }
}

#[test]
fn a_gap_at_any_angle_passes_a_body_that_just_fits_and_no_wider_one() {
    for seed in 0..SEEDS / 2 {
        let rng = &mut Rng::new(seed);
        // Two rooms, and between them a tooth that points at another, or at a straight wall.
        let upper = at(10.0 + rng.between(-0.5, 0.5), 5.0 + rng.between(0.5, 1.5));
        let (lower, is_flat) = (at(10.0, 5.0), rng.chance(0.5));
        let foot = |x| at(x, if is_flat { 5.0 } else { -5.0 });
        let rings = [
            vec![foot(0.0), foot(9.0), lower, upper, at(9.0, 15.0), at(0.0, 15.0)],
            vec![foot(11.0), foot(20.0), at(20.0, 15.0), at(11.0, 15.0), upper, lower],
        ];
        let turn = Quat::from_rotation_y(rng.between(0.0, 6.3));
        let moved = Affine3A::from_rotation_translation(turn, Vec3::X * rng.between(0.0, 300.0));
        let mut triangles = Vec::new();
        for (ring, hub) in rings.iter().zip([at(4.0, 10.0), at(16.0, 10.0)]) {
            let edges = ring.iter().zip(ring.iter().cycle().skip(1));
            triangles
                .extend(edges.map(|(&a, &b)| [a, b, hub].map(|it| moved.transform_point3(it))));
        }
        let mesh = mesh_of(&triangles);
        let gap = if is_flat { upper.z - lower.z } else { upper.distance(lower) };
        let [from, to] = [at(4.0, 10.0), at(16.0, 10.0)].map(|it| moved.transform_point3(it));
        let cross = |radius| find(&narrowed(&mesh, radius), from, to).map(drop);
        assert_eq!(cross(gap / 2.0), Ok(()), "seed {seed}");
        assert_eq!(cross(gap / 2.0 + SLACK), Err(PathError::Unreachable), "seed {seed}");
    }
}

#[test]
fn a_spiral_stair_keeps_its_floors_and_their_heights() {
    for inner in [0.0, 0.1, 1.0] {
        let stair = spiral(inner, inner + 3.0, 3);
        let narrow = narrowed(&stair, 1.0);
        for turns in (8..88).map(|step| step as f32 / 32.0) {
            let point = on_spiral(turns, inner + 1.5);
            let [before, after] = [&stair, &narrow].map(|mesh| mesh.height_at(point).unwrap());
            assert!(inner == 0.0 || (before - after).abs() < 0.05, "{inner}, {turns}");
            assert_eq!(narrow.height_at(on_spiral(turns, inner + 0.9)), None);
        }
        let [from, to] = [0.25, 2.75].map(|turns| on_spiral(turns, inner + 1.5));
        let [from, to] =
            [from, to].map(|it| it.with_y(if inner == 0.0 { it.y / 2.0 } else { it.y }));
        let length = find(&narrow, from, to).unwrap().cost as f32;
        // Two tangents and the arc between them. An octagon is 5.5% longer than its circle.
        let (near, far) = (inner + 1.0, inner + 1.5);
        let arc = near * (2.5 * std::f32::consts::TAU - 2.0 * (near / far).acos());
        let around = arc + 2.0 * (far * far - near * near).sqrt();
        assert!((0.99..1.056).contains(&(length / around)), "{inner}: {length}");
    }
}

#[test]
fn a_wall_takes_nothing_from_the_floor_above_it() {
    // A ramp rises beside a long wall, to a deck that reaches out over that wall.
    let up = |x, z| Vec3::new(x, 3.0, z);
    let mesh = mesh_of(&[
        vec![at(0., 0.), at(30., 0.), at(30., 0.5), at(5., 0.5), at(0., 0.5)],
        vec![at(0., 0.5), at(5., 0.5), at(5., 9.), at(0., 9.)],
        vec![at(5., 0.5), up(15., 0.5), up(15., 9.), at(5., 9.)],
        vec![up(15., -9.), up(30., -9.), up(30., 9.), up(15., 9.), up(15., 0.5)],
    ]);
    let narrow = narrowed(&mesh, 2.0);
    assert!(narrow.is_clear(up(22.0, 6.0), up(22.0, -6.0)));
    let path = find(&narrow, at(2.5, 5.0), up(22.0, -6.0)).unwrap();
    assert!(
        path.waypoints.iter().all(|it| ground(it.position).distance([15.0, 0.5].into()) > 1.99)
    );
}

#[test]
fn what_is_not_closed_is_no_longer_solid_and_links_are_dropped() {
    let mut mesh = mesh_of(&[0, 1, 2].map(|x| square(x, 0)));
    let (from, to) = (at(0.5, 0.5), at(2.5, 0.5));
    mesh.set_links(&[MeshLink::new(LinkId(1), from, to, 9.0)]).unwrap();
    mesh.set_materials(|at| if at == 1 { MaterialId::WALL } else { MaterialId::GROUND }).unwrap();
    assert_eq!(mesh.links().len(), 1);
    assert_eq!(find(&narrowed(&mesh, 0.5), from, to).unwrap().cost, 2.0);
    let shut = mesh.for_walker(|it| it == MaterialId::WALL, 0.0).unwrap();
    assert_eq!(find(&shut, from, to), Err(PathError::Unreachable));
    assert_eq!(narrowed(&mesh, 1e30).polygons().len(), 0);
    for radius in [-1.0, f32::NAN] {
        assert!(matches!(mesh.for_walker(|_| false, radius), Err(MeshError::Setting { .. })));
    }
}
