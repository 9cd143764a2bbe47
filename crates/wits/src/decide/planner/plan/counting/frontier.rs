//! Branch and bound over counts. It dives toward whole counts, and then returns to the cheapest open branch.

use super::super::relaxed::Relaxed;
use super::branch::{Branch, Rules, Split};
use super::problem::{Problem, gcd};
use super::tableau::Pivot;
use crate::base::MinMax;

/// The splits in one dive.
const MAX_DIVE: usize = 100;
/// If no whole counts turn up in this much work, it offers the counts that it has.
const OFFER_INTERVAL: u64 = 8_000;
/// Past these, the costliest open branch is given up.
const MAX_OPEN: usize = 256;
const MAX_CELLS: u64 = 1 << 20;
/// One branch is given up past these. The pivots stop a cycle.
const MAX_BRANCH_CELLS: usize = 1 << 19;
const MAX_PIVOTS: usize = 1000;
/// With a wider spread of costs or a larger weight, rounding errors could pass for a proof.
const MAX_SPREAD: f64 = 1e7;
const MAX_WEIGHT: f64 = 1e5;

pub(super) enum Outcome {
    Going,
    /// [`Frontier::offered`] has counts to put in order.
    Counts,
    Exhausted,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// No plan in the branch costs less.
    bound: f64,
    slot: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// Slots keep their memory from search to search. Those from `used` on are free too.
    slots: Vec<Branch>,
    free: Vec<usize>,
    used: usize,
    unsolved: Vec<Entry>,
    /// Solved branches. Those from `children` on came of the last split.
    open: Vec<Entry>,
    children: usize,
    /// The child to dive into, whatever its bound.
    favorite: Option<usize>,
    offered: Entry,
    pub is_whole: bool,
    next_offer: u64,
    dive: usize,
    pivots: usize,
    /// The lowest bound of a branch that was given up.
    abandoned: f64,
    /// The cost that is 1 in a tableau, and a number that divides every cost, or 0.
    scale: f64,
    grain: f64,
    max_cells: usize,
    spare: Vec<f64>,
}

impl Frontier {
    pub fn prepare(&mut self, costs: &[f64], bytes: u64) {
        let paid = costs.iter().copied().filter(|&cost| cost > 0.0);
        self.scale = paid.reduce(f64::at_most).unwrap_or(1.0);
        let thousandths = costs.iter().try_fold(0, |divisor, cost| {
            let whole = (cost * 1000.0).round();
            (whole < 1e15 && whole / 1000.0 == *cost).then(|| gcd(divisor, whole as i64))
        });
        self.grain = thousandths.unwrap_or(0) as f64 / 1000.0;
        (self.max_cells, self.next_offer) = (MAX_CELLS.min(bytes / 8) as usize, OFFER_INTERVAL);
    }

    pub fn restart(&mut self, problem: &Problem, rules: &mut Rules) {
        self.favorite = None;
        self.free.clear();
        self.unsolved.clear();
        self.open.clear();
        (self.used, self.children, self.dive, self.pivots) = (0, 0, 0, 0);
        let is_precise = problem.costs.iter().all(|cost| cost / self.scale < MAX_SPREAD)
            && rules.balance.terms.items.iter().all(|term| term.1.abs() < MAX_WEIGHT);
        self.abandoned = if is_precise { f64::INFINITY } else { 0.0 };
        let slot = self.take_slot();
        self.slots[slot].restart(problem.costs.iter().map(|cost| cost / self.scale), rules);
        rules.balance.looked += self.slots[slot].tableau.size() / 8;
        self.unsolved.push(Entry { bound: 0.0, slot });
    }

    /// Whether no plan can cost less than this.
    pub fn rules_out_less_than(&self, cost: f64) -> bool {
        let bounds = self.open.iter().chain(&self.unsolved).map(|entry| entry.bound);
        is_beaten(bounds.fold(self.abandoned, f64::at_most), cost)
    }

    /// The branch whose counts are to be put in order.
    pub fn offered(&self) -> &Branch {
        &self.slots[self.offered.slot]
    }

    pub fn is_offer_beaten_by(&self, cost: f64) -> bool {
        is_beaten(self.offered.bound, cost)
    }

    /// Splits the offered branch on the order of two gates, if they compete for something.
    pub fn order_gates(&mut self, rules: &mut Rules) -> bool {
        let split = self.offered().rivals(rules);
        split.map(|split| self.split(self.offered, split, rules)).is_some()
    }

    /// Takes the offered branch back. If whole counts gave no plan at their cost, the proof is lost, but counts that
    /// leave out one of their operators are still worth a try.
    pub fn take_back(&mut self, cost: f64, work: u64) {
        self.next_offer = work + OFFER_INTERVAL;
        if self.is_whole && !self.is_offer_beaten_by(cost) {
            self.abandoned = self.abandoned.at_most(self.offered.bound);
            self.slots[self.offered.slot].kept = Some(0);
        }
        self.open.push(self.offered);
        self.children += usize::from(self.is_whole);
    }

