//! An entity's slots, who holds them and who waits for one.

use std::ffi::c_char;

use crate::entities::living;
use crate::pointers::{fill_ids, optional_text};
use crate::status::WitsStatus;
use crate::values::WitsEntityId;
use crate::world::{WitsWorld, change, read};

/// Says how many agents can claim an entity's slot of this name at once, or with null or "" its
/// unnamed slots. Those who hold one keep it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_slots(
    world: *mut WitsWorld,
    id: WitsEntityId,
    slot: *const c_char,
    slots: u16,
) -> WitsStatus {
    change(world, |world| {
        Ok(world.set_slots(id.into(), optional_text(slot, "slot")?.unwrap_or_default(), slots)?)
    })
}

/// Lists the agents that hold a claim on an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_holders(
    world: *const WitsWorld,
    object: WitsEntityId,
    ids: *mut WitsEntityId,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| fill_ids(ids, capacity, count, world.holders(living(world, object)?.id)))
}

/// Lists the agents that wait for a slot of an object, the first in line first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_line(
    world: *const WitsWorld,
    object: WitsEntityId,
    ids: *mut WitsEntityId,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| fill_ids(ids, capacity, count, world.line(living(world, object)?.id)))
}
