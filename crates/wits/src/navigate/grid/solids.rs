//! A bit for each solid cell, so that a sweep can test many cells at once.

use glam::{DVec2, IVec2};

/// The cells that one read is sure to hold.
const READ: i64 = 56;
/// Binary places of a coordinate along a row.
const PLACES: u32 = 32;
/// More than rounding can shift a line by, across the longest level.
const MARGIN: f64 = 1e-5;

/// Rows in a band.
const BAND: usize = 8;

#[derive(Clone)]
pub(super) struct Solids {
    /// Bytes from one row to the next.
    stride: usize,
    rows: Vec<u8>,
    /// A row for each band of rows, with the bits that any of them has.
    bands: Vec<u8>,
}

impl Solids {
    /// The level's far edges are solid, as a line may end on them.
    pub fn new(size: IVec2) -> Self {
        let (stride, bands) = (size.x as usize / 8 + 1, size.y as usize / BAND + 1);
        let [rows, bands] = [bands * BAND, bands].map(|count| vec![0; stride * count + 8]);
        let mut solids = Self { stride, rows, bands };
        (0..=size.x).for_each(|x| solids.set(size.with_x(x), true));
        (0..=size.y).for_each(|y| solids.set(size.with_y(y), true));
        solids
    }

    #[inline]
    pub fn set(&mut self, at: IVec2, is_solid: bool) {
        let (bit, band) = (1 << (at.x % 8), at.y as usize / BAND);
        let byte = |row: usize| row * self.stride + at.x as usize / 8;
        if is_solid {
            self.rows[byte(at.y as usize)] |= bit;
            self.bands[byte(band)] |= bit;
        } else {
            self.rows[byte(at.y as usize)] &= !bit;
            self.bands[byte(band)] =
                (0..BAND).fold(0, |all, row| all | self.rows[byte(band * BAND + row)]);
        }
    }

    /// Whether `blocks` holds for any solid cell that may be within `reach` of a line. All within reach
    /// must lie in the level. Counts its reads.
    #[inline]
    pub fn any_near(
        &self,
        [from, to]: [DVec2; 2],
        reach: f64,
        reads: &mut u64,
        mut blocks: impl FnMut(IVec2) -> bool,
    ) -> bool {
        let (from, to) = if from.y <= to.y { (from, to) } else { (to, from) };
        let (first, last) = ((from.y - reach) as i32, (to.y + reach) as i32);
        let [left, right] = if from.x <= to.x { [from.x, to.x] } else { [to.x, from.x] };
        let [least, most] = [left - reach, right + reach].map(|x| x as i64);
        // The middle and the half length of the part of a row that is near the line.
        let (middle, half, slope) = if to.y - from.y < 1.0 {
            (left, right - left, 0.0)
        } else {
            let slope = (to.x - from.x) / (to.y - from.y);
            (from.x + (f64::from(first) + 0.5 - from.y) * slope, (0.5 + reach) * slope.abs(), slope)
        };
        let [middle, half, slope] =
            [middle, half + reach + MARGIN, slope].map(|x| (x * (1_u64 << PLACES) as f64) as i64);
        let (first, last) = (first as usize, last as usize);
        let span = |rows: [usize; 2]| {
            let [one, other] = rows.map(|y| middle + slope * (y - first) as i64);
            let (low, high) = (one.min(other) - half, one.max(other) + half);
            [(low >> PLACES).max(least), (high >> PLACES).min(most) + 1]
        };
        for band in first / BAND..last / BAND + 1 {
            let (top, bottom) = (first.max(band * BAND), last.min(band * BAND + BAND - 1));
            if !any(&self.bands[band * self.stride..], span([top, bottom]), reads, |_| true) {
                continue;
            }
            for y in top..bottom + 1 {
                let blocks = |x| blocks(IVec2::new(x, y as i32));
                if any(&self.rows[y * self.stride..], span([y, y]), reads, blocks) {
                    return true;
                }
            }
        }
        false
    }
}

/// Whether `holds` is true for any bit that is set in a range of a row.
#[inline(always)]
fn any(
    row: &[u8],
    [mut x, end]: [i64; 2],
    reads: &mut u64,
    mut holds: impl FnMut(i32) -> bool,
) -> bool {
    while x < end {
        let word = row[x as usize / 8..].first_chunk().map_or(0, |it| u64::from_le_bytes(*it));
        let mut bits = word >> (x & 7) & ((1 << (end - x).min(READ)) - 1);
        while bits != 0 {
            if holds(x as i32 + bits.trailing_zeros() as i32) {
                return true;
            }
            bits &= bits - 1;
        }
        (x, *reads) = (x + READ, *reads + 1);
    }
    false
}
