//! Sight and sound in a 3D level.

use std::sync::Arc;

use wits::navigate::NavMesh;
use wits::sense::{Geometry, GeometryError};
use wits::{EntityId, Material, Rng, Spawn, Vec3};

use crate::host::{Host, brain};

type Quad = [[f32; 3]; 4];

fn deck(y: f32, [x0, x1]: [f32; 2]) -> Quad {
    [[x0, y, -10.0], [x0, y, 10.0], [x1, y, 10.0], [x1, y, -10.0]]
}

fn wall(x: f32, [y0, y1]: [f32; 2]) -> Quad {
    [[x, y0, -10.0], [x, y0, 10.0], [x, y1, 10.0], [x, y1, -10.0]]
}

fn flipped([a, b, c, d]: Quad) -> Quad {
    [d, c, b, a]
}

fn triangles(quads: &[Quad]) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let halves = |quad: u32| [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|at| 4 * quad + at));
    let vertices = quads.as_flattened().iter().map(|at| Vec3::from(*at));
    (vertices.collect(), (0..quads.len() as u32).flat_map(halves).collect())
}

fn geometry(quads: &[Quad]) -> Geometry {
    let (vertices, triangles) = triangles(quads);
    Geometry::new(&vertices, &triangles).unwrap()
}

fn building(quads: &[Quad]) -> Host {
    let mut host = Host::new();
    host.world.set_geometry(Some(Arc::new(geometry(quads))));
    host
}

/// The ground, and a ramp from x = 18 up to a deck that ends at x = 10.
fn house() -> [Quad; 3] {
    let ramp = [[10.0, 3.0, -10.0], [10.0, 3.0, 10.0], [18.0, 0.0, 10.0], [18.0, 0.0, -10.0]];
    [deck(0.0, [0.0, 30.0]), deck(3.0, [0.0, 10.0]), ramp]
}

fn house_mesh() -> NavMesh {
    let [mut ground, upper, ramp] = house();
    let outside = deck(0.0, [18.0, 30.0]);
    (ground[2][0], ground[3][0]) = (14.0, 14.0);
    let (vertices, triangles) = triangles(&[ground, upper, ramp, outside]);
    NavMesh::new(&vertices, triangles).unwrap()
}

fn agent(host: &mut Host, rules: &str, [x, y]: [f32; 2]) -> EntityId {
    let name = format!("brain{}", host.world.tick().0);
    let brain = brain(&name, &format!("{rules}\nbehavior: {{ wait: 99s }}"));
    host.spawn(Spawn::agent(&brain).at(Vec3::new(x, y, 0.0)))
}

const EYES: &str = "senses: { sight: { range: 30 } }";

fn sees(host: &mut Host, rules: &str, from: [f32; 2], [x, y]: [f32; 2]) -> bool {
    let observer = agent(host, rules, from);
    let target = host.spawn(Spawn::character("thief").at(Vec3::new(x, y, 0.0)));
    host.run(1);
    let is_seen = host.world.perception(observer).unwrap().contact(target).is_some();
    [observer, target].into_iter().for_each(|id| host.world.despawn(id).unwrap());
    is_seen
}

#[test]
fn a_floor_hides_the_next_storey_and_a_ramps_crest_hides_nothing() {
    let mut with_mesh = Host::new();
    with_mesh.world.set_navmesh(house_mesh(), 0.3).unwrap();
    for mut host in [building(&house()), with_mesh] {
        for (one, other, is_seen) in [
            ([3.0, 0.0], [5.0, 3.0], false),
            ([3.0, 0.0], [3.0, 3.0], false),
            ([3.0, 0.0], [9.0, 0.0], true),
            ([1.0, 3.0], [9.0, 3.0], true),
            ([6.0, 3.0], [14.0, 1.5], true),
            ([9.0, 3.0], [25.0, 0.0], true),
            ([0.5, 3.0], [19.0, 0.0], false),
            // Sunk a little into the floor, as on a coarse navmesh.
            ([1.0, 2.8], [9.0, 3.0], true),
        ] {
            assert_eq!(sees(&mut host, EYES, one, other), is_seen, "{one:?} to {other:?}");
            assert_eq!(sees(&mut host, EYES, other, one), is_seen, "{other:?} to {one:?}");
        }
        let giant = format!("{EYES}\nbody: {{ radius: 1 }}");
        assert!(sees(&mut host, &giant, [3.0, 0.0], [8.0, 0.0]));
        assert!(!sees(&mut host, &giant, [3.0, 0.0], [8.0, 3.0]));
    }
}

