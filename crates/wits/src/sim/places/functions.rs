//! `in_sight`, `reachable` and `path_length`.

use std::cell::Cell;

use crate::brain::Type::{Bool, Number, Position};
use crate::brain::{Call, Function, Question, Reader, Registry, Target, Value};
use crate::sim::pathing::Traveler;

pub(super) fn register(registry: &mut Registry) {
    let in_sight =
        Function::new("in_sight", &[Position, Position], Bool, |call| in_sight(call).into())
            .about("Whether nothing in the level blocks sight between the two; false for none.");
    let reachable = Function::new("reachable", &[Position], Bool, |call| {
        trip(call).is_some_and(|(traveler, to)| traveler.can_reach(to)).into()
    })
    .about("Whether `move_to` would find a path there; false for none.");
    let path_length = Function::new("path_length", &[Position], Number, |call| {
        trip(call).map_or(f32::INFINITY, |(traveler, to)| traveler.path_length(to)).into()
    })
    .about("The length of that path; infinite if there is none.");
    registry.function(in_sight.asking(Question::InSight));
    registry.function(reachable.asking(Question::Reachable));
    registry.function(path_length.asking(Question::PathLength));
}

fn in_sight(call: &Call) -> bool {
    let [from, to] = [0, 1].map(|index| call.value(index));
    let ends = call.reader.sight_end(from).zip(call.reader.sight_end(to));
    let Some(((eye, usual_height), (target, height))) = ends else { return false };
    // The agent looks with its own eyes, also from a place at which it might stand.
    let is_own = from.entity().is_none_or(|id| id == call.me());
    call.scene().is_none_or(|scene| {
        let own = (is_own && scene.terrain.has_floors()).then(|| eye_height(call.reader)).flatten();
        scene.terrain.in_sight([eye, target], [own.unwrap_or(usual_height), height])
    })
}

/// The height that the brain's `senses` set. That expression may itself call `in_sight`.
fn eye_height(reader: &Reader) -> Option<f32> {
    thread_local!(static IS_READING: Cell<bool> = const { Cell::new(false) });
    let senses = reader.frame.program.senses.as_ref().filter(|_| !IS_READING.replace(true))?;
    let height = senses.height(reader);
    IS_READING.set(false);
    height
}

fn trip<'a>(call: &'a Call) -> Option<(Traveler<'a>, Target)> {
    let to = target(call.value(0))?;
    Some((traveler(call.reader)?, to))
}

pub(super) fn target(value: Value) -> Option<Target> {
    value.entity().map(Target::Entity).or(value.position().map(Target::Point))
}

/// None without a world, and for a group, which has no body.
pub(super) fn traveler<'a>(reader: &'a Reader) -> Option<Traveler<'a>> {
    let (scene, body) = reader.scene().zip(reader.pose(reader.frame.me))?;
    let settings = reader.frame.env.avoidance();
    (!scene.is_group(body.id)).then_some(Traveler { body, scene, settings })
}
