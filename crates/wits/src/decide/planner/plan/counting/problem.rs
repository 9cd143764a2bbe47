//! One query, in the form that counting reads: what each operator asks of each fact, and does to it.

use super::super::domain::Tables;
use super::super::fact::Edit;
use super::super::lists::{Lists, refill};
use super::super::relaxed::Relaxed;
use super::super::{Fact, Need};

/// The longest plan that counting makes. A bound that is more steps away is taken as never reached.
pub(super) const MAX_STEPS: i64 = 100_000;

/// All that one operator asks of one fact, and its change to the fact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub need: Need,
    pub edit: Option<Edit>,
}

/// A counter, or its negation. Whatever is worked out for lower bounds then serves for upper bounds too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub fact: Fact,
    pub sign: i64,
}

impl Side {
    pub fn both(fact: Fact) -> [Self; 2] {
        [1, -1].map(|sign| Self { fact, sign })
    }

    pub fn index(self) -> usize {
        self.fact.index() * 2 + usize::from(self.sign < 0)
    }

    pub fn opposite(self) -> Self {
        Self { sign: -self.sign, ..self }
    }

    pub fn of(self, value: i32) -> i64 {
        self.sign * i64::from(value)
    }

    /// The least that a need allows.
    pub fn low(self, need: Need) -> i64 {
        self.of(if self.sign > 0 { need.low } else { need.high })
    }

