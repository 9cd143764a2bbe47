//! Shows what happened and why: the trace, explanations, recordings and the inspector's listener.

use std::ffi::c_char;
use std::fs::File;

use crate::buffer::{Owned, WitsBuffer, empty};
use crate::pointers::{Out, text};
use crate::status::{Refusal, WitsStatus};
use crate::values::{WitsBool, WitsEntityId};
use crate::world::{WitsWorld, change, read};

/// Switches the trace on or off. While it is off it costs nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_tracing(
    world: *mut WitsWorld,
    is_on: WitsBool,
) -> WitsStatus {
    change(world, |world| {
        world.set_tracing(is_on != 0);
        Ok(())
    })
}

/// The trace of the last step or advance, as a line of JSON for each entry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_trace(
    world: *const WitsWorld,
    lines: *mut WitsBuffer,
) -> WitsStatus {
    empty(lines);
    read(world, |world| {
        let all =
            world.output().trace().iter().map(|entry| entry.json_line(world.tick_rate()) + "\n");
        Out::new(lines, "lines")?.give(Owned(String::from_iter(all).into()))
    })
}

/// Switches on or off the notes from which wits_world_why tells of the past: what woke an agent,
/// which transition fired, and why a branch failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_explaining(
    world: *mut WitsWorld,
    is_on: WitsBool,
) -> WitsStatus {
    change(world, |world| {
        world.set_explaining(is_on != 0);
        Ok(())
    })
}

/// All the reasons for what an agent does, as text for people. Asking changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_why(
    world: *const WitsWorld,
    id: WitsEntityId,
    why: *mut WitsBuffer,
) -> WitsStatus {
    empty(why);
    read(world, |world| Out::new(why, "why")?.give(Owned(world.why(id.into())?.to_string().into())))
}

/// Records all that happens from now on into a file, which it replaces, for `wits replay`, `wits why`
/// and the inspector. A crash loses no whole tick. A recording under way ends, even if this fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_record(
    world: *mut WitsWorld,
    path: *const c_char,
) -> WitsStatus {
    change(world, |world| {
        let path = text(path, "path")?;
        // One under way may be writing to this very file.
        world.stop_recording()?;
        let recording = File::create(path).and_then(|file| world.record(file));
        recording.map_err(|error| Refusal::from(error).about(path))
    })
}

/// Ends the recording, if there is one. A failed write never stops a step: the recording breaks off
/// there, and the error is given here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_stop_recording(world: *mut WitsWorld) -> WitsStatus {
    change(world, |world| Ok(world.stop_recording()?))
}

/// Lets the inspector attach on this port of 127.0.0.1, or on a free one with 0. `bound_port` may be
/// null, and gets the port.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_listen(
    world: *mut WitsWorld,
    port: u16,
    bound_port: *mut u16,
) -> WitsStatus {
    change(world, |world| {
        let bound_port = Out::optional(bound_port, "bound_port")?;
        let address = world.listen(port);
        let address = address.map_err(|error| Refusal::from(error).about(&format!("port {port}")));
        bound_port.give(address?.port())
    })
}

/// Closes the port, and lets go of any inspector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_stop_listening(world: *mut WitsWorld) -> WitsStatus {
    change(world, |world| {
        world.stop_listening();
        Ok(())
    })
}
