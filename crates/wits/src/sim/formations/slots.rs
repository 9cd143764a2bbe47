//! The slots of each shape, and who gets which.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::Vec2;

use crate::base::{MinMax, Name};
use crate::scene::{Offset, Pattern};

pub(super) const SHAPES: [&str; 4] = ["wedge", "line", "column", "ring"];
const LINE: Name = Name::new("line");
const COLUMN: Name = Name::new("column");
pub(super) const RING: Name = Name::new("ring");

impl Pattern {
    /// The slots of `count` followers.
    pub(super) fn slots(&self, count: usize) -> Vec<Offset> {
        let spacing = self.spacing;
        let slot = |index: usize| {
            let (side, rank) =
                (if index.is_multiple_of(2) { 1.0 } else { -1.0 }, (index / 2 + 1) as f32);
            match (&self.offsets, self.shape) {
                // Those for whom there is no offset follow in a column.
                (Some(offsets), _) => offsets.get(index).copied().unwrap_or_else(|| {
                    let last = offsets.iter().fold(0.0, |last, it| it.y.at_least(last));
                    Vec2::Y * (last + (index + 1 - offsets.len()) as f32 * spacing)
                }),
                (_, LINE) => Vec2::X * side * rank * spacing,
                (_, COLUMN) => Vec2::Y * (index + 1) as f32 * spacing,
                (_, RING) => {
                    let (sin, cos) = libm::sincosf(TAU * index as f32 / count as f32);
                    // Rounding must not put a slot that is abreast of the leader ahead of it.
                    let back = if cos.abs() < 1e-4 { 0.0 } else { cos };
                    Vec2::new(sin, back) * spacing.at_least(count as f32 * spacing / TAU)
                }
                _ => Vec2::new(side, 1.0) * rank * spacing * FRAC_1_SQRT_2,
            }
        };
        (0..count).map(slot).collect()
    }
}

/// For each of `from`, the index in `to` that makes the sum of squared distances least. Bodies that
/// then move in step never meet, since swapping any two would make the sum greater.
///
/// This is the Hungarian method: each in turn takes the cheapest chain of swaps that ends at a free slot.
pub(super) fn assign(from: &[Vec2], to: &[Vec2]) -> Vec<usize> {
    let cost = |one: usize, slot: usize| from[one].as_dvec2().distance_squared(to[slot].as_dvec2());
    let (mut slot_of, mut holder) = (vec![0; from.len()], vec![None::<usize>; to.len()]);
    let mut prices = vec![0.0; to.len()];
    for new in 0..from.len().min(to.len()) {
        let mut chains =
            Vec::from_iter((0..to.len()).map(|slot| (cost(new, slot) + prices[slot], new)));
        let (mut open, mut closed) = (Vec::from_iter(0..to.len()), Vec::new());
        let mut slot = loop {
            let cheaper = |best: usize, at: usize| {
                if chains[open[at]].0 < chains[open[best]].0 { at } else { best }
            };
            let slot = open.remove((0..open.len()).fold(0, cheaper));
            let Some(ousted) = holder[slot] else { break slot };
            closed.push(slot);
            let so_far = chains[slot].0 - cost(ousted, slot) - prices[slot];
            for &next in &open {
                let length = so_far + cost(ousted, next) + prices[next];
                if length < chains[next].0 {
                    chains[next] = (length, ousted);
                }
            }
        };
        closed.iter().for_each(|it| prices[*it] += chains[slot].0 - chains[*it].0);
        loop {
            let taker = chains[slot].1;
            holder[slot] = Some(taker);
            std::mem::swap(&mut slot_of[taker], &mut slot);
            if taker == new {
                break;
            }
        }
    }
    slot_of
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    fn least(from: &[Vec2], to: &[Vec2]) -> f32 {
        let Some((first, rest)) = from.split_first() else { return 0.0 };
        let with = |at: usize| {
            first.distance_squared(to[at]) + least(rest, &[&to[..at], &to[at + 1..]].concat())
        };
        (0..to.len()).map(with).fold(f32::MAX, f32::at_most)
    }

    #[test]
    fn no_other_order_has_a_smaller_sum() {
        let mut rng = Rng::new(1);
        for round in 0..140 {
            let [from, to] = [(); 2]
                .map(|()| Vec::from_iter((0..round % 7).map(|_| (rng.in_disc() * 4.0).round())));
            let mut slots = assign(&from, &to);
            let sum: f32 =
                from.iter().zip(&slots).map(|(it, at)| it.distance_squared(to[*at])).sum();
            assert_eq!(sum, least(&from, &to));
            slots.sort_unstable();
            assert!(slots.into_iter().eq(0..to.len()));
        }
    }
}