    pub fn min(self) -> i64 {
        self.low(self.fact.at_least(i32::MIN))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Problem {
    /// For each operator.
    pub costs: Vec<f64>,
    pub touches: Lists<Touch>,
    /// Whether it does more than add to counters.
    pub spends: Vec<bool>,
    /// The operators that only switch facts that can be switched back, as going to a place does. They may spend on it.
    pub moves: Vec<usize>,
    /// For each fact.
    pub start: Vec<i32>,
    pub goal: Vec<Need>,
    pub is_counter: Vec<bool>,
    /// No operator sets it.
    pub only_sums: Vec<bool>,
    /// The operators that change it.
    changers: Lists<usize>,
    /// The facts that something needs.
    pub facts: Vec<Fact>,
    /// For each side of each fact, the least that it can come to.
    floors: Vec<i64>,
    is_needed: Vec<bool>,
}

impl Problem {
    /// Returns whether there is anything to count.
    pub fn read(&mut self, domain: &Tables, graph: &Relaxed, costs: &[f64], start: &[u64]) -> bool {
        self.start.clear();
        self.start.extend(domain.facts.iter().map(|fact| fact.read(start)));
        self.goal.clear();
        self.goal.extend(domain.facts.iter().map(|fact| fact.at_least(i32::MIN)));
        for need in &graph.needs[..graph.goals] {
            narrow(&mut self.goal[need.fact.index()], *need);
        }
        refill(&mut self.is_needed, domain.facts.len(), false);
        graph.needs.iter().for_each(|need| self.is_needed[need.fact.index()] = true);
        self.facts.clear();
        self.facts.extend(domain.facts.iter().filter(|fact| self.is_needed[fact.index()]));
        refill(&mut self.is_counter, domain.facts.len(), false);
        self.floors.clear();
        self.floors.extend(self.start.iter().flat_map(|&it| [i64::from(it), -i64::from(it)]));
        self.costs.clear();
        self.touches.clear();
        for &action in &graph.actions {
            self.costs.push(costs[action as usize]);
            self.read_action(domain, action as usize);
        }
        let changes = |operator: usize| {
            let changed = self.touches[operator].iter().filter(|touch| touch.edit.is_some());
            changed.map(move |touch| (touch.need.fact.index(), operator))
        };
        self.changers.group(domain.facts.len(), (0..self.costs.len()).flat_map(changes));
        self.moves.clear();
        self.spends.clear();
        refill(&mut self.only_sums, domain.facts.len(), true);
        for operator in 0..self.costs.len() {
            let (mut switches, mut gives, mut spends) = (false, false, false);
            for &Touch { need: Need { fact, .. }, edit } in &self.touches[operator] {
                let Some(edit) = edit else { continue };
                let is_other = |it: &(u32, Edit)| it.1 != edit && costs[it.0 as usize].is_finite();
                let is_switch = !self.is_counter[fact.index()]
                    && domain.changers[fact.index()].iter().any(is_other);
                self.only_sums[fact.index()] &= edit.is_add();
                spends |= !matches!(edit, Edit::Add { amount: 0.., .. });
                switches |= is_switch;
                gives |= !is_switch && !matches!(edit, Edit::Add { amount: ..=0, .. });
            }
            self.spends.push(spends);
            self.moves.extend((switches && !gives).then_some(operator));
        }
        self.is_counter.contains(&true)
    }

    fn read_action(&mut self, domain: &Tables, action: usize) {
        let first = self.touches.items.len();
        let needs = domain.needs[action].iter().map(|&need| (need, None));
        let gives = domain.gives[action].iter().filter(|it| self.is_needed[it.fact.index()]);
        for (need, edit) in needs.chain(gives.map(|it| (it.fact.at_least(i32::MIN), Some(it.edit))))
        {
            match self.touches.items[first..].iter_mut().find(|it| it.need.fact == need.fact) {
                Some(touch) => {
                    narrow(&mut touch.need, need);
                    touch.edit = edit;
                }
                None => self.touches.push(Touch { need, edit }),
            }
        }
        self.touches.close();
        for &Touch { need, edit } in &self.touches.items[first..] {
            self.is_counter[need.fact.index()] |= edit.is_some_and(Edit::is_add);
            for side in Side::both(need.fact) {
                let after = match edit {
                    Some(Edit::Set(value)) => side.of(value),
                    Some(Edit::Add { amount, .. }) if side.of(amount) < 0 => {
                        side.min().max(side.low(need) + side.of(amount))
                    }
                    _ => continue,
                };
                self.floors[side.index()] = self.floors[side.index()].min(after);
            }
        }
    }

    pub fn operators(&self) -> usize {
        self.costs.len()
    }

    pub fn changing(&self, fact: Fact) -> impl Iterator<Item = usize> {
        self.changers[fact.index()].iter().copied()
    }

    pub fn touch(&self, operator: usize, fact: Fact) -> Touch {
        let found = self.touches[operator].iter().find(|touch| touch.need.fact.index == fact.index);
        found.copied().unwrap_or(Touch { need: fact.at_least(i32::MIN), edit: None })
    }

    /// Whether an operator is possible only where `need` holds.
    pub fn uses(&self, operator: usize, need: Need) -> bool {
        implies(self.touch(operator, need.fact).need, need)
    }

    /// Whether an operator can turn `need` from unmet to met.
    pub fn meets(&self, operator: usize, need: Need) -> bool {
        let touch = self.touch(operator, need.fact);
        touch.edit.is_some_and(|edit| edit.can_meet(need)) && !implies(touch.need, need)
    }

    pub fn is_move(&self, operator: Option<usize>) -> bool {
        operator.is_some_and(|operator| self.moves.binary_search(&operator).is_ok())
    }

    pub fn holds_at_start(&self, need: Need) -> bool {
        need.allows(self.start[need.fact.index()])
    }

    pub fn first(&self, side: Side) -> i64 {
        side.of(self.start[side.fact.index()])
    }

    pub fn floor(&self, side: Side) -> i64 {
        self.floors[side.index()]
    }

    /// The most that an operator can raise a side by. It is negative if the side must fall.
    pub fn gain(&self, operator: usize, side: Side) -> i64 {
        let Touch { need, edit } = self.touch(operator, side.fact);
        let before = side.low(need).max(self.floor(side));
        match edit {
            None => 0,
            Some(Edit::Set(value)) => side.of(value) - before,
            Some(Edit::Add { amount, .. }) => {
                side.of(amount).max(side.min() - before).min(-side.opposite().min() - before)
            }
        }
    }
}

fn narrow(need: &mut Need, other: Need) {
    (need.low, need.high) = (need.low.max(other.low), need.high.min(other.high));
}

pub(super) fn implies(need: Need, other: Need) -> bool {
    other.low <= need.low && need.high <= other.high
}

pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