    /// Makes one pivot or one split. `best` is the cost of the best plan so far.
    pub fn step(
        &mut self,
        problem: &Problem,
        graph: &Relaxed,
        rules: &mut Rules,
        best: f64,
        work: u64,
    ) -> Outcome {
        if let Some(entry) = self.unsolved.pop() {
            self.pivot(entry, best, &mut rules.balance.looked);
            return Outcome::Going;
        }
        rules.balance.looked += 8 + self.open.len() / 2;
        let Some(entry) = self.choose() else { return Outcome::Exhausted };
        let branch = &mut self.slots[entry.slot];
        if is_beaten(entry.bound, best) {
            self.free.push(entry.slot);
            return Outcome::Going;
        }
        if let Some(first) = branch.kept {
            let is_used =
                |&it: &usize| branch.tableau.value(it) > 0.5 && !problem.is_move(Some(it));
            match (first..problem.operators()).find(is_used) {
                Some(operator) => self.split(entry, Split::Without(operator), rules),
                None => self.free.push(entry.slot),
            }
            return Outcome::Going;
        }
        let flaw = branch.flaw(graph, &problem.start, rules);
        let split = flaw.or_else(|| branch.rounding(&mut rules.balance.looked));
        let is_overdue = work >= self.next_offer;
        let Some(split) = split.filter(|_| !is_overdue) else {
            (self.offered, self.is_whole) = (entry, split.is_none());
            return Outcome::Counts;
        };
        if flaw.is_none() && branch.cut(&mut rules.balance.looked) {
            self.unsolved.push(entry);
        } else {
            self.split(entry, split, rules);
        }
        Outcome::Going
    }

    fn split(&mut self, entry: Entry, split: Split, rules: &mut Rules) {
        let size = self.slots[entry.slot].tableau.size();
        rules.balance.looked += size / 8;
        if self.open.len() >= MAX_OPEN.min(self.max_cells / size) {
            let bound = |index: &usize| self.open[*index].bound;
            let worst = (0..self.open.len()).max_by(|a, b| bound(a).total_cmp(&bound(b)));
            if let Some(worst) = worst.map(|index| self.open.remove(index)) {
                self.abandon(worst);
                self.children = self.open.len();
            }
        }
        let slot = self.take_slot();
        let [first, second] = self.slots.get_disjoint_mut([entry.slot, slot]).expect("one is new");
        second.clone_from(first);
        first.take(split, false, rules);
        second.take(split, true, rules);
        self.unsolved.extend([entry, Entry { slot, ..entry }]);
        self.favorite = matches!(split, Split::Choice(_)).then_some(entry.slot);
    }

    fn pivot(&mut self, mut entry: Entry, best: f64, looked: &mut usize) {
        let tableau = &mut self.slots[entry.slot].tableau;
        let is_too_large = tableau.size() > MAX_BRANCH_CELLS.min(self.max_cells);
        let pivots = std::mem::take(&mut self.pivots);
        if is_too_large || pivots > MAX_PIVOTS {
            return self.abandon(entry);
        }
        let pivot = tableau.pivot(&mut self.spare, looked);
        let mut bound = tableau.cost() * self.scale;
        if self.grain > 0.0 {
            bound = (bound / self.grain * (1.0 - 1e-9) - 1e-3).ceil() * self.grain;
        }
        entry.bound = entry.bound.at_least(bound);
        match pivot {
            _ if is_beaten(entry.bound, best) => self.free.push(entry.slot),
            Pivot::Infeasible => self.free.push(entry.slot),
            Pivot::Solved => self.open.push(entry),
            Pivot::Made => {
                self.unsolved.push(entry);
                self.pivots = pivots + 1;
            }
        }
    }

    fn choose(&mut self) -> Option<Entry> {
        self.dive += 1;
        if self.children >= self.open.len() || self.dive > MAX_DIVE {
            (self.children, self.dive) = (0, 0);
        }
        let bound = |index: &usize| self.open[*index].bound;
        let places = self.children..self.open.len();
        // Of equals, a dive takes the child that rounds up, and a return takes the newest branch.
        let best = match self.dive {
            0 => places.rev().min_by(|a, b| bound(a).total_cmp(&bound(b))),
            _ => places.min_by(|a, b| bound(a).total_cmp(&bound(b))),
        };
        let favorite = self.favorite.take();
        let favorite =
            (self.children..self.open.len()).find(|&it| Some(self.open[it].slot) == favorite);
        let entry = self.open.remove(favorite.or(best)?);
        self.children = self.open.len();
        Some(entry)
    }

    fn abandon(&mut self, entry: Entry) {
        self.abandoned = self.abandoned.at_most(entry.bound);
        self.free.push(entry.slot);
    }

    fn take_slot(&mut self) -> usize {
        self.free.pop().unwrap_or_else(|| {
            self.used += 1;
            if self.slots.len() < self.used {
                self.slots.push(Branch::default());
            }
            self.used - 1
        })
    }
}

/// Whether a plan of this cost is as good as any within a bound, up to rounding.
fn is_beaten(bound: f64, cost: f64) -> bool {
    bound >= cost * (1.0 - 1e-11)
}
