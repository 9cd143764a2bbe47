//! The groups, within the section for the scene.

use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Name};
use crate::scene::{Membership, Scene};
use crate::sim::check::{LoadResult, is_increasing, require};
use crate::sim::{convert, saved};

saved!(struct SavedMembership for Membership {
    member: EntityId, group: EntityId, role: Name, seniority: u64,
});

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SavedGroups {
    /// Each with its name, and whether a `join` founded it.
    groups: Vec<(EntityId, Name, bool)>,
    memberships: Vec<SavedMembership>,
    joins: u64,
    /// Each with its group and its key.
    lists: Vec<(EntityId, Name, Vec<EntityId>)>,
}

impl SavedGroups {
    pub fn of(Scene { groups, .. }: &Scene) -> Self {
        let lists = groups
            .all()
            .iter()
            .flat_map(|group| group.lists.iter().map(|(key, list)| (group.id, *key, list.clone())));
        Self {
            groups: groups.all().iter().map(|it| (it.id, it.name, it.is_founded)).collect(),
            memberships: convert(groups.memberships().iter().copied()),
            joins: groups.joins,
            lists: lists.collect(),
        }
    }

    /// Call it once the bodies are loaded.
    pub fn load(self, scene: &mut Scene) -> LoadResult {
        let is_sorted = is_increasing(self.groups.iter().map(|(id, ..)| id))
            && is_increasing(self.memberships.iter().map(|it| it.member));
        require(is_sorted, "groups or their members are out of order")?;
        for (id, name, is_founded) in self.groups {
            let is_bodiless = scene.body(id).is_some_and(|it| it.is_object && !it.is_solid);
            require(is_bodiless, "a group is not an entity with no body")?;
            scene.groups.add(id, name, is_founded);
        }
        for membership in self.memberships.into_iter().map(Membership::from) {
            let Membership { member, group, .. } = membership;
            let is_valid = scene.body(member).is_some()
                && scene.is_group(group)
                && !scene.groups.is_within(group, member)
                && !scene.groups.is_too_deep(member, group);
            require(is_valid, "a member is not in a group that it could join")?;
            scene.groups.add_member(membership);
        }
        for (group, key, list) in self.lists {
            require(is_increasing(&list), "a shared list is out of order")?;
            scene.show_list(group, key, &list);
        }
        scene.groups.joins = self.joins;
        Ok(())
    }
}
