//! Asks why an agent does what it does.

use std::any::Any;

use super::World;
use crate::base::{EntityId, Tick};
use crate::brain::{Env, Error, Game, Why};
use crate::sim::locomotion::Mover;
use crate::sim::think::name_detail;

impl World {
    /// Switches the trace on or off. While it is off it costs nothing.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.switch(|it| it.tracing = is_on);
    }

    /// Switches on or off the notes from which [`World::why`] tells of the past: what woke an agent,
    /// which transition fired, and why a branch failed. They never change the hash or the trace, and
    /// cost nothing while they are off.
    pub fn set_explaining(&mut self, is_on: bool) {
        self.switch(|it| it.explaining = is_on);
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
        self.why_lending(id, None)
    }

    /// The same, lending the game's own data to its nodes and functions.
    pub fn why_with(&self, id: EntityId, game: &dyn Any) -> Result<Why, Error> {
        self.why_lending(id, Some(game))
    }

    /// What sets an agent's paths apart from those of others.
    fn filter_in_words(&self, id: EntityId) -> Vec<String> {
        let word = |name| self.word(name).unwrap_or("?");
        let mut lines = self.scene().mobility(id).map_or(Vec::new(), |it| it.in_words(word));
        let refusals = self.mover(id).map(|it| self.sim().pathing.refusals.of(id, it, self.tick()));
        lines.extend(refusals.into_iter().flatten().map(|refusal| {
            let link = self.scene().terrain_of(id).links.get(&refusal.link);
            let action = link.map_or("gone", |it| word(it.action));
            format!("leaves out link {} ({action}): the game refused it", refusal.link.0)
        }));
        lines
    }

    /// How each of an agent's nodes last finished.
    #[cfg(feature = "inspect")]
    pub(crate) fn endings(&self, id: EntityId) -> Result<Vec<crate::brain::NodeEnding>, Error> {
        let mut endings = self.mind(id)?.endings_in(self.around(id));
        for ending in &mut endings {
            ending.reasons.each_detail(&mut |detail| name_detail(self.scene(), detail));
        }
        Ok(endings)
    }

    pub(crate) fn why_lending(&self, id: EntityId, game: Game) -> Result<Why, Error> {
        let (scene, timing) = (self.scene(), self.sim().schedule.of(id.index()));
        let now = Tick(self.tick().0.saturating_sub(1));
        let mut why = self.mind(id)?.why_in(Env { now, ..self.around(id) }, game);
        why.name = scene.entities.describe(id);
        why.stunned_until = Some(timing.stunned_until).filter(|until| *until > now);
        let rows = why.active.iter_mut().flat_map(|node| &mut node.reasons.rows);
        let moves = rows.filter(|row| row.label == Why::MOVES).last();
        if let Some(row) = moves {
            self.mover(id).and_then(Mover::delay).into_iter().for_each(|it| _ = row.add_row(it));
            self.filter_in_words(id).iter().for_each(|line| _ = row.add_row(line));
        }
        why.sensed.iter_mut().for_each(|sensed| sensed.name = scene.entities.describe(sensed.id));
        why.each_detail(&mut |detail| name_detail(scene, detail));
        Ok(why)
    }
}
