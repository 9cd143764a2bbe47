//! Paths on navmeshes, against the `polyanya` crate and published lengths.

use std::path::PathBuf;

use wits::navigate::{MeshSearch, NavMesh, Path, PathQuery};
use wits::{Rng, Vec2, lift};
use wits_levels::{load, load_mesh, load_queries};

fn find(search: &mut MeshSearch, mesh: &NavMesh, from: Vec2, to: Vec2) -> Option<f64> {
    let mut path = Path::default();
    search.find(mesh, PathQuery::new(lift(from, 0.0), lift(to, 0.0)), &mut path).ok()?;
    assert!(path.waypoints.windows(2).all(|leg| mesh.is_clear(leg[0].position, leg[1].position)));
    Some(path.cost)
}

fn corpus(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("WITS_CORPUS").expect("set WITS_CORPUS")).join(folder)
}

#[test]
fn lengths_among_random_obstacles_agree_with_polyanya() {
    let yard = [(0., 0.), (50., 0.), (50., 50.), (0., 50.)].map(Vec2::from);
    let (mut search, mut detours) = (MeshSearch::default(), 0);
    for seed in 0..30 {
        let mut rng = Rng::new(seed);
        let centers = (0..25).map(|n| Vec2::new((n % 5) as f32, (n / 5) as f32) * 10.0 + 5.0);
        let holes: Vec<Vec<_>> =
            centers.map(|center| (0..3).map(|_| center + rng.in_disc() * 4.9).collect()).collect();
        let mesh = NavMesh::from_outlines(&[yard.to_vec()], &holes, 0.0).unwrap();
        let mut peer = polyanya::Triangulation::from_outer_edges(&yard);
        peer.add_obstacles(holes);
        let peer = peer.as_navmesh();
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| rng.in_disc() * 25.0 + 25.0);
            let Some(length) = find(&mut search, &mesh, from, to) else {
                assert!([from, to].iter().any(|&end| mesh.height_at(lift(end, 0.0)).is_none()));
                continue;
            };
            let expected = f64::from(peer.path(from, to).unwrap().length);
            assert!((length - expected).abs() < 1e-3, "seed {seed}: {length}, not {expected}");
            detours += usize::from(length > f64::from(from.distance(to)) + 0.01);
        }
    }
    assert!(detours > 300, "{detours}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_meshes_give_their_published_lengths() {
    let mut search = MeshSearch::default();
    for (name, count) in [("arena", 160), ("aurora", 2990)] {
        let mesh = load_mesh(corpus(&format!("mesh/{name}-merged.mesh"))).unwrap();
        let queries = load_queries(corpus(&format!("mesh/{name}.anyangle.scen"))).unwrap();
        assert_eq!(queries.len(), count);
        for query in queries {
            let length = find(&mut search, &mesh, query.start, query.goal);
            let is_right = length.is_some_and(|length| (length - query.length).abs() <= 0.01);
            assert!(is_right, "{name}: {length:?} for {query:?}");
        }
    }
}

/// A grid path keeps half a cell from walls, so it is a path on both meshes.
#[test]
#[ignore = "needs the corpus"]
fn corpus_maps_as_meshes_give_paths_no_longer_than_on_the_grid() {
    let files = std::fs::read_dir(corpus("movingai")).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> = files.filter(|file| file.extension().is_some_and(|e| e == "map")).collect();
    assert!(!maps.is_empty());
    let mut search = MeshSearch::default();
    for map in maps {
        let level = load(&map).unwrap().level;
        let meshes = [0.0, 0.5].map(|radius| NavMesh::from_level(&level, radius).unwrap());
        for query in load_queries(map.with_extension("map.scen")).unwrap().iter().step_by(20) {
            let (from, to) = (query.start + 0.5, query.goal + 0.5);
            let [thin, wide] =
                meshes.each_ref().map(|mesh| find(&mut search, mesh, from, to).unwrap());
            assert!(thin <= wide + 1e-6 && wide <= query.length + 0.011, "{map:?}: {query:?}");
        }
    }
}
