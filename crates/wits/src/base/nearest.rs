//! Picks the nearest few of the points that a query meets.

use glam::Vec2;

/// Reusable memory for [`SpatialIndex::nearest`](super::SpatialIndex::nearest).
#[derive(Clone, Debug, Default)]
pub struct Nearest {
    /// The squared distance and the key of each candidate. Only the first `len` count.
    candidates: Vec<(f32, u32)>,
    len: usize,
    order: Vec<u64>,
    keys: Vec<u32>,
}

impl Nearest {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn offer(
        &mut self,
        points: &[Vec2],
        keys: &[u32],
        center: Vec2,
        radius: f32,
        keep: impl Fn(u32) -> bool,
    ) {
        let mut len = self.len;
        if self.candidates.len() < len + points.len() {
            self.candidates.resize((len + points.len()).next_power_of_two().max(64), (0.0, 0));
        }
        let candidates = &mut self.candidates[..];
        // Writing every point and counting only the near ones avoids a branch that is a coin toss.
        for (point, &key) in points.iter().zip(keys) {
            let squared = point.distance_squared(center);
            candidates[len] = (squared, key);
            len += usize::from((squared <= radius * radius) & keep(key));
        }
        self.len = len;
    }

    /// The keys of the `count` nearest candidates. Ties keep the order in which they were offered.
    pub(super) fn first(&mut self, count: usize) -> &[u32] {
        match self.len {
            0..=8 => self.rank::<8>(),
            9..=16 => self.rank::<16>(),
            17..=24 => self.rank::<24>(),
            25..=32 => self.rank::<32>(),
            33..=48 => self.rank::<48>(),
            _ => self.select(count),
        }
        &self.keys[..count.min(self.len)]
    }

    /// Sorts up to `N` candidates by counting the nearer ones, in vector code with no branches.
    fn rank<const N: usize>(&mut self) {
        let candidates = &self.candidates[..self.len];
        let mut squared = [0.0; N];
        for (slot, candidate) in squared.iter_mut().zip(candidates) {
            *slot = candidate.0;
        }
        let mut ranks = [0u32; N];
        for &(other, _) in candidates {
            for (rank, &own) in ranks.iter_mut().zip(&squared) {
                *rank += u32::from(other < own);
            }
        }
        self.keys.resize(self.keys.len().max(N), 0);
        let mut ties = [0u8; N];
        for (&rank, &(_, key)) in ranks.iter().zip(candidates) {
            let tied = &mut ties[rank as usize];
            self.keys[rank as usize + usize::from(*tied)] = key;
            *tied += 1;
        }
    }

    fn select(&mut self, count: usize) {
        // The bits of floats that are not negative sort as the floats do.
        let pack =
            |(at, candidate): (u64, &(f32, u32))| u64::from(candidate.0.to_bits()) << 32 | at;
        self.order.clear();
        self.order.extend((0..).zip(&self.candidates[..self.len]).map(pack));
        if count < self.len {
            self.order.select_nth_unstable(count);
            self.order.truncate(count);
        }
        self.order.sort_unstable();
        self.keys.clear();
        self.keys
            .extend(self.order.iter().map(|&packed| self.candidates[packed as u32 as usize].1));
    }
}
