//! Who belongs to which group, and in which role.

use serde::Serialize;

use super::Scene;
use crate::base::{EntityId, Name, Value, reusable};

reusable! {
    /// An entity with no body of its own, which others join.
    #[derive(Default, Serialize)]
    pub(crate) struct Group {
        pub id: EntityId,
        /// What `join` calls it, or none.
        pub name: Name,
        /// A `join` made it, so it goes with its last member.
        pub is_founded: bool,
        /// Sorted.
        pub members: Vec<EntityId>,
        pub leader: EntityId,
        /// Sorted, so that the leader is first.
        #[serde(skip)]
        ranks: Vec<Rank>,
        /// Its shared lists, each sorted. Its other keys are shown as any entity's are.
        pub lists: Vec<(Name, Vec<EntityId>)>,
    }
}

/// Whether a member lacks the role `leader`, its seniority, and its id.
type Rank = (bool, u64, EntityId);

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Membership {
    pub member: EntityId,
    pub group: EntityId,
    pub role: Name,
    /// Lower for one who joined earlier.
    pub seniority: u64,
}

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Groups {
        /// Sorted by id.
        all: Vec<Group>,
        /// Sorted by member.
        memberships: Vec<Membership>,
        /// How many joins there have been.
        pub joins: u64,
    }
}

impl Groups {
    /// The role whose holder leads. Without one, the member that joined first does.
    pub const LEADER: Name = Name::new("leader");
    pub const MOST_LAYERS: usize = 16;

    pub fn all(&self) -> &[Group] {
        &self.all
    }

    pub fn memberships(&self) -> &[Membership] {
        &self.memberships
    }

    #[inline]
    pub fn get(&self, id: EntityId) -> Option<&Group> {
        self.find(id).ok().map(|at| &self.all[at])
    }

    pub fn named(&self, name: Name) -> Option<&Group> {
        self.all.iter().find(|group| group.name == name && name != Name::NONE)
    }

    pub fn membership(&self, member: EntityId) -> Option<&Membership> {
        self.find_member(member).ok().map(|at| &self.memberships[at])
    }

    /// An entity, the group that it is in, the group that that is in, and so on.
    pub fn upward(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        std::iter::successors(Some(id), |id| self.membership(*id).map(|it| it.group))
    }

    /// Whether `inner` is `outer`, or is in it, directly or through other groups.
    pub fn is_within(&self, inner: EntityId, outer: EntityId) -> bool {
        self.upward(inner).any(|id| id == outer)
    }

    /// Whether this join would nest groups deeper than [`Groups::MOST_LAYERS`].
    pub fn is_too_deep(&self, member: EntityId, group: EntityId) -> bool {
        self.upward(group).count() + self.layers(member) > Self::MOST_LAYERS
    }

    fn layers(&self, id: EntityId) -> usize {
        let below = |group: &Group| group.members.iter().map(|it| self.layers(*it)).max();
        self.get(id).map_or(0, |group| 1 + below(group).unwrap_or(0))
    }

    /// Whether fewer than `limit` others in a member's group have a role.
    pub fn has_room(&self, member: EntityId, role: Name, limit: Option<usize>) -> bool {
        let Some(group) = self.membership(member).and_then(|it| self.get(it.group)) else {
            return false;
        };
        let others = self.memberships_in(group).filter(|it| it.member != member && it.role == role);
        limit.is_none_or(|limit| role == Name::NONE || others.take(limit).count() < limit)
    }

    pub fn memberships_in(&self, group: &Group) -> impl Iterator<Item = &Membership> {
        group.members.iter().filter_map(|member| self.membership(*member))
    }

    pub fn add(&mut self, id: EntityId, name: Name, is_founded: bool) {
        if let Err(at) = self.find(id) {
            self.all.insert(at, Group { id, name, is_founded, ..Group::default() });
        }
    }

    /// Call it once the members have left.
    pub fn remove(&mut self, id: EntityId) {
        self.find(id).into_iter().for_each(|at| _ = self.all.remove(at));
    }

    /// Does nothing for one that is in a group, or for a group that is not there.
    pub fn add_member(&mut self, new: Membership) {
        if let (Err(place), Ok(at)) = (self.find_member(new.member), self.find(new.group)) {
            self.memberships.insert(place, new);
            let members = &mut self.all[at].members;
            members.insert(members.partition_point(|it| *it < new.member), new.member);
            self.all[at].rerank(None, Some(new));
        }
    }

