//! Groups: who is in them, in which role, and who leads.

use std::ffi::c_char;

use wits::{EntityId, Error, World};

use crate::entities::living;
use crate::pointers::{Out, fill_ids, optional_text, text};
use crate::status::{Outcome, WitsStatus};
use crate::values::{WitsBool, WitsEntityId, WitsName};
use crate::world::{WitsWorld, change, read};

/// A living group, for the queries that in Rust give nothing for any other entity.
fn living_group(world: &World, id: WitsEntityId) -> Outcome<EntityId> {
    let id = living(world, id)?.id;
    Ok(world.is_group(id).then_some(id).ok_or(Error::NotAGroup(id))?)
}

/// Puts an entity in a group, with no role. It leaves the one that it was in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_join(
    world: *mut WitsWorld,
    member: WitsEntityId,
    group: WitsEntityId,
) -> WitsStatus {
    change(world, |world| Ok(world.join(member.into(), group.into())?))
}

/// Takes an entity out of its group, if it is in one. `was_member` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_leave(
    world: *mut WitsWorld,
    member: WitsEntityId,
    was_member: *mut WitsBool,
) -> WitsStatus {
    change(world, |world| {
        Out::optional(was_member, "was_member")?.give(world.leave(member.into())?)
    })
}

/// Gives a member of a group a role, or none with null or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_role(
    world: *mut WitsWorld,
    member: WitsEntityId,
    role: *const c_char,
) -> WitsStatus {
    change(world, |world| {
        Ok(world.set_role(member.into(), optional_text(role, "role")?.unwrap_or_default())?)
    })
}

/// An entity's role in its group, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_role(
    world: *const WitsWorld,
    member: WitsEntityId,
    role: *mut WitsName,
) -> WitsStatus {
    read(world, |world| {
        Out::new(role, "role")?.give(world.role(living(world, member)?.id).unwrap_or_default())
    })
}

/// The group that an entity is in, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_group_of(
    world: *const WitsWorld,
    member: WitsEntityId,
    group: *mut WitsEntityId,
) -> WitsStatus {
    read(world, |world| {
        let found = world.group_of(living(world, member)?.id);
        Out::new(group, "group")?.give(found.unwrap_or_default())
    })
}

/// Lists every group, whether the game spawned it or a brain founded it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_groups(
    world: *const WitsWorld,
    ids: *mut WitsEntityId,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| fill_ids(ids, capacity, count, world.groups()))
}

/// The group of this name, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_find_group(
    world: *const WitsWorld,
    name: *const c_char,
    group: *mut WitsEntityId,
) -> WitsStatus {
    read(world, |world| {
        Out::new(group, "group")?.give(world.find_group(text(name, "name")?).unwrap_or_default())
    })
}

/// Lists a group's members, in the order of their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_members(
    world: *const WitsWorld,
    group: WitsEntityId,
    ids: *mut WitsEntityId,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        fill_ids(ids, capacity, count, world.members(living_group(world, group)?).iter().copied())
    })
}

/// Of a group's members in the role `leader`, or else of all, the one that joined first; 0 if it has
/// no members.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_leader(
    world: *const WitsWorld,
    group: WitsEntityId,
    leader: *mut WitsEntityId,
) -> WitsStatus {
    read(world, |world| {
        let found = world.leader(living_group(world, group)?);
        Out::new(leader, "leader")?.give(found.unwrap_or_default())
    })
}

/// Lists the entities in a `list` that a group's members share. wits_world_get reads its other keys.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_shared_list(
    world: *const WitsWorld,
    group: WitsEntityId,
    key: *const c_char,
    ids: *mut WitsEntityId,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        let list = world.shared_list(living_group(world, group)?, text(key, "key")?);
        fill_ids(ids, capacity, count, list.iter().copied())
    })
}
