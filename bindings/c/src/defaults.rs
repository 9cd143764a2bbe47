//! Reads the fields in which 0 stands for a default.

use crate::status::{Outcome, Refusal};

/// Asks for a true 0 in a `float` or `int32_t` field where 0 stands for the default.
// It is not -1, which many would write for "no limit".
pub const WITS_ZERO: i32 = -1000000;

/// Nothing, if the default is wanted. Its range is left for `wits` to check.
pub(crate) fn amount(field: f32) -> Option<f32> {
    (field != 0.0).then_some(if field == WITS_ZERO as f32 { 0.0 } else { field })
}

/// Nothing, if the default is wanted.
pub(crate) fn count<T: TryFrom<i32>>(field: i32, name: &str) -> Outcome<Option<T>> {
    let count = T::try_from(if field == WITS_ZERO { 0 } else { field });
    let count = count.map_err(|_| Refusal::argument(format!("`{name}` cannot be {field}")))?;
    Ok((field != 0).then_some(count))
}

/// Replaces a default with what the caller gave, if anything.
pub(crate) fn replace<T>(default: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *default = given;
    }
}
