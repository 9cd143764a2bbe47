//! Reads `group`, `role`, `leader` and `members`.

use super::{Op, Reader};
use crate::base::EntityId;
use crate::brain::{Type, Value};
use crate::scene::{Group, Membership};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroupField {
    Group,
    Role,
    Leader,
    Members,
}

impl GroupField {
    pub const ALL: [(&str, Self, Type); 4] = [
        ("group", Self::Group, Type::Entity),
        ("role", Self::Role, Type::Name),
        ("leader", Self::Leader, Type::Entity),
        ("members", Self::Members, Type::List),
    ];

    pub(super) fn read(self, id: EntityId, reader: &Reader) -> Value {
        match self {
            Self::Group => reader.membership(id).map(|it| it.group).into(),
            Self::Role => reader.membership(id).map(|it| it.role).into(),
            Self::Leader => reader.group_around(id).map(|it| it.leader).into(),
            Self::Members => Value::None,
        }
    }
}

impl Op {
    /// Whether it is `group`, the agent's own or another's.
    pub fn is_group(&self) -> bool {
        matches!(self, Self::Group(_, GroupField::Group))
    }
}

impl Reader<'_> {
    /// A change to the agent's own wakes it unasked. For another's it watches their group, so that
    /// reading every member takes only one place in the watch.
    pub fn membership(&self, id: EntityId) -> Option<&Membership> {
        let membership = self.scene()?.groups.membership(id);
        if id != self.frame.me {
            self.body(membership.map_or(id, |it| it.group));
        }
        membership
    }

    /// The group that an entity is, or else the one that it is in.
    pub fn group_around(&self, id: EntityId) -> Option<&Group> {
        let groups = &self.scene()?.groups;
        let group = groups.get(id).or_else(|| groups.get(self.membership(id)?.group));
        group.inspect(|group| self.frame.watch.entity(group.id))
    }

    pub(super) fn members(&self, id: EntityId) -> &[EntityId] {
        self.group_around(id).map_or(&[], |group| &group.members)
    }
}