#[test]
fn a_low_wall_hides_from_low_eyes_only() {
    let mut host = building(&[deck(0.0, [0.0, 30.0]), wall(5.0, [0.0, 1.2])]);
    let rat = format!("{EYES}\nbody: {{ radius: 0.1 }}");
    let crouching = "senses: { sight: { range: 30 }, height: 0.5 }";
    let seen = [EYES, &rat, crouching].map(|rules| sees(&mut host, rules, [4.0, 0.0], [9.0, 0.0]));
    assert_eq!(seen, [true, false, false]);
}

#[test]
fn glass_shortens_sight_and_a_brain_may_see_through_walls() {
    let (vertices, triangles) = triangles(&[wall(5.0, [0.0, 3.0]), wall(-5.0, [0.0, 3.0])]);
    let mut glass = Material::new("glass");
    glass.sight = 0.5;
    let materials = [glass, Material::wall()];
    let geometry = Geometry::with_materials(&vertices, &triangles, &materials, &[0, 0, 1, 1]);
    let mut host = Host::new();
    host.world.set_geometry(Some(Arc::new(geometry.unwrap())));
    let seen = [14.0, 16.0, -6.0].map(|x| sees(&mut host, EYES, [0.0, 0.0], [x, 0.0]));
    assert_eq!(seen, [true, false, false]);
    let ghost = "senses: { sight: { range: 30, through: { wall: 1 } } }";
    assert!(sees(&mut host, ghost, [0.0, 0.0], [-6.0, 0.0]));
}

#[test]
fn a_cone_covers_the_stairs_but_not_what_is_overhead() {
    let (mut host, narrow) = (Host::new(), "senses: { sight: { range: 30, cone: 60 } }");
    let places = [[4.0, 4.0], [4.0, -4.0], [0.3, 1.0], [0.5, 9.0], [0.0, -9.0], [-4.0, 4.0]];
    let seen = places.map(|place| sees(&mut host, narrow, [0.0, 0.0], place));
    assert_eq!(seen, [true, true, true, false, false, false]);
    assert!(sees(&mut host, EYES, [0.0, 0.0], [0.0, 9.0]));
}

#[test]
fn each_floor_muffles_a_noise_once_whether_it_is_a_sheet_or_a_slab() {
    let sheets = [0.0, 3.0, 6.0].map(|y| deck(y, [0.0, 30.0]));
    let undersides = [2.8, 5.8].map(|y| flipped(deck(y, [0.0, 30.0])));
    for quads in [sheets.to_vec(), [&sheets[..], &undersides].concat()] {
        for (y, left) in [(0.0, 1.0), (1.6, 1.0), (3.0, 0.4), (6.0, 0.16)] {
            for (share, is_heard) in [(1.02, true), (0.98, false)] {
                let (mut host, at) = (building(&quads), Vec3::new(9.0, y, 0.0));
                agent(&mut host, "senses: { hearing: { range: 10 } }", [5.0, 0.0]);
                let loudness = at.distance(Vec3::X * 5.0) / 10.0 / left * share;
                host.world.noise(EntityId::NONE, at, loudness).unwrap();
                assert_eq!(host.run(1).contains("heard"), is_heard, "at {y}, {share}");
            }
        }
    }
}

#[test]
fn a_move_in_sight_ends_where_the_walkers_own_eyes_see_the_target() {
    for (height, least_x, most_x) in [(1.5, -0.1, 0.1), (0.2, 4.0, 9.0)] {
        let mut host = building(&[deck(0.0, [0.0, 30.0]), wall(4.0, [0.0, 1.2])]);
        let rules = format!(
            "senses: {{ sight: {{ range: 30 }}, height: {height} }}\n\
             behavior: {{ move_to: {{ to: [9, 0, 0], range: 10, in_sight: true }} }}"
        );
        let walker = host.spawn(Spawn::agent(&brain("walker", &rules)));
        let target = host.spawn(Spawn::character("thief").at(Vec3::X * 9.0));
        host.run(600);
        let at = host.world.body(walker).unwrap().position;
        assert!((least_x..most_x).contains(&at.x) || at.z.abs() > 5.0, "{height}: {at}");
        assert!(host.world.perception(walker).unwrap().contact(target).unwrap().is_visible);
    }
}

