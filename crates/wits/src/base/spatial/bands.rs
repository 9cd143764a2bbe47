//! Rebuilds an index on several threads, each of which sorts one band of its rows.
//!
//! Where neighbors lie together in the list, a thread mostly writes the rows that it will query.

use glam::{IVec2, Vec2};

use super::{SpatialIndex, cell_of, make_room};
use crate::base::Parallel;

/// How many items are measured, and later sorted or passed over, together.
const PART: usize = 512;
/// A thread is not worth starting for fewer items.
const FEWEST: usize = 2 * PART;
const MOST_BANDS: usize = 8;
/// The row of an item that has no point. No cell is near it.
const NO_ROW: u32 = i32::MIN as u32;
/// The slot of a point that lies outside a band.
const OUTSIDE: u32 = u32::MAX;

/// An item's column, point and row.
type Entry = (u32, Vec2, u32);

/// The number of some points, and their lowest and highest cell along each axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    low: IVec2,
    high: IVec2,
    count: usize,
}

impl Extent {
    const EMPTY: Self = Self { low: IVec2::MAX, high: IVec2::MIN, count: 0 };

    #[inline]
    fn join(self, other: Self) -> Self {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self { low, high, count: self.count + other.count }
    }
}

impl SpatialIndex {
    /// Gives the same index as [`rebuild`](Self::rebuild). Each item with a point is keyed by its
    /// position in the list.
    pub(crate) fn rebuild_with<T: Sync>(
        &mut self,
        workers: &impl Parallel,
        cell_size: f32,
        items: &[T],
        point_of: impl Fn(&T) -> Option<Vec2> + Sync,
    ) {
        let (scale, threads) =
            (super::scale_of(cell_size), workers.threads_for(items.len() / FEWEST));
        make_room(&mut self.input, items.len());
        self.input.resize(items.len(), Entry::default());
        self.parts.resize(items.len().div_ceil(PART), Extent::EMPTY);
        let parts = items.chunks(PART).zip(self.input.chunks_mut(PART)).zip(&mut self.parts);
        workers.split(threads, parts, |((items, entries), extent)| {
            let (mut least, mut most, mut count) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0);
            for (item, entry) in items.iter().zip(entries) {
                let point = point_of(item).filter(|point| point.is_finite());
                *entry = point.map_or((0, Vec2::ZERO, NO_ROW), |point| {
                    (least, most, count) = (least.min(point), most.max(point), count + 1);
                    let cell = cell_of(point, scale);
                    (cell.x as u32, point, cell.y as u32)
                });
            }
            *extent = Extent { low: cell_of(least, scale), high: cell_of(most, scale), count };
        });
        let whole = self.parts.iter().copied().fold(Extent::EMPTY, Extent::join);
        let Some(cells) = self.lay_out(scale, whole.low, whole.high, whole.count) else { return };
        if self.is_scattered {
            self.input.iter_mut().zip(0..).for_each(|(entry, key)| entry.0 = key);
            self.input.retain(|entry| entry.2 != NO_ROW);
            self.sort_scattered();
        } else {
            self.sort_in_bands(workers, threads.min(MOST_BANDS), cells);
        }
    }

    fn sort_in_bands(&mut self, workers: &impl Parallel, threads: usize, cells: usize) {
        let [columns, all_rows] = (self.high - self.low + 1).to_array().map(|side| side as u32);
        let rows = all_rows.div_ceil(threads as u32);
        self.table.resize(cells + 1, 0);
        self.table[0] = 0;
        let mut bands = [const { None }; MOST_BANDS];
        let tables = self.table[1..].chunks_mut((rows * columns) as usize);
        for ((band, ends), number) in bands.iter_mut().zip(tables).zip(0..) {
            let low = self.low + IVec2::new(0, (number * rows) as i32);
            let area = Area { low, columns, rows, input: &self.input, parts: &self.parts };
            *band = Some(Band { area, ends, count: 0, first: 0, points: Default::default() });
        }
        workers.split(threads, bands.iter_mut().flatten(), Band::count);
        let (mut first, mut keys) = (0, &mut self.keys[..]);
        let (mut xs, mut ys) = (&mut self.xs[..], &mut self.ys[..]);
        for band in bands.iter_mut().flatten() {
            let count = band.count as usize;
            (band.points.0, keys) = keys.split_at_mut(count);
            (band.points.1, xs) = xs.split_at_mut(count);
            (band.points.2, ys) = ys.split_at_mut(count);
            (band.first, first) = (first, first + band.count);
        }
        workers.split(threads, bands.iter_mut().flatten(), Band::fill);
    }
}

