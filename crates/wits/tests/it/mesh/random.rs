//! Seeded random levels, cut into polygons in many ways, against the visibility graph.

use wits::glam::{Affine3A, Mat3};
use wits::navigate::{LinkId, MeshLink, MeshSearch, NavMesh, Path, PathError, PathQuery};
use wits::{Level, Rng, Vec3};

use super::oracle::{cells, is_pinch, random_level, random_point, sees, shortest};
use super::{find, mesh_of, square};

/// Each open cell as a square with collinear vertices, or as triangles among slivers of no area.
fn rings(level: &Level, rng: &mut Rng) -> Vec<Vec<Vec3>> {
    let is_plain = rng.chance(0.3);
    let mut rings = Vec::new();
    for (x, z) in cells(level).into_iter().filter(|&(x, z)| !level.is_solid(x, z)) {
        let mut corners = square(x, z);
        corners.rotate_left(rng.below(4));
        let [a, b, c, d] = corners;
        let sides = [(a, b), (b, c), (c, d), (d, a)];
        if !is_plain && rng.chance(0.5) {
            rings.push(sides.iter().flat_map(|&(from, to)| [from, from.midpoint(to)]).collect());
            continue;
        }
        rings.extend([vec![a, b, c], vec![a, c, d]]);
        if !is_plain {
            rings.extend(sides.map(|(from, to)| vec![from, from.midpoint(to), to]));
        }
    }
    rings
}

fn random_mesh(rng: &mut Rng) -> (Level, NavMesh) {
    let level = random_level(rng);
    let mesh = mesh_of(&rings(&level, rng));
    (level, mesh)
}

pub fn assert_optimal(level: &Level, mesh: &NavMesh, rng: &mut Rng, seed: u64) {
    let (mut search, mut path) = (MeshSearch::default(), Path::default());
    for _ in 0..12 {
        let (from, to) = (random_point(level, rng), random_point(level, rng));
        let case = format!("seed {seed}, {from} to {to}");
        assert_eq!(mesh.is_clear(from, to), sees(level, from, to), "{case}");
        let outcome = search.find(mesh, PathQuery::new(from, to), &mut path);
        let Some(length) = shortest(level, from, to, &[]) else {
            assert_eq!(outcome, Err(PathError::Unreachable), "{case}");
            continue;
        };
        assert!(outcome.is_ok() && (path.cost - length).abs() < 1e-9, "{case}: {path:?}, {length}");
        let points: Vec<_> = path.waypoints.iter().map(|waypoint| waypoint.position).collect();
        assert_eq!((points[0], points[points.len() - 1]), (from, to), "{case}");
        assert!(points.windows(2).all(|leg| sees(level, leg[0], leg[1])), "{case}");
        let walked: f32 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        assert!((f64::from(walked) - length).abs() < 1e-4, "{case}");
    }
}

#[test]
fn paths_are_as_short_as_the_visibility_graph_allows() {
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let (level, mesh) = random_mesh(rng);
        assert_optimal(&level, &mesh, rng, seed);
    }
}

/// Turning the level rounds every collinear vertex off its line, and end points off their edges.
#[test]
fn rounding_changes_no_length() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let level = random_level(rng);
        let way = rng.in_disc().normalize();
        let turn = Mat3::from_cols(wits::lift(way, 0.0), Vec3::Y, wits::lift(way.perp(), 0.0));
        let moved = Affine3A::from_mat3_translation(turn, Vec3::X * rng.between(0.0, 300.0));
        let mut rings = rings(&level, rng);
        rings.iter_mut().flatten().for_each(|point| *point = moved.transform_point3(*point));
        let mesh = mesh_of(&rings);
        for _ in 0..12 {
            let (from, to) = (random_point(&level, rng), random_point(&level, rng));
            let found = find(&mesh, moved.transform_point3(from), moved.transform_point3(to));
            match (found, shortest(&level, from, to, &[])) {
                (Ok(path), Some(length)) if (path.cost - length).abs() < 1e-3 => {}
                (Err(PathError::Unreachable), None) => {}
                other => panic!("seed {seed}, {from} to {to}: {other:?}"),
            }
        }
    }
}

#[test]
fn paths_stay_optimal_with_cheap_and_dear_links() {
    let mut links_taken = 0;
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let (level, mut mesh) = random_mesh(rng);
        let mut links: Vec<_> = (0..4)
            .map(|_| (random_point(&level, rng), random_point(&level, rng), rng.below(8) as f32))
            .collect();
        // The oracle would walk through a link's end without taking the link.
        links.retain(|link| !is_pinch(&level, link.0) && !is_pinch(&level, link.1));
        let named = links.iter().zip(0..).map(|(l, id)| MeshLink::new(LinkId(id), l.0, l.1, l.2));
        mesh.set_links(&named.collect::<Vec<_>>()).unwrap();
        for _ in 0..8 {
            let (from, to) = (random_point(&level, rng), random_point(&level, rng));
            let Some(cost) = shortest(&level, from, to, &links) else {
                assert_eq!(find(&mesh, from, to), Err(PathError::Unreachable), "seed {seed}");
                continue;
            };
            let path = find(&mesh, from, to).unwrap();
            let mut spent = 0.0;
            for leg in path.waypoints.windows(2) {
                let (start, end) = (leg[0].position, leg[1].position);
                let link = leg[1].link.map(|id| links[id.0 as usize]);
                assert!(link.map_or(sees(&level, start, end), |l| (l.0, l.1) == (start, end)));
                spent += f64::from(link.map_or(start.distance(end), |link| link.2));
                links_taken += usize::from(link.is_some());
            }
            assert!((path.cost - cost).abs() < 1e-9 && (spent - cost).abs() < 1e-4, "seed {seed}");
        }
    }
    assert!(links_taken > 200, "{links_taken}");
}

#[test]
fn slicing_cloning_and_reuse_change_neither_path_nor_work() {
    let mut reused = MeshSearch::default();
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let (level, mesh) = random_mesh(rng);
        let query = PathQuery::new(random_point(&level, rng), random_point(&level, rng));
        let (mut fresh, mut whole) = (MeshSearch::default(), Path::default());
        let expected = fresh.find(&mesh, query, &mut whole);

        reused.start(&mesh, query);
        let mut spent = 0;
        let outcome = loop {
            let given = rng.below(4) as u32;
            let mut budget = given;
            let outcome = reused.advance(&mesh, &mut budget);
            spent += u64::from(given - budget);
            if let Some(outcome) = outcome {
                break outcome;
            }
            assert_eq!(budget, 0);
            reused = reused.clone();
        };
        let mut sliced = Path::default();
        reused.write_path(&mut sliced);
        assert_eq!((outcome, sliced), (expected, whole), "seed {seed}");
        assert_eq!((spent, reused.work()), (fresh.work(), fresh.work()), "seed {seed}");
    }
}
