//! glTF and GLB files: one that Blender wrote, and small ones that are put together here.

mod refusals;
mod roles;
mod shapes;

use std::path::Path;

use base64::Engine;
use serde_json::{Value, json};
use wits::Vec3;
use wits_levels::{Model, Options, load_model_from};

pub const YARD: &[u8] = include_bytes!("../samples/blender/yard.glb");

/// A file in the making. Accessor 0 holds the corners of a unit square, and mesh 0 is that floor.
#[derive(Clone)]
pub struct Sample {
    json: Value,
    buffer: Vec<u8>,
}

pub fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Sample {
    /// The scene holds every node that is no other's child.
    pub fn new(nodes: Value) -> Self {
        let list = nodes.as_array().unwrap();
        let children =
            Vec::from_iter(list.iter().flat_map(|it| it["children"].as_array()).flatten());
        let tops = Vec::from_iter((0..list.len()).filter(|at| !children.contains(&&json!(at))));
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": tops }], "nodes": nodes,
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [], "bufferViews": [],
        });
        let mut sample = Self { json, buffer: Vec::new() };
        sample.accessor(
            &floats(&[0., 0., 0., 0., 0., 1., 1., 0., 1., 1., 0., 0.]),
            5126,
            "VEC3",
            4,
        );
        sample.accessor(&[0, 1, 2, 0, 2, 3], 5121, "SCALAR", 6);
        sample
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, ty: &str, count: usize) -> usize {
        let view = self.view(bytes);
        let json =
            json!({ "bufferView": view, "componentType": component, "type": ty, "count": count });
        self.push("accessors", json)
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    /// A copy with a value set, at a path such as `nodes/0/mesh`.
    fn with(&self, path: &str, value: Value) -> Self {
        let mut copy = self.clone();
        *path.split('/').fold(&mut copy.json, |json, key| match key.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[key],
        }) = value;
        copy
    }

    /// As a `.gltf` file with its buffer inside.
    pub fn text(&self) -> Vec<u8> {
        let data = base64::engine::general_purpose::STANDARD.encode(&self.buffer);
        let uri = format!("data:application/octet-stream;base64,{data}");
        self.with("buffers/0/uri", uri.into()).json.to_string().into()
    }

    fn model(&self) -> Model {
        read(&self.text()).unwrap()
    }
}

pub fn read(bytes: &[u8]) -> Result<Model, wits_levels::Error> {
    read_with(bytes, &[])
}

/// `others` are the files beside it.
fn read_with(bytes: &[u8], others: &[(&str, &[u8])]) -> Result<Model, wits_levels::Error> {
    load_model_from("levels/a.gltf", &Options::default(), |path| {
        let mut files = others.iter().copied().chain([("levels/a.gltf", bytes)]);
        let file = files.find(|(name, _)| Path::new(name) == path);
        Ok(file.ok_or(std::io::ErrorKind::NotFound)?.1.to_vec())
    })
}

fn triangles(model: &Model) -> Vec<[Vec3; 3]> {
    model.triangles.iter().map(|corners| corners.map(|at| model.vertices[at as usize])).collect()
}
