//! A* on the stack, for the many game problems that end within a handful of states.

use super::Action;
use super::domain::{BitChanges, Tables};
use super::lists::ones;

/// Past this many states, scanning them costs more than a hash table and a queue do.
const MAX_STATES: usize = 32;
/// With more actions than this, a search rarely fits and the attempt is not worth its cost.
pub(super) const MAX_ACTIONS: usize = 32;

#[derive(Clone, Copy, Default)]
struct Node {
    state: u64,
    spent: f64,
    /// `spent` plus the estimate.
    bound: f64,
    parent: u32,
    action: u32,
}

/// The wanted bits of a state of one word, and a lower bound on the price of each.
#[derive(Clone, Copy)]
pub(super) struct BitGoal {
    pub mask: u64,
    pub value: u64,
    pub rate: f64,
}

/// Returns the work done, and whether `steps` now holds a cheapest plan, last step first.
pub(super) fn search(
    domain: &Tables,
    changes: &[BitChanges],
    costs: &[f64],
    start: u64,
    goal: BitGoal,
    steps: &mut Vec<Action>,
) -> (u64, bool) {
    let mut nodes = [Node::default(); MAX_STATES];
    nodes[0].state = start;
    // `open` has a bit for each node; `hashes` has one for each state's hash, so that most new states need no scan.
    let hash = |state: u64| 1u64 << (state.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58);
    let (mut count, mut open, mut hashes, mut work) = (1, 1u64, hash(start), 0);
    while open != 0 && count <= MAX_STATES {
        let (mut best, mut lowest) = (0, f64::INFINITY);
        for index in ones(open).map(|index| index % MAX_STATES) {
            if nodes[index].bound <= lowest {
                (best, lowest) = (index, nodes[index].bound);
            }
        }
        open &= !(1 << best);
        let Node { state, spent, .. } = nodes[best];
        if state & goal.mask == goal.value {
            while best != 0 {
                steps.push(Action(nodes[best].action));
                best = nodes[best].parent as usize;
            }
            return (work, true);
        }
        work += 1;
        domain.applicable.for_each(
            &domain.needs,
            &[state],
            #[inline(always)]
            |action| {
                let (child, spent) =
                    (state & !changes[action].mask | changes[action].value, spent + costs[action]);
                let held =
                    if hashes & hash(child) == 0 { &[] } else { &nodes[..count.min(MAX_STATES)] };
                let known = held.iter().rposition(|node| node.state == child);
                if spent < known.map_or(f64::INFINITY, |index| held[index].spent) {
                    let index = known.unwrap_or(count);
                    count += usize::from(known.is_none());
                    if let Some(node) = nodes.get_mut(index) {
                        let unmet = ones((child ^ goal.value) & goal.mask);
                        let bound = unmet.fold(spent, |bound, _| bound + goal.rate);
                        *node = Node {
                            state: child,
                            spent,
                            bound,
                            parent: best as u32,
                            action: action as u32,
                        };
                        open |= 1 << index;
                        hashes |= hash(child);
                    }
                }
            },
        );
    }
    (work, false)
}
