//! Many short lists in one allocation, and sets of numbers as bits.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(super) struct Lists<T = u32> {
    pub items: Vec<T>,
    /// List `i` is `items[bounds[i]..bounds[i + 1]]`. Empty until the first list is closed.
    bounds: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    pub fn clear(&mut self) {
        self.items.clear();
        self.bounds.clear();
    }

    pub fn len(&self) -> usize {
        self.bounds.len().saturating_sub(1)
    }

    /// Adds to the list that the next `close` ends.
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    pub fn close(&mut self) {
        if self.bounds.is_empty() {
            self.bounds.push(0);
        }
        self.bounds.push(self.items.len() as u32);
    }

    /// Becomes `count` lists, each holding the items that name it, in their order.
    pub fn group(&mut self, count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) {
        self.clear();
        self.bounds.resize(count + 2, 0);
        for (list, item) in entries.clone() {
            self.bounds[list + 2] += 1;
            self.items.push(item);
        }
        for list in 2..count + 2 {
            self.bounds[list] += self.bounds[list - 1];
        }
        for (list, item) in entries {
            self.items[self.bounds[list + 1] as usize] = item;
            self.bounds[list + 1] += 1;
        }
        self.bounds.pop();
    }
}

impl Lists {
    /// Becomes the inverse of `other`, whose items are all below `count`.
    pub fn invert(&mut self, other: &Self, count: usize) {
        let entries =
            |list: usize| other[list].iter().map(move |&item| (item as usize, list as u32));
        self.group(count, (0..other.len()).flat_map(entries));
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize]
    }
}

/// Makes `list` hold `count` copies of `value`, keeping its allocation.
pub(super) fn refill<T: Clone>(list: &mut Vec<T>, count: usize, value: T) {
    list.clear();
    list.resize(count, value);
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
}

pub(super) fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

pub(super) fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

pub(super) fn remove(set: &mut [u64], member: usize) {
    set[member / 64] &= !(1 << (member % 64));
}

pub(super) fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    part.iter().zip(whole).all(|(part, whole)| part & !whole == 0)
}
