//! Finds the points near a place, at a cost that depends only on what is near.

mod bands;

use std::ops::Range;

use glam::{IVec2, Vec2, Vec4};

use super::MinMax;
use super::nearest::{BLOCK, Nearest};
use super::prefetch;

/// A table of every cell is kept while there are at most this many cells for each point.
const CELLS_PER_POINT: u64 = 6;
/// The cap on an iterator's size hint when reserving memory.
const LIKELY_MOST: usize = 1 << 22;

/// A uniform grid over keyed points of the ground plane, rebuilt whole whenever they move.
///
/// Points are stored row by row, so a query reads one run of memory for each row that it covers.
/// When they are too scattered for a table of cells, the runs are found by binary search.
///
/// ```
/// use wits::{SpatialIndex, Vec2};
///
/// let mut index = SpatialIndex::default();
/// index.rebuild(2.0, [(7, Vec2::new(1.0, 1.0)), (8, Vec2::new(50.0, 0.0))]);
/// let mut found = Vec::new();
/// index.within(Vec2::ZERO, 4.0, |key, _point| found.push(key));
/// assert_eq!(found, [7]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct SpatialIndex {
    cells_per_unit: f32,
    /// The lowest and highest occupied cell along each axis.
    low: IVec2,
    high: IVec2,
    /// The points' coordinates, padded by one block so that a block read stays in bounds.
    xs: Vec<f32>,
    ys: Vec<f32>,
    keys: Vec<u32>,
    /// Where each cell's points start. Or, when they are scattered, three numbers for each point:
    /// its row, its column and its place in `input`.
    table: Vec<u32>,
    is_scattered: bool,
    /// Each key and point as given, and a number for sorting it.
    input: Vec<(u32, Vec2, u32)>,
    parts: Vec<bands::Extent>,
}

impl SpatialIndex {
    /// Replaces the contents, leaving out points that are not finite.
    ///
    /// Any `cell_size` finds the same points; half the usual query radius finds them fastest.
    pub fn rebuild(&mut self, cell_size: f32, points: impl IntoIterator<Item = (u32, Vec2)>) {
        let scale = scale_of(cell_size);
        let (mut least, mut most) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let points = points.into_iter();
        self.input.clear();
        make_room(&mut self.input, points.size_hint().1.unwrap_or(0).min(LIKELY_MOST));
        points.filter(|(_, point)| point.is_finite()).for_each(|(key, point)| {
            (least, most) = (least.min(point), most.max(point));
            self.input.push((key, point, 0));
        });
        let (low, high, count) = (cell_of(least, scale), cell_of(most, scale), self.input.len());
        match self.lay_out(scale, low, high, count) {
            Some(_) if self.is_scattered => self.sort_scattered(),
            Some(cells) => self.sort_by_counting(cells),
            None => {}
        }
    }

    /// Makes room for so many points between two cells, and gives the number of cells, if any.
    fn lay_out(&mut self, scale: f32, low: IVec2, high: IVec2, count: usize) -> Option<usize> {
        (self.cells_per_unit, self.low, self.high) = (scale, low, high);
        for coordinates in [&mut self.xs, &mut self.ys] {
            make_room(coordinates, count + BLOCK);
            coordinates.resize(count + BLOCK, 0.0);
        }
        make_room(&mut self.keys, count);
        self.keys.resize(count, 0);
        if count == 0 {
            return None;
        }
        let size = high - low + 1;
        let cells = size.x as u64 * size.y as u64;
        let most_cells = (count as u64 * CELLS_PER_POINT + 1024).min(u32::MAX.into());
        // Room for either layout, so that points which merely spread out cause no allocation.
        make_room(&mut self.table, most_cells as usize + 2);
        self.is_scattered = cells > most_cells;
        Some(cells as usize)
    }

    /// Visits every point within `radius` of `center`, the rim included.
    ///
    /// The order is by row of cells, then by cell, then as the points were given.
    #[inline]
    pub fn within(&self, center: Vec2, radius: f32, mut visit: impl FnMut(u32, Vec2)) {
        let limit = f64::from(radius) * f64::from(radius);
        // The margin covers points that only rounding puts out of reach.
        let rough_limit = radius * radius * 1.0001 + 1e-36;
        self.runs(center, radius, |run| {
            self.blocks(run, center, rough_limit, |first, mut near, _| {
                while near != 0 {
                    let at = first + near.trailing_zeros() as usize;
                    let point = Vec2::new(self.xs[at], self.ys[at]);
                    if point.as_dvec2().distance_squared(center.as_dvec2()) <= limit {
                        visit(self.keys[at], point);
                    }
                    near &= near - 1;
                }
            });
        });
    }

