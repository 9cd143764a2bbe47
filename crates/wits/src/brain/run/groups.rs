//! What a think asks of groups, and the events that groups raise.

use super::Context;
use crate::base::{EntityId, Name};
use crate::brain::program::Signature;
use crate::brain::{Detail, Explanation, Scene, Type, Value};
use crate::scene::Group;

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
    pub const JOINED: Name = Name::new(Self::WORDS[0]);
    pub const LEFT: Name = Name::new(Self::WORDS[1]);
    pub const ROLE_CHANGED: Name = Name::new(Self::WORDS[2]);
    pub const ROLE: Name = Name::new("role");
    pub const BY: Name = Name::new("by");
    pub const WORDS: [&str; 8] = [
        "member_joined",
        "member_left",
        "role_changed",
        "told_friendly",
        "told_neutral",
        "told_hostile",
        "told_object",
        "told",
    ];
    /// One for each relation, in the order of `Relation`, and then one for any.
    pub const TOLD: [Name; 5] = [
        Name::new(Self::WORDS[3]),
        Name::new(Self::WORDS[4]),
        Name::new(Self::WORDS[5]),
        Name::new(Self::WORDS[6]),
        Name::new(Self::WORDS[7]),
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

/// The group that an entity is, and the one that it is in with the keys that it shares there.
pub(super) fn explain(id: EntityId, scene: &Scene) -> Vec<Explanation> {
    let word = |name| scene.words.get(name).unwrap_or("?");
    let roster = |label: String, group: &Group| {
        let members = scene.groups.memberships_in(group).map(|it| match it.role {
            Name::NONE => scene.entities.describe(it.member),
            role => format!("{} ({})", scene.entities.describe(it.member), word(role)),
        });
        let mut out = Explanation::new(label);
        out.add("leader", Value::from(group.leader))
            .add("members", brief(members, group.members.len()));
        out
    };
    let joined = scene.groups.membership(id).and_then(|membership| {
        let group = scene.groups.get(membership.group)?;
        let mut out = roster(format!("in group {}", scene.entities.describe(group.id)), group);
        if membership.role != Name::NONE {
            out.facts.insert(0, ("role".into(), word(membership.role).into()));
        }
        let keys = scene.shown_by(group.id).iter();
        out.values = keys.map(|(key, value)| (word(*key).into(), (*value).into())).collect();
        for (key, list) in &group.lists {
            let names = list.iter().map(|id| scene.entities.describe(*id));
            out.values.push((word(*key).into(), brief(names, list.len())));
        }
        out.values.sort_by(|(one, _), (other, _)| one.cmp(other));
        Some(out)
    });
    scene
        .groups
        .get(id)
        .map(|group| roster("is a group".into(), group))
        .into_iter()
        .chain(joined)
        .collect()
}

/// The first few of so many names.
fn brief(names: impl Iterator<Item = String>, count: usize) -> Detail {
    const MOST: usize = 12;
    let rest = (count > MOST).then(|| format!("and {} more", count - MOST));
    Detail::List(names.take(MOST).chain(rest).collect())
}
