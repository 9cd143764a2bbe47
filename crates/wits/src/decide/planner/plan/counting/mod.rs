//! Plans for goals that count, by working out how often to use each action before deciding on any order.
//!
//! The counts of every plan satisfy some linear constraints. Branch and bound finds the cheapest whole counts that do,
//! which no plan can undercut, and rollouts put them in order. A plan that costs no more than its counts is a cheapest
//! one. Any other is still a plan, since it was played from the start.

mod balance;
mod branch;
mod frontier;
mod gates;
mod order;
mod problem;
mod rollout;
mod tableau;
mod ways;

use super::backward::Backward;
use super::domain::Tables;
use super::relaxed::Relaxed;
use super::{Action, Need};
use crate::base::MinMax;
use branch::Rules;
use frontier::{Frontier, Outcome};
use gates::Gates;
use order::Order;
use problem::{Problem, Side};
use rollout::Progress;

/// The most operators, and the most needs. It bounds the time of one step.
const MAX_SIZE: usize = 400;
/// Less leaves no room for branches.
const MIN_BYTES: u64 = 16 << 10;
/// Entries looked at for one unit of work.
const UNIT: usize = 20;
/// The work and the rollouts for ordering one branch's counts, and at the end for the best of them.
const BRIEFLY: (u64, u64) = (1_000, 12);
const AT_LENGTH: (u64, u64) = (30_000, 300);
/// Once it has a plan, it looks at no more branches after this much work, or twice what the plan took.
const PATIENCE: u64 = 45_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    Pairs,
    /// Writes the constraints for a fact, and then for a need.
    Constraints(usize),
    Branching,
    Ordering,
    Polishing,
    #[default]
    Over,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Undecided,
    Cheapest,
    Impossible,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Counting {
    stage: Stage,
    problem: Problem,
    rules: Rules,
    frontier: Frontier,
    order: Order,
    /// The order that has come nearest to a cheap plan.
    kept: Order,
    /// What the first rollout of the present counts lacked.
    lacked: Vec<u32>,
    /// The cost of the best plan.
    cost: f64,
    /// Entries looked at in all, and the work at which the present stage gives up.
    looked: usize,
    deadline: u64,
    patience: u64,
}

