//! Saved games, and snapshots for rollback.

use std::ffi::{c_char, c_void};

use wits::Snapshot;

use crate::buffer::{Owned, WitsBuffer, empty};
use crate::pointers::{Out, array, borrow, borrow_mut, create, free, text};
use crate::status::{Refusal, WITS_ERROR_STATE, WitsStatus, guarded};
use crate::world::{WitsWorld, change, read};

/// A copy of all of a world's state, in memory.
pub struct WitsSnapshot(Option<Snapshot>);

/// All state but the brains, with the game's own data beside it, in a form that every later release
/// opens. The last output is not saved, so handle it first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_save(
    world: *const WitsWorld,
    game_data: *const c_void,
    game_data_length: usize,
    save: *mut WitsBuffer,
) -> WitsStatus {
    empty(save);
    read(world, |world| {
        let game_data = array(game_data.cast(), game_data_length, "game_data")?;
        Out::new(save, "save")?.give(Owned(world.save(game_data)?))
    })
}

/// Becomes the saved world, settings and level included; add its brains first. Ids and tickets are
/// those of the save. `report` may be null, and gets a line for each change that an edited brain made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_load(
    world: *mut WitsWorld,
    save: *const c_void,
    length: usize,
    report: *mut WitsBuffer,
) -> WitsStatus {
    empty(report);
    change(world, |world| {
        let (save, report) =
            (array(save.cast(), length, "save")?, Out::optional(report, "report")?);
        report.give(Owned(world.load(save)?.to_string().into()))
    })
}

/// The game's own data in a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_save_game_data(
    save: *const c_void,
    length: usize,
    game_data: *mut WitsBuffer,
) -> WitsStatus {
    empty(game_data);
    guarded(|| {
        let save = array(save.cast(), length, "save")?;
        Out::new(game_data, "game_data")?.give(Owned(wits::save::game_data(save)?))
    })
}

/// Writes a file so that, even after a crash or with a full disk, it holds either all of `save` or
/// what it held before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_save_write(
    path: *const c_char,
    save: *const c_void,
    length: usize,
) -> WitsStatus {
    guarded(|| {
        let (path, save) = (text(path, "path")?, array(save.cast(), length, "save")?);
        wits::save::write(path, save).map_err(|error| Refusal::from(error).about(path))
    })
}

/// A snapshot of nothing yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_snapshot_new(snapshot: *mut *mut WitsSnapshot) -> WitsStatus {
    guarded(|| create(snapshot, "snapshot", || Ok(WitsSnapshot(None))))
}

/// Frees a snapshot. It may outlive its world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_snapshot_free(snapshot: *mut WitsSnapshot) {
    free(snapshot);
}

/// Copies all state into a snapshot, reusing its memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_snapshot_into(
    world: *const WitsWorld,
    snapshot: *mut WitsSnapshot,
) -> WitsStatus {
    read(world, |world| {
        world.snapshot_into(borrow_mut(snapshot, "snapshot")?.0.get_or_insert_default());
        Ok(())
    })
}

/// Goes back, or forward, to a snapshot. Nothing is cancelled, and ids and tickets issued since are
/// issued again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_restore(
    world: *mut WitsWorld,
    snapshot: *const WitsSnapshot,
) -> WitsStatus {
    change(world, |world| {
        let unused = || Refusal::new(WITS_ERROR_STATE, "no world was copied into this snapshot");
        world.restore(borrow(snapshot, "snapshot")?.0.as_ref().ok_or_else(unused)?);
        Ok(())
    })
}

/// A hash of all state, to tell whether two runs agree. It may differ between releases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_state_hash(
    world: *const WitsWorld,
    hash: *mut u64,
) -> WitsStatus {
    read(world, |world| Out::new(hash, "hash")?.give(world.state_hash()))
}
