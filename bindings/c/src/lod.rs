//! Level of detail, and where the time of a step goes.

use std::ffi::c_char;

use wits::{EntityId, Lod, Phase};

use crate::pointers::{Out, array, text};
use crate::sized::{self, SizeTagged};
use crate::status::{Refusal, WITS_ERROR_UNKNOWN, WitsStatus};
use crate::values::{WitsBool, WitsEntityId, WitsVec3, points};
use crate::world::{WitsWorld, change, read};

/// A level of detail: the seconds between an agent's turns at each kind of work, with 0 for every
/// tick. It only ever slows what the brain asks for, and timers still count game time.
#[repr(C)]
pub struct WitsLod {
    /// sizeof(WitsLod).
    pub size: u32,
    pub think_every: f32,
    pub sense_every: f32,
    pub avoid_every: f32,
}

unsafe impl SizeTagged for WitsLod {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, avoid_every);
}

impl From<WitsLod> for Lod {
    fn from(lod: WitsLod) -> Self {
        Self::new(lod.think_every, lod.sense_every, lod.avoid_every)
    }
}

/// Pins an agent to a level of detail, or hands it back to the bands if `lod` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_lod(
    world: *mut WitsWorld,
    id: WitsEntityId,
    lod: *const WitsLod,
) -> WitsStatus {
    change(world, |world| {
        let lod = (!lod.is_null()).then(|| sized::read(lod, "lod").map(Lod::from)).transpose()?;
        Ok(world.set_lod(id.into(), lod)?)
    })
}

/// An agent's level of detail, as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_lod(
    world: *const WitsWorld,
    id: WitsEntityId,
    lod: *mut WitsLod,
) -> WitsStatus {
    read(world, |world| {
        let Lod { think_every, sense_every, avoid_every, .. } = world.lod(id.into())?;
        sized::write(lod, "lod", &WitsLod { size: 0, think_every, sense_every, avoid_every })
    })
}

/// Gives `lods[i]` to the agents that are `distances[i]` or more from the nearest point of interest.
/// Those nearer than the first distance have full detail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_lod_bands(
    world: *mut WitsWorld,
    distances: *const f32,
    lods: *const WitsLod,
    count: usize,
) -> WitsStatus {
    change(world, |world| {
        let distances = array(distances, count, "distances")?.iter().copied();
        let lods = sized::read_all(lods, count, "lods")?.into_iter().map(Lod::from);
        let bands = Vec::from_iter(distances.zip(lods));
        Ok(world.set_lod_bands(&bands)?)
    })
}

/// Replaces what the bands are measured from: entities, such as the player, and fixed positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_points_of_interest(
    world: *mut WitsWorld,
    ids: *const WitsEntityId,
    id_count: usize,
    positions: *const WitsVec3,
    position_count: usize,
) -> WitsStatus {
    change(world, |world| {
        let ids = Vec::from_iter(array(ids, id_count, "ids")?.iter().copied().map(EntityId::from));
        Ok(world.set_points_of_interest(&ids, points(positions, position_count, "positions")?)?)
    })
}

/// Switches the timing of a step's phases on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_profiling(
    world: *mut WitsWorld,
    is_on: WitsBool,
) -> WitsStatus {
    change(world, |world| {
        world.set_profiling(is_on != 0);
        Ok(())
    })
}

/// The time that a phase of the last step or advance took, and how much work it did, which is counted
/// even without profiling. `phase` is "input", "sense", "think", "plan", "paths", "steer" or "avoid".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_profile(
    world: *const WitsWorld,
    phase: *const c_char,
    seconds: *mut f64,
    count: *mut u64,
) -> WitsStatus {
    read(world, |world| {
        let (seconds, count) = (Out::new(seconds, "seconds")?, Out::new(count, "count")?);
        let name = text(phase, "phase")?;
        let unknown = || Refusal::new(WITS_ERROR_UNKNOWN, format!("unknown phase `{name}`"));
        let phase = *Phase::ALL.iter().find(|phase| phase.name() == name).ok_or_else(unknown)?;
        seconds.give(world.profile().time(phase).as_secs_f64())?;
        count.give(world.profile().count(phase))
    })
}
