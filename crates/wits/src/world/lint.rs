//! Shows the world to the linter, which warns of misspelled names.

use super::World;
use crate::base::{EntityId, Name};
use crate::brain::{Warning, WorldView};
use crate::sim::Sim;

pub(super) fn view<T>(sim: &Sim, look: impl FnOnce(&WorldView) -> T) -> T {
    let Sim { scene, minds, clock, .. } = sim;
    let brain_of = &|id| Some(&minds.get(scene.body(id)?.id.index())?.brain);
    look(&WorldView { scene, brains: &minds.brains, brain_of, now: clock.tick })
}

impl World {
    /// Warns of misspelled names before the first step, which then does not repeat the warnings.
    /// Give `later_keys` if no new kind will be spawned, and only those keys will be added.
    pub fn lint_ahead(&mut self, later_keys: Option<&[Name]>) -> Vec<Warning> {
        let (linter, sim) = self.linter();
        view(sim, |world| linter.review_ahead(world, later_keys))
    }

    /// The warning that sending this event would give. Sending it then does not repeat the warning.
    pub fn lint_event(&mut self, id: EntityId, event: &str) -> Option<Warning> {
        let (linter, sim) = self.linter();
        view(sim, |world| linter.event(id, (world.brain_of)(id)?, event))
    }
}
