//! Plays a cycle of recipes in rounds, as when an axe cuts the wood for the next axe.
//!
//! Played in bulk, one recipe takes all of an ingredient that another needs to keep the cycle going. So in each round an
//! operator gets an equal share of its count, and those that only draw on the cycle wait until after the last.

use super::super::super::relaxed::Relaxed;
use super::super::problem::Problem;
use super::{Rollout, Waste};

/// More rounds suit a smaller first stock, and take more work.
const MAX_ROUNDS: i64 = 256;

impl Rollout {
    /// Sets the policy's `feeds_cycle` and `rounds`, by dropping the operators that feed none that is left.
    pub fn find_cycles(&mut self, problem: &Problem, graph: &Relaxed) {
        let (counts, feeds) = (&self.policy.counts, &mut self.policy.feeds_cycle);
        feeds.clear();
        feeds.extend((0..counts.len()).map(|it| counts[it] > 0 && !problem.is_move(Some(it))));
        let mut has_dropped = true;
        while std::mem::take(&mut has_dropped) {
            self.looked += counts.len() + graph.meets.items.len();
            for operator in 0..counts.len() {
                let is_used = |&need: &u32| {
                    graph.required_by[need as usize].iter().any(|&it| feeds[it as usize])
                };
                if feeds[operator] && !graph.meets[operator].iter().any(is_used) {
                    (feeds[operator], has_dropped) = (false, true);
                }
            }
        }
        let most = (0..counts.len()).filter(|&it| feeds[it]).map(|it| counts[it]).max();
        self.policy.rounds = most.unwrap_or(0).min(MAX_ROUNDS);
    }

    pub(super) fn is_in_round(&self) -> bool {
        self.policy.is_paced
            && self.round <= self.policy.rounds
            && self.prefix >= self.policy.prefixes.len()
    }

    /// How often an operator may have been played by the end of the present round.
    pub(super) fn share(&self, operator: usize) -> Option<i64> {
        let policy = &self.policy;
        self.is_in_round().then(|| match policy.feeds_cycle[operator] {
            true => (policy.counts[operator] * self.round + policy.rounds - 1) / policy.rounds,
            false => 0,
        })
    }

    /// Starts the next round if an operator waits for nothing else. Returns whether it did.
    pub(super) fn next_round(&mut self, problem: &Problem) -> bool {
        for place in 0..if self.is_in_round() { self.policy.order.len() } else { 0 } {
            let operator = self.policy.order[place];
            self.looked += 1;
            if self.policy.feeds_cycle[operator]
                && self.left[operator] > 0
                && self.due(operator) <= 0
                && self.repeats(problem, operator, Waste::Excess, true) > 0
            {
                self.round += 1;
                return true;
            }
        }
        false
    }
}
