//! A scenario's `clock`, and the time of day as a picture shows it.

use wits::World;
use wits::node::{Field, Problems, Shape, Spec};

pub(super) fn field() -> Field {
    let shape = Shape::fields([
        Field::optional(
            "start",
            Shape::Number,
            "The hour at which the run starts; 0 unless given.",
        ),
        Field::optional("day", Shape::Duration, "How long a day takes; 24min unless given."),
    ]);
    Field::optional("clock", shape, "The time of day.")
}

pub(crate) fn set(spec: &Spec, world: &mut World, problems: &mut Problems) {
    let (start, day) = (spec["start"].number(), spec["day"].seconds());
    if spec.is_given()
        && let Err(error) = world.set_clock(start.unwrap_or(0.0), day.unwrap_or(24.0 * 60.0))
    {
        problems.add(spec, error.to_string());
    }
}

/// Such as `06:30`.
pub(crate) fn time_of_day(world: &World) -> String {
    let minutes = (world.clock() * 60.0) as u64;
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}
