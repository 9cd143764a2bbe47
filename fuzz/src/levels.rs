//! Level, query, mesh and model files: what loads must be finite and usable.

use std::path::Path;

use wits::navigate::{MeshSearch, PathQuery};
use wits_levels::{Options, load_from, load_model_from, parse_mesh, parse_obj, parse_queries};

/// What follows a `\0` is the content of every file that the level refers to.
pub fn level(name: &str, bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    let [own, other] = [(); 2].map(|()| parts.next().unwrap_or_default());
    let fetch = |path: &Path| Ok(if path == Path::new(name) { own } else { other }.to_vec());
    for object in load_from(name, &Options::default(), fetch).iter().flat_map(|map| &map.objects) {
        assert!(object.points.iter().chain([&object.position]).all(|point| point.is_finite()));
    }
}

pub fn queries(bytes: &[u8]) {
    for query in parse_queries("a.scen", &String::from_utf8_lossy(bytes)).unwrap_or_default() {
        assert!(query.start.is_finite() && query.goal.is_finite() && query.length.is_finite());
    }
}

pub fn mesh(bytes: &[u8]) {
    let Ok(mesh) = parse_mesh("a.mesh", &String::from_utf8_lossy(bytes)) else { return };
    let corners: Vec<_> = mesh.polygons().flatten().take(64).collect();
    let (mut search, mut path) = (MeshSearch::default(), Default::default());
    for (start, goal) in corners.iter().zip(corners.iter().rev()).step_by(5) {
        let _ = search.find(&mesh, PathQuery::new(*start, *goal), &mut path);
    }
}

pub fn model(bytes: &[u8]) {
    let Ok(model) = parse_obj("a.obj", &String::from_utf8_lossy(bytes)) else { return };
    for corner in model.triangles.iter().flatten() {
        assert!(model.vertices[*corner as usize].is_finite());
    }
}

/// Every buffer that the file refers to holds the file's own bytes.
pub fn gltf(bytes: &[u8]) {
    let fetch = |_: &Path| Ok(bytes.to_vec());
    let Ok(model) = load_model_from("a.gltf", &Options::default(), fetch) else { return };
    assert!(model.objects.iter().all(|object| object.place().is_finite()));
    if model.triangles.len() < 1000 && model.vertices.iter().all(|at| at.length() < 30.0) {
        let _ = (model.geometry(), model.navmesh(&wits::navigate::MeshSettings::new(0.4)));
    }
}
