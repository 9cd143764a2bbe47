//! Reads and writes the structs that start with their size, which may be from another release.

use std::mem::MaybeUninit;

use crate::pointers::check;
use crate::status::{Outcome, Refusal};

/// Far above any struct, so that a size left uninitialized is most likely refused.
const LARGEST: usize = 4096;

/// A struct that later releases may lengthen.
///
/// # Safety
/// It is `repr(C)`, starts with its size as a `u32`, has no padding, and may be all zeros. A new
/// field goes at the end, and 0 in it must mean what its absence did.
pub(crate) unsafe trait SizeTagged {}

pub(crate) unsafe fn size<T: SizeTagged>(pointer: *const T, name: &str) -> Outcome<usize> {
    check(pointer, name)?;
    let size = pointer.cast::<u32>().read() as usize;
    // A size off the alignment could cut a pointer in two.
    if size == 0 || size > LARGEST || !size.is_multiple_of(align_of::<T>()) {
        let text = format!("`{name}->size` is {size}; set it to the `sizeof` of the struct");
        return Err(Refusal::argument(text));
    }
    Ok(size)
}

/// The fields that an older caller lacks are 0. Those that only a newer one has must be.
pub(crate) unsafe fn read<T: SizeTagged>(pointer: *const T, name: &str) -> Outcome<T> {
    let bytes = std::slice::from_raw_parts(pointer.cast::<u8>(), size(pointer, name)?);
    let (known, newer) = bytes.split_at(bytes.len().min(size_of::<T>()));
    if newer.iter().any(|byte| *byte != 0) {
        let release = env!("CARGO_PKG_VERSION");
        let text = format!("`{name}` sets a field that is newer than this library, Wits {release}");
        return Err(Refusal::argument(text));
    }
    let mut value = MaybeUninit::<T>::zeroed();
    value.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(known.as_ptr(), known.len());
    Ok(value.assume_init())
}

/// Null stands for all the defaults.
pub(crate) unsafe fn read_optional<T: SizeTagged>(pointer: *const T, name: &str) -> Outcome<T> {
    if pointer.is_null() { Ok(std::mem::zeroed()) } else { read(pointer, name) }
}

/// Writes the fields that the caller has, with 0 in any that are newer, and leaves its size.
pub(crate) unsafe fn write<T: SizeTagged>(pointer: *mut T, name: &str, value: &T) -> Outcome {
    let (size, tag) = (size(pointer, name)?, size_of::<u32>());
    let (to, from) = (pointer.cast::<u8>(), std::ptr::from_ref(value).cast::<u8>());
    let known = size.min(size_of::<T>());
    to.add(tag).copy_from_nonoverlapping(from.add(tag), known - tag);
    to.add(known).write_bytes(0, size - known);
    Ok(())
}

/// Replaces a default unless the caller left its field 0.
pub(crate) fn unless_zero<T: Default + PartialEq>(default: &mut T, given: T) {
    if given != T::default() {
        *default = given;
    }
}
