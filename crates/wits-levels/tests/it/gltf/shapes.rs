//! Transforms, instances, and the ways to store triangles.

use serde_json::json;
use wits::Vec3;
use wits_levels::{Model, parse_obj};

use super::{Sample, YARD, floats, read, read_with, triangles};

/// Its area facing up less that facing down, and its least and greatest corner.
fn measure(model: &Model) -> (f32, [f32; 3], [f32; 3]) {
    let area: f32 = triangles(model).iter().map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    let corners = || model.vertices.iter().map(|at| (*at * 1e3).round() / 1e3);
    let [min, max] = [Vec3::min, Vec3::max].map(|pick| corners().reduce(pick).unwrap().to_array());
    ((area * 1e3).round() / 1e3, min, max)
}

#[test]
fn blenders_glb_has_the_triangles_of_its_obj() {
    let glb = triangles(&read(YARD).unwrap());
    let obj = parse_obj("yard.obj", include_str!("../samples/blender/yard.obj")).unwrap();
    // The two exporters may cut a square along different diagonals.
    let (floor, rocks): (Vec<_>, Vec<_>) = triangles(&obj)
        .into_iter()
        .partition(|corners| corners.iter().any(|at| at.x == 0.0 || at.x >= 8.0));
    assert_eq!((glb.len(), floor.len(), rocks.len()), (12, 4, 8));
    for rock in rocks {
        let is_same = |corners: &[Vec3; 3], turn: usize| {
            (0..3).all(|at| corners[(at + turn) % 3].abs_diff_eq(rock[at], 1e-4))
        };
        assert!(glb.iter().any(|corners| (0..3).any(|turn| is_same(corners, turn))), "{rock:?}");
    }
    assert_eq!(measure(&read(YARD).unwrap()), measure(&obj));
}

#[test]
fn transforms_nest_and_a_mirrored_floor_still_faces_up() {
    let matrix = [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0, 0, 1, 0, 1];
    let half = 0.5f32.sqrt();
    let sample = Sample::new(json!([
        { "children": [1], "translation": [10, 0, 0], "rotation": [0, half, 0, half] },
        { "mesh": 0, "matrix": matrix },
    ]));
    assert_eq!(measure(&sample.model()), (6.0, [10.0, 1.0, 0.0], [13.0, 1.0, 2.0]));
}

#[test]
fn only_the_default_scene_is_read() {
    let sample = Sample::new(json!([{ "mesh": 0 }, { "mesh": 0, "scale": [2, 2, 2] }]));
    let scenes = sample.with("scenes", json!([{ "nodes": [0] }, { "nodes": [1] }, {}]));
    assert_eq!(measure(&scenes.model()).0, 1.0);
    assert_eq!(measure(&scenes.with("scene", json!(1)).model()).0, 4.0);
    assert_eq!(measure(&sample.with("scenes", json!([])).model()).0, 5.0);
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut sample = Sample::new(json!([{ "mesh": 0, "translation": [0, 2, 0] }]));
    let places = sample.accessor(&floats(&[0., 0., 0., 9., 0., 9.]), 5126, "VEC3", 2);
    let scales = sample.accessor(&floats(&[1., 1., 1., -2., 1., 2.]), 5126, "VEC3", 2);
    let turns = sample.accessor(&[0, 0, 0, 127, 0, 127, 0, 0], 5120, "VEC4", 2);
    let attributes = json!({ "TRANSLATION": places, "SCALE": scales, "ROTATION": turns });
    let sample = (sample.with("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", attributes))
        .with(&format!("accessors/{turns}/normalized"), json!(true))
        .with("extensionsRequired", json!(["EXT_mesh_gpu_instancing", "KHR_texture_basisu"]));
    assert_eq!(measure(&sample.model()), (5.0, [0.0, 2.0, 0.0], [11.0, 2.0, 9.0]));
}

#[test]
fn every_way_to_store_a_square_gives_that_square() {
    let mut sample = Sample::new(json!([{ "mesh": 0 }]));
    let strip = sample.accessor(&[1, 0, 2, 0, 0, 0, 3, 0], 5123, "SCALAR", 4);
    let wide =
        sample.accessor(&[0u32, 1, 2, 0, 2, 3].map(u32::to_le_bytes).concat(), 5125, "SCALAR", 6);
    let woven = [7., 0., 0., 0., 7., 0., 0., 1., 7., 1., 0., 1., 7., 1., 0., 0.];
    let woven = sample.accessor(&floats(&woven), 5126, "VEC3", 4);
    sample.json["accessors"][woven]["byteOffset"] = json!(4);
    sample.json["bufferViews"][woven]["byteStride"] = json!(16);
    let small = sample.accessor(&[0, 0, 0, 0, 0, 255, 255, 0, 255, 255, 0, 0], 5121, "VEC3", 4);
    sample.json["accessors"][small]["normalized"] = json!(true);
    let indices = json!({ "bufferView": sample.view(&[1, 2, 3]), "componentType": 5121 });
    let values = json!({ "bufferView": 0, "byteOffset": 12 });
    let sparse = json!({ "count": 3, "indices": indices, "values": values });
    let sparse = json!({ "componentType": 5126, "type": "VEC3", "count": 4, "sparse": sparse });
    let sparse = sample.push("accessors", sparse);
    for (positions, indices, mode) in [
        (0, None, 6),
        (0, Some(strip), 5),
        (0, Some(wide), 4),
        (woven, Some(1), 4),
        (small, Some(1), 4),
        (sparse, Some(1), 4),
    ] {
        let square =
            json!({ "attributes": { "POSITION": positions }, "indices": indices, "mode": mode });
        let lines = json!({ "attributes": { "POSITION": 0 }, "mode": 1 });
        let model = sample.with("meshes/0/primitives", json!([lines, square])).model();
        assert_eq!(measure(&model), (1.0, [0.0; 3], [1.0, 0.0, 1.0]), "{square}");
    }
}

#[test]
fn a_buffer_may_be_a_file_with_an_encoded_name() {
    let sample = Sample::new(json!([{ "mesh": 0 }]));
    let text = sample.with("buffers/0/uri", json!("../bins/caf%C3%A9%20one.bin")).json.to_string();
    let model = read_with(text.as_bytes(), &[("bins/café one.bin", &sample.buffer)]);
    assert_eq!(model.unwrap(), sample.model());
}
