//! Gets a rollout going again when no counted operator is possible.

use super::super::super::fact::Edit;
use super::super::super::relaxed::Relaxed;
use super::super::problem::{MAX_STEPS, Problem, Side};
use super::super::ways::times_to_meet;
use super::{Rollout, Waste};

impl Rollout {
    /// Raises the counts if they fall short. Otherwise it works toward a tool that a counted operator lacks, the
    /// cheapest ingredients that one lacks, or else the goal.
    pub(super) fn repair(&mut self, problem: &Problem, graph: &Relaxed) -> bool {
        self.repairs_left -= 1;
        self.has_strayed = true;
        self.ways.by_making(problem, graph, &self.values, &self.left);
        if self.raise(problem, graph) {
            return true;
        }
        let (is_first, mut target, mut nearest) =
            (self.lacked.is_empty(), None, (true, f64::INFINITY));
        for &operator in self.policy.order.iter().filter(|&&it| self.left[it] > 0) {
            let needs = &graph.requires[operator];
            self.looked += 2 * needs.len();
            for &need in needs {
                if self.holds(graph, need as usize) {
                    continue;
                }
                self.lacked.extend(is_first.then_some(need));
                let is_stock = problem.is_counter[graph.needs[need as usize].fact.index()];
                let distance = (
                    is_stock,
                    self.ways.cost(if is_stock { needs } else { std::slice::from_ref(&need) }),
                );
                let is_made = !problem.is_move(self.ways.operator(need as usize));
                if is_made && distance.1.is_finite() && distance < nearest {
                    (target, nearest) = (Some(needs), distance);
                    self.tool = (!is_stock).then_some(need);
                }
            }
        }
        if self.tool.is_some() {
            return true;
        }
        match target {
            Some(needs) => self.approach(problem, graph, needs.iter().copied()),
            None => self.approach(problem, graph, 0..graph.goals as u32),
        }
    }

    /// Counts enough of the operator that makes a good of which too little is coming. Returns whether it did.
    fn raise(&mut self, problem: &Problem, graph: &Relaxed) -> bool {
        let mut has_raised = false;
        self.looked += 3 * graph.needs.len();
        for (index, need) in graph.needs.iter().enumerate() {
            let (side, fact) = (Side { fact: need.fact, sign: 1 }, need.fact.index());
            let least = problem.floor(side).max(problem.goal[fact].low.into());
            let short = least - i64::from(self.values[fact]) - self.coming[fact];
            if let Some(operator) =
                self.ways.operator(index).filter(|_| short > 0 && problem.only_sums[fact])
                && let Some(Edit::Add { amount: amount @ 1.., .. }) =
                    problem.touch(operator, need.fact).edit
            {
                let more = (short - 1) / i64::from(amount) + 1;
                self.count(problem, operator, more.min(MAX_STEPS + 1 - self.left[operator]));
                if !self.policy.order.contains(&operator) {
                    self.policy.order.insert(0, operator);
                }
                has_raised = true;
            }
        }
        has_raised
    }

    /// Plays the first run on the way to some needs. Counters come first, so that it travels last.
    pub(super) fn approach(
        &mut self,
        problem: &Problem,
        graph: &Relaxed,
        needs: impl Iterator<Item = u32>,
    ) -> bool {
        let rank = |&need: &usize| {
            let is_counter = problem.is_counter[graph.needs[need].fact.index()];
            (!is_counter, problem.is_move(self.ways.operator(need)))
        };
        let is_unmet = |&need: &usize| !self.holds(graph, need);
        let mut next = needs.map(|it| it as usize).filter(is_unmet).min_by_key(rank);
        for depth in 0..graph.needs.len() {
            let Some((need, operator)) =
                next.and_then(|it| Some((graph.needs[it], self.ways.operator(it)?)))
            else {
                break;
            };
            next = graph.requires[operator]
                .iter()
                .map(|&it| it as usize)
                .filter(is_unmet)
                .min_by_key(rank);
            if next.is_none() {
                let wanted = times_to_meet(problem, operator, need, self.values[need.fact.index()]);
                let times = wanted.min(self.repeats(problem, operator, Waste::Anything, false));
                self.looked += 8 * (1 + depth);
                if times > 0 {
                    self.play(problem, operator, times);
                }
                return times > 0;
            }
        }
        false
    }
}
