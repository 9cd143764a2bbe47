//! Tracks whether a value changed since the last copy, so that a snapshot copies only changes.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

/// The stamp of a value that was borrowed mutably since it was last copied.
const CHANGED: u64 = 0;

/// Stamps are only ever compared, so which ones a world gets has no bearing on what happens.
static NEXT: AtomicU64 = AtomicU64::new(CHANGED + 1);

/// A `T` whose `clone_from` does nothing if neither side has changed since they were alike.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Stamped<T> {
    value: T,
    /// Values with the same stamp, other than `CHANGED`, are copies of each other.
    #[serde(skip)]
    stamp: AtomicU64,
}

impl<T> Stamped<T> {
    pub fn new(value: T) -> Self {
        Self { value, stamp: CHANGED.into() }
    }

    /// Whether copying one to the other would do nothing.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        let stamp = self.stamp.load(Relaxed);
        stamp != CHANGED && stamp == other.stamp.load(Relaxed)
    }

    /// Two threads may each give it a stamp at once. Both stamps then name the same value.
    #[inline]
    fn stamp(&self) -> u64 {
        let mut stamp = self.stamp.load(Relaxed);
        if stamp == CHANGED {
            stamp = NEXT.fetch_add(1, Relaxed);
            self.stamp.store(stamp, Relaxed);
        }
        stamp
    }
}

impl<T: Clone> Clone for Stamped<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), stamp: self.stamp().into() }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        let stamp = other.stamp();
        if *self.stamp.get_mut() != stamp {
            T::clone_from(self, &other.value);
            *self.stamp.get_mut() = stamp;
        }
    }
}

impl<T> Deref for Stamped<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Stamped<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        *self.stamp.get_mut() = CHANGED;
        &mut self.value
    }
}
