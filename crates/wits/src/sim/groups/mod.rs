//! Groups, and writes to other entities' keys. Both lie in the scene, where brains read them. What a
//! think changes there is committed after all the thinks, in the order of the agents.

mod membership;
mod nodes;
mod writes;

pub(super) use nodes::register;

use super::think::{Brains, Minds};
use super::{MindMut, Senses, Sim, Spawn, SpawnSettings, Step};
use crate::base::{Column, EntityId, Name, Stamped, Tick, TickRate};
use crate::brain::{Error, Game, GroupRequest, Mind, Output};
use crate::scene::{Groups, Scene};

const TOO_DEEP: Error = Error::Limit { what: "layers of groups", limit: Groups::MOST_LAYERS };

/// All that a change to a group touches.
pub(crate) struct Commit<'a> {
    scene: &'a mut Scene,
    brains: &'a Brains,
    senses: &'a Senses,
    minds: &'a mut Column<Stamped<Mind>>,
    output: &'a mut Output,
    now: Tick,
    rate: TickRate,
    floor_gap: f32,
}

/// Commits what the thinks of one tick have asked for.
pub(crate) fn run(
    step: &Step,
    senses: &Senses,
    scene: &mut Scene,
    minds: &mut Minds,
    output: &mut Output,
) {
    let Minds { brains, column: minds, .. } = minds;
    let floor_gap = step.settings.avoidance.floor_gap;
    Commit { scene, brains, senses, minds, output, now: step.now, rate: step.rate, floor_gap }
        .settle(step.game());
}

/// Shows the members what the brains of groups now remember. Call it just before the minds' upkeep.
pub(crate) fn show_memory(step: &Step, minds: &Minds, scene: &mut Scene) {
    for at in 0..scene.groups.all().len() {
        let mind = minds.get(scene.groups.all()[at].id.index());
        if let Some(mind) =
            mind.filter(|it| it.needs_upkeep || !it.brain.program().rates.is_empty())
        {
            writes::show_keys(mind, (step.now, step.rate), scene);
        }
    }
}

impl Commit<'_> {
    /// Writes come first, so that they reach the group that the writer was in as it thought.
    fn settle(&mut self, game: Game) {
        self.commit_writes(game);
        self.settle_requests();
    }

    fn mind_mut(&mut self, id: EntityId) -> Option<MindMut<'_>> {
        self.minds.get_mut(id.index()).filter(|mind| mind.id == id)
    }

    fn wake(&mut self, id: EntityId) {
        if let Some(mut mind) = self.mind_mut(id) {
            mind.wake();
            mind.needs_upkeep = true;
        }
    }
}

impl Sim {
    /// For a change between steps. Call [`Sim::settle_groups`] after it.
    pub fn commit(&mut self) -> Commit<'_> {
        let Minds { brains, column: minds, pending: output, .. } = &mut self.minds;
        let (now, rate) = (self.clock.tick, self.settings.tick_rate);
        Commit {
            scene: &mut self.scene,
            brains,
            senses: &self.perception,
            minds,
            output,
            now,
            rate,
            floor_gap: self.settings.avoidance.floor_gap,
        }
    }

    /// Commits what cancelled nodes have asked for, founds groups, and despawns the founded ones that
    /// are empty. Nothing is then left waiting, so a save need not hold any of it.
    pub fn settle_groups(&mut self) {
        self.commit().settle(None);
        for (asker, request) in std::mem::take(&mut self.minds.pending.group_requests) {
            if let (GroupRequest::JoinNamed(name), Some(_)) = (request, self.scene.body(asker)) {
                _ = self.found(name).and_then(|group| self.commit().join(asker, group));
            }
        }
        for id in std::mem::take(&mut self.minds.pending.emptied_groups) {
            if self.scene.groups.get(id).is_some_and(|group| group.members.is_empty()) {
                _ = self.despawn(id);
            }
        }
    }

    /// The same after a reload or a load, when brains may declare new shared keys.
    pub fn settle_groups_after_edit(&mut self) {
        self.settle_groups();
        let members = self.scene.groups.memberships().iter().map(|it| it.member);
        for id in members.collect::<Vec<_>>() {
            self.commit().declare_keys(id);
        }
    }

    /// The same as a step ends, since no entity may come or go within one.
    pub fn settle_groups_after_step(&mut self, output: &mut Output) {
        if !(output.group_requests.is_empty() && output.emptied_groups.is_empty()) {
            let now = self.clock.tick;
            self.clock.tick = Tick(now.0.saturating_sub(1));
            std::mem::swap(output, &mut self.minds.pending);
            self.settle_groups();
            std::mem::swap(output, &mut self.minds.pending);
            self.clock.tick = now;
        }
    }

    /// The group of a name, which is made if there is none.
    fn found(&mut self, name: Name) -> Result<EntityId, Error> {
        if let Some(group) = self.scene.groups.named(name) {
            return Ok(group.id);
        }
        let (id, word) = (self.scene.entities.next(), self.scene.words.get(name));
        let settings = Spawn::group(word.unwrap_or_default()).settings;
        self.spawn(None, SpawnSettings { group_name: None, ..settings })?;
        self.scene.groups.add(id, name, true);
        Ok(id)
    }

    /// Refuses a spawn that [`Sim::spawn_in_groups`] could not carry out.
    pub(super) fn check_groups(&self, new: &SpawnSettings) -> Result<(), Error> {
        let groups = &self.scene.groups;
        match &new.group_name {
            Some(name) if groups.named(Name::new(name)).is_some() => {
                Err(Error::GroupNameTaken(name.clone()))
            }
            Some(_) if groups.upward(new.member_of).count() >= Groups::MOST_LAYERS => Err(TOO_DEEP),
            _ if new.member_of.is_none() && !new.role.is_empty() => {
                Err(Error::NoGroup(self.scene.entities.next()))
            }
            _ if new.member_of.is_none() || groups.get(new.member_of).is_some() => Ok(()),
            _ => Err(Error::NotAGroup(new.member_of)),
        }
    }

    pub(super) fn spawn_in_groups(
        &mut self,
        id: EntityId,
        new: &SpawnSettings,
    ) -> Result<(), Error> {
        if let Some(name) = &new.group_name {
            let name = self.scene.name(name);
            self.scene.groups.add(id, name, false);
            if let Some(mind) = self.minds.get(id.index()) {
                writes::show_keys(
                    mind,
                    (self.clock.tick, self.settings.tick_rate),
                    &mut self.scene,
                );
            }
        }
        if !new.member_of.is_none() {
            let role = self.scene.name(&new.role);
            self.commit().join(id, new.member_of)?;
            self.commit().set_role(id, role)?;
        }
        Ok(())
    }
}
