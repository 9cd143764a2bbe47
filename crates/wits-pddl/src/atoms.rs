//! The ground facts that can become true, indexed for matching.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::lifted::UNBOUND;

/// An atom is identified by its key: the predicate, then the objects.
#[derive(Default)]
pub struct Atoms {
    pub keys: Vec<Rc<[u32]>>,
    numbers: FxHashMap<Rc<[u32]>, u32>,
    /// The first `indexed` atoms, by predicate, position in the key, and the value at that position.
    index: FxHashMap<(u32, usize, u32), Vec<u32>>,
    pub indexed: usize,
}

impl Atoms {
    pub fn find(&self, key: &[u32]) -> Option<usize> {
        self.numbers.get(key).map(|&number| number as usize)
    }

    /// Returns whether the atom is new.
    pub fn add(&mut self, key: &[u32]) -> bool {
        let new = self.find(key).is_none();
        if new {
            let key: Rc<[u32]> = key.into();
            self.numbers.insert(key.clone(), self.keys.len() as u32);
            self.keys.push(key);
        }
        new
    }

    /// Indexes the oldest atom that is not yet indexed, and returns it.
    pub fn index_next(&mut self) -> Option<Rc<[u32]>> {
        let key = self.keys.get(self.indexed)?;
        for (position, &number) in key.iter().enumerate() {
            self.index.entry((key[0], position, number)).or_default().push(self.indexed as u32);
        }
        self.indexed += 1;
        Some(key.clone())
    }

    /// A short list that includes all indexed atoms matching a key with unbound positions.
    pub fn candidates(&self, key: &[u32]) -> &[u32] {
        let bound = key.iter().enumerate().filter(|&(_, &number)| number != UNBOUND);
        let lists = bound.map(|(position, &number)| {
            self.index.get(&(key[0], position, number)).map_or(&[][..], Vec::as_slice)
        });
        lists.min_by_key(|list| list.len()).unwrap_or_default()
    }
}
