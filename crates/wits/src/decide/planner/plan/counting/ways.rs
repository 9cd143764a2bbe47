//! Estimates a cheap way to meet each need, as if operators undid nothing.

use super::super::Need;
use super::super::fact::Edit;
use super::super::lists::refill;
use super::super::relaxed::Relaxed;
use super::problem::{Problem, Side};

/// No way is looked for that is more operators deep.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Ways {
    /// For each need, the cost to meet it, and the operator that does.
    best: Vec<(f64, Option<usize>)>,
    /// For each need, the value that its fact is brought from.
    from: Vec<i32>,
    pub looked: usize,
}

impl Ways {
    pub fn operator(&self, need: usize) -> Option<usize> {
        self.best[need].1
    }

    pub fn cost(&self, needs: &[u32]) -> f64 {
        needs.iter().map(|&need| self.best[need as usize].0).sum()
    }

    /// Finds ways that take only moves. Operators with a count `left` are all but free.
    pub fn by_moves(&mut self, problem: &Problem, graph: &Relaxed, values: &[i32], left: &[i64]) {
        self.restart(graph, |need| values[need.fact.index()]);
        self.spread(problem, graph, left, problem.moves.iter().copied());
    }

    /// Finds ways that make every ingredient from nothing, so that following them never goes round a cycle of trades.
    /// What is in stock counts only where there is no such way.
    pub fn by_making(&mut self, problem: &Problem, graph: &Relaxed, values: &[i32], left: &[i64]) {
        self.restart(graph, |Need { fact, low, .. }| {
            let value = values[fact.index()];
            let is_stock = problem.is_counter[fact.index()] && value >= low;
            let floor = problem.floor(Side { fact, sign: 1 }) as i32;
            if is_stock && value <= problem.goal[fact.index()].high && low > floor {
                floor
            } else {
                value
            }
        });
        let operators = (0..problem.operators()).rev();
        self.spread(problem, graph, left, operators.clone());
        let mut has_stock = false;
        for (need, best) in graph.needs.iter().zip(&mut self.best) {
            if best.0.is_infinite() && need.allows(values[need.fact.index()]) {
                (best.0, has_stock) = (0.0, true);
            }
        }
        if has_stock {
            self.spread(problem, graph, left, operators);
        }
    }

    fn restart(&mut self, graph: &Relaxed, from: impl Fn(Need) -> i32) {
        self.from.clear();
        self.from.extend(graph.needs.iter().copied().map(from));
        refill(&mut self.best, graph.needs.len(), (f64::INFINITY, None));
        for ((need, &from), best) in graph.needs.iter().zip(&self.from).zip(&mut self.best) {
            if need.allows(from) {
                best.0 = 0.0;
            }
        }
        self.looked += graph.needs.len();
    }

    fn spread(
        &mut self,
        problem: &Problem,
        graph: &Relaxed,
        left: &[i64],
        operators: impl Iterator<Item = usize> + Clone,
    ) {
        for _ in 0..MAX_DEPTH {
            let mut is_settled = true;
            for operator in operators.clone() {
                let price = problem.costs[operator] * if left[operator] > 0 { 0.01 } else { 1.0 };
                let once = price + self.cost(&graph.requires[operator]);
                self.looked += 2 + graph.requires[operator].len();
                for need in graph.meets[operator].iter().map(|&need| need as usize) {
                    if once < self.best[need].0 {
                        let times =
                            times_to_meet(problem, operator, graph.needs[need], self.from[need]);
                        self.looked += 4;
                        if times > 0 && once * (times as f64) < self.best[need].0 {
                            self.best[need] = (once * times as f64, Some(operator));
                            is_settled = false;
                        }
                    }
                }
            }
            if is_settled {
                break;
            }
        }
    }
}

/// How often an operator must be repeated to bring a value to a need; 0 if it leads away.
pub(super) fn times_to_meet(problem: &Problem, operator: usize, need: Need, value: i32) -> i64 {
    let Some(Edit::Add { amount, .. }) = problem.touch(operator, need.fact).edit else { return 1 };
    let gap = i64::from(if value < need.low { need.low } else { need.high }) - i64::from(value);
    let amount = i64::from(amount);
    if gap * amount.signum() > 0 { (gap - gap.signum()) / amount + 1 } else { 0 }
}
