//! Working memory that nodes borrow during a think, and that is no part of any agent's state.

use std::any::Any;

use super::Context;

/// The values that are not lent out now. A copy starts empty.
#[derive(Debug, Default)]
pub(crate) struct Spares(Vec<Box<dyn Any + Send + Sync>>);

impl Spares {
    fn take<T: Any + Default + Send + Sync>(&mut self) -> Box<T> {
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

impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Context<'_> {
    /// Lends a `T` to work in, so that a node need not allocate. It holds whatever its last user
    /// left, who may be another agent: clear what you read. Children may run inside `work`.
    pub fn with_scratch<T: Any + Default + Send + Sync, R>(
        &mut self,
        work: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> R {
        let mut value = self.output.spares.take();
        let result = work(&mut value, self);
        self.output.spares.0.push(value);
        result
    }
}
