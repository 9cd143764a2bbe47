//! What the lower parts need to know of a step's threads.

pub(crate) trait Crew {
    /// How many threads can be kept busy with so many items, the caller's included.
    fn size_for(&self, items: usize) -> usize;

    /// Works on every item, in any order, with at most so many threads.
    fn split<T>(
        &self,
        threads: usize,
        items: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    );
}