    /// The keys of the `count` nearest points within `radius` that `keep` accepts, nearest first.
    ///
    /// Points equally far come in the order of [`within`](Self::within).
    #[inline]
    pub fn nearest<'a>(
        &self,
        center: Vec2,
        radius: f32,
        count: usize,
        keep: impl Fn(u32) -> bool,
        scratch: &'a mut Nearest,
    ) -> &'a [u32] {
        if !center.is_finite() || radius.is_nan() {
            return &[];
        }
        let two_cells = 2.0 / self.cells_per_unit;
        let mut reach = radius.at_most(two_cells).at_most(scratch.usual_reach * 1.2);
        loop {
            scratch.clear();
            let mut seen = 0;
            // The margin covers points that only rounding brings within reach.
            self.runs(
                center,
                reach * 1.00001 + 1e-18,
                #[inline(always)]
                |run| {
                    seen += run.len();
                    self.blocks(run, center, reach * reach, |first, near, squares| {
                        scratch.offer(first, near, squares);
                    });
                },
            );
            if scratch.keep_candidates(&self.keys, &keep) >= count || reach >= radius {
                return scratch.first(count, radius.at_least(0.0));
            }
            reach = if seen == self.keys.len() {
                radius
            } else {
                radius.at_most(two_cells.at_least(reach * 2.0))
            };
        }
    }

    /// Asks for the memory that a query around `center` will read.
    #[inline]
    pub(crate) fn prefetch(&self, center: Vec2, radius: f32) {
        self.runs(center, radius, |run| {
            prefetch(&self.xs[run.start..run.start + BLOCK]);
            prefetch(&self.ys[run.start..run.start + BLOCK]);
            prefetch(&self.keys[run.start..run.end.min(run.start + BLOCK)]);
        });
    }

    /// Tests a run of points a block at a time, because a branch per point would be mispredicted. Gives
    /// each block's offset, a mask of the points within `limit`, and their squared distances.
    #[inline(always)]
    fn blocks(
        &self,
        run: Range<usize>,
        center: Vec2,
        limit: f32,
        mut visit: impl FnMut(usize, u32, [Vec4; 2]),
    ) {
        let mut first = run.start;
        while first < run.end {
            let (xs, ys) = (&self.xs[first..first + BLOCK], &self.ys[first..first + BLOCK]);
            let square = |at: usize| {
                let x = Vec4::from_slice(&xs[at..]) - center.x;
                let y = Vec4::from_slice(&ys[at..]) - center.y;
                x * x + y * y
            };
            let (squares, limit) = ([square(0), square(4)], Vec4::splat(limit));
            let near = squares[0].cmple(limit).bitmask() | squares[1].cmple(limit).bitmask() << 4;
            visit(first, near & ((1 << (run.end - first).min(BLOCK)) - 1), squares);
            first += BLOCK;
        }
    }

    /// Calls `visit` with runs of stored points that together cover the square around `center`.
    #[inline]
    fn runs(&self, center: Vec2, radius: f32, mut visit: impl FnMut(Range<usize>)) {
        if !center.is_finite() || radius.is_nan() || radius < 0.0 {
            return;
        }
        let low = cell_of(center - radius, self.cells_per_unit).max(self.low);
        let high = cell_of(center + radius, self.cells_per_unit).min(self.high);
        if self.keys.is_empty() || low.cmpgt(high).any() {
            return;
        }
        if !self.is_scattered {
            let columns = (high.x - low.x + 1) as usize;
            for row in low.y..high.y + 1 {
                let first = self.slot(IVec2::new(low.x, row));
                visit(self.table[first] as usize..self.table[first + columns] as usize);
            }
            return;
        }
        let entries = self.table.as_chunks::<3>().0;
        let (mut at, mut row) = (0, low.y);
        while row <= high.y {
            let (first, last) = (pack(IVec2::new(low.x, row)), pack(IVec2::new(high.x, row)));
            let start = at + entries[at..].partition_point(|entry| packed(entry) < first);
            at = start + entries[start..].iter().take_while(|entry| packed(entry) <= last).count();
            visit(start..at);
            let Some(&[next, ..]) = entries.get(at) else { return };
            row = (next as i32).max(row + 1);
        }
    }

    #[inline]
    fn slot(&self, cell: IVec2) -> usize {
        let offset = cell - self.low;
        offset.y as usize * (self.high.x - self.low.x + 1) as usize + offset.x as usize
    }

    /// A counting sort, split into short loops so that no iteration waits on the previous one's write.
    fn sort_by_counting(&mut self, cells: usize) {
        let mut input = std::mem::take(&mut self.input);
        for (_, point, slot) in &mut input {
            *slot = self.slot(cell_of(*point, self.cells_per_unit)) as u32;
        }
        // Counts are stored two cells late. The prefix sum moves them back one cell, and the fill one
        // more.
        self.table.clear();
        self.table.resize(cells + 2, 0);
        let starts = &mut self.table[..];
        input.iter().for_each(|&(_, _, slot)| starts[slot as usize + 2] += 1);
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        for (_, _, number) in &mut input {
            let next = &mut starts[*number as usize + 1];
            (*number, *next) = (*next, *next + 1);
        }
        let (keys, xs, ys) = (&mut self.keys[..], &mut self.xs[..], &mut self.ys[..]);
        for &(key, point, at) in &input {
            (keys[at as usize], xs[at as usize], ys[at as usize]) = (key, point.x, point.y);
        }
        self.input = input;
    }

    fn sort_scattered(&mut self) {
        self.table.clear();
        for (&(_, point, _), at) in self.input.iter().zip(0..) {
            let cell = cell_of(point, self.cells_per_unit);
            self.table.extend([cell.y as u32, cell.x as u32, at]);
        }
        let entries = self.table.as_chunks_mut::<3>().0;
        entries.sort_unstable_by_key(|entry| (packed(entry), entry[2]));
        for (at, &[_, _, source]) in entries.iter().enumerate() {
            let (key, point, _) = self.input[source as usize];
            (self.keys[at], self.xs[at], self.ys[at]) = (key, point.x, point.y);
        }
    }
}

