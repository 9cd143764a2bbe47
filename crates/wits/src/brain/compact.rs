//! Keeps each agent's lists small, since a world may have a hundred thousand agents.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Makes room for `more` items. A short list gets no spare room, where a vector's own first step is
/// four items.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.len() + more <= 4 {
        list.reserve_exact(more);
    }
}

/// A collection that has an empty value to lend.
pub(crate) trait Empty: Default + 'static {
    const EMPTY: &Self;
}

impl<T: 'static> Empty for Vec<T> {
    const EMPTY: &Self = &Vec::new();
}

/// A collection that most agents never use, at the price of a pointer until they do. It reads,
/// hashes and saves as the collection itself.
#[derive(Debug, Default)]
pub(crate) struct LazyBox<T>(pub(super) Option<Box<T>>);

impl<T: Empty> LazyBox<T> {
    pub const UNUSED: Self = Self(None);

    /// For adding to it.
    pub fn open(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }

    /// For any other change.
    #[inline]
    pub fn used(&mut self) -> Option<&mut T> {
        self.0.as_deref_mut()
    }

    #[inline]
    pub fn is_used(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn if_used(&mut self, change: impl FnOnce(&mut T)) {
        self.used().map(change);
    }
}

impl<T: Empty> Deref for LazyBox<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::EMPTY)
    }
}

impl<T: Empty + Clone> Clone for LazyBox<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        if self.0.is_some() || other.0.is_some() {
            self.open().clone_from(other);
        }
    }
}

impl<T: Empty + Serialize> Serialize for LazyBox<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for LazyBox<Vec<T>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let list = Vec::deserialize(deserializer)?;
        Ok(Self((!list.is_empty()).then(|| Box::new(list))))
    }
}
