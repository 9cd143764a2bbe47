//! Who asks whom to do something together, and who has agreed.

use serde::Serialize;

use super::Scene;
use crate::base::{EntityId, Name};

/// One agent's half of an activity for two. The scene keeps them sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Invitation {
    pub to: EntityId,
    pub from: EntityId,
    /// The sender's hold.
    pub hold: u32,
    pub activity: Name,
    /// The hold with which the other agreed, or 0 until then.
    pub answer: u32,
    /// The sender asked first, and the activity has not ended.
    pub is_asking: bool,
}

impl Scene {
    /// In the order of their senders.
    pub(crate) fn invitations_to(&self, to: EntityId) -> &[Invitation] {
        let rest = &self.invitations[self.invitations.partition_point(|it| it.to < to)..];
        &rest[..rest.partition_point(|it| it.to == to)]
    }

    pub(crate) fn invitations_between(&self, from: EntityId, to: EntityId) -> &[Invitation] {
        let all = self.invitations_to(to);
        &all[all.partition_point(|it| it.from < from)..all.partition_point(|it| it.from <= from)]
    }

    /// Adds, changes or removes the invitation of one hold.
    pub(crate) fn set_invitation(&mut self, new: Invitation, is_kept: bool) {
        let key = |it: &Invitation| (it.to, it.from, it.hold);
        match (self.invitations.binary_search_by_key(&key(&new), key), is_kept) {
            (Ok(at), true) => self.invitations[at] = new,
            (Err(at), true) => self.invitations.insert(at, new),
            (Ok(at), false) => _ = self.invitations.remove(at),
            (Err(_), false) => {}
        }
    }
}
