//! One branch of the search for counts, and the ways to split it where its cheapest counts are no plan.

use super::super::lists::refill;
use super::super::relaxed::Relaxed;
use super::balance::Balance;
use super::gates::{Gates, MAX_GATES};
use super::tableau::{TOLERANCE, Tableau};
use crate::base::{MinMax, reusable};

/// In place of a gate, the whole plan.
const WHOLE: usize = MAX_GATES;
/// Rounds of cuts on the way to one branch. Each builds on the last one's rounding errors.
const MAX_ROUNDS: u32 = 24;
const CUTS_IN_A_ROUND: usize = 8;

/// What the branches of one search share.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub balance: Balance,
    pub gates: Gates,
    /// For each need.
    is_reached: Vec<bool>,
    missing: Vec<u32>,
    /// The operators that have a missing need, and those that could be the first to meet one.
    blocked: Vec<usize>,
    landmark: Vec<usize>,
}

/// Two conditions of which every plan meets one, and the present counts as a rule neither.
#[derive(Clone, Copy)]
pub(super) enum Split {
    /// The first constraint of this choice holds, or else the second.
    Choice(usize),
    /// The prefix of `later` has no user of `gate`, or contains that gate's prefix.
    Gate {
        gate: usize,
        later: usize,
    },
    /// One gate is passed before the other.
    Order([usize; 2]),
    /// No blocked operator is used, or one of the landmark is.
    Landmark {
        is_wanted: bool,
    },
    /// An operator is not used, or it is. The second leaves the counts as they are.
    Without(usize),
    Round {
        variable: usize,
        down: f64,
    },
}

reusable! {
    /// The first variables are the counts of the operators, and the rest belong to prefixes.
    #[derive(Debug, Default)]
    pub(super) struct Branch {
        pub tableau: Tableau,
        /// For each gate, the first variable of its prefix, or 0.
        prefixes: [usize; MAX_GATES],
        /// For each prefix, a bit for each gate whose prefix it contains.
        nested: [u16; MAX_GATES + 1],
        /// The choices whose second constraint it has taken.
        chosen: Vec<usize>,
        /// If its counts could not be put in order: the operators below this have been tried without.
        pub kept: Option<usize>,
        rounds: u32,
        /// Rounds of cuts that may come before the next split.
        rounds_due: u32,
    }
}

impl Branch {
    pub fn restart(&mut self, costs: impl ExactSizeIterator<Item = f64>, rules: &mut Rules) {
        self.tableau.restart(costs);
        (self.prefixes, self.nested, self.rounds, self.rounds_due) = Default::default();
        (self.rounds_due, self.kept) = (6, None);
        self.chosen.clear();
        let Balance { required, constants, terms, looked, .. } = &mut rules.balance;
        for &row in required.iter() {
            self.tableau.require(constants[row], terms[row].iter().copied(), looked);
        }
    }

    /// The counts in a gate's prefix, if it has one.
    pub fn prefix(&self, gates: &Gates, gate: usize) -> impl Iterator<Item = (usize, f64)> {
        let first = self.prefixes[gate];
        let helpers = if first == 0 { &[] } else { &gates.helpers[gate] };
        helpers.iter().zip(first..).map(|(&operator, it)| (operator, self.tableau.value(it)))
    }

    /// Finds a reason, other than fractions, why the counts are no plan.
    pub fn flaw(&self, graph: &Relaxed, start: &[i32], rules: &mut Rules) -> Option<Split> {
        let Rules { balance, gates, .. } = rules;
        balance.looked += balance.choices.len() * 8 + gates.users.items.len() * gates.needs.len();
        let fails = |&row: &usize| {
            let terms = balance.terms[row].iter().map(|it| it.1 * self.tableau.value(it.0));
            balance.constants[row] + terms.sum::<f64>() < -100.0 * TOLERANCE
        };
        let is_open =
            |choice: &usize| fails(&balance.choices[*choice][0]) && !self.chosen.contains(choice);
        if let Some(choice) = (0..balance.choices.len()).find(is_open) {
            return Some(Split::Choice(choice));
        }
        for later in (0..=WHOLE).rev().filter(|&it| it == WHOLE || self.prefixes[it] != 0) {
            for gate in (0..gates.needs.len()).filter(|gate| self.nested[later] >> gate & 1 == 0) {
                let users = gates.users[gate].iter();
                let mut counts = users.filter_map(|&it| variable(&self.prefixes, gates, later, it));
                if counts.any(|it| self.tableau.value(it) > TOLERANCE) {
                    return Some(Split::Gate { gate, later });
                }
            }
        }
        self.find_landmark(graph, start, rules)
    }

