//! Picks the nearest few of the points that a query meets.

use glam::{Vec2, Vec4};

/// Reusable memory for [`SpatialIndex::nearest`](super::SpatialIndex::nearest).
#[derive(Clone, Debug, Default)]
pub struct Nearest {
    /// The squared distance and the key of each candidate. Only the first `len` count.
    candidates: Vec<(f32, u32)>,
    len: usize,
    order: Vec<u64>,
    sorted: Vec<(f32, u32)>,
    keys: Vec<u32>,
    /// A running mean of how far the last point wanted lay. It saves work, and changes no result.
    pub(super) usual_reach: f32,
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
    #[inline]
    pub(super) fn first(&mut self, count: usize, radius: f32) -> &[u32] {
        let is_short = self.len < count;
        let count = count.min(self.len);
        let is_ranked = match self.len {
            0..=16 => self.rank::<4>(),
            17..=32 => self.rank::<8>(),
            _ => false,
        };
        if !is_ranked {
            self.select(count);
        }
        let last =
            self.sorted[..count].last().filter(|_| !is_short).map_or(radius, |last| last.0.sqrt());
        self.usual_reach = 0.75 * self.usual_reach + 0.25 * last.min(1e30);
        self.keys.clear();
        self.keys.extend(self.sorted[..count].iter().map(|candidate| candidate.1));
        &self.keys
    }

    /// Sorts up to `4 * N` candidates by counting the nearer ones, which takes no branches.
    /// It fails if two are equally far.
    fn rank<const N: usize>(&mut self) -> bool {
        let Some(padded) = self.candidates.get(..4 * N) else { return false };
        let (mut squared, mut ranks) = ([Vec4::ZERO; N], [Vec4::ZERO; N]);
        for (lanes, four) in squared.iter_mut().zip(padded.as_chunks::<4>().0) {
            *lanes = Vec4::new(four[0].0, four[1].0, four[2].0, four[3].0);
        }
        for &(other, _) in &padded[..self.len] {
            for (rank, &own) in ranks.iter_mut().zip(&squared) {
                *rank += Vec4::select(Vec4::splat(other).cmplt(own), Vec4::ONE, Vec4::ZERO);
            }
        }
        if self.sorted.len() < 4 * N {
            self.sorted.resize(4 * N, (0.0, 0));
        }
        let (sorted, mut taken) = (&mut self.sorted[..4 * N], 0u64);
        for (&rank, &candidate) in
            bytemuck::cast_slice::<_, f32>(&ranks).iter().zip(&padded[..self.len])
        {
            // Adding 2^23 leaves a small whole number in the low bits.
            let rank = (rank + 8_388_608.0).to_bits() as usize % (4 * N);
            sorted[rank] = candidate;
            taken |= 1 << rank;
        }
        taken + 1 == 1 << self.len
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
        self.sorted.clear();
        self.sorted
            .extend(self.order.iter().map(|&packed| self.candidates[packed as u32 as usize]));
    }
}
