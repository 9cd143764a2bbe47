//! Who belongs together, for drawing.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Frame;
use crate::base::EntityId;
use crate::world::World;

/// A group and its members.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupOverlay {
    /// The group.
    pub id: EntityId,
    /// Where its leader is.
    pub position: Vec3,
    /// Each member, and where it is.
    pub members: Vec<(EntityId, Vec3)>,
}

/// In a crowd, only the groups of the selected entity.
pub(super) fn gather(world: &World, selected: Option<EntityId>) -> Vec<GroupOverlay> {
    let is_crowd = world.scene().groups.memberships().len() > Frame::MAX_OVERLAYS;
    let own = [selected, selected.and_then(|id| world.group_of(id))];
    let groups = world.groups().filter(|id| !is_crowd || own.contains(&Some(*id)));
    let place = |id: EntityId| world.scene().bodies[id.index()].position;
    let overlay = |id| {
        let members = world.members(id).iter().take(Frame::MAX_OVERLAYS);
        let members = members.map(|member| (*member, place(*member))).collect();
        Some(GroupOverlay { id, position: place(world.leader(id)?), members })
    };
    groups.filter_map(overlay).collect()
}
