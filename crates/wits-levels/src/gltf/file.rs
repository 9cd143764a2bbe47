//! Opens a glTF or GLB file, and fetches its buffers when they are first needed.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::{Accessor, Buffer, Extras, Index, Mesh, Node, buffer};
use serde::Deserialize;
use wits::format::{MAX_FILE_BYTES, beside, decode_text};

use crate::files::Fetch;
use crate::limits::{Budget, MAX_VALUES, MIN_FILE_COST};

/// A JSON object of two bytes can take hundreds as a node.
const MAX_JSON_OBJECTS: usize = 1_000_000;

/// The parts of a file that a level needs. The others are not read, so no fault in a texture or an
/// animation keeps a level from loading.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    asset: Asset,
    extensions_required: Vec<String>,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub skins: Vec<Skin>,
    pub accessors: Vec<Accessor>,
    buffer_views: Vec<buffer::View>,
    buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
struct Asset {
    version: String,
}

#[derive(Deserialize)]
pub(super) struct Scene {
    #[serde(default)]
    pub nodes: Vec<Index<Node>>,
}

#[derive(Deserialize)]
pub(super) struct Material {
    pub name: Option<String>,
    pub extras: Extras,
}

#[derive(Deserialize)]
pub(super) struct Skin {
    #[serde(default)]
    pub joints: Vec<usize>,
}

pub(super) struct File<'a> {
    pub root: Root,
    path: &'a Path,
    fetch: Fetch<'a>,
    /// The binary chunk of a GLB file.
    chunk: Option<Cow<'a, [u8]>>,
    buffers: Vec<OnceCell<Result<Vec<u8>, String>>>,
    budget: RefCell<Budget>,
}

/// One item of a list of the file, which another item has named by its index.
pub(super) fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    list.get(index).ok_or_else(|| format!("it refers to {what} {index}, which the file lacks"))
}

