//! What a think asks of groups, and the events that groups raise.

use super::Context;
use crate::base::{EntityId, Name};
use crate::brain::Type;
use crate::brain::program::Signature;

/// A change that the world makes after the thinks, in the order of the agents.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GroupRequest {
    Join(EntityId),
    /// The group is founded if there is none.
    JoinNamed(Name),
    Leave,
    Role {
        member: EntityId,
        role: Name,
        limit: Option<usize>,
    },
    /// Gives up this role, if the agent still has it.
    Release(Name),
}

impl Context<'_> {
    /// The agent wakes once that is settled.
    pub(crate) fn ask_group(&mut self, request: GroupRequest) {
        self.effects += 1;
        if self.frame.env.scene.is_some() {
            self.output.group_requests.push((self.me(), request));
        }
    }

    /// Whether this think has asked for something, so that the scene is not how things will stand.
    pub(crate) fn has_asked_group(&self) -> bool {
        self.output.group_requests.last().is_some_and(|(asker, _)| *asker == self.me())
    }
}

/// The built-in events of groups. A brain knows one only once it waits for it.
pub(crate) struct GroupEvent;

impl GroupEvent {
    pub const JOINED: Name = Name::new("member_joined");
    pub const LEFT: Name = Name::new("member_left");
    pub const ROLE_CHANGED: Name = Name::new("role_changed");
    pub const ROLE: Name = Name::new("role");
    pub const BY: Name = Name::new("by");
    /// One for each relation, in the order of `Relation`, and then one for any.
    pub const TOLD: [Name; 5] = [
        Name::new("told_friendly"),
        Name::new("told_neutral"),
        Name::new("told_hostile"),
        Name::new("told_object"),
        Name::new("told"),
    ];

    pub fn signature(event: Name) -> Option<Signature> {
        let takes: &[_] = match event {
            Self::JOINED | Self::LEFT => &[],
            Self::ROLE_CHANGED => &[("role", Type::Name)],
            _ if Self::TOLD.contains(&event) => &[("at", Type::Position), ("by", Type::Entity)],
            _ => return None,
        };
        let takes = [("who", Type::Entity)].iter().chain(takes);
        Some(takes.map(|(name, ty)| (name.to_string(), *ty)).collect())
    }
}
