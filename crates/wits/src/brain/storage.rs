//! Growable state that a node keeps for each agent, such as a plan or a queue.

use std::any::Any;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::StateHasher;
use crate::base::pack::{pack, unpack};

/// What a [`Storage`] can hold. It is hashed and saved through serde, and copied into snapshots.
pub trait Stored: Default + Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Default + Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Stored for T {}

/// Names a `T` that each agent has for one node. It starts as the default and outlives the node's
/// runs, so that its memory is reused: clear it in `start` unless it should carry over.
pub struct Storage<T> {
    pub(crate) index: usize,
    pub(crate) kind: PhantomData<fn() -> T>,
}

pub(crate) trait Store: Any + Send + Sync {
    fn boxed(&self) -> Box<dyn Store>;
    /// Copies `other` into this one's memory, if it is of the same type.
    fn copy_from(&mut self, other: &dyn Store) -> bool;
    fn hash(&self, hasher: &mut StateHasher);
    fn save(&self) -> Result<Vec<u8>, String>;
    /// Takes the saved value, if it is one of this type.
    fn load(&mut self, saved: &[u8]) -> bool;
}

impl<T: Stored> Store for T {
    fn boxed(&self) -> Box<dyn Store> {
        Box::new(self.clone())
    }

    fn copy_from(&mut self, other: &dyn Store) -> bool {
        (other as &dyn Any).downcast_ref().map(|other| self.clone_from(other)).is_some()
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(self);
    }

    fn save(&self) -> Result<Vec<u8>, String> {
        pack(self)
    }

    fn load(&mut self, saved: &[u8]) -> bool {
        unpack(saved).map(|value| *self = value).is_ok()
    }
}

/// One agent's value for one [`Storage`].
pub(crate) struct Kept(pub Box<dyn Store>);

impl Kept {
    pub fn fresh<T: Stored>() -> Self {
        Self(Box::new(T::default()))
    }
}

impl Clone for Kept {
    fn clone(&self) -> Self {
        Self(self.0.boxed())
    }

    fn clone_from(&mut self, other: &Self) {
        if !self.0.copy_from(&*other.0) {
            *self = other.clone();
        }
    }
}