/// Some whole rows of cells, and all the points, wherever they lie.
struct Area<'a> {
    low: IVec2,
    columns: u32,
    rows: u32,
    input: &'a [Entry],
    parts: &'a [Extent],
}

impl Area<'_> {
    /// Gives each part that may reach into the area: its first key, its entries, and their slots.
    /// As in `sort_by_counting`, short loops are the quickest.
    #[inline]
    fn each_part(&self, mut visit: impl FnMut(u32, &[Entry], &mut [u32])) {
        let (&Self { low, columns, rows, .. }, mut slots) = (self, [0; PART]);
        for (number, (entries, extent)) in self.input.chunks(PART).zip(self.parts).enumerate() {
            if extent.high.y < low.y || extent.low.y >= low.y + rows as i32 {
                continue;
            }
            for (slot, &(column, _, row)) in slots.iter_mut().zip(entries) {
                let (x, y) = (column.wrapping_sub(low.x as u32), row.wrapping_sub(low.y as u32));
                *slot = if y < rows { y * columns + x } else { OUTSIDE };
            }
            visit((number * PART) as u32, entries, &mut slots[..entries.len()]);
        }
    }
}

/// An area, and its share of the index.
#[repr(align(128))]
struct Band<'a> {
    area: Area<'a>,
    /// For each cell: the number of points, and after filling, the index at which the cell's points
    /// end.
    ends: &'a mut [u32],
    count: u32,
    /// The place of its first point in the whole index.
    first: u32,
    /// Their keys and coordinates.
    points: (&'a mut [u32], &'a mut [f32], &'a mut [f32]),
}

impl Band<'_> {
    fn count(&mut self) {
        let (ends, mut count) = (&mut *self.ends, 0);
        ends.fill(0);
        self.area.each_part(|_, _, slots| {
            for &slot in &*slots {
                if let Some(points) = ends.get_mut(slot as usize) {
                    *points += 1;
                    count += 1;
                }
            }
        });
        self.count = count;
    }

    fn fill(&mut self) {
        let (ends, first, mut total) = (&mut *self.ends, self.first, self.first);
        for end in &mut *ends {
            total += std::mem::replace(end, total);
        }
        let (keys, xs, ys) = (&mut *self.points.0, &mut *self.points.1, &mut *self.points.2);
        self.area.each_part(|first_key, entries, slots| {
            for number in &mut *slots {
                if let Some(next) = ends.get_mut(*number as usize) {
                    (*number, *next) = (*next - first, *next + 1);
                }
            }
            for ((key, &(_, point, _)), &at) in (first_key..).zip(entries).zip(&*slots) {
                if at != OUTSIDE {
                    (keys[at as usize], xs[at as usize], ys[at as usize]) = (key, point.x, point.y);
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    /// Claims so many threads, and works from the back.
    struct Backward(usize);

    impl Parallel for Backward {
        fn threads_for(&self, _: usize) -> usize {
            self.0
        }

        fn split<T>(&self, _: usize, items: impl DoubleEndedIterator<Item = T>, work: impl Fn(T)) {
            items.rev().for_each(work);
        }
    }

    #[test]
    fn bands_give_what_a_plain_rebuild_gives() {
        let (mut rng, mut plain) = (Rng::new(1), SpatialIndex::default());
        let mut banded = plain.clone();
        let cases = [(3000, 40.0), (0, 1.0), (700, 1e9), (1, 1.0), (2500, 0.1), (1500, 25.0)];
        for ((count, side), threads) in cases.into_iter().cycle().zip(1..=30) {
            let mut point = |at: usize| match (at / PART, at % 7) {
                (1, _) | (_, 5) => None,
                (_, 6) => Some(Vec2::NAN),
                _ => Some(Vec2::new(rng.between(-side, side), rng.between(-side, side))),
            };
            let mut points: Vec<_> = (0..count).map(&mut point).collect();
            if threads > 12 {
                points.sort_by_key(|point| point.map(|point| point.y as i32));
            }
            plain.rebuild(2.0, (0..).zip(&points).filter_map(|(key, it)| Some((key, (*it)?))));
            banded.rebuild_with(&Backward(threads % 11 + 1), 2.0, &points, |point| *point);
            for radius in [side / 5.0, side / 2.0, side * 3.0] {
                let center = Vec2::new(rng.between(-side, side), rng.between(-side, side));
                let [mut expected, mut found] = [Vec::new(), Vec::new()];
                plain.within(center, radius, |key, point| expected.push((key, point)));
                banded.within(center, radius, |key, point| found.push((key, point)));
                assert_eq!(found, expected);
                assert!(radius < side || found.len() == plain.keys.len());
            }
        }
    }
}