#[test]
fn geometry_is_hashed_and_saved() {
    let mut host = building(&house());
    assert_ne!(host.world.state_hash(), Host::new().world.state_hash());
    assert_ne!(host.world.state_hash(), building(&house()[..2]).world.state_hash());
    let mut later = Host::new();
    later.world.load(&host.world.save(&[]).unwrap()).unwrap();
    assert_eq!(later.world.state_hash(), host.world.state_hash());
    assert_eq!(later.world.geometry(), host.world.geometry());
    host.world.set_geometry(None);
    assert!(sees(&mut host, EYES, [3.0, 0.0], [5.0, 3.0]));
}

#[test]
fn lines_cross_the_triangles_that_testing_each_one_finds() {
    let mut rng = Rng::new(3);
    let mut point = |size: f32| Vec3::from_array([(); 3].map(|()| rng.between(-size, size)));
    let centers = Vec::from_iter((0..500).map(|_| point(20.0)));
    let vertices = Vec::from_iter(centers.iter().flat_map(|at| [(); 3].map(|()| *at + point(4.0))));
    let triangles = Vec::from_iter((0..500).map(|at| [0, 1, 2].map(|corner| 3 * at + corner)));
    let (geometry, mut crossed) = (Geometry::new(&vertices, &triangles).unwrap(), 0);
    for _ in 0..2000 {
        let (from, to, mut sides) = (point(25.0), point(25.0), [0, 0]);
        for corners in vertices.as_chunks::<3>().0 {
            let ([a, b, c], [p, q]) = (corners.map(Vec3::as_dvec3), [from, to].map(Vec3::as_dvec3));
            let is_over = |at: wits::glam::DVec3| (b - a).cross(c - a).dot(at - a) > 0.0;
            let turns =
                [(a, b), (b, c), (c, a)].map(|(u, v)| (u - p).cross(v - p).dot(q - p) > 0.0);
            if is_over(p) != is_over(q) && turns.iter().all(|turn| *turn == turns[0]) {
                sides[usize::from(is_over(p))] += 1;
            }
        }
        let count = sides[0].max(sides[1]);
        assert_eq!(geometry.clarity(from, to, |_| 0.5), 0.5f32.powi(count), "{from} to {to}");
        crossed += count;
    }
    assert!(crossed > 1000);
}

#[test]
fn a_line_through_a_shared_edge_or_corner_crosses_the_floor_once() {
    let tile =
        |x: f32, z: f32| [[x, 0., z], [x, 0., z + 1.], [x + 1., 0., z + 1.], [x + 1., 0., z]];
    let floor = geometry(&Vec::from_iter((0..64).map(|at| tile((at % 8) as f32, (at / 8) as f32))));
    let mut rng = Rng::new(4);
    for _ in 0..5000 {
        let through = Vec3::new(1.0 + rng.below(13) as f32 / 2.0, 0.0, 1.0 + rng.below(7) as f32);
        let scale = [1.0, 0.1, 0.7][rng.below(3)];
        let along = Vec3::new(rng.below(7) as f32 - 3.0, 1.0, rng.below(7) as f32 - 3.0) * scale;
        let left = floor.clarity(through + along, through - along, |_| 0.5);
        assert_eq!(left, 0.5, "through {through} along {along}");
    }
}

#[test]
fn broken_triangles_are_refused() {
    assert_eq!(Geometry::new(&[Vec3::NAN], &[]), Err(GeometryError::Vertex(0)));
    assert_eq!(Geometry::new(&[Vec3::X], &[[0, 0, 1]]), Err(GeometryError::Triangle(0)));
    let with = |indices: &[u8]| Geometry::with_materials(&[Vec3::X], &[[0; 3]], &[], indices);
    assert_eq!(with(&[]), Err(GeometryError::MaterialCount));
    assert_eq!(with(&[0]), Err(GeometryError::Triangle(0)));
}
