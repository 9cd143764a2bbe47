//! Memory that a node borrows: its storage, which is saved, and scratch memory, which is not.

use std::any::Any;

use super::Context;
use crate::brain::{Storage, Stored};

/// The values that are not lent out now. A copy starts empty.
#[derive(Debug, Default)]
pub(crate) struct ScratchPool(pub(super) Vec<Box<dyn Any + Send + Sync>>);

impl ScratchPool {
    pub(super) fn take<T: Any + Default + Send + Sync>(&mut self) -> Box<T> {
        let spare = self.0.iter().rposition(|spare| spare.is::<T>()).map(|at| self.0.remove(at));
        spare.and_then(|spare| spare.downcast().ok()).unwrap_or_default()
    }

    pub fn lend<T: Any + Default + Send + Sync, R>(&mut self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut value = self.take();
        let result = work(&mut value);
        self.0.push(value);
        result
    }
}

impl Clone for ScratchPool {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// # Storage
impl Context<'_> {
    /// Lends the agent's value of a storage. That counts as a side effect.
    pub fn with_storage<T: Stored, R>(
        &mut self,
        storage: &Storage<T>,
        work: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> R {
        self.effects += 1;
        let blank = self.frame.program.storages.get(storage.index);
        let mut lent = blank.map(|blank| self.dynamic.open().storage.take(storage.index, &**blank));
        // A storage of another brain gets a value that is thrown away.
        let mut stray: Option<Box<T>> = None;
        let value = lent.as_mut().and_then(|value| (&mut **value as &mut dyn Any).downcast_mut());
        let result = work(value.unwrap_or_else(|| &mut **stray.insert(Box::default())), self);
        if let Some(value) = lent {
            self.dynamic.open().storage.put(storage.index, value);
        }
        result
    }

    /// Reads the agent's value of a storage, with no side effect. While
    /// [`Context::with_storage`] has lent it, this gives the default.
    pub fn storage<T: Stored>(&self, storage: &Storage<T>) -> Option<&T> {
        let own = self.dynamic.storage.get(storage.index);
        let blank = || self.frame.program.storages.get(storage.index).map(|blank| &**blank);
        (own.or_else(blank)? as &dyn Any).downcast_ref()
    }

    /// Puts the agent's value of a storage back to the default. Its memory then serves the next
    /// storage of that type that the agent writes, so nodes that take turns need only one. It is
    /// for the end of a node's run, and does not count as a side effect.
    pub fn clear_storage<T: Stored>(&mut self, storage: &Storage<T>) {
        self.dynamic.if_used(|dynamic| dynamic.storage.clear(storage.index));
    }

    /// Lends a `T` to work in, so that a node need not allocate. It holds whatever its last user
    /// left, who may be another agent: clear what you read. Children may run inside `work`.
    pub fn with_scratch<T: Any + Default + Send + Sync, R>(
        &mut self,
        work: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> R {
        let mut value = self.output.scratch_pool.take();
        let result = work(&mut value, self);
        self.output.scratch_pool.0.push(value);
        result
    }
}
