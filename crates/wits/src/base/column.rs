//! Data by entity index, with a summary for each page that is always up to date.
//!
//! A phase reads the summaries to find the few rows that it has work for. The only way to change a
//! row is through a [`RowMut`], which updates the summary when it is dropped.

use std::ops::{Deref, DerefMut};

use serde::{Serialize, Serializer};

use super::{AgentMask, PAGE, lengthen, prefetch};

/// What a [`Column`] holds for one entity.
pub(crate) trait Row: Clone {
    type Summary: Copy + Default;

    /// Records a row, or that there is none, in the summary of its page.
    fn summarize(_row: Option<&Self>, _slot: usize, _summary: &mut Self::Summary) {}

    /// Rows of the same shape can reuse each other's memory.
    fn shape(&self) -> usize {
        0
    }

    /// Prefetches what copying the rows after `index` will need.
    fn prefetch_copy(_from: &[Option<Self>], _to: &[Option<Self>], _index: usize) {}
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Page<S> {
    /// The slots that hold a row.
    pub occupied: AgentMask,
    /// Rises whenever a row changes.
    pub version: u64,
    pub summary: S,
}

pub(crate) struct Column<T: Row> {
    rows: Vec<Option<T>>,
    pages: Vec<Page<T::Summary>>,
    /// Removed rows, grouped by shape, so that a rollback need not allocate. None until the first
    /// rollback.
    spares: Option<Vec<(usize, Vec<T>)>>,
}

impl<T: Row> Column<T> {
    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.rows.get(index)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<RowMut<'_, T>> {
        let row = self.rows.get_mut(index)?.as_mut()?;
        let page = &mut self.pages[index / PAGE];
        Some(RowMut { row, slot: index % PAGE, page, is_changed: false })
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().flatten()
    }

    /// Every slot, by entity index.
    pub fn rows(&self) -> &[Option<T>] {
        &self.rows
    }

    pub fn pages(&self) -> &[Page<T::Summary>] {
        &self.pages
    }

    pub fn each_mut(&mut self, mut visit: impl FnMut(RowMut<T>)) {
        (0..self.rows.len()).for_each(|index| self.get_mut(index).into_iter().for_each(&mut visit));
    }

    /// Adds empty slots until there are `count`.
    pub fn reach(&mut self, count: usize) {
        if count > self.rows.len() {
            lengthen(&mut self.rows, count);
            lengthen(&mut self.pages, count.div_ceil(PAGE));
        }
    }

    /// Fills or empties a slot. The column grows to reach it.
    pub fn set(&mut self, index: usize, row: Option<T>) {
        self.reach(index + 1);
        let row = row.map(|row| match self.take_spare(&row) {
            Some(mut spare) => {
                spare.clone_from(&row);
                spare
            }
            None => row,
        });
        let (page, slot) = (&mut self.pages[index / PAGE], index % PAGE);
        page.occupied.set(slot, row.is_some());
        page.version += 1;
        T::summarize(row.as_ref(), slot, &mut page.summary);
        std::mem::replace(&mut self.rows[index], row).into_iter().for_each(|old| self.keep(old));
    }

    /// Runs of so many pages, for threads to work on.
    pub fn chunks_mut(
        &mut self,
        pages: usize,
    ) -> impl DoubleEndedIterator<Item = Rows<'_, T>> + ExactSizeIterator {
        let chunks = self.rows.chunks_mut(pages * PAGE).zip(self.pages.chunks_mut(pages));
        chunks.map(|(rows, pages)| Rows { rows, pages })
    }

    fn keep(&mut self, row: T) {
        let Some(spares) = &mut self.spares else { return };
        match spares.iter_mut().find(|(shape, _)| *shape == row.shape()) {
            Some((_, rows)) => rows.push(row),
            None => spares.push((row.shape(), vec![row])),
        }
    }

    fn take_spare(&mut self, like: &T) -> Option<T> {
        self.spares.as_mut()?.iter_mut().find(|(shape, _)| *shape == like.shape())?.1.pop()
    }
}

impl<T: Row> Default for Column<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), pages: Vec::new(), spares: None }
    }
}

impl<T: Row> Clone for Column<T> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone(), pages: self.pages.clone(), spares: None }
    }

    fn clone_from(&mut self, other: &Self) {
        let most = self.rows.capacity();
        let spares = self.spares.get_or_insert_default();
        // Each reload of a brain leaves rows of a shape that may never come back.
        if spares.iter().map(|(_, rows)| rows.len()).sum::<usize>() > most {
            spares.remove(0);
        }
        self.rows.resize_with(other.rows.len().max(self.rows.len()), || None);
        let mut has_gaps = false;
        for index in 0..self.rows.len() {
            T::prefetch_copy(&other.rows, &self.rows, index);
            match (&mut self.rows[index], other.get(index)) {
                (Some(old), Some(new)) if old.shape() == new.shape() => old.clone_from(new),
                (old, new) => {
                    has_gaps |= new.is_some();
                    old.take().into_iter().for_each(|old| self.keep(old));
                }
            }
        }
        self.rows.truncate(other.rows.len());
        for (index, wanted) in other.rows.iter().enumerate().take_while(|_| has_gaps) {
            if let (None, Some(row)) = (&self.rows[index], wanted) {
                self.rows[index] = self.take_spare(row);
                self.rows[index].clone_from(wanted);
            }
        }
        self.pages.clone_from(&other.pages);
    }
}

impl<T: Row + Serialize> Serialize for Column<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.rows.serialize(out)
    }
}

/// A run of whole pages. Its rows are counted from the first of them.
pub(crate) struct Rows<'a, T: Row> {
    rows: &'a mut [Option<T>],
    pages: &'a mut [Page<T::Summary>],
}

impl<T: Row> Rows<'_, T> {
    #[inline]
    pub fn get(&self, at: usize) -> Option<&T> {
        self.rows[at].as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, at: usize) -> Option<RowMut<'_, T>> {
        let row = self.rows[at].as_mut()?;
        Some(RowMut { row, slot: at % PAGE, page: &mut self.pages[at / PAGE], is_changed: false })
    }

    /// The first page.
    #[inline]
    pub fn page(&self) -> &Page<T::Summary> {
        &self.pages[0]
    }

    #[inline]
    pub fn summary_mut(&mut self) -> &mut T::Summary {
        &mut self.pages[0].summary
    }

    #[inline]
    pub fn prefetch(&self, at: usize) {
        prefetch(&self.rows[at]);
    }
}

/// A row borrowed for writing. If the row was changed, dropping this updates the page's summary.
pub(crate) struct RowMut<'a, T: Row> {
    row: &'a mut T,
    slot: usize,
    page: &'a mut Page<T::Summary>,
    is_changed: bool,
}

impl<T: Row> Deref for RowMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.row
    }
}

impl<T: Row> DerefMut for RowMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.is_changed = true;
        self.row
    }
}

impl<T: Row> Drop for RowMut<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.is_changed {
            self.page.version += 1;
            T::summarize(Some(self.row), self.slot, &mut self.page.summary);
        }
    }
}
