//! Turns counts into a plan: it tries a likely order, and then changes to the best one so far.

use super::super::relaxed::Relaxed;
use super::branch::Branch;
use super::gates::{Gates, MAX_GATES};
use super::problem::{MAX_STEPS, Problem};
use super::rollout::{Policy, Progress, Rollout};
use crate::base::Rng;

#[derive(Clone, Debug, Default)]
pub(super) struct Order {
    pub rollout: Rollout,
    /// Rollouts that have ended.
    pub tries: u64,
    best: Policy,
    /// The counts that the best rollout left unplayed when it got stuck, and its cost.
    score: (i64, f64),
}

impl Order {
    /// Starts on the counts of a branch, rounded up.
    pub fn restart(&mut self, problem: &Problem, graph: &Relaxed, gates: &Gates, branch: &Branch) {
        let whole = |count: f64| ((count - 0.001).ceil() as i64).min(MAX_STEPS + 1);
        let (operators, policy) = (problem.operators(), &mut self.rollout.policy);
        let Policy { counts, order, prefixes, .. } = policy;
        counts.clear();
        counts.extend((0..operators).map(|it| whole(branch.tableau.value(it))));
        let mut lengths = [(0, 0); MAX_GATES];
        for (gate, length) in lengths.iter_mut().enumerate() {
            *length = (branch.prefix(gates, gate).map(|it| whole(it.1)).sum(), gate);
        }
        lengths.sort_unstable();
        prefixes.clear();
        for &(_, gate) in lengths.iter().filter(|it| it.0 > 0) {
            let first = prefixes.len();
            prefixes.resize(first + operators, 0);
            branch.prefix(gates, gate).for_each(|it| prefixes[first + it.0] = whole(it.1));
        }
        // Gathering comes first, and what feeds nothing last. Operators are numbered back from the goal.
        let is_needed = |&need: &u32| {
            graph.required_by[need as usize].iter().any(|&it| counts[it as usize] > 0)
        };
        order.clear();
        for rank in [(false, false), (true, false), (true, true)] {
            let rank_of = |it: usize| {
                (problem.spends[it], problem.spends[it] && !graph.meets[it].iter().any(is_needed))
            };
            let counted =
                (0..operators).rev().filter(|&it| counts[it] > 0 && !problem.is_move(Some(it)));
            order.extend(counted.filter(|&it| rank_of(it) == rank));
        }
        (policy.skips_prefixes, policy.goes_nearest, policy.wastes) = Default::default();
        (policy.rounds, policy.is_paced) = (0, false);
        policy.feeds_cycle.clear();
        (self.tries, self.score) = (0, (i64::MAX, f64::INFINITY));
        self.rollout.looked += 4 * problem.touches.items.len();
        self.rollout.restart(problem);
    }

    /// Takes up the best policy of another.
    pub fn adopt(&mut self, other: &Self) {
        self.best.clone_from(&other.best);
        (self.score, self.tries) = (other.score, other.tries);
    }

    /// Plays one run. Call `vary` once the rollout has ended.
    pub fn step(&mut self, problem: &Problem, graph: &Relaxed) -> Progress {
        let rollout = &mut self.rollout;
        let is_beaten = self.score.0 == 0 && rollout.cost > self.score.1;
        let progress = if is_beaten { Progress::Stuck } else { rollout.step(problem, graph) };
        if self.tries == 0 && self.try_rounds(problem, graph, progress) {
            return Progress::Going;
        }
        if progress == Progress::Going {
            return progress;
        }
        self.tries += 1;
        let rollout = &mut self.rollout;
        let left =
            if progress == Progress::Arrived { 0 } else { 1 + rollout.left.iter().sum::<i64>() };
        rollout.looked += 2 * problem.operators();
        if (left, rollout.cost) <= self.score {
            self.score = (left, rollout.cost);
            self.best.clone_from(&rollout.policy);
            // What had to be added is counted from now on, so that it is done in bulk.
            for operator in
                (0..problem.operators()).filter(|&it| left == 0 && !problem.is_move(Some(it)))
            {
                self.best.counts[operator] = rollout.done[operator];
                if rollout.done[operator] > 0 && !self.best.order.contains(&operator) {
                    self.best.order.insert(0, operator);
                }
            }
        }
        progress
    }

    /// The first rollout starts again in rounds once it lacks something, and again without them if that strays from
    /// the counts. Returns whether it has started again.
    fn try_rounds(&mut self, problem: &Problem, graph: &Relaxed, progress: Progress) -> bool {
        let rollout = &mut self.rollout;
        let starts_again = if rollout.policy.is_paced {
            rollout.has_strayed || progress == Progress::Stuck
        } else if rollout.policy.feeds_cycle.is_empty() && !rollout.lacked.is_empty() {
            rollout.find_cycles(problem, graph);
            rollout.policy.rounds > 0
        } else {
            false
        };
        if starts_again {
            rollout.policy.is_paced ^= true;
            rollout.restart(problem);
        }
        starts_again
    }

    /// Starts a rollout of the best policy with a few changes.
    pub fn vary(&mut self, problem: &Problem) {
        let (policy, mut rng) = (&mut self.rollout.policy, Rng::new(self.tries));
        policy.clone_from(&self.best);
        // Rounds cost extra trips, so only counts that have no plan yet take them up here.
        let is_stuck = self.score.0 > 0;
        policy.is_paced ^=
            self.tries % 8 == 6 && policy.rounds > 0 && (is_stuck || policy.is_paced);
        let count = policy.order.len();
        for _ in 0..if count == 0 { 0 } else { 1 + rng.below(3) } {
            let (from, to) = (rng.below(count), rng.below(count));
            match if self.tries == 1 { 0 } else { rng.below(11) } {
                0 => policy.goes_nearest = self.tries == 1 || !policy.goes_nearest,
                1 => policy.skips_prefixes ^= true,
                2 => policy.wastes ^= true,
                3 => policy.counts[policy.order[from]] -= 1,
                4 => problem.moves.iter().for_each(|&it| policy.counts[it] = 0),
                5 => policy.order[from.min(to)..=from.max(to)].reverse(),
                _ => {
                    let operator = policy.order.remove(from);
                    policy.order.insert(if rng.chance(0.3) { 0 } else { to }, operator);
                }
            }
        }
        self.rollout.restart(problem);
    }
}
