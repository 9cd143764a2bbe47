//! Bytes and texts that the library makes and the caller frees.

use std::ffi::{CString, c_char};
use std::ptr::{null, slice_from_raw_parts_mut};

use crate::pointers::Out;

/// Text or bytes that are yours until wits_buffer_free.
#[repr(C)]
pub struct WitsBuffer {
    /// Always followed by a NUL, so text can be printed as it is. Null after a failed call.
    pub data: *const c_char,
    /// In bytes, without that NUL.
    pub length: usize,
}

impl WitsBuffer {
    const EMPTY: Self = Self { data: null(), length: 0 };
}

/// Comes before all else in a call, so that its buffer can be freed however the call ends.
pub(crate) unsafe fn empty(buffer: *mut WitsBuffer) {
    if let Ok(buffer) = Out::new(buffer, "buffer") {
        _ = buffer.give(WitsBuffer::EMPTY);
    }
}

/// Bytes on their way into a buffer. They are dropped if the caller declined it.
pub(crate) struct Owned(pub(crate) Vec<u8>);

impl From<Owned> for WitsBuffer {
    fn from(Owned(mut bytes): Owned) -> Self {
        let length = bytes.len();
        bytes.reserve_exact(1);
        bytes.push(0);
        Self { data: Box::into_raw(bytes.into_boxed_slice()).cast(), length }
    }
}

/// A NUL within a file's text would cut it short, so it is replaced.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Frees a buffer's data and empties it. Null and an empty buffer are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_buffer_free(buffer: *mut WitsBuffer) {
    if let Some(buffer) = buffer.as_mut().filter(|buffer| !buffer.data.is_null()) {
        let WitsBuffer { data, length } = std::mem::replace(buffer, WitsBuffer::EMPTY);
        drop(Box::from_raw(slice_from_raw_parts_mut(data.cast_mut().cast::<u8>(), length + 1)));
    }
}
