//! Growable state that a node keeps for each agent, such as a plan or a queue.

use std::any::Any;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::make_room;
use crate::base::StateHasher;
use crate::base::pack::{pack, unpack};

/// What a [`Storage`] can hold. It is hashed and saved through serde, and copied into snapshots.
pub trait Stored: Default + Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Default + Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Stored for T {}

/// Names a `T` that each agent has for one node. It starts as the default, takes no memory until
/// it is written, and outlives the node's runs. Unless it should carry over, call
/// [`Context::clear_storage`](super::Context::clear_storage) when the node finishes or is cancelled.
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

/// Marks a value that belongs to no storage, and is kept only for its memory.
const SPARE: u32 = u32::MAX;

/// One agent's values, by the index of their storage, and then the spare ones. A storage that has
/// none is at its default, which the brain keeps as a blank.
#[derive(Default)]
pub(crate) struct Stores(pub Vec<(u32, Box<dyn Store>)>);

impl Stores {
    pub const NONE: Self = Self(Vec::new());

    #[inline]
    fn find(&self, index: usize) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(index as u32), |(owner, _)| *owner)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&dyn Store> {
        self.find(index).ok().map(|at| &*self.0[at].1)
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut dyn Store> {
        self.find(index).ok().map(|at| &mut *self.0[at].1)
    }

    /// The value of a storage, made from its blank if it has none.
    pub fn open(&mut self, index: usize, blank: &dyn Store) -> &mut dyn Store {
        let at = self.find(index).unwrap_or_else(|_| {
            let value = self.take(index, blank);
            self.put(index, value)
        });
        &mut *self.0[at].1
    }

    /// Takes that value out, which leaves the storage at its default.
    #[inline]
    pub fn take(&mut self, index: usize, blank: &dyn Store) -> Box<dyn Store> {
        match self.find(index) {
            Ok(at) => self.0.remove(at).1,
            Err(at) => {
                let owned = self.0[at..].iter().take_while(|(owner, _)| *owner != SPARE).count();
                let copy = self.copy_into_any(at + owned, blank);
                self.0.swap_remove(copy).1
            }
        }
    }

    /// Gives a storage a value, and says where that lies.
    #[inline]
    pub fn put(&mut self, index: usize, value: Box<dyn Store>) -> usize {
        self.clear(index);
        let (Ok(at) | Err(at)) = self.find(index);
        make_room(&mut self.0, 1);
        self.0.insert(at, (index as u32, value));
        at
    }

    /// Puts a storage back to its default.
    #[inline]
    pub fn clear(&mut self, index: usize) {
        if let Ok(at) = self.find(index) {
            self.0[at].0 = SPARE;
            (at + 1..self.0.len()).for_each(|next| self.0.swap(next - 1, next));
        }
    }

    /// Says whether `saved` is a value of this storage.
    pub fn load(&mut self, index: usize, blank: &dyn Store, saved: &[u8]) -> bool {
        if blank.save().is_ok_and(|blank| blank == saved) {
            self.clear(index);
            return true;
        }
        self.open(index, blank).load(saved)
    }

    /// Every storage's value, in order.
    pub fn all<'a>(&'a self, blanks: &'a [Box<dyn Store>]) -> impl Iterator<Item = &'a dyn Store> {
        blanks.iter().enumerate().map(|(index, blank)| self.get(index).unwrap_or(&**blank))
    }

    /// Overwrites the first value of the same type from `first` on, or adds one, and gives its place.
    #[inline]
    fn copy_into_any(&mut self, first: usize, value: &dyn Store) -> usize {
        (first..self.0.len()).find(|at| self.0[*at].1.copy_from(value)).unwrap_or_else(|| {
            make_room(&mut self.0, 1);
            self.0.push((SPARE, value.boxed()));
            self.0.len() - 1
        })
    }
}

impl Clone for Stores {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.0.iter_mut().for_each(|(owner, _)| *owner = SPARE);
        let owned = other.0.iter().take_while(|(owner, _)| *owner != SPARE);
        for (at, (owner, value)) in owned.enumerate() {
            let copy = self.copy_into_any(at, &**value);
            self.0.swap(at, copy);
            self.0[at].0 = *owner;
        }
    }
}
