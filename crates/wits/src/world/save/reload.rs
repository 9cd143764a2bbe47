//! Swaps a brain in a running world, by the same way that a load takes into an edited one.

use std::sync::Arc;

use super::Report;
use crate::brain::{Around, Brain, Mapping, SavedBrain};
use crate::sense::Perception;
use crate::world::World;
use crate::world::agent::Agent;
use crate::world::record::{Input, record};
use crate::world::state::State;

impl World {
    /// Puts every agent of the brain with this name on this version of it, or adds the brain.
    ///
    /// Memory and stats carry over by name, and so does tuning unless the file changed that param.
    /// Behavior that was removed or cannot go on is cancelled: the next step publishes the
    /// cancels. The rest goes on, and its tickets stay valid. Afterwards take the brain to spawn
    /// from [`World::brain`], and resolve each [`Key`](crate::Key) again.
    ///
    /// ```
    /// use wits::{Brain, Registry, Settings, Spawn, World};
    ///
    /// let dog = |root| {
    ///     let file = format!("{{ wits: 1, brain: dog, behavior: {root} }}");
    ///     Brain::parse("dog.yaml", &file, &Registry::new())
    /// };
    /// let mut world = World::new(Settings::default());
    /// world.spawn(Spawn::agent(&dog("{ wait: 9s }")?))?;
    /// world.step();
    /// let report = world.reload(&dog("{ move_to: [3, 4] }")?);
    /// assert_eq!(report.to_string(), "dog: restarted the behavior `move_to` for 1 agent\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reload(&mut self, brain: &Brain) -> Report {
        record!(self.reload(brain), Input::Reload(self.tuned(brain)));
        let (state, mut report) = (&mut self.state, Report::default());
        Arc::make_mut(&mut state.words).extend(&brain.program().words);
        let Some(at) = state.brains.iter().position(|known| known.name() == brain.name()) else {
            state.brains.push(brain.clone());
            return report;
        };
        let old = state.brains[at].clone();
        let mut mapping = Mapping::new(SavedBrain::of(&old), brain);
        mapping.keep_own_tuning();
        state.brains[at] = mapping.brain.clone();
        for index in 0..state.agents.len() {
            let agent = state.agents[index].take_if(|agent| agent.mind.brain.has_program_of(&old));
            let Some(mut agent) = agent else { continue };
            let Agent { mind, perception, .. } = &mut agent;
            let (now, rate, held) = (state.tick, state.settings.tick_rate, mind.holds().count());
            let around = Around { scene: Some(&state.scene), perception, now, rate };
            mapping.swap(mind, around, &mut state.pending);
            let has_let_go = mind.holds().count() != held;
            state.refit(&mut agent, &mapping, has_let_go);
            state.agents[index] = Some(agent);
        }
        self.lanes.stir_all(&self.state.agents);
        self.index_is_stale = true;
        self.workbench.forget();
        mapping.report(&mut report);
        report
    }
}

impl State {
    /// Fits the rest of an agent to a mind that was just revived. With the same brain nothing changes.
    pub(super) fn refit(&mut self, agent: &mut Agent, mapping: &Mapping, has_let_go: bool) {
        let (program, index) = (mapping.brain.program(), agent.mind.id.index());
        let (body, shown) = (&mut self.scene.bodies[index], &mut self.scene.shown[index]);
        if body.radius == mapping.old.radius {
            body.radius = program.body.radius;
        }
        let count = shown.len();
        shown.retain(|(key, _)| program.shows.iter().any(|(name, _)| name == key));
        if shown.len() != count {
            self.changed.push(index as u32);
        }
        if program.senses.is_none() {
            agent.perception = Perception::new();
        }
        if has_let_go {
            agent.mover.refit(&agent.mind, &self.scene);
        }
    }
}