impl<'a> File<'a> {
    pub fn open(path: &'a Path, bytes: &'a [u8], fetch: Fetch<'a>) -> Result<Self, String> {
        check_whole(bytes)?;
        let (json, chunk) = if bytes.starts_with(b"glTF") {
            let glb = split(bytes)?;
            (glb.json, glb.bin)
        } else {
            (bytes.into(), None)
        };
        let root = parse(&json)?;
        root.extensions_required.iter().try_for_each(|name| check_extension(name))?;
        let buffers = root.buffers.iter().map(|_| OnceCell::new()).collect();
        Ok(Self { root, path, fetch, chunk, buffers, budget: Budget::files().into() })
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<buffer::View>) -> Result<(&[u8], Option<usize>), String> {
        let view = item(&self.root.buffer_views, index.value(), "buffer view")?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let [start, end] = [start, start.saturating_add(view.byte_length.0)].map(to_usize);
        let bytes = self.buffer(view.buffer.value())?.get(start..end);
        let bytes = bytes.ok_or_else(|| format!("buffer view {index} runs past its buffer"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    fn buffer(&self, index: usize) -> Result<&[u8], String> {
        let buffer = item(&self.root.buffers, index, "buffer")?;
        let bytes: &[u8] = match (&buffer.uri, &self.chunk) {
            (Some(uri), _) => self.buffers[index].get_or_init(|| self.read(uri)).as_ref()?,
            (None, Some(chunk)) if index == 0 => chunk,
            (None, _) => return Err(format!("buffer {index} is missing: it names no file")),
        };
        if bytes.len() < to_usize(buffer.byte_length.0) {
            let file = buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
            let name = file.map_or(index.to_string(), |file| format!("`{file}`"));
            let (has, needs) = (bytes.len(), buffer.byte_length.0);
            return Err(format!("buffer {name} is cut short: it has {has} of its {needs} bytes"));
        }
        Ok(bytes)
    }

    fn read(&self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some(data) = uri.strip_prefix("data:") {
            let text = data.split_once(";base64,").map(|(_, text)| text.trim_end_matches('='));
            let bytes = text.and_then(|text| STANDARD_NO_PAD.decode(text).ok());
            return bytes.ok_or_else(|| "an embedded buffer is not valid base64".into());
        }
        if uri.contains("://") {
            return Err(format!("the buffer `{uri}` is not a path; only local files are read"));
        }
        let path =
            beside(self.path, &percent_encoding::percent_decode_str(uri).decode_utf8_lossy());
        let fail = |why: String| format!("cannot read the buffer {}: {why}", path.display());
        let bytes = (self.fetch)(&path).map_err(|why| fail(why.to_string()))?;
        check_whole(&bytes).map_err(fail)?;
        self.budget.borrow_mut().spend(MIN_FILE_COST.max(bytes.len() as u64))?;
        Ok(bytes)
    }
}

pub(super) fn to_usize(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

fn check_whole(bytes: &[u8]) -> Result<(), String> {
    if bytes.starts_with(b"version https://git-lfs") {
        Err("this is a Git LFS pointer, not the file itself; run `git lfs pull`".into())
    } else if bytes.len() as u64 > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        Err(format!("the file is over the limit of {limit} MiB; export it without textures"))
    } else if bytes.is_empty() {
        Err("the file is empty".into())
    } else {
        Ok(())
    }
}

fn split(bytes: &[u8]) -> Result<gltf::Glb<'_>, String> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    match (word(4), word(8)) {
        (Some(2), Some(length)) if length > bytes.len() => {
            Err(format!("the file is cut short: it has {} of its {length} bytes", bytes.len()))
        }
        (Some(2), Some(length @ 20..)) => gltf::Glb::from_slice(&bytes[..length])
            .map_err(|why| format!("the GLB file is damaged: {why}")),
        (Some(version), Some(_)) if version != 2 => Err(wrong_version(version)),
        _ => Err("the file is cut short in its header".into()),
    }
}

fn wrong_version(version: impl std::fmt::Display) -> String {
    format!("this is glTF {version}, and only glTF 2 is read; export it again")
}

fn parse(json: &[u8]) -> Result<Root, String> {
    let not_gltf = |why: &dyn std::fmt::Display| format!("this is not a glTF file: {why}");
    // Some exporters pad the chunk with zeros, in place of spaces.
    let padding = json.iter().rev().take(3).take_while(|byte| **byte == 0).count();
    let text = decode_text(&json[..json.len() - padding]).map_err(|why| not_gltf(&why))?;
    if text.matches('{').count() > MAX_JSON_OBJECTS || text.matches([',', '[']).count() > MAX_VALUES
    {
        return Err(format!(
            "the file is over the limit of {MAX_JSON_OBJECTS} JSON objects or {MAX_VALUES} values"
        ));
    }
    let root = serde_json::from_str::<Root>(&text);
    #[derive(Deserialize)]
    struct Header {
        asset: Asset,
    }
    // The first version gave its lists another form, which would fail with a puzzling message.
    let version = match &root {
        Ok(root) => Some(root.asset.version.clone()),
        Err(_) => serde_json::from_str::<Header>(&text).ok().map(|header| header.asset.version),
    };
    match (version.as_deref(), root) {
        (Some(""), _) => Err(not_gltf(&"it has no `asset` with a `version`")),
        (Some(version), _) if !version.starts_with("2.") => Err(wrong_version(version)),
        (_, Err(why)) if why.is_eof() => Err(format!("the file is cut short: {why}")),
        (_, root) => root.map_err(|why| format!("this is not valid glTF: {why}")),
    }
}

/// An extension that only changes how things look, sound or move can be left out.
fn check_extension(name: &str) -> Result<(), String> {
    const HARMLESS: [&str; 11] = [
        "material",
        "texture",
        "light",
        "animation",
        "audio",
        "physics",
        "shapes",
        "node_",
        "single_root",
        "mesh_quantization",
        "mesh_gpu_instancing",
    ];
    let compression = [("draco", "Draco"), ("meshopt", "meshopt")];
    match compression.into_iter().find(|(word, _)| name.contains(word)) {
        Some((_, kind)) => Err(format!(
            "its meshes use {kind} compression (`{name}`); export it with compression off"
        )),
        None if HARMLESS.iter().any(|word| name.contains(word)) => Ok(()),
        None => Err(format!("it requires the extension `{name}`, which is not read")),
    }
}
