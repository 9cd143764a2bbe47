//! Picks the nearest few of the points that a query meets.

use glam::Vec4;

use super::MinMax;

/// How many points are measured at once.
pub(super) const BLOCK: usize = 8;
/// The most candidates that are sorted by counting.
const MOST_RANKED: usize = 32;

/// Reusable memory for [`SpatialIndex::nearest`](super::SpatialIndex::nearest).
#[derive(Clone, Debug, Default)]
pub struct Nearest {
    /// For each block offered: the place of its first point, and its points' squared distances.
    blocks: Vec<(usize, [f32; BLOCK])>,
    /// A bit for each of those points that is within reach. `last_near` is the word being filled.
    near: Vec<u64>,
    last_near: u64,
    /// The squared distance and the key of each candidate. Only the first `len` count.
    squares: Vec<f32>,
    candidates: Vec<u32>,
    len: usize,
    order: Vec<u64>,
    keys: Vec<u32>,
    /// A running mean of how far the last point wanted lay. It saves work, and changes no result.
    pub(super) usual_reach: f32,
    /// Added to the mean one query late, so that the next query need not wait for this result.
    last_reach: f32,
}

impl Nearest {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.near.clear();
        self.last_near = 0;
    }

    #[inline]
    pub(super) fn offer(&mut self, first: usize, near: u32, squares: [Vec4; 2]) {
        let bit = self.blocks.len() * BLOCK % 64;
        self.blocks.push((first, bytemuck::cast(squares)));
        self.last_near |= u64::from(near) << bit;
        if bit + BLOCK == 64 {
            self.near.push(std::mem::take(&mut self.last_near));
        }
    }

    /// Makes candidates of the points within reach that `keep` accepts, and counts them.
    #[inline]
    pub(super) fn keep_candidates(&mut self, keys: &[u32], keep: impl Fn(u32) -> bool) -> usize {
        self.near.push(self.last_near);
        let room = (self.blocks.len() * BLOCK).max(MOST_RANKED);
        if self.squares.len() < room {
            self.squares.resize(room, 0.0);
        }
        let (squares, candidates) = (&mut self.squares[..], &mut self.candidates);
        squares[..MOST_RANKED].fill(f32::INFINITY);
        candidates.resize(squares.len(), 0);
        let (candidates, mut count) = (&mut candidates[..], 0);
        for (blocks, mut near) in self.blocks.chunks(64 / BLOCK).zip(self.near.iter().copied()) {
            while near != 0 {
                let bit = near.trailing_zeros() as usize;
                let (first, block) = &blocks[bit / BLOCK];
                let key = keys[first + bit % BLOCK];
                if keep(key) {
                    (squares[count], candidates[count]) = (block[bit % BLOCK], key);
                    count += 1;
                }
                near &= near - 1;
            }
        }
        self.len = count;
        count
    }

    /// The keys of the `count` nearest candidates. Ties keep the order in which they were offered.
    #[inline]
    pub(super) fn first(&mut self, count: usize, radius: f32) -> &[u32] {
        let (is_short, count) = (self.len < count, count.min(self.len));
        let farthest = match self.len {
            _ if count == 0 => Some(0.0),
            0..=16 => self.rank::<16>(count),
            17..=24 => self.rank::<24>(count),
            25..=MOST_RANKED => self.rank::<MOST_RANKED>(count),
            _ => None,
        };
        let farthest = farthest.unwrap_or_else(|| self.select(count));
        let last = if is_short { radius } else { farthest.sqrt() };
        let last = std::mem::replace(&mut self.last_reach, last);
        self.usual_reach = 0.75 * self.usual_reach + 0.25 * last.at_most(1e30);
        &self.keys[..count]
    }

    /// Sorts up to `N` candidates without branches, by counting the nearer candidates for each. Returns
    /// the squared distance of the last candidate wanted. Fails on a tie.
    fn rank<const N: usize>(&mut self, count: usize) -> Option<f32> {
        let (squares, candidates) =
            (self.squares.first_chunk::<N>()?, self.candidates.first_chunk::<N>()?);
        let mut counts = [0.0_f32; N];
        for &other in &squares[..self.len] {
            let lanes = counts.as_chunks_mut::<4>().0.iter_mut().zip(squares.as_chunks::<4>().0);
            for (count, own) in lanes {
                let is_nearer = Vec4::splat(other).cmplt(Vec4::from(*own));
                *count =
                    (Vec4::from(*count) + Vec4::select(is_nearer, Vec4::ONE, Vec4::ZERO)).into();
            }
        }
        // Adding 2^23 leaves a small whole number in the low bits.
        let ranks = counts.map(|count| (count + 8_388_608.0).to_bits() & 0xff);
        // The padding all ranks just behind the candidates, and a tie makes the sum fall short.
        let len = self.len as u32;
        if ranks.iter().sum::<u32>() != len * (len - 1) / 2 + len * (N as u32 - len) {
            return None;
        }
        if self.keys.len() < MOST_RANKED {
            self.keys.resize(MOST_RANKED, 0);
        }
        let (keys, mut farthest) = (self.keys.first_chunk_mut::<MOST_RANKED>()?, 0);
        for (&rank, square) in ranks.iter().zip(squares) {
            farthest |= if rank as usize + 1 == count { square.to_bits() } else { 0 };
        }
        for (rank, &key) in ranks.into_iter().zip(candidates) {
            keys[rank as usize % MOST_RANKED] = key;
        }
        Some(f32::from_bits(farthest))
    }

    fn select(&mut self, count: usize) -> f32 {
        // The bits of floats that are not negative sort as the floats do.
        let pack = |(at, square): (u64, &f32)| u64::from(square.to_bits()) << 32 | at;
        self.order.clear();
        self.order.extend((0..).zip(&self.squares[..self.len]).map(pack));
        if count < self.len {
            self.order.select_nth_unstable(count);
            self.order.truncate(count);
        }
        self.order.sort_unstable();
        self.keys.clear();
        self.keys.extend(self.order.iter().map(|&packed| self.candidates[packed as u32 as usize]));
        self.order.last().map_or(0.0, |packed| f32::from_bits((packed >> 32) as u32))
    }
}
