//! Helpers for placing a game's characters in a level.

use wits::{EntityId, Vec2};
use wits_sandbox::{Error, Stage};

/// The least and the greatest corner of the part of a level where a game was placed.
pub(crate) type Area = Option<(Vec2, Vec2)>;

/// The box around some points, with a margin.
pub(crate) fn area_around(points: impl Iterator<Item = Vec2>, margin: f32) -> Area {
    let boxes = points.map(|point| (point - margin, point + margin));
    boxes.reduce(|(min, max), (low, high)| (min.min(low), max.max(high)))
}

/// Gives how many agents there are to be: as many as were `asked` for, or else as the level has
/// `placed`, or else the `usual` number. Those placed beyond that are removed.
pub(crate) fn head_count(
    placed: &mut Vec<EntityId>,
    asked: Option<usize>,
    usual: usize,
    stage: &mut Stage,
) -> Result<usize, Error> {
    let count = asked.unwrap_or(if placed.is_empty() { usual } else { placed.len() });
    placed.drain(count.min(placed.len())..).try_for_each(|extra| stage.world.despawn(extra))?;
    Ok(count)
}