    /// Looks for a need that is used, and that the operators in use could not reach even if they undid nothing.
    fn find_landmark(&self, graph: &Relaxed, start: &[i32], rules: &mut Rules) -> Option<Split> {
        let Rules { is_reached, missing, blocked, landmark, balance, .. } = rules;
        is_reached.clear();
        is_reached.extend(graph.needs.iter().map(|it| it.allows(start[it.fact.index()])));
        blocked.clear();
        blocked.extend((0..graph.actions.len()).filter(|&it| self.tableau.value(it) > TOLERANCE));
        balance.looked += graph.needs.len() + graph.actions.len();
        let lack = |is_reached: &[bool], operator: usize| {
            graph.requires[operator].iter().copied().find(|&need| !is_reached[need as usize])
        };
        loop {
            let before = blocked.len();
            balance.looked += before * 4;
            blocked.retain(|&operator| {
                let waits = lack(is_reached, operator).is_some();
                if !waits {
                    graph.meets[operator].iter().for_each(|&it| is_reached[it as usize] = true);
                }
                waits
            });
            if blocked.len() == before {
                break;
            }
        }
        let wanted = (0..graph.goals as u32).find(|&need| !is_reached[need as usize]);
        refill(missing, 1, wanted.or_else(|| lack(is_reached, *blocked.first()?))?);
        blocked.clear();
        landmark.clear();
        let mut next = 0;
        while let Some(&need) = missing.get(next) {
            next += 1;
            blocked.extend(graph.required_by[need as usize].iter().map(|&it| it as usize));
            for operator in graph.met_by[need as usize].iter().map(|&it| it as usize) {
                balance.looked += 4 + missing.len();
                if !graph.requires[operator].iter().any(|need| missing.contains(need)) {
                    match lack(is_reached, operator) {
                        Some(need) => missing.push(need),
                        None if landmark.contains(&operator) => {}
                        None => landmark.push(operator),
                    }
                }
            }
        }
        Some(Split::Landmark { is_wanted: wanted.is_some() })
    }

    /// How far a variable is from a whole number.
    fn fraction(&self, variable: usize) -> f64 {
        let value = self.tableau.value(variable);
        let part = value - value.floor();
        part.at_most(1.0 - part)
    }

    /// Splits on a fractional count. A small one goes first, since rounding it changes the most.
    pub fn rounding(&self, looked: &mut usize) -> Option<Split> {
        *looked += self.tableau.variables() * 3;
        let weight = |it: usize| self.fraction(it) / (1.0 + self.tableau.value(it));
        let fractional =
            (0..self.tableau.variables()).filter(|&it| self.fraction(it) > 100.0 * TOLERANCE);
        let variable = fractional.max_by(|&a, &b| weight(a).total_cmp(&weight(b)))?;
        Some(Split::Round { variable, down: self.tableau.value(variable).floor() })
    }

    /// Adds a round of cuts if one is due, and returns whether it did.
    pub fn cut(&mut self, looked: &mut usize) -> bool {
        self.tableau.drop_slack_cuts(looked);
        if self.rounds_due == 0 || self.rounds == MAX_ROUNDS {
            return false;
        }
        let (count, mut made) = (self.tableau.variables(), 0);
        *looked += count * 2;
        for variable in (0..count).map(|it| (it + self.rounds as usize * 7) % count) {
            if made < CUTS_IN_A_ROUND && self.fraction(variable) > 0.02 {
                self.tableau.cut(variable, looked);
                made += 1;
            }
        }
        (self.rounds, self.rounds_due) = (self.rounds + 1, self.rounds_due - 1);
        made > 0
    }

