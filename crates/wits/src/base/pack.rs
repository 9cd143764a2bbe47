//! Turns values into MessagePack with named fields, which is what a save is made of, and back.

use serde::Serialize;
use serde::de::DeserializeOwned;

const DEEPEST: usize = 128;

/// Only a game's own `Serialize` can fail.
pub(crate) fn pack(value: &impl Serialize) -> Result<Vec<u8>, String> {
    rmp_serde::to_vec_named(value).map_err(|error| error.to_string())
}

pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(DEEPEST);
    T::deserialize(&mut reader).map_err(|error| error.to_string())
}
