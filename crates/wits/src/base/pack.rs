//! Turns values into MessagePack with named fields, which is what a save is made of, and back.

use rmp_serde::decode::ReadRefReader;
use serde::{Deserialize, Serialize};

use super::footprint::{MOST_MEMORY, packed_fits};

const DEEPEST: usize = 128;

/// Only a game's own `Serialize` can fail.
pub(crate) fn pack(value: &impl Serialize) -> Result<Vec<u8>, String> {
    rmp_serde::to_vec_named(value).map_err(|error| error.to_string())
}

pub(crate) fn unpack<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, String> {
    unpack_within(bytes, MOST_MEMORY)
}

/// Refuses what would take more than about `most` bytes of memory, before it takes any.
pub(crate) fn unpack_within<'a, T: Deserialize<'a>>(
    bytes: &'a [u8],
    most: usize,
) -> Result<T, String> {
    if !packed_fits(bytes, most) {
        return Err(format!("it would take more than {} MiB of memory", most >> 20));
    }
    T::deserialize(&mut reader(bytes)).map_err(|error| error.to_string())
}

pub(super) fn reader(bytes: &[u8]) -> rmp_serde::Deserializer<ReadRefReader<'_, [u8]>> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(DEEPEST);
    reader
}
