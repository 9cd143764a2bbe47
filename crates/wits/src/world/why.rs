//! Asks why an agent does what it does.

use std::any::Any;

use super::World;
use crate::base::{EntityId, Tick};
use crate::brain::{Around, Error, Game, Why};

impl World {
    /// Switches on or off the notes from which [`World::why`] tells of the past: what woke an agent,
    /// which transition fired, and why a branch failed. They never change the hash or the trace, and
    /// cost nothing while they are off.
    pub fn set_explaining(&mut self, is_on: bool) {
        if let Some(recorder) = &mut self.recorder {
            recorder.game_explains = is_on;
            return;
        }
        self.is_explaining = is_on;
        self.hand_out_notes();
    }

    pub(super) fn hand_out_notes(&mut self) {
        let agents = self.state.agents.iter_mut().flatten();
        agents.for_each(|agent| agent.mind.set_explaining(self.is_explaining));
    }

    /// All the reasons for what an agent does, after the last step. Asking changes nothing.
    ///
    /// ```
    /// use wits::{Brain, Registry, Settings, Spawn, World};
    ///
    /// let file = "
    /// wits: 1
    /// brain: guard
    /// memory: { alarm: false }
    /// behavior:
    ///   machine:
    ///     states: { idle: { transitions: [ { when: alarm, to: fight } ] }, fight: {} }
    /// ";
    /// let brain = Brain::parse("guard.yaml", file, &Registry::new())?;
    /// let mut world = World::new(Settings::default());
    /// world.set_explaining(true);
    /// let ann = world.spawn(Spawn::agent(&brain).label("ann"))?;
    /// world.step();
    /// world.set(ann, "alarm", true)?;
    /// world.step();
    /// let text = world.why(ann)?.to_string();
    /// assert!(text.contains("woke at 0.02s: key alarm: was false, now true"));
    /// assert!(text.contains("went from idle to fight: at 0.02s, when alarm (alarm = true)"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why(&self, id: EntityId) -> Result<Why, Error> {
        self.why_lending(id, Game::None)
    }

    /// The same, lending the game's own data to its nodes and functions.
    pub fn why_with(&self, id: EntityId, game: &dyn Any) -> Result<Why, Error> {
        self.why_lending(id, Game::Shared(game))
    }

    /// How each of an agent's nodes last finished.
    #[cfg(feature = "inspect")]
    pub(crate) fn endings(
        &self,
        id: EntityId,
    ) -> Result<Vec<(u32, Tick, crate::brain::Status, crate::brain::Explanation)>, Error> {
        let mut endings = self.mind(id)?.endings_in(self.around(id)?);
        for (.., reasons) in &mut endings {
            reasons.each_detail(&mut |detail| self.state.name_detail(detail));
        }
        Ok(endings)
    }

    pub(super) fn why_lending(&self, id: EntityId, game: Game) -> Result<Why, Error> {
        let (state, agent) = (&self.state, self.state.agent(id)?);
        let now = Tick(state.tick.0.saturating_sub(1));
        let mut why = agent.mind.why_in(Around { now, ..self.around(id)? }, game);
        why.name = state.entities.describe(id);
        why.stunned_until = Some(agent.stunned_until).filter(|until| *until > now);
        why.sensed.iter_mut().for_each(|sensed| sensed.name = state.entities.describe(sensed.id));
        why.each_detail(&mut |detail| state.name_detail(detail));
        Ok(why)
    }
}
