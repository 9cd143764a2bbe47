//! Working memory that nodes borrow during a think, and that is no part of any agent's state.

use std::any::Any;

use super::Context;

/// The values that are not lent out now. A copy starts empty.
#[derive(Debug, Default)]
pub(crate) struct Spares(Vec<Box<dyn Any + Send + Sync>>);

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
        let spares = &mut self.output.spares.0;
        let spare = spares.iter().rposition(|spare| spare.is::<T>()).map(|at| spares.remove(at));
        let mut value: Box<T> = spare.and_then(|spare| spare.downcast().ok()).unwrap_or_default();
        let result = work(&mut value, self);
        self.output.spares.0.push(value);
        result
    }
}
