//! A scenario's level of detail: bands around points of interest, and agents that have their own.

use wits::node::{Field, Problems, Shape, Spec};
use wits::{EntityId, FileError, Lod, World};

use crate::values;

fn rates() -> [Field; 4] {
    [
        ("every", "The time between turns, for those of the three that are not given."),
        ("think_every", "The time between chances to think."),
        ("sense_every", "The time between looks."),
        ("avoid_every", "The time between dodges."),
    ]
    .map(|(key, about)| Field::optional(key, Shape::Duration, about))
}

pub(super) fn own_shape() -> Shape {
    Shape::Duration.or(Shape::fields(rates()))
}

pub(super) fn bands_shape() -> Shape {
    let from = Field::required("from", Shape::Number, "The distance at which it begins.");
    Shape::fields([
        Field::optional(
            "around",
            Shape::list(Shape::Position.or(Shape::Text)),
            "Points, and names of agents or objects. Without any, everyone is in the last band.",
        ),
        Field::required(
            "bands",
            Shape::list(Shape::fields([from].into_iter().chain(rates()))),
            "By distance from the nearest of those, nearest first.",
        ),
    ])
}

fn read(spec: &Spec) -> Lod {
    let [think, sense, avoid] = ["think_every", "sense_every", "avoid_every"].map(|key| {
        spec[key].seconds().or(spec.short_for("every").seconds()).unwrap_or_default() as f32
    });
    Lod::new(think, sense, avoid)
}

/// Gives an agent the level of detail that it lists, if any.
pub(super) fn pin(id: EntityId, spec: &Spec, world: &mut World) -> Result<(), FileError> {
    let Some(spec) = spec.given() else { return Ok(()) };
    world.set_lod(id, Some(read(spec))).map_err(|error| FileError::at(spec, error.to_string()))
}

/// Call it once the game has started, which may spawn the points of interest.
pub(crate) fn add_bands(spec: &Spec, world: &mut World, problems: &mut Problems) {
    if !spec.is_given() {
        return;
    }
    let (mut entities, mut positions) = (Vec::new(), Vec::new());
    for point in spec["around"].items() {
        match point.position() {
            _ if problems.is_full() => return,
            Some(position) => positions.push(position),
            None => match values::entity(point, world) {
                Ok(id) => entities.push(id),
                Err(error) => problems.merge(error),
            },
        }
    }
    if let Err(error) = world.set_points_of_interest(&entities, &positions) {
        problems.add(&spec["around"], error.to_string());
    }
    let band = |band: &Spec| (band["from"].number().unwrap_or_default() as f32, read(band));
    let bands: Vec<_> = spec["bands"].items().iter().map(band).collect();
    if let Err(error) = world.set_lod_bands(&bands) {
        problems.add(&spec["bands"], error.to_string());
    }
}
