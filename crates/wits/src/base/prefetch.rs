//! Loads memory into the cache before its use. In a large world, cache misses are half of a step.

/// The bytes of a cache line.
const LINE: usize = 64;

/// Hints that all of `value` is about to be used. It has no other effect.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    let (first, size) = (std::ptr::from_ref(value).cast::<i8>(), size_of_val(value));
    if size > 0 {
        let offsets = (0..size.div_ceil(LINE)).map(|line| line * LINE);
        offsets.for_each(|offset| prefetch_line(first.wrapping_add(offset)));
        prefetch_line(first.wrapping_add(size - 1));
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[expect(unsafe_code)]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: the target has SSE, and a prefetch neither reads nor faults, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
#[inline(always)]
fn prefetch_line(_: *const i8) {}
