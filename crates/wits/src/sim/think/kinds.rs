//! Gives smart objects the slots and the first values of their kinds.

use super::Minds;
use crate::base::EntityId;
use crate::brain::Brain;
use crate::scene::Scene;

/// Adds what an entity lacks, so doing it again changes nothing.
pub(crate) fn furnish(id: EntityId, brain: &Brain, scene: &mut Scene) {
    let Some(body) = scene.body(id) else { return };
    let Some(kind) = brain.program().kinds.by_name.get(&body.kind) else { return };
    // One slot is what an entity has unless it was given a number.
    if body.slots == 1 && kind.slots != 1 {
        scene.set_slots(id, "", kind.slots);
    }
    add_state(id, brain, scene);
}

/// Only for objects: an agent's keys are its brain's.
fn add_state(id: EntityId, brain: &Brain, scene: &mut Scene) {
    let object = scene.body(id).filter(|body| body.is_object);
    let kind = object.and_then(|body| brain.program().kinds.by_name.get(&body.kind));
    for &(key, value) in kind.into_iter().flat_map(|kind| &kind.state) {
        if scene.shown(id, key).is_none() {
            scene.show(id, key, value);
        }
    }
}

/// The same for every entity, as a brain comes that may know of new kinds.
pub(super) fn furnish_all(brain: &Brain, scene: &mut Scene) {
    if !brain.program().kinds.by_name.is_empty() {
        (0..scene.bodies.len()).for_each(|index| furnish(scene.bodies[index].id, brain, scene));
    }
}

impl Minds {
    /// Follows an edit of the kinds, before `brain` replaces its older version. An entity that had its
    /// kind's number of slots gets the new number, and its line moves on.
    pub(crate) fn refurnish(&mut self, brain: &Brain, scene: &mut Scene) {
        let old = self.brains.get(brain.name()).cloned();
        for index in 0..scene.bodies.len() {
            let id = scene.bodies[index].id;
            let Some((kind, slots)) = scene.body(id).map(|it| (it.kind, it.slots)) else {
                continue;
            };
            let slots_in =
                |brain: &Brain| brain.program().kinds.by_name.get(&kind).map(|it| it.slots);
            let Some(new) = slots_in(brain) else { continue };
            if slots != new && slots == old.as_ref().and_then(slots_in).unwrap_or(1) {
                self.set_slots(id, "", new, scene);
            }
            add_state(id, brain, scene);
        }
    }
}

/// Adds the keys that kinds have gained since a save. Slots stay, as the game may have set them.
pub(crate) fn furnish_loaded(brains: &[Brain], scene: &mut Scene) {
    for brain in brains.iter().filter(|brain| !brain.program().kinds.by_name.is_empty()) {
        (0..scene.bodies.len()).for_each(|index| add_state(scene.bodies[index].id, brain, scene));
    }
}
