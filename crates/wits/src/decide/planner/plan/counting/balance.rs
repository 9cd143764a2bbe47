//! Linear constraints that the counts of every plan's operators satisfy, whatever their order.

use super::super::Need;
use super::super::fact::Edit;
use super::super::lists::{Lists, contains, insert, refill};
use super::super::pairs::Pairs;
use super::super::relaxed::Relaxed;
use super::problem::{MAX_STEPS, Problem, Side, gcd, implies};

/// A constraint with this much to spare is left out, which is always safe.
const SLACK: i64 = 10_000_000;
/// A counter with a wider range is never the reason for a second trip.
const MAX_LOAD: i64 = 10_000;

/// A constraint is a constant and weighted operators, whose sum must not be negative.
#[derive(Clone, Debug, Default)]
pub(super) struct Balance {
    pub constants: Vec<f64>,
    pub terms: Lists<(usize, f64)>,
    pub required: Vec<usize>,
    /// Pairs of constraints, of which at least one holds. The first is the likelier to give a plan.
    pub choices: Vec<[usize; 2]>,
    pub looked: usize,
    elsewhere: Vec<u64>,
}

impl Balance {
    pub fn clear(&mut self) {
        self.constants.clear();
        self.terms.clear();
        self.required.clear();
        self.choices.clear();
    }

    /// Adds a constraint in lowest terms, which rounds it to what whole counts can reach. Returns none if it could
    /// never bind.
    pub fn add(
        &mut self,
        operators: impl Iterator<Item = usize>,
        constant: i64,
        weight: impl Fn(usize) -> i64,
    ) -> Option<usize> {
        self.looked += 8;
        let (first, mut divisor, mut can_fall) = (self.terms.items.len(), 0, false);
        for (operator, weight) in operators.map(|it| (it, weight(it))) {
            self.looked += 8;
            if weight != 0 {
                self.terms.push((operator, weight as f64));
                (divisor, can_fall) = (gcd(divisor, weight), can_fall || weight < 0);
            }
        }
        let divisor = divisor.max(1);
        if constant >= 0 && (!can_fall || constant / divisor > SLACK) {
            self.terms.items.truncate(first);
            return None;
        }
        self.terms.items[first..].iter_mut().for_each(|term| term.1 /= divisor as f64);
        self.terms.close();
        self.constants.push(constant.div_euclid(divisor) as f64);
        Some(self.constants.len() - 1)
    }

    fn require(
        &mut self,
        operators: impl Iterator<Item = usize>,
        constant: i64,
        weight: impl Fn(usize) -> i64,
    ) {
        let row = self.add(operators, constant, weight);
        self.required.extend(row);
    }

    fn either(&mut self, first: Option<usize>, second: Option<usize>) {
        self.choices.extend(first.zip(second).map(<[usize; 2]>::from));
    }

    /// Operators whose needs cannot hold together are never used.
    pub fn forbid(&mut self, problem: &Problem, graph: &Relaxed, pairs: &Pairs) {
        self.require(0..problem.operators(), 0, |operator| {
            let needs = &graph.requires[operator];
            let fits = |&a: &u32| needs.iter().all(|&b| pairs.allows(a as usize, b as usize));
            let is_empty = problem.touches[operator].iter().any(|it| it.need.low > it.need.high);
            -i64::from(is_empty || !needs.iter().all(fits))
        });
    }

