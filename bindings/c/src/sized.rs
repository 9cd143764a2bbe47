//! Reads and writes the structs that start with their size, which may be from another release.

use std::mem::MaybeUninit;

use crate::pointers::{array, check};
use crate::status::{Outcome, Refusal};

/// Far above any struct, so that a size left uninitialized is most likely refused.
const LARGEST: usize = 4096;

/// A struct that later releases may lengthen.
///
/// # Safety
/// It is `repr(C)`, starts with its size as a `u32`, has no padding at its end on any target, and
/// may be all zeros. A new field goes at the end, and 0 in it must mean what its absence did.
pub(crate) unsafe trait SizeTagged {
    /// The offset of the last field in the struct's first release. It never changes. No header had
    /// less, so a smaller size is a slip, such as the `sizeof` of a pointer.
    const LAST_REQUIRED: usize;
}

pub(crate) unsafe fn size<T: SizeTagged>(pointer: *const T, name: &str) -> Outcome<usize> {
    check(pointer, name)?;
    let size = pointer.cast::<u32>().read() as usize;
    // A size off the alignment could cut a pointer in two.
    if size <= T::LAST_REQUIRED || size > LARGEST || !size.is_multiple_of(align_of::<T>()) {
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

/// Reads an array, whose items are as far apart as the caller's struct is long.
pub(crate) unsafe fn read_all<T: SizeTagged>(
    first: *const T,
    count: usize,
    name: &str,
) -> Outcome<Vec<T>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let stride = size(first, name)?;
    array(first.cast::<u8>(), count.saturating_mul(stride), name)?;
    let item = |at| {
        let (item, name) = (first.byte_add(at * stride), format!("{name}[{at}]"));
        if item.cast::<u32>().read() as usize != stride {
            return Err(Refusal::argument(format!("`{name}.size` differs from that of the first")));
        }
        read(item, &name)
    };
    (0..count).map(item).collect()
}

/// A later release can only give a reserved field a meaning if no game has set it.
pub(crate) fn reserved(field: u32) -> Outcome {
    if field == 0 { Ok(()) } else { Err(Refusal::argument("`reserved` must be 0")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It has gained a field since its first release.
    #[repr(C)]
    #[derive(Debug, PartialEq)]
    struct Grown {
        size: u32,
        old: u32,
        new: u32,
    }

    unsafe impl SizeTagged for Grown {
        const LAST_REQUIRED: usize = std::mem::offset_of!(Self, old);
    }

    #[test]
    fn a_caller_from_an_older_release_is_read_and_written_within_its_size() {
        let mut older = [8u32, 1, 8, 2];
        let read = unsafe { read_all::<Grown>(older.as_ptr().cast(), 2, "all") };
        assert_eq!(read.ok().unwrap(), [1, 2].map(|old| Grown { size: 8, old, new: 0 }));
        let value = Grown { size: 0, old: 5, new: 6 };
        assert!(unsafe { write(older.as_mut_ptr().cast(), "one", &value) }.is_ok());
        assert_eq!(older, [8, 5, 8, 2]);
    }
}
