//! Gives smart objects the slots and the first values of their kinds.

use crate::base::EntityId;
use crate::brain::Brain;
use crate::scene::Scene;

/// Adds what an entity lacks, so doing it again changes nothing. An agent's keys are its brain's.
pub(crate) fn furnish(id: EntityId, brain: &Brain, scene: &mut Scene) {
    let Some(&body) = scene.body(id) else { return };
    let Some(kind) = brain.program().kinds.by_name.get(&body.kind) else { return };
    if (1..kind.slots).contains(&body.slots) {
        scene.body_mut(id).slots = kind.slots;
        scene.mark_changed(id);
    }
    for &(key, value) in kind.state.iter().filter(|_| body.is_object) {
        if scene.shown(id, key).is_none() {
            scene.show(id, key, value);
        }
    }
}

/// The same for every entity, as a brain comes that may know of new kinds.
pub(crate) fn furnish_all(brain: &Brain, scene: &mut Scene) {
    if !brain.program().kinds.by_name.is_empty() {
        (0..scene.bodies.len()).for_each(|index| furnish(scene.bodies[index].id, brain, scene));
    }
}