    /// What there is at first, plus what is made, less what is used, covers the goal.
    pub fn count(&mut self, problem: &Problem, side: Side) {
        let (first, last) = (problem.first(side), last(problem, side));
        let unclamped = |operator| match problem.touch(operator, side.fact).edit {
            Some(Edit::Add { amount, .. }) => side.of(amount).min(problem.gain(operator, side)),
            _ => problem.gain(operator, side),
        };
        let (mut clamps, mut nearest, mut drop) = (false, first, 1);
        for operator in problem.changing(side.fact) {
            match problem.touch(operator, side.fact).edit {
                Some(Edit::Set(value)) => nearest = nearest.min(side.of(value)),
                Some(Edit::Add { amount, .. }) => {
                    clamps |= side.of(amount) < problem.gain(operator, side);
                    drop = drop.max(-side.of(amount));
                }
                None => {}
            }
        }
        if !clamps || (nearest - side.min()) / drop > MAX_STEPS {
            return self.require(problem.changing(side.fact), first - last, unclamped);
        }
        self.require(problem.changing(side.fact), first - last, |operator| {
            problem.gain(operator, side)
        });
        // Either no sum stops at the bound, or the counter comes all the way back from there.
        let exact = self.add(problem.changing(side.fact), first - last, unclamped);
        let back = self.add(problem.changing(side.fact), side.min() - last, |it| {
            problem.gain(it, side).max(0)
        });
        self.either(exact, back);
    }

    /// A need on a fact that is only ever set is met as often as it is used up.
    pub fn switch(&mut self, problem: &Problem, graph: &Relaxed, pairs: &Pairs, index: usize) {
        let need = graph.needs[index];
        let breaks = |operator| {
            problem.touch(operator, need.fact).edit.is_some_and(|edit| !edit.can_meet(need))
        };
        let meets = |operator| i64::from(problem.meets(operator, need));
        let holds = problem.holds_at_start(need);
        let is_wanted = implies(problem.goal[need.fact.index()], need);
        self.require(
            problem.changing(need.fact),
            i64::from(holds) - i64::from(is_wanted),
            |operator| {
                meets(operator) - i64::from(breaks(operator) && problem.uses(operator, need))
            },
        );
        if holds && is_wanted {
            let stays =
                self.add(problem.changing(need.fact), 0, |operator| -i64::from(breaks(operator)));
            let returns = self.add(problem.changing(need.fact), -1, meets);
            self.either(stays, returns);
        }
        // The operators that cannot be used while the need holds.
        refill(&mut self.elsewhere, problem.operators().div_ceil(64), 0);
        for operator in 0..problem.operators() {
            if graph.requires[operator].iter().any(|&it| !pairs.allows(index, it as usize)) {
                insert(&mut self.elsewhere, operator);
            }
        }
        self.looked += graph.requires.items.len() + problem.facts.len();
        let elsewhere = std::mem::take(&mut self.elsewhere);
        for &fact in problem.facts.iter().filter(|fact| problem.is_counter[fact.index()]) {
            for side in Side::both(fact) {
                self.trips(problem, graph, index, side, &elsewhere);
            }
        }
        self.elsewhere = elsewhere;
    }

    /// Each stay at a place raises a counter by no more than its range, so a small bag takes many trips.
    fn trips(
        &mut self,
        problem: &Problem,
        graph: &Relaxed,
        index: usize,
        side: Side,
        away: &[u64],
    ) {
        let (place, top): (Need, _) = (graph.needs[index], -problem.floor(side.opposite()));
        let load = top - problem.floor(side);
        if load > MAX_LOAD {
            return;
        }
        self.looked += graph.required_by[index].len() * 2;
        if !graph.required_by[index].iter().any(|&it| problem.gain(it as usize, side) > 0) {
            return;
        }
        let first = if problem.holds_at_start(place) { top } else { problem.first(side) };
        self.require(0..problem.operators(), first - last(problem, side), |operator| {
            let gain = problem.gain(operator, side);
            let stay = if problem.meets(operator, place) { load } else { 0 };
            match contains(away, operator) {
                _ if problem.uses(operator, place) => 0,
                true => stay + gain,
                false => stay + gain.max(0),
            }
        });
    }
}

/// The least that a side can be at the end of a plan.
fn last(problem: &Problem, side: Side) -> i64 {
    side.low(problem.goal[side.fact.index()]).max(problem.floor(side))
}