    pub fn remove_member(&mut self, member: EntityId) -> Option<Membership> {
        let old = self.memberships.remove(self.find_member(member).ok()?);
        let at = self.find(old.group).ok()?;
        let members = &mut self.all[at].members;
        members.remove(members.binary_search(&member).ok()?);
        self.all[at].rerank(Some(old), None);
        Some(old)
    }

    pub fn set_role(&mut self, member: EntityId, role: Name) {
        let Ok(place) = self.find_member(member) else { return };
        let old = self.memberships[place];
        self.memberships[place].role = role;
        if let Ok(at) = self.find(old.group) {
            self.all[at].rerank(Some(old), Some(Membership { role, ..old }));
        }
    }

    #[inline]
    fn find(&self, id: EntityId) -> Result<usize, usize> {
        self.all.binary_search_by_key(&id, |group| group.id)
    }

    fn find_member(&self, member: EntityId) -> Result<usize, usize> {
        self.memberships.binary_search_by_key(&member, |it| it.member)
    }
}

impl Group {
    fn rerank(&mut self, old: Option<Membership>, new: Option<Membership>) {
        if let Some(Ok(at)) = old.map(|old| self.ranks.binary_search(&old.rank())) {
            self.ranks.remove(at);
        }
        if let Some(rank) = new.map(Membership::rank) {
            self.ranks.insert(self.ranks.partition_point(|it| *it < rank), rank);
        }
        self.leader = self.ranks.first().map_or(EntityId::NONE, |(.., id)| *id);
    }

    pub fn list(&self, key: Name) -> Option<&[EntityId]> {
        self.lists.iter().find(|(name, _)| *name == key).map(|(_, list)| &list[..])
    }
}

impl Membership {
    fn rank(self) -> Rank {
        (self.role != Groups::LEADER, self.seniority, self.member)
    }
}

impl Scene {
    /// Whether an entity is a group, and so has no body to sense, move or draw.
    #[inline]
    pub fn is_group(&self, id: EntityId) -> bool {
        self.groups.get(id).is_some()
    }

    /// Sets a group's list to the living among `entities`, which are sorted. Its watchers wake.
    pub(crate) fn show_list(&mut self, group: EntityId, key: Name, entities: &[EntityId]) {
        let Ok(at) = self.groups.find(group) else { return };
        let living = || entities.iter().copied().filter(|id| self.body(*id).is_some());
        if self.groups.all[at].list(key).is_some_and(|old| old.iter().copied().eq(living())) {
            return;
        }
        let (new, lists) = (living().collect(), &mut self.groups.all[at].lists);
        match lists.iter_mut().find(|(name, _)| *name == key) {
            Some((_, old)) => *old = new,
            None => lists.push((key, new)),
        }
        self.edit_shown(group, |shown| shown.retain(|(name, _)| *name != key));
    }

    /// Shows a value, in place of any list of that name.
    pub(crate) fn show_value(&mut self, id: EntityId, key: Name, value: Value) {
        if let Ok(at) = self.groups.find(id) {
            self.groups.all[at].lists.retain(|(name, _)| *name != key);
        }
        self.show(id, key, value);
    }

    /// Takes an entity out of every shared list, so that readers need not watch each one in a list.
    pub(crate) fn drop_from_lists(&mut self, id: EntityId) {
        for group in &mut self.groups.all {
            for (_, list) in &mut group.lists {
                if let Ok(at) = list.binary_search(&id) {
                    list.remove(at);
                    self.changed.push(group.id.index() as u32);
                }
            }
        }
    }

    /// Puts each group where its leader is, and turns it the same way.
    pub(crate) fn follow_leaders(&mut self) {
        (0..self.groups.all.len()).for_each(|at| self.follow_leader(self.groups.all[at].id));
    }

    pub(crate) fn follow_leader(&mut self, group: EntityId) {
        let leader = |id: &EntityId| self.body(self.groups.get(*id)?.leader).map(|it| it.id);
        let last = std::iter::successors(Some(group), leader).last();
        if let Some(&body) = last.and_then(|id| self.body(id)) {
            self.bodies.set_pose(group.index(), body.position, body.facing);
        }
    }
}
