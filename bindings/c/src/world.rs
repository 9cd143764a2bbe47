//! Makes a world and steps it, and keeps a broken one from being used.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use wits::World;

use crate::gate::{Access, Gate};
use crate::output::Lent;
use crate::pointers::{Out, check, create, free};
use crate::settings::WitsSettings;
use crate::sized;
use crate::status::{Outcome, Refusal, WITS_ERROR_PANIC, WitsStatus, guarded};

/// All the characters of a game.
pub struct WitsWorld {
    world: World,
    lent: Lent,
    /// A panic may have left the world half changed.
    is_broken: AtomicBool,
    gate: Gate,
}

// The header lets a world move between threads, and be read by many.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<World>();
};

/// Fields are borrowed one by one, never the whole handle, as another thread may be inside.
unsafe fn enter(
    handle: *const WitsWorld,
    access: Access,
    body: impl FnOnce() -> Outcome,
) -> WitsStatus {
    guarded(|| {
        check(handle, "world")?;
        let (_pass, is_broken) = ((*handle).gate.enter(access)?, &(*handle).is_broken);
        if is_broken.load(Ordering::Relaxed) {
            let text = "this world was broken by an earlier bug in Wits, and can only be freed";
            return Err(Refusal::new(WITS_ERROR_PANIC, text));
        }
        // It is marked while the pass still keeps others out.
        catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
            is_broken.store(true, Ordering::Relaxed);
            resume_unwind(panic)
        })
    })
}

/// Runs the body of an export that reads a world.
pub(crate) unsafe fn read(
    handle: *const WitsWorld,
    body: impl FnOnce(&World) -> Outcome,
) -> WitsStatus {
    enter(handle, Access::Read, || body(&(*handle).world))
}

/// Runs the body of an export that changes a world.
pub(crate) unsafe fn change(
    handle: *mut WitsWorld,
    body: impl FnOnce(&mut World) -> Outcome,
) -> WitsStatus {
    enter(handle, Access::Change, || body(&mut (*handle).world))
}

/// Runs the body of an export that lends the caller arrays.
pub(crate) unsafe fn lend(
    handle: *mut WitsWorld,
    body: impl FnOnce(&World, &mut Lent) -> Outcome,
) -> WitsStatus {
    enter(handle, Access::Change, || body(&(*handle).world, &mut (*handle).lent))
}

/// An empty world on open ground. `settings` may be null, for all the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_new(
    settings: *const WitsSettings,
    world: *mut *mut WitsWorld,
) -> WitsStatus {
    let new = || {
        let world = World::new(sized::read_optional(settings, "settings")?.read()?);
        Ok(WitsWorld {
            world,
            lent: Lent::default(),
            is_broken: false.into(),
            gate: Gate::default(),
        })
    };
    guarded(|| create(world, "world", new))
}

/// Frees a world with all the arrays that it has lent, and ends its recording and its listening.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_free(world: *mut WitsWorld) {
    free(world);
}

/// Runs one tick. Call wits_world_output after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_step(world: *mut WitsWorld) -> WitsStatus {
    change(world, |world| {
        world.step();
        Ok(())
    })
}

/// Runs the ticks that fit in a frame, and keeps the rest of the time for the next. The output
/// holds what they all gave. `ticks` may be null, and gets how many ran.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_advance(
    world: *mut WitsWorld,
    seconds: f32,
    ticks: *mut u32,
) -> WitsStatus {
    change(world, |world| Out::optional(ticks, "ticks")?.give(world.advance(seconds)?))
}

/// The tick that the next step runs, which is also the number of steps so far.
/// Every tick in this API is the low 32 bits of the count, so subtract ticks to compare them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_tick(world: *const WitsWorld, tick: *mut u32) -> WitsStatus {
    read(world, |world| Out::new(tick, "tick")?.give(world.tick().0 as u32))
}

/// Ticks in a second. Loading a save may change it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_tick_rate(
    world: *const WitsWorld,
    rate: *mut u32,
) -> WitsStatus {
    read(world, |world| Out::new(rate, "rate")?.give(world.tick_rate().per_second()))
}

/// Sets the time of day, as hours since the start of day 0: 30 is six in the morning on day 1. A day
/// then takes `day_length` seconds, and at 0 the clock stands still. A new world starts at midnight,
/// with a day of 24 minutes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_clock(
    world: *mut WitsWorld,
    hours: f64,
    day_length: f64,
) -> WitsStatus {
    change(world, |world| Ok(world.set_clock(hours, day_length)?))
}

/// The time of day, as hours since the start of day 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_clock(world: *const WitsWorld, hours: *mut f64) -> WitsStatus {
    read(world, |world| Out::new(hours, "hours")?.give(world.clock()))
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;
    use std::ptr::{null, null_mut};

    use super::*;
    use crate::status::{WITS_ERROR_STATE, WITS_OK, wits_last_error};

    #[test]
    fn only_calls_that_read_may_overlap() {
        let (mut world, mut tick) = (null_mut(), 9);
        let tick = &raw mut tick;
        unsafe {
            assert_eq!(wits_world_new(null(), &raw mut world), WITS_OK);
            let overlap = |expected: [WitsStatus; 2]| {
                assert_eq!([wits_world_tick(world, tick), wits_world_step(world)], expected);
                Ok(())
            };
            assert_eq!(read(world, |_| overlap([WITS_OK, WITS_ERROR_STATE])), WITS_OK);
            assert_eq!(change(world, |_| overlap([WITS_ERROR_STATE; 2])), WITS_OK);
            assert_eq!(lend(world, |_, _| overlap([WITS_ERROR_STATE; 2])), WITS_OK);
            assert!(overlap([WITS_OK; 2]).is_ok());
            assert_eq!(*tick, 0);
            wits_world_free(world);
        }
    }

    #[test]
    fn a_panic_becomes_a_status_and_breaks_only_its_world() {
        let (mut broken, mut sound) = (null_mut(), null_mut());
        unsafe {
            assert_eq!(wits_world_new(null(), &raw mut broken), WITS_OK);
            assert_eq!(wits_world_new(null(), &raw mut sound), WITS_OK);
            assert_eq!(change(broken, |_| panic!("half\0done")), WITS_ERROR_PANIC);
            let text = CStr::from_ptr(wits_last_error()).to_str();
            assert_eq!(text, Ok("a bug in Wits: half\u{fffd}done"));
            assert_eq!(wits_world_step(broken), WITS_ERROR_PANIC);
            assert_eq!(wits_world_step(sound), WITS_OK);
            wits_world_free(broken);
            wits_world_free(sound);
        }
    }
}