impl Counting {
    fn stop(&mut self) {
        self.stage = Stage::Over;
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    /// Starts on a query, if it has counters and is not too large. Returns the work.
    pub fn restart(
        &mut self,
        domain: &Tables,
        graph: &Relaxed,
        costs: &[f64],
        start: &[u64],
        bytes: u64,
    ) -> u64 {
        self.stop();
        let size = graph.actions.len().max(graph.needs.len());
        if domain.first_adder.is_none() || size > MAX_SIZE || bytes < MIN_BYTES {
            return 0;
        }
        if self.problem.read(domain, graph, costs, start) {
            self.rules.balance.clear();
            self.rules.gates.clear();
            self.frontier.prepare(&self.problem.costs, bytes);
            (self.stage, self.cost, self.looked) = (Stage::Pairs, f64::INFINITY, 0);
            (self.patience, self.kept.tries) = (u64::MAX, 0);
        }
        ((domain.facts.len() * 4 + self.problem.touches.items.len() * 16) / UNIT) as u64
    }

    /// Takes one step and returns its work. A better plan replaces `steps`. `backward` must be prepared.
    pub fn step(
        &mut self,
        graph: &Relaxed,
        backward: &mut Backward,
        steps: &mut Vec<Action>,
    ) -> (u64, Verdict) {
        let before = self.work();
        match self.stage {
            Stage::Pairs => match backward.grow_pairs(graph) {
                Some(work) => self.looked += work as usize * UNIT,
                None => self.stage = Stage::Constraints(0),
            },
            Stage::Constraints(index) => self.constrain(graph, backward, index),
            Stage::Branching => self.branch(graph),
            Stage::Ordering | Stage::Polishing => self.put_in_order(graph, steps),
            Stage::Over => {}
        }
        let rollout = &mut self.order.rollout;
        let parts = [&mut self.rules.balance.looked, &mut rollout.looked, &mut rollout.ways.looked];
        self.looked += 4 + parts.map(std::mem::take).iter().sum::<usize>();
        let verdict = match self.is_over() && self.frontier.rules_out_less_than(self.cost) {
            true if self.cost.is_finite() => Verdict::Cheapest,
            true => Verdict::Impossible,
            false => Verdict::Undecided,
        };
        (self.work() - before, verdict)
    }

    /// False if a need lies outside all that its fact can come to.
    pub fn may_reach(&self, need: Need) -> bool {
        Side::both(need.fact)
            .iter()
            .all(|side| side.low(need) <= -self.problem.floor(side.opposite()))
    }

    fn work(&self) -> u64 {
        (self.looked / UNIT) as u64
    }

    fn constrain(&mut self, graph: &Relaxed, backward: &Backward, index: usize) {
        let (problem, Rules { balance, gates, .. }) = (&self.problem, &mut self.rules);
        self.stage = Stage::Constraints(index + 1);
        if let Some(&fact) = problem.facts.get(index) {
            if problem.is_counter[fact.index()] {
                Side::both(fact).into_iter().for_each(|side| balance.count(problem, side));
            }
            return;
        }
        let index = index - problem.facts.len();
        let Some(&need) = graph.needs.get(index) else {
            balance.forbid(problem, graph, &backward.pairs);
            self.frontier.restart(problem, &mut self.rules);
            self.stage = Stage::Branching;
            return;
        };
        if !problem.is_counter[need.fact.index()] {
            balance.switch(problem, graph, &backward.pairs, index);
        }
        if Gates::is_tool(problem, need, &graph.required_by[index]) {
            gates.add(problem, balance, need, true);
        }
    }

    fn branch(&mut self, graph: &Relaxed) {
        let work = self.work();
        let outcome = match work > self.patience {
            true => Outcome::Exhausted,
            false => self.frontier.step(&self.problem, graph, &mut self.rules, self.cost, work),
        };
        match outcome {
            Outcome::Going => {}
            Outcome::Counts => {
                self.order.restart(
                    &self.problem,
                    graph,
                    &self.rules.gates,
                    self.frontier.offered(),
                );
                (self.stage, self.deadline) = (Stage::Ordering, self.work() + BRIEFLY.0);
            }
            Outcome::Exhausted
                if self.frontier.rules_out_less_than(self.cost) || self.kept.tries == 0 =>
            {
                self.stop()
            }
            Outcome::Exhausted => {
                self.order.adopt(&self.kept);
                self.order.vary(&self.problem);
                (self.stage, self.deadline) = (Stage::Polishing, self.work() + AT_LENGTH.0);
            }
        }
    }

    fn put_in_order(&mut self, graph: &Relaxed, steps: &mut Vec<Action>) {
        let progress = self.order.step(&self.problem, graph);
        if progress == Progress::Going {
            return;
        }
        let rollout = &self.order.rollout;
        if self.order.tries == 1 {
            self.lacked.clone_from(&rollout.lacked);
        }
        let is_better = progress == Progress::Arrived && rollout.cost < self.cost;
        if is_better {
            self.cost = self.cost.at_most(rollout.cost);
            self.patience = self.patience.min(PATIENCE.max(2 * self.work()));
            steps.clear();
            for &(operator, times) in &rollout.runs {
                steps.resize(steps.len() + times as usize, Action(graph.actions[operator]));
            }
            self.looked += steps.len() / 8 + rollout.runs.len();
        }
        if is_better || self.cost.is_infinite() {
            self.kept.adopt(&self.order);
        }
        let is_polishing = self.stage == Stage::Polishing;
        let tries = if is_polishing { AT_LENGTH.1 } else { BRIEFLY.1 };
        let is_spent = self.order.tries >= tries || self.work() > self.deadline;
        let is_beaten = self.frontier.is_offer_beaten_by(self.cost);
        if is_polishing {
            match is_spent || self.frontier.rules_out_less_than(self.cost) {
                true => self.stop(),
                false => self.order.vary(&self.problem),
            }
        } else if !is_beaten
            && self.frontier.is_whole
            && !self.lacked.is_empty()
            && self.frontier.order_gates(&mut self.rules)
        {
            self.stage = Stage::Branching;
        } else if is_spent || is_beaten || !self.frontier.is_whole {
            self.frontier.take_back(self.cost, self.work());
            if !is_beaten && self.frontier.is_whole && self.add_gate(graph) {
                self.frontier.restart(&self.problem, &mut self.rules);
            }
            self.stage = Stage::Branching;
        } else {
            self.order.vary(&self.problem);
        }
    }

    /// Makes a gate of a need that the counts could not get started on, such as the first coins of a trade.
    fn add_gate(&mut self, graph: &Relaxed) -> bool {
        let Rules { balance, gates, .. } = &mut self.rules;
        let mut lacked = self.lacked.iter().map(|&need| graph.needs[need as usize]);
        lacked.any(|need| gates.add(&self.problem, balance, need, false))
    }
}
