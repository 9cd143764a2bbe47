//! What each agent is doing.

use std::ffi::c_char;

use wits::{Activity, Name};

use crate::pointers::{Out, fill, fill_text};
use crate::status::WitsStatus;
use crate::values::{WitsBool, WitsEntityId, WitsName};
use crate::world::{WitsWorld, read};

/// What an agent is doing, summed up for the game's animation.
#[repr(C)]
pub struct WitsActivity {
    pub agent: WitsEntityId,
    /// The innermost job, state, option or goal that it is in, or 0. Of several side by side, the last.
    pub name: WitsName,
    /// Its latest request that the game has yet to complete, or 0.
    pub action: WitsName,
    /// Whether it asks for any velocity.
    pub is_moving: WitsBool,
    /// Whether it stands still in the next step.
    pub is_stunned: WitsBool,
}

impl From<Activity<'_>> for WitsActivity {
    fn from(activity: Activity) -> Self {
        Self {
            agent: activity.agent.into(),
            name: Name::new(activity.name.unwrap_or_default()).into(),
            action: activity.action.unwrap_or_default().into(),
            is_moving: activity.is_moving.into(),
            is_stunned: activity.is_stunned.into(),
        }
    }
}

/// What one agent is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_activity(
    world: *const WitsWorld,
    id: WitsEntityId,
    activity: *mut WitsActivity,
) -> WitsStatus {
    read(world, |world| Out::new(activity, "activity")?.give(world.activity(id.into())?))
}

/// Lists what every agent is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_activities(
    world: *const WitsWorld,
    activities: *mut WitsActivity,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        fill((activities, "activities"), capacity, count, world.activities().map(Into::into))
    })
}

/// The `name` of an agent's activity as text, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_activity_name(
    world: *const WitsWorld,
    id: WitsEntityId,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        fill_text(text, capacity, length, world.activity(id.into())?.name.unwrap_or_default())
    })
}
