//! Finds the points near a place, at a cost that depends only on what is near.

use std::ops::Range;

use glam::{IVec2, Vec2};

use super::Nearest;

/// A table of every cell is kept while there are at most this many cells for each point.
const CELLS_PER_POINT: u64 = 16;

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
    points: Vec<Vec2>,
    keys: Vec<u32>,
    /// Where each cell's points start. Empty when the points are scattered.
    starts: Vec<u32>,
    /// When the points are scattered, each one's packed cell and its place in `input`.
    scattered: Vec<(u64, u32)>,
    input: Vec<(u32, Vec2, IVec2)>,
}

impl SpatialIndex {
    /// Replaces the contents, leaving out points that are not finite.
    ///
    /// Any `cell_size` finds the same points; half the usual query radius finds them fastest.
    pub fn rebuild(&mut self, cell_size: f32, points: impl IntoIterator<Item = (u32, Vec2)>) {
        let scale = if cell_size > 0.0 { cell_size.recip().clamp(1e-30, 1e30) } else { 1.0 };
        let (mut low, mut high) = (IVec2::MAX, IVec2::MIN);
        self.input.clear();
        self.input.extend(points.into_iter().filter(|(_, point)| point.is_finite()).map(
            |(key, point)| {
                let cell = cell_of(point, scale);
                (low, high) = (low.min(cell), high.max(cell));
                (key, point, cell)
            },
        ));
        (self.cells_per_unit, self.low, self.high) = (scale, low, high);
        let count = self.input.len();
        self.points.resize(count, Vec2::ZERO);
        self.keys.resize(count, 0);
        self.starts.clear();
        self.scattered.clear();
        if count == 0 {
            return;
        }
        let size = high - low + 1;
        let cells = size.x as u64 * size.y as u64;
        let most_cells = count as u64 * CELLS_PER_POINT + 1024;
        // Room for either layout, so that points which merely spread out cause no allocation.
        self.starts.reserve(most_cells as usize + 2);
        self.scattered.reserve(count);
        if cells <= most_cells {
            self.sort_by_counting(cells as usize);
        } else {
            self.sort_scattered();
        }
    }

    /// Visits every point within `radius` of `center`, the rim included.
    ///
    /// The order is by row of cells, then by cell, then as the points were given.
    #[inline]
    pub fn within(&self, center: Vec2, radius: f32, mut visit: impl FnMut(u32, Vec2)) {
        let limit = f64::from(radius) * f64::from(radius);
        self.runs(center, radius, |run| {
            for (&point, &key) in self.points[run.clone()].iter().zip(&self.keys[run]) {
                if point.as_dvec2().distance_squared(center.as_dvec2()) <= limit {
                    visit(key, point);
                }
            }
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
        let mut reach = radius.min(two_cells).min(scratch.usual_reach * 1.2);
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
                    scratch.offer(&self.points[run.clone()], &self.keys[run], center, reach, &keep);
                },
            );
            if scratch.len() >= count || reach >= radius {
                return scratch.first(count, radius.max(0.0));
            }
            reach = if seen == self.points.len() {
                radius
            } else {
                radius.min(two_cells.max(reach * 2.0))
            };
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
        if self.points.is_empty() || low.cmpgt(high).any() {
            return;
        }
        if self.scattered.is_empty() {
            let columns = (high.x - low.x + 1) as usize;
            for row in low.y..high.y + 1 {
                let first = self.slot(IVec2::new(low.x, row));
                visit(self.starts[first] as usize..self.starts[first + columns] as usize);
            }
            return;
        }
        let (mut at, mut row) = (0, low.y);
        while row <= high.y {
            let (first, last) = (pack(IVec2::new(low.x, row)), pack(IVec2::new(high.x, row)));
            let start = at + self.scattered[at..].partition_point(|&(cell, _)| cell < first);
            at = start + self.scattered[start..].iter().take_while(|it| it.0 <= last).count();
            visit(start..at);
            let Some(&(next, _)) = self.scattered.get(at) else { return };
            row = row_of(next).max(row + 1);
        }
    }

    #[inline]
    fn slot(&self, cell: IVec2) -> usize {
        let offset = cell - self.low;
        offset.y as usize * (self.high.x - self.low.x + 1) as usize + offset.x as usize
    }

    fn sort_by_counting(&mut self, cells: usize) {
        // Counts sit two places late: summing moves them one back, and filling another.
        self.starts.resize(cells + 2, 0);
        for &(_, _, cell) in &self.input {
            let slot = self.slot(cell);
            self.starts[slot + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for &(key, point, cell) in &self.input {
            let slot = self.slot(cell) + 1;
            let at = self.starts[slot] as usize;
            self.starts[slot] += 1;
            (self.keys[at], self.points[at]) = (key, point);
        }
    }

    fn sort_scattered(&mut self) {
        self.scattered.extend(self.input.iter().zip(0..).map(|(entry, at)| (pack(entry.2), at)));
        self.scattered.sort_unstable();
        for (at, &(_, source)) in self.scattered.iter().enumerate() {
            (self.keys[at], self.points[at], _) = self.input[source as usize];
        }
    }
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
    if value.abs() < WHOLE {
        let truncated = value as i32;
        return truncated - i32::from(truncated as f32 > value);
    }
    let beyond = (value.abs().to_bits() - WHOLE.to_bits()) as i32 + (1 << 23);
    if value < 0.0 { -beyond } else { beyond }
}

/// A number that sorts cells by row and then by column.
fn pack(cell: IVec2) -> u64 {
    let unsigned = |ordinal: i32| u64::from((ordinal ^ i32::MIN) as u32);
    unsigned(cell.y) << 32 | unsigned(cell.x)
}

fn row_of(packed: u64) -> i32 {
    (packed >> 32) as i32 ^ i32::MIN
}
