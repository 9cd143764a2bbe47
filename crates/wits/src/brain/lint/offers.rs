//! Warns of offers that come to nothing.

use super::{Linter, NameKind, WorldView};
use crate::brain::Warning;

impl Linter {
    /// Warns of each offer that an object of this world makes and that no brain takes.
    pub(super) fn judge_offers(&mut self, world: &WorldView, warnings: &mut Vec<Warning>) {
        let is_taken =
            |offer| world.brains.iter().any(|brain| brain.program().kinds.taken.contains(offer));
        for brain in world.brains {
            for (offer, (kind, problem)) in &brain.program().kinds.refused {
                if world
                    .scene
                    .words
                    .get(*kind)
                    .is_some_and(|it| self.known_names.has(NameKind::Kind, it))
                    && !is_taken(offer)
                    && self.is_new_warning(brain, NameKind::Loaded, offer)
                {
                    warnings.push(Warning::of(world.first_agent(brain), problem));
                }
            }
        }
    }
}
