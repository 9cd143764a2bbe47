//! Reads what a scenario says of its level's materials.

use wits::node::{Problems, Spec};
use wits::{Brain, Material};
use wits_levels::Options;

/// How to read the file of the `level` that is `spec`.
pub(super) fn options(spec: &Spec, brains: &[Brain], problems: &mut Problems) -> Options {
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
    options
}

pub(super) fn material(name: &str, spec: &Spec) -> Material {
    let mut material = wits_levels::built_in_material(name);
    restate(&mut material, spec);
    material
}

/// Changes what a scenario says of a material, and leaves the rest.
pub(super) fn restate(material: &mut Material, spec: &Spec) {
    material.solid = spec["solid"].flag().unwrap_or(material.solid);
    material.height = spec["height"].number().map(|height| height as f32).or(material.height);
    for (key, share) in [
        ("cost", &mut material.cost),
        ("sight", &mut material.sight),
        ("sound", &mut material.sound),
    ] {
        *share = spec[key].number().map_or(*share, |number| number as f32);
    }
}
