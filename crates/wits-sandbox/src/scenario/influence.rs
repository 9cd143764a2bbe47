//! Reads a scenario's layers of influence, and its stamps.

use wits::node::{Field, Problems, Shape, Spec};
use wits::{EntityId, FileError, Layer, Stamp, World};

/// One that is put down once may say where, and a steady one may have a cone.
pub(super) fn stamp_shape(is_steady: bool) -> Shape {
    let number = |key, about| Field::optional(key, Shape::Number, about);
    Shape::fields([
        Field::required("layer", Shape::Text, "The layer of influence."),
        Field::required("radius", Shape::Number, "How far it spreads."),
        number("strength", "The value at its center; 1 unless given."),
        number("falloff", "The share of the strength that is lost at the rim; 1 unless given."),
        Field::optional("in_sight", Shape::Flag, "Covers only what is in sight."),
        match is_steady {
            true => number("cone", "For `in_sight`: degrees around its facing; 360 unless given."),
            false => Field::optional("at", Shape::Expr, "Its center; the `agent` unless given."),
        },
    ])
}

pub(super) fn stamp(spec: &Spec) -> Stamp<'_> {
    let number = |key: &str, usual| spec[key].number().map_or(usual, |number| number as f32);
    let stamp = Stamp::new(spec["layer"].word(), number("strength", 1.0), number("radius", 0.0));
    let stamp = stamp.falloff(number("falloff", 1.0));
    if spec["in_sight"].flag() == Some(true) {
        stamp.in_sight(number("cone", 360.0))
    } else {
        stamp
    }
}

pub(super) fn define_layers(layers: &Spec, world: &mut World, problems: &mut Problems) {
    for (name, spec) in layers.entries() {
        let layer = Layer::read(spec, problems);
        if problems.is_empty()
            && let Err(error) = world.define_layer(name.word(), layer)
        {
            problems.add(name, error.to_string());
        }
    }
}

pub(super) fn set_stamps(id: EntityId, stamps: &Spec, world: &mut World) -> Result<(), FileError> {
    if !stamps.is_given() {
        return Ok(());
    }
    let set = world.set_stamps(id, &Vec::from_iter(stamps.items().iter().map(stamp)));
    set.map_err(|error| FileError::at(stamps, error.to_string()))
}