    /// Narrows the branch to one of a split's two conditions.
    pub fn take(&mut self, split: Split, is_second: bool, rules: &mut Rules) {
        let Rules { balance, gates, blocked, landmark, .. } = rules;
        let Balance { constants, terms, choices, looked, .. } = balance;
        let Self { tableau, prefixes, .. } = self;
        self.rounds_due = self.rounds_due.max(1);
        match (split, is_second) {
            (Split::Choice(choice), _) => {
                let (first, row) = (choices[choice][0], choices[choice][usize::from(is_second)]);
                tableau.require(constants[row], terms[row].iter().copied(), looked);
                if is_second {
                    self.chosen.push(choice);
                    let opposite = terms[first].iter().map(|&(it, weight)| (it, -weight));
                    tableau.require(-constants[first] - 1.0, opposite, looked);
                }
            }
            (Split::Without(operator), false) => {
                self.kept = None;
                tableau.require(0.0, [(operator, -1.0)], looked);
            }
            (Split::Without(operator), true) => {
                self.kept = Some(operator + 1);
                tableau.require(-1.0, [(operator, 1.0)], looked);
            }
            (Split::Round { variable, down }, false) => {
                tableau.require(down, [(variable, -1.0)], looked)
            }
            (Split::Round { variable, down }, true) => {
                tableau.require(-down - 1.0, [(variable, 1.0)], looked);
            }
            (Split::Landmark { is_wanted }, false) => {
                tableau.require(
                    -f64::from(is_wanted),
                    blocked.iter().map(|&it| (it, -1.0)),
                    looked,
                );
            }
            (Split::Landmark { .. }, true) => {
                tableau.require(-1.0, landmark.iter().map(|&it| (it, 1.0)), looked);
            }
            (Split::Gate { gate, later }, false) => {
                let users =
                    gates.users[gate].iter().filter_map(|&it| variable(prefixes, gates, later, it));
                tableau.require(0.0, users.map(|it| (it, -1.0)), looked);
            }
            (Split::Gate { gate, later }, true) => self.nest(gate, later, rules),
            (Split::Order([gate, later]), false) | (Split::Order([later, gate]), true) => {
                self.nest(gate, later, rules);
            }
        }
    }

    /// Makes a gate's prefix part of a later one.
    fn nest(&mut self, gate: usize, later: usize, Rules { balance, gates, .. }: &mut Rules) {
        let Balance { constants, terms, looked, .. } = balance;
        let Self { tableau, prefixes, nested, .. } = self;
        nested[later] |= 1 << gate;
        let is_new = prefixes[gate] == 0;
        if is_new {
            prefixes[gate] = tableau.variables();
            tableau.add_variables(gates.helpers[gate].len());
            *looked += tableau.size() / 8;
        }
        let [inner, outer] = [gate, later].map(|gate| {
            let (prefixes, gates) = (&*prefixes, &*gates);
            move |operator| variable(prefixes, gates, gate, operator)
        });
        for &row in gates.constraints[gate].iter().filter(|_| is_new) {
            let own = terms[row].iter().filter_map(|it| Some((inner(it.0)?, it.1)));
            tableau.require(constants[row], own, looked);
        }
        for (&operator, own) in gates.helpers[gate].iter().zip(prefixes[gate]..) {
            if outer(operator).is_some() || gates.users[later].contains(&operator) {
                let outer = outer(operator).map(|outer| (outer, 1.0));
                tableau.require(0.0, outer.into_iter().chain([(own, -1.0)]), looked);
            }
        }
        // What the earlier prefix spends is gone, even if that is no help to the later one.
        for &row in if later == WHOLE { &[] } else { &gates.constraints[later] } {
            if terms[row].iter().any(|it| outer(it.0).is_none() && inner(it.0).is_some()) {
                let both = |it: &(usize, f64)| Some((outer(it.0).or(inner(it.0))?, it.1));
                tableau.require(constants[row], terms[row].iter().filter_map(both), looked);
            }
        }
    }

    /// Finds two prefixes in no order, of which one spends what the other needs.
    pub fn rivals(&self, Rules { balance, gates, .. }: &mut Rules) -> Option<Split> {
        let present = || (0..gates.needs.len()).filter(|&gate| self.prefixes[gate] != 0);
        let pairs = present().flat_map(|gate| present().map(move |other| [gate, other]));
        let is_nested = |gate: usize, later: usize| self.nested[later] >> gate & 1 == 1;
        let mut open = pairs.filter(|&[a, b]| a != b && !is_nested(a, b) && !is_nested(b, a));
        open.find(|&[gate, other]| {
            let mut terms = gates.constraints[other].iter().flat_map(|&row| &balance.terms[row]);
            balance.looked += 4 * gates.helpers[other].len();
            terms.any(|&(operator, weight)| {
                let own = variable(&self.prefixes, gates, gate, operator);
                weight < 0.0 && own.is_some_and(|it| self.tableau.value(it) > 0.5)
            })
        })
        .map(Split::Order)
    }
}

/// The variable that counts an operator in a gate's prefix.
fn variable(prefixes: &[usize], gates: &Gates, gate: usize, operator: usize) -> Option<usize> {
    if gate == WHOLE {
        return Some(operator);
    }
    Some(prefixes[gate] + gates.helpers[gate].binary_search(&operator).ok()?)
}