/// Grows by a sixteenth more than is needed, where a vector would double.
fn make_room<T>(items: &mut Vec<T>, count: usize) {
    if count > items.capacity() {
        items.reserve_exact(count + count / 16 - items.len());
    }
}

/// Cells to a unit.
fn scale_of(cell_size: f32) -> f32 {
    if cell_size > 0.0 { cell_size.recip().clamp(1e-30, 1e30) } else { 1.0 }
}

#[inline]
fn cell_of(point: Vec2, cells_per_unit: f32) -> IVec2 {
    IVec2::new(ordinal(point.x * cells_per_unit), ordinal(point.y * cells_per_unit))
}

/// The floor of `value` up to 2^23. Beyond, each float is a cell of its own, so that distant points
/// do not pile up in a last cell. The result never falls as `value` rises, and stays within ±2^30.
#[inline]
fn ordinal(value: f32) -> i32 {
    const WHOLE: f32 = (1 << 23) as f32;
    if value.abs() < WHOLE / 2.0 {
        // Adding this rounds to a whole number and leaves it in the low bits, faster than a cast.
        const SHIFT: f32 = WHOLE * 1.5;
        let rounded = (value + SHIFT).to_bits() as i32 - SHIFT.to_bits() as i32;
        return rounded - i32::from(value + SHIFT - SHIFT > value);
    }
    if value.abs() < WHOLE {
        let truncated = value as i32;
        return truncated - i32::from(truncated as f32 > value);
    }
    let beyond = (value.abs().to_bits() - WHOLE.to_bits()) as i32 + (1 << 23);
    if value < 0.0 { -beyond } else { beyond }
}

/// A number that sorts cells by row and then by column.
#[inline]
fn pack(cell: IVec2) -> u64 {
    let unsigned = |ordinal: i32| u64::from((ordinal ^ i32::MIN) as u32);
    unsigned(cell.y) << 32 | unsigned(cell.x)
}

#[inline]
fn packed(&[row, column, _]: &[u32; 3]) -> u64 {
    pack(IVec2::new(column as i32, row as i32))
}
