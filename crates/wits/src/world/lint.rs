//! Shows the world to the linter, which warns of misspelled names.

use super::World;
use super::state::State;
use crate::base::{EntityId, Name};
use crate::brain::{Warning, WorldView};

impl State {
    fn view<T>(&self, look: impl FnOnce(&WorldView) -> T) -> T {
        look(&WorldView {
            scene: &self.scene,
            words: &self.words,
            brains: &self.brains,
            brain_of: &|id| {
                self.scene
                    .body(id)
                    .and_then(|_| self.agents[id.index()].as_ref())
                    .map(|agent| &agent.mind.brain)
            },
            spawned: self.entities.spawned,
            now: self.tick,
        })
    }
}

impl World {
    /// Adds what a step has brought to light to its warnings.
    pub(super) fn lint(&mut self) {
        let (misses, warnings) = (self.state.scene.misses.take(), &mut self.output.warnings);
        self.state.view(|world| {
            self.linter.review(world, warnings);
            self.linter.judge_misses(world, misses, warnings);
        });
    }

    /// The warnings that can be given before the first step, which then does not repeat them.
    /// With `later_keys`, the world will get no new kinds, and no other new keys.
    #[doc(hidden)]
    pub fn lint_ahead(&mut self, later_keys: Option<&[Name]>) -> Vec<Warning> {
        self.state.view(|world| self.linter.review_ahead(world, later_keys))
    }

    /// The warning that sending an event would give, which sending it then does not repeat.
    #[doc(hidden)]
    pub fn lint_event(&mut self, id: EntityId, event: &str) -> Option<Warning> {
        self.linter.event(id, &self.state.agent(id).ok()?.mind.brain, event)
    }
}
