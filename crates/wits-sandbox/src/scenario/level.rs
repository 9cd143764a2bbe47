//! Loads a scenario's level with the materials that it asks for.

use std::path::Path;

use wits::node::{Problems, Spec};
use wits::{Brain, Material};
use wits_levels::{Map, Options};

use crate::Files;

pub(super) fn load(
    path: &Path,
    files: Files,
    spec: &Spec,
    brains: &[Brain],
    problems: &mut Problems,
) -> Result<Map, wits_levels::Error> {
    let pairs = |key| {
        spec[key]
            .entries()
            .iter()
            .map(|(name, material): &(Spec, Spec)| (name, material.word().to_string()))
    };
    let named =
        |key| pairs(key).map(|(name, material)| (name.word().to_string(), material)).collect();
    let mut options = Options::default();
    options.name = spec["name"].text().map(Into::into);
    options.agent_classes = brains.iter().map(|brain| brain.name().into()).collect();
    (options.layers, options.classes) = (named("layers"), named("classes"));
    for (value, material) in pairs("values") {
        match value.count() {
            Some(number) => options.values.push((number, material)),
            None => problems.add(value, "expected an IntGrid value or a tile id"),
        }
    }
    options.materials = spec["materials"]
        .entries()
        .iter()
        .map(|(name, spec)| material(name.word(), spec))
        .collect();
    wits_levels::load_from(path, &options, |path| files.read(path))
}

fn material(name: &str, spec: &Spec) -> Material {
    let mut material = wits_levels::built_in_material(name);
    material.solid = spec["solid"].flag().unwrap_or(material.solid);
    for (key, share) in [
        ("cost", &mut material.cost),
        ("sight", &mut material.sight),
        ("sound", &mut material.sound),
    ] {
        *share = spec[key].number().map_or(*share, |number| number as f32);
    }
    material
}
