//! Reads and writes memory and params, and sends events.

use std::ffi::c_char;

use wits::{Key, Name};

use crate::brain::known_brain;
use crate::pointers::{Out, array, blank, borrow, create, fill_ids, fill_text, free, text};
use crate::status::{Refusal, WITS_ERROR_UNKNOWN, WitsStatus};
use crate::values::{WitsEntityId, WitsName, WitsNamedValue, WitsValue, named_values};
use crate::world::{WitsWorld, change, read};

/// A stat or a memory key of one brain, resolved so that using it takes no look-up by name. It
/// never changes, so any number of threads and worlds may share it.
pub struct WitsKey(Key);

/// Writes an agent's stat or memory key, within its bounds. On an entity with no brain it sets a key
/// that brains can read, as `it.key`. On a group it sets one that the members share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set(
    world: *mut WitsWorld,
    id: WitsEntityId,
    key: *const c_char,
    value: WitsValue,
) -> WitsStatus {
    change(world, |world| Ok(world.set(id.into(), text(key, "key")?, value.read()?)?))
}

/// Reads what wits_world_set writes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get(
    world: *const WitsWorld,
    id: WitsEntityId,
    key: *const c_char,
    value: *mut WitsValue,
) -> WitsStatus {
    read(world, |world| Out::new(value, "value")?.give(world.get(id.into(), text(key, "key")?)?))
}

/// Writes a memory key of type `list`, which holds each entity once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_list(
    world: *mut WitsWorld,
    id: WitsEntityId,
    key: *const c_char,
    ids: *const WitsEntityId,
    id_count: usize,
) -> WitsStatus {
    change(world, |world| {
        let ids = Vec::from_iter(array(ids, id_count, "ids")?.iter().map(|id| (*id).into()));
        Ok(world.set_list(id.into(), text(key, "key")?, &ids)?)
    })
}

/// Lists the living entities in a memory key of type `list`, in the order of their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_list(
    world: *const WitsWorld,
    id: WitsEntityId,
    key: *const c_char,
    ids: *mut WitsEntityId,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| fill_ids(ids, capacity, count, world.list(id.into(), text(key, "key")?)?))
}

/// Resolves a stat or a memory key of one of the world's brains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_key(
    world: *const WitsWorld,
    brain: *const c_char,
    name: *const c_char,
    key: *mut *mut WitsKey,
) -> WitsStatus {
    blank(key);
    read(world, |world| {
        let brain = known_brain(world, text(brain, "brain")?)?;
        create(key, "key", || Ok(WitsKey(brain.key(text(name, "name")?)?)))
    })
}

/// Frees a key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_key_free(key: *mut WitsKey) {
    free(key);
}

/// wits_world_set, with a resolved key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_key(
    world: *mut WitsWorld,
    id: WitsEntityId,
    key: *const WitsKey,
    value: WitsValue,
) -> WitsStatus {
    change(world, |world| Ok(world.set_key(id.into(), &borrow(key, "key")?.0, value.read()?)?))
}

/// wits_world_get, with a resolved key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_key(
    world: *const WitsWorld,
    id: WitsEntityId,
    key: *const WitsKey,
    value: *mut WitsValue,
) -> WitsStatus {
    read(world, |world| {
        Out::new(value, "value")?.give(world.get_key(id.into(), &borrow(key, "key")?.0)?)
    })
}

/// Changes a param for every agent on a brain, now and to come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_param(
    world: *mut WitsWorld,
    brain: *const c_char,
    param: *const c_char,
    value: WitsValue,
) -> WitsStatus {
    change(world, |world| {
        Ok(world.set_param(text(brain, "brain")?, text(param, "param")?, value.read()?)?)
    })
}

/// Reads a param, as it is tuned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_param(
    world: *const WitsWorld,
    brain: *const c_char,
    param: *const c_char,
    value: *mut WitsValue,
) -> WitsStatus {
    read(world, |world| {
        let brain = known_brain(world, text(brain, "brain")?)?;
        Out::new(value, "value")?.give(brain.param(text(param, "param")?)?)
    })
}

/// Gives an agent an event for its next think. An event that its brain does not know is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_send(
    world: *mut WitsWorld,
    id: WitsEntityId,
    event: *const c_char,
    args: *const WitsNamedValue,
    arg_count: usize,
) -> WitsStatus {
    change(world, |world| {
        let args = named_values(args, arg_count, "args")?;
        Ok(world.send(id.into(), text(event, "event")?, &args)?)
    })
}

/// As wits_name, and the world learns the word, for the trace and for wits_world_word.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_name(
    world: *mut WitsWorld,
    word: *const c_char,
    name: *mut WitsName,
) -> WitsStatus {
    change(world, |world| Out::new(name, "name")?.give(world.name(text(word, "word")?)))
}

/// The word behind a name from one of the world's brains or from the game's own calls, or behind
/// that of an activity that some agent is in now; "" for 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_word(
    world: *const WitsWorld,
    name: WitsName,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        let word = if name == 0 { Some("") } else { world.word(Name::from(name)) };
        // A world does not learn the words of states and options.
        let is_named = |word: &&str| Name::new(word) == Name::from(name);
        let word = word.or_else(|| world.activities().filter_map(|it| it.name).find(is_named));
        let unknown = || Refusal::new(WITS_ERROR_UNKNOWN, format!("no word has the name {name}"));
        fill_text(text, capacity, length, word.ok_or_else(unknown)?)
    })
}
