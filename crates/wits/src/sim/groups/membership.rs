//! Joins, leaves and roles, and who is told of them.

use super::Commit;
use crate::base::{EntityId, Name, Value};
use crate::brain::{Error, GroupEvent, GroupRequest, SenseEvent, Warning};
use crate::scene::Membership;
use crate::sim::check::living;

impl Commit<'_> {
    /// Settles what the thinks have asked for. Joins that need a new group stay in the list.
    pub(super) fn settle_requests(&mut self) {
        let mut requests = std::mem::take(&mut self.output.group_requests);
        requests.retain(|&(asker, request)| {
            self.wake(asker);
            let groups = &self.scene.groups;
            match request {
                GroupRequest::Join(group) => _ = self.join(asker, group),
                GroupRequest::JoinNamed(name) => match groups.named(name) {
                    Some(group) => _ = self.join(asker, group.id),
                    None => return true,
                },
                GroupRequest::Leave => _ = self.leave(asker),
                GroupRequest::Role { member, role, limit } => {
                    if groups.has_room(member, role, limit) {
                        _ = self.set_role(member, role);
                    }
                }
                GroupRequest::Release(role) => {
                    if groups.membership(asker).is_some_and(|it| it.role == role) {
                        _ = self.set_role(asker, Name::NONE);
                    }
                }
            }
            false
        });
        self.output.group_requests = requests;
    }

    pub fn join(&mut self, member: EntityId, group: EntityId) -> Result<(), Error> {
        living(self.scene, member).and(living(self.scene, group))?;
        let groups = &self.scene.groups;
        if groups.get(group).is_none() {
            return Err(Error::NotAGroup(group));
        }
        if groups.is_within(group, member) {
            return Err(Error::JoinsItself(member));
        }
        if groups.is_too_deep(member, group) {
            return Err(super::TOO_DEEP);
        }
        if groups.membership(member).is_some_and(|it| it.group == group) {
            return Ok(());
        }
        self.leave(member);
        self.scene.groups.joins = self.scene.groups.joins.saturating_add(1);
        let new =
            Membership { member, group, role: Name::NONE, seniority: self.scene.groups.joins };
        self.scene.groups.add_member(new);
        self.declare_keys(member);
        self.note_change(&new, "join");
        self.announce(group, GroupEvent::JOINED, &[(SenseEvent::WHO, member.into())]);
        Ok(())
    }

    /// Says whether it was in a group.
    pub fn leave(&mut self, member: EntityId) -> bool {
        let Some(old) = self.remove_member(member) else { return false };
        self.announce(old.group, GroupEvent::LEFT, &[(SenseEvent::WHO, member.into())]);
        let group = self.scene.groups.get(old.group);
        let is_over = group.is_some_and(|it| it.is_founded && it.members.is_empty());
        self.output.emptied_groups.extend(is_over.then_some(old.group));
        true
    }

    /// Takes an entity that is being despawned out of its group. If it is a group, its members
    /// leave, and each hears only of its own leaving.
    pub fn remove(&mut self, id: EntityId) {
        self.settle(None);
        self.scene.drop_from_lists(id);
        self.leave(id);
        let members = self.scene.groups.get(id).map_or(Vec::new(), |it| it.members.clone());
        members.into_iter().rev().for_each(|member| _ = self.remove_member(member));
        self.scene.groups.remove(id);
    }

    pub fn set_role(&mut self, member: EntityId, role: Name) -> Result<(), Error> {
        living(self.scene, member)?;
        let old = *self.scene.groups.membership(member).ok_or(Error::NoGroup(member))?;
        if old.role != role {
            self.scene.groups.set_role(member, role);
            self.note_change(&Membership { role, ..old }, "role");
            let args = [(SenseEvent::WHO, member.into()), (GroupEvent::ROLE, role.into())];
            self.announce(old.group, GroupEvent::ROLE_CHANGED, &args);
        }
        Ok(())
    }

    fn remove_member(&mut self, member: EntityId) -> Option<Membership> {
        let old = self.scene.groups.remove_member(member)?;
        self.note_change(&old, "leave");
        self.deliver(member, GroupEvent::LEFT, &[(SenseEvent::WHO, member.into())]);
        Some(old)
    }

    /// Wakes those who read the membership, and adds its line to the trace.
    fn note_change(
        &mut self,
        &Membership { member, group, role, .. }: &Membership,
        word: &'static str,
    ) {
        self.wake(member);
        self.scene.mark_changed(member);
        self.scene.mark_changed(group);
        // The leap to a new leader is no velocity.
        let before = self.scene.bodies[group.index()].position;
        self.scene.follow_leader(group);
        if self.scene.bodies[group.index()].position != before {
            self.scene.bodies.forget_motion(group.index());
        }
        if let Some(entry) = self.output.note(self.now, member, word, || None) {
            entry.agent_name = self.scene.entities.describe(member);
            entry.name = match word {
                "role" => self
                    .scene
                    .words
                    .get(role)
                    .filter(|_| role != Name::NONE)
                    .unwrap_or("none")
                    .into(),
                _ => self.scene.entities.describe(group),
            };
        }
    }

    /// Gives an event to a group and to its members.
    fn announce(&mut self, group: EntityId, event: Name, args: &[(Name, Value)]) {
        if self.brains.any(|brain| brain.listens.contains(&event)) {
            let members = self.scene.groups.get(group).map_or(Vec::new(), |it| it.members.clone());
            [group].into_iter().chain(members).for_each(|id| self.deliver(id, event, args));
        }
    }

    fn deliver(&mut self, id: EntityId, event: Name, args: &[(Name, Value)]) {
        let deliver = |mut mind: super::MindMut| mind.deliver(event, args.iter().copied());
        if let Some(Err(_)) = self.mind_mut(id).map(deliver) {
            self.output.warnings.push(Warning::full_inbox(id));
        }
    }
}
