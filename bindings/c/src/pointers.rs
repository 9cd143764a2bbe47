//! Reads and writes the caller's memory, refusing what can be seen to be wrong. Each `name` is the
//! parameter's, for the error.

use std::ffi::{CStr, c_char};

use crate::status::{Outcome, Refusal, WITS_ERROR_SHORT_BUFFER, guarded};

pub(crate) fn check<T>(pointer: *const T, name: &str) -> Outcome {
    match pointer {
        _ if pointer.is_null() => Err(Refusal::argument(format!("`{name}` is null"))),
        _ if !pointer.is_aligned() => Err(Refusal::argument(format!("`{name}` is misaligned"))),
        _ => Ok(()),
    }
}

pub(crate) unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    check(pointer, name).map(|()| &*pointer)
}

pub(crate) unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    check(pointer, name).map(|()| &mut *pointer)
}

/// An empty array may be null, as that of an empty `std::vector` is.
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(first, name)?;
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Refusal::argument(format!("`{name}` cannot have {count} items")));
    }
    Ok(std::slice::from_raw_parts(first, count))
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    check(pointer, name)?;
    let text = CStr::from_ptr(pointer).to_str();
    text.map_err(|error| Refusal::argument(format!("`{name}` is not UTF-8: {error}")))
}

pub(crate) unsafe fn optional_text<'a>(
    pointer: *const c_char,
    name: &str,
) -> Outcome<Option<&'a str>> {
    (!pointer.is_null()).then(|| text(pointer, name)).transpose()
}

/// A place for a result. It is checked before the work is done, so a refused call changes nothing.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(crate) unsafe fn new(pointer: *mut T, name: &str) -> Outcome<Self> {
        check(pointer, name).map(|()| Self(pointer))
    }

    /// For a result that the caller may decline with null.
    pub(crate) unsafe fn optional(pointer: *mut T, name: &str) -> Outcome<Self> {
        if pointer.is_null() { Ok(Self(pointer)) } else { Self::new(pointer, name) }
    }

    pub(crate) fn give(&self, value: impl Into<T>) -> Outcome {
        if !self.0.is_null() {
            // SAFETY: the constructors checked it, and their caller vouches for the rest.
            unsafe { self.0.write(value.into()) };
        }
        Ok(())
    }
}

/// Makes a handle null ahead of checks that come before [`create`].
pub(crate) unsafe fn blank<T>(handle: *mut *mut T) {
    _ = Out::new(handle, "handle").and_then(|handle| handle.give(std::ptr::null_mut()));
}

/// Gives the caller a new handle, or null if `make` fails.
pub(crate) unsafe fn create<T>(
    handle: *mut *mut T,
    name: &str,
    make: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    let handle = Out::new(handle, name)?;
    handle.give(std::ptr::null_mut())?;
    handle.give(Box::into_raw(Box::new(make()?)))
}

pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        guarded(|| {
            drop(Box::from_raw(handle));
            Ok(())
        });
    }
}

/// Writes the items that fit and counts them all.
pub(crate) unsafe fn fill<T>(
    (first, name): (*mut T, &str),
    capacity: usize,
    count: *mut usize,
    items: impl IntoIterator<Item = T>,
) -> Outcome {
    let count = Out::new(count, "count")?;
    if capacity > 0 {
        check(first, name)?;
    }
    let mut total = 0;
    for item in items {
        if total < capacity {
            first.add(total).write(item);
        }
        total += 1;
    }
    count.give(total)?;
    fits(name, total, capacity)
}

/// [`fill`], for a parameter `ids`.
pub(crate) unsafe fn fill_ids(
    ids: *mut u64,
    capacity: usize,
    count: *mut usize,
    items: impl IntoIterator<Item = wits::EntityId>,
) -> Outcome {
    fill((ids, "ids"), capacity, count, items.into_iter().map(Into::into))
}

/// Writes all of a text and its NUL, or else an empty one. Its length leaves out the NUL.
pub(crate) unsafe fn fill_text(
    first: *mut c_char,
    capacity: usize,
    length: *mut usize,
    text: &str,
) -> Outcome {
    Out::optional(length, "length")?.give(text.len())?;
    if capacity > 0 {
        check(first, "text")?;
        let written = if text.len() < capacity { text } else { "" };
        first.copy_from_nonoverlapping(written.as_ptr().cast(), written.len());
        first.add(written.len()).write(0);
    }
    fits("text", text.len() + 1, capacity)
}

fn fits(name: &str, needed: usize, capacity: usize) -> Outcome {
    if needed <= capacity {
        return Ok(());
    }
    let text = format!("`{name}` has room for {capacity} and needs it for {needed}");
    Err(Refusal::new(WITS_ERROR_SHORT_BUFFER, text))
}
