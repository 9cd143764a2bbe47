//! The landmark-cut estimate, which never exceeds the true cost.
//!
//! It ignores what actions undo, finds a set of actions of which every plan must use one, charges that set its
//! cheapest cost, and repeats with the costs that are left until the goal is free.

use super::lists::refill;
use super::queue::Queue;
use super::relaxed::Relaxed;
use crate::base::MinMax;

/// The `costliest` of an operator that needs nothing.
const NOTHING: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Operator {
    /// The part of its cost that no landmark has taken.
    left: f64,
    /// How many of its needs have not been reached.
    waiting: u32,
    costliest: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Landmarks {
    fresh: Vec<Operator>,
    unconditional: Vec<u32>,
    operators: Vec<Operator>,
    /// For each need, the cost of reaching it if an operator costs only itself and its costliest need (h-max).
    depth: Vec<f64>,
    queue: Queue,
    /// The needs from which the goal is free, as a list and as marks.
    zone: Vec<u32>,
    in_zone: Vec<bool>,
    cut: Vec<u32>,
    /// Entries looked at since the last `take_work`.
    looked: usize,
}

impl Landmarks {
    pub fn prepare(&mut self, graph: &Relaxed, costs: &[f64]) {
        self.fresh.clear();
        self.unconditional.clear();
        for (operator, &action) in graph.actions.iter().enumerate() {
            let waiting = graph.requires[operator].len() as u32;
            self.fresh.push(Operator { left: costs[action as usize], waiting, costliest: NOTHING });
            if waiting == 0 {
                self.unconditional.push(operator as u32);
            }
        }
        refill(&mut self.in_zone, graph.needs.len(), false);
        self.looked = 0;
    }

    /// Finds all that can be reached from the needs that hold.
    pub fn explore(&mut self, graph: &Relaxed, holding: impl Iterator<Item = usize>) {
        self.operators.clone_from(&self.fresh);
        refill(&mut self.depth, graph.needs.len(), f64::INFINITY);
        self.queue.clear();
        for need in holding {
            self.depth[need] = 0.0;
            self.queue.push(0.0, need as u32);
        }
        for index in 0..self.unconditional.len() {
            self.fire(graph, self.unconditional[index] as usize, 0.0);
        }
        self.looked += graph.needs.len() + graph.actions.len() / 4;
        while let Some((depth, need)) = self.next_need(graph) {
            for &index in &graph.required_by[need as usize] {
                let operator = &mut self.operators[index as usize];
                operator.waiting -= 1;
                if operator.waiting == 0 {
                    operator.costliest = need;
                    self.fire(graph, index as usize, depth);
                }
            }
        }
    }

    pub fn reaches(&self, need: usize) -> bool {
        self.depth[need].is_finite()
    }

    /// The estimate for `goal` after `explore`; infinite if it cannot be reached.
    pub fn estimate(&mut self, graph: &Relaxed, goal: impl Iterator<Item = usize> + Clone) -> f64 {
        let mut total = 0.0;
        loop {
            let Some(costliest) =
                goal.clone().max_by(|&a, &b| self.depth[a].total_cmp(&self.depth[b]))
            else {
                return total;
            };
            if self.depth[costliest] == 0.0 || !self.reaches(costliest) {
                return total + self.depth[costliest];
            }
            self.find_cut(graph, costliest);
            let left = |&operator: &u32| self.operators[operator as usize].left;
            let cheapest = self.cut.iter().map(left).fold(f64::INFINITY, f64::at_most);
            total += cheapest;
            self.discount(graph, cheapest);
        }
    }

    /// The part of `total`, the last estimate, that still stands once `operator` has been paid for: the landmarks
    /// that do not contain it.
    pub fn after(&self, total: f64, operator: usize) -> f64 {
        (total - (self.fresh[operator].left - self.operators[operator].left)).at_least(0.0)
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.looked) as u64 / 16
    }

    /// Collects the operators that lead into the goal's zone from outside it.
    fn find_cut(&mut self, graph: &Relaxed, goal: usize) {
        self.cut.clear();
        self.zone.push(goal as u32);
        self.in_zone[goal] = true;
        let mut next = 0;
        while let Some(&need) = self.zone.get(next) {
            next += 1;
            self.looked += 4 + graph.met_by[need as usize].len();
            for &index in &graph.met_by[need as usize] {
                let Operator { left, waiting, costliest } = self.operators[index as usize];
                if waiting == 0 && left > 0.0 {
                    self.cut.push(index);
                } else if waiting == 0 && costliest != NOTHING && !self.in_zone[costliest as usize]
                {
                    self.in_zone[costliest as usize] = true;
                    self.zone.push(costliest);
                }
            }
        }
        self.cut.retain(|&index| {
            self.in_zone.get(self.operators[index as usize].costliest as usize) != Some(&true)
        });
        self.cut.sort_unstable();
        self.cut.dedup();
        self.zone.drain(..).for_each(|need| self.in_zone[need as usize] = false);
    }

    /// Takes `amount` off the cut's operators and lowers the depths that follow from them.
    fn discount(&mut self, graph: &Relaxed, amount: f64) {
        self.queue.clear();
        for position in 0..self.cut.len() {
            let index = self.cut[position] as usize;
            self.operators[index].left -= amount;
            self.refire(graph, index);
        }
        while let Some((_, need)) = self.next_need(graph) {
            for &index in &graph.required_by[need as usize] {
                if self.operators[index as usize].costliest == need {
                    self.refire(graph, index as usize);
                }
            }
        }
    }

    #[inline(always)]
    fn next_need(&mut self, graph: &Relaxed) -> Option<(f64, u32)> {
        loop {
            let (depth, need) = self.queue.pop()?;
            if depth <= self.depth[need as usize] {
                self.looked += 4 + graph.required_by[need as usize].len();
                return Some((depth, need));
            }
        }
    }

    /// Fires an operator whose costliest need may have changed.
    #[inline(always)]
    fn refire(&mut self, graph: &Relaxed, index: usize) {
        let operator = &mut self.operators[index];
        let mut depth = self.depth.get(operator.costliest as usize).copied().unwrap_or(0.0);
        for &need in &graph.requires[index] {
            if self.depth[need as usize] > depth {
                (depth, operator.costliest) = (self.depth[need as usize], need);
            }
        }
        self.looked += 2;
        self.fire(graph, index, depth);
    }

    #[inline(always)]
    fn fire(&mut self, graph: &Relaxed, index: usize, depth: f64) {
        let depth = depth + self.operators[index].left;
        self.looked += 2;
        for &need in &graph.meets[index] {
            if depth < self.depth[need as usize] {
                self.depth[need as usize] = depth;
                self.queue.push(depth, need);
            }
        }
    }
}
