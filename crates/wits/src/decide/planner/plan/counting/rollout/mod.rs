//! Plays counted operators from the start, greedily, and adds whatever the counts turn out to lack.

mod repair;
mod rounds;

use super::super::fact::Edit;
use super::super::lists::refill;
use super::super::relaxed::Relaxed;
use super::problem::{MAX_STEPS, Problem, Side, Touch};
use super::ways::Ways;
use crate::base::reusable;

/// Runs in a row that were not counted, after which the rollout is taken to go in circles.
const MAX_UNCOUNTED: usize = 60;
/// The repairs that a rollout may make, for the same reason, and the counted steps that earn it one more.
const REPAIRS: i64 = 100;
const STEPS_PER_REPAIR: i64 = 4;

reusable! {
    /// All that decides a rollout.
    #[derive(Debug, Default)]
    pub(super) struct Policy {
        /// For each operator.
        pub counts: Vec<i64>,
        /// The operators that are not moves, most urgent first.
        pub order: Vec<usize>,
        /// Counts for each operator, for each prefix to be played first.
        pub prefixes: Vec<i64>,
        pub skips_prefixes: bool,
        /// It goes to the nearest work, and not to the most urgent.
        pub goes_nearest: bool,
        /// It lets a surplus overflow sooner than move on.
        pub wastes: bool,
        /// For each operator, whether it lies on a cycle of recipes or supplies one. Empty until worked out.
        pub feeds_cycle: Vec<bool>,
        /// The rounds to play those operators in, or 0 if there are none.
        pub rounds: i64,
        /// It plays in rounds, after the prefixes. There must be some.
        pub is_paced: bool,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Going,
    Arrived,
    Stuck,
}

/// What a run may lose to a counter's upper bound.
#[derive(Clone, Copy, PartialEq)]
enum Waste {
    /// What would overshoot the goal.
    Excess,
    /// What the goal can do without.
    Surplus,
    Anything,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rollout {
    pub policy: Policy,
    /// Operators, and how often each is repeated.
    pub runs: Vec<(usize, i64)>,
    pub cost: f64,
    /// For each operator, how often it was played, and how often it has yet to be.
    pub done: Vec<i64>,
    pub left: Vec<i64>,
    /// The needs that kept counted operators waiting when it first got stuck.
    pub lacked: Vec<u32>,
    /// It has needed a repair, or has played what was not counted.
    pub has_strayed: bool,
    pub looked: usize,
    pub ways: Ways,
    /// For each fact, its value, and what the counts that are left would add to it.
    values: Vec<i32>,
    coming: Vec<i64>,
    steps: i64,
    /// Where the present prefix starts among the policy's.
    prefix: usize,
    /// Counted from 1.
    round: i64,
    uncounted: usize,
    repairs_left: i64,
    /// A need that it makes before all else, so that no counted operator takes the ingredients.
    tool: Option<u32>,
}

impl Rollout {
    pub fn restart(&mut self, problem: &Problem) {
        self.runs.clear();
        self.lacked.clear();
        self.values.clone_from(&problem.start);
        refill(&mut self.coming, problem.start.len(), 0);
        refill(&mut self.done, problem.operators(), 0);
        refill(&mut self.left, problem.operators(), 0);
        for operator in 0..problem.operators() {
            self.count(problem, operator, self.policy.counts[operator].max(0));
        }
        (self.cost, self.steps, self.uncounted, self.tool) = (0.0, 0, 0, None);
        (self.round, self.has_strayed) = (1, false);
        self.repairs_left = REPAIRS + self.left.iter().sum::<i64>() / STEPS_PER_REPAIR;
        self.prefix = if self.policy.skips_prefixes { self.policy.prefixes.len() } else { 0 };
        self.looked += problem.start.len() / 8;
    }

    /// Plays one run.
    pub fn step(&mut self, problem: &Problem, graph: &Relaxed) -> Progress {
        self.looked += 8;
        if self.steps > MAX_STEPS || self.uncounted > MAX_UNCOUNTED || self.repairs_left < 0 {
            return Progress::Stuck;
        }
        if (0..graph.goals).all(|need| self.holds(graph, need)) {
            return Progress::Arrived;
        }
        self.tool = self.tool.filter(|&need| !self.holds(graph, need as usize));
        if let Some(need) = self.tool {
            if problem.is_move(self.runs.last().map(|run| run.0)) {
                self.ways.by_making(problem, graph, &self.values, &self.left);
            }
            let went = self.approach(problem, graph, [need].into_iter());
            return if went { Progress::Going } else { Progress::Stuck };
        }
        let went = self.work_here(problem, Waste::Excess)
            || self.policy.wastes && self.work_here(problem, Waste::Surplus)
            || self.go_to_work(problem, graph, Waste::Excess)
            || self.next_round(problem)
            || self.work_here(problem, Waste::Surplus)
            || self.go_to_work(problem, graph, Waste::Surplus);
        if !went && self.prefix < self.policy.prefixes.len() {
            self.prefix += problem.operators();
        } else if !went && self.is_in_round() {
            self.round = self.policy.rounds + 1;
        } else if !went && !self.repair(problem, graph) {
            return Progress::Stuck;
        }
        Progress::Going
    }

    fn holds(&self, graph: &Relaxed, need: usize) -> bool {
        graph.needs[need].allows(self.values[graph.needs[need].fact.index()])
    }

    /// What is left of an operator's count in the present prefix or round.
    fn due(&self, operator: usize) -> i64 {
        let count = self.policy.prefixes.get(self.prefix + operator).copied();
        let count = count.or_else(|| self.share(operator));
        count.map_or(self.left[operator], |it| self.left[operator].min(it - self.done[operator]))
    }

    fn count(&mut self, problem: &Problem, operator: usize, more: i64) {
        self.left[operator] += more;
        self.looked += 1 + problem.touches[operator].len();
        for touch in &problem.touches[operator] {
            if let Some(Edit::Add { amount, .. }) = touch.edit {
                self.coming[touch.need.fact.index()] += more * i64::from(amount);
            }
        }
    }

    /// How often an operator can be repeated from here, or from the right place if `anywhere`.
    fn repeats(&mut self, problem: &Problem, operator: usize, waste: Waste, anywhere: bool) -> i64 {
        let mut most = MAX_STEPS + 1;
        for &Touch { need, edit } in &problem.touches[operator] {
            self.looked += 2;
            let (index, value) = (need.fact.index(), self.values[need.fact.index()]);
            if anywhere && !problem.is_counter[index] {
                continue;
            }
            if !need.allows(value) {
                return 0;
            }
            most = most.min(match edit {
                Some(Edit::Add { amount: amount @ ..=-1, .. }) => {
                    1 + i64::from(value.abs_diff(need.low) / amount.unsigned_abs())
                }
                Some(Edit::Add { amount: amount @ 1.., .. }) => {
                    let (goal, last) = (problem.goal[index], i64::from(value) + self.coming[index]);
                    let least =
                        problem.floor(Side { fact: need.fact, sign: 1 }).max(goal.low.into());
                    let spare = match waste {
                        Waste::Excess => last - i64::from(goal.high),
                        Waste::Surplus => last - least,
                        Waste::Anything => amount.into(),
                    };
                    let room = i64::from(value.abs_diff(need.fact.max)) + spare.max(0);
                    let amount = i64::from(amount);
                    (room / amount).min(1 + i64::from(value.abs_diff(need.high)) / amount)
                }
                // A refill wastes what is still there.
                Some(Edit::Set(new)) if problem.is_counter[index] => match waste {
                    Waste::Excess => i64::from(new < value || value <= need.low.max(0)),
                    Waste::Surplus => i64::from(new != value || self.left[operator] == 1),
                    Waste::Anything => 1,
                },
                Some(Edit::Set(new)) if !need.allows(new) => 1,
                _ => most,
            });
            if most == 0 {
                break;
            }
        }
        most
    }

    fn play(&mut self, problem: &Problem, operator: usize, times: i64) {
        for &Touch { need, edit } in &problem.touches[operator] {
            let value = &mut self.values[need.fact.index()];
            let after = match edit {
                None => continue,
                Some(Edit::Set(new)) => new.into(),
                Some(Edit::Add { amount, .. }) => i64::from(*value) + times * i64::from(amount),
            };
            *value = after.clamp(need.fact.min.into(), need.fact.max.into()) as i32;
        }
        let is_counted = self.left[operator] > 0;
        self.has_strayed |= !is_counted;
        self.uncounted = if is_counted { 0 } else { self.uncounted + 1 };
        self.count(problem, operator, -times.min(self.left[operator]));
        self.looked += 4 + problem.touches[operator].len();
        self.runs.push((operator, times));
        self.done[operator] += times;
        self.steps += times;
        self.cost += problem.costs[operator] * times as f64;
    }

    /// Plays the most urgent counted operator that is possible. Outside the prefix, it may gather but not spend.
    fn work_here(&mut self, problem: &Problem, waste: Waste) -> bool {
        for place in 0..self.policy.order.len() {
            let operator = self.policy.order[place];
            self.looked += 1;
            let is_free = waste == Waste::Excess && !problem.spends[operator];
            let due = if is_free { self.left[operator] } else { self.due(operator) };
            let times =
                if due > 0 { due.min(self.repeats(problem, operator, waste, false)) } else { 0 };
            if times > 0 {
                self.play(problem, operator, times);
                return true;
            }
        }
        false
    }

    /// Makes one move toward a counted operator that lacks nothing else.
    fn go_to_work(&mut self, problem: &Problem, graph: &Relaxed, waste: Waste) -> bool {
        let (mut target, mut nearest, mut has_ways) = (None, f64::INFINITY, false);
        for place in 0..if problem.moves.is_empty() { 0 } else { self.policy.order.len() } {
            let operator = self.policy.order[place];
            self.looked += 1;
            if self.due(operator) <= 0 || self.repeats(problem, operator, waste, true) == 0 {
                continue;
            }
            if !std::mem::replace(&mut has_ways, true) {
                self.ways.by_moves(problem, graph, &self.values, &self.left);
            }
            let distance = self.ways.cost(&graph.requires[operator]);
            if distance < nearest {
                (target, nearest) = (Some(operator), distance);
                if !self.policy.goes_nearest {
                    break;
                }
            }
        }
        target.is_some_and(|it| self.approach(problem, graph, graph.requires[it].iter().copied()))
    }
}
