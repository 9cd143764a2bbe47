//! Memory that is not state: it is not hashed, saved or copied, and can be worked out again.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::{Serialize, Serializer};

/// Something that was worked out from the state.
pub(crate) trait Invalidate: Default {
    /// Drops the cached result, and keeps its allocation.
    fn invalidate(&mut self) {}
}

/// Wraps a field that is not state. Restoring a snapshot over it invalidates it.
#[derive(Default)]
pub(crate) struct Cache<T>(T);

impl<T: Invalidate> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.0.invalidate();
    }
}

impl<T> Serialize for Cache<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_unit()
    }
}

impl<T> Deref for Cache<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Cache<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// A value that is rebuilt on the first read after it was invalidated. The rebuild reuses the old
/// allocation.
#[derive(Default)]
pub(crate) struct Lazy<T> {
    fresh: OnceLock<T>,
    stale: Mutex<T>,
}

impl<T: Default> Lazy<T> {
    #[inline]
    pub fn get(&self, rebuild: impl FnOnce(&mut T)) -> &T {
        self.fresh.get_or_init(|| {
            let mut stale = self.stale.lock().unwrap_or_else(PoisonError::into_inner);
            rebuild(&mut stale);
            std::mem::take(&mut *stale)
        })
    }
}

impl<T: Default> Invalidate for Lazy<T> {
    #[inline]
    fn invalidate(&mut self) {
        if self.fresh.get().is_some() {
            self.stale = Mutex::new(self.fresh.take().unwrap_or_default());
        }
    }
}
