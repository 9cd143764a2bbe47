//! Needs that must be met before they can be used, such as an axe whose wood must be cut by hand.
//!
//! Counts alone would let the axe cut its own wood. So a gate gets counts of its own, for the *prefix* of the plan up
//! to where its need first holds. The prefix must balance without the operators that have the need.

use super::super::lists::{Lists, refill};
use super::super::{Fact, Need};
use super::balance::Balance;
use super::problem::{Problem, Side};

pub(super) const MAX_GATES: usize = 12;
/// Each helper is a variable. Past this many, the bound is left weaker and rollouts make up for it.
const MAX_HELPERS: usize = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Gates {
    pub needs: Vec<Need>,
    /// For each gate, the operators that have its need.
    pub users: Lists<usize>,
    /// For each gate, the operators that can help to meet it, in order. Its users are not among them.
    pub helpers: Lists<usize>,
    /// For each gate, the constraints on its prefix.
    pub constraints: Lists<usize>,
    found: Vec<usize>,
    is_found: Vec<bool>,
    /// The counters and the tools that the helpers need.
    sides: Vec<Side>,
    tools: Vec<Need>,
}

impl Gates {
    pub fn clear(&mut self) {
        self.needs.clear();
        self.users.clear();
        self.helpers.clear();
        self.constraints.clear();
    }

    /// Whether some operator has the need and does not use it all up, as with a tool.
    pub fn is_tool(problem: &Problem, need: Need, users: &[u32]) -> bool {
        let side = Self::lacking(problem, need);
        users.iter().any(|&user| match side {
            Some(side) => problem.gain(user as usize, side) > problem.floor(side) - side.low(need),
            None => true,
        })
    }

    /// The side of a counter that must rise to meet a need.
    fn lacking(problem: &Problem, need: Need) -> Option<Side> {
        let lacks = |side: &Side| side.low(need) > problem.first(*side);
        Side::both(need.fact)
            .into_iter()
            .find(lacks)
            .filter(|_| problem.is_counter[need.fact.index()])
    }

    /// Makes a gate of a need, unless the balance of the whole plan already accounts for it. The tools that it takes
    /// become gates too, so that its prefix pays for them.
    pub fn add(
        &mut self,
        problem: &Problem,
        balance: &mut Balance,
        need: Need,
        is_tool: bool,
    ) -> bool {
        self.tools.clear();
        if !self.is_new(problem, need) {
            return false;
        }
        let is_circular = self.find_helpers(problem, need, &mut balance.looked);
        let is_threshold = is_tool && Self::lacking(problem, need).is_some();
        if self.sides.is_empty() || !(is_circular || is_threshold) {
            return false;
        }
        self.push(problem, balance, need);
        while let Some(tool) = self.tools.pop() {
            if self.is_new(problem, tool) {
                self.find_helpers(problem, tool, &mut balance.looked);
                self.push(problem, balance, tool);
            }
        }
        true
    }

    fn is_new(&self, problem: &Problem, need: Need) -> bool {
        self.needs.len() < MAX_GATES
            && self.helpers.items.len() < MAX_HELPERS
            && !self.needs.contains(&need)
            && !problem.holds_at_start(need)
    }

    /// Adds the gate whose helpers were just found.
    fn push(&mut self, problem: &Problem, balance: &mut Balance, need: Need) {
        self.needs.push(need);
        balance.looked += 3 * problem.operators();
        for operator in 0..problem.operators() {
            if problem.uses(operator, need) {
                self.users.push(operator);
            } else if self.is_found[operator] {
                self.helpers.push(operator);
            }
        }
        let is_allowed = |operator| i64::from(!problem.uses(operator, need));
        let meets =
            balance.add(problem.changing(need.fact), -1, |it| i64::from(problem.meets(it, need)));
        self.constraints.items.extend(meets);
        for &side in &self.sides {
            let least = if side.fact == need.fact { side.low(need) } else { i64::MIN };
            let spare = problem.first(side) - least.max(problem.floor(side));
            let row = balance.add(problem.changing(side.fact), spare, |it| {
                is_allowed(it) * problem.gain(it, side)
            });
            self.constraints.items.extend(row);
        }
        [&mut self.users, &mut self.helpers, &mut self.constraints]
            .into_iter()
            .for_each(Lists::close);
    }

    /// Works back from a need through tools and ingredients. Returns whether that leads to a user of the need.
    fn find_helpers(&mut self, problem: &Problem, need: Need, looked: &mut usize) -> bool {
        let lacking = Self::lacking(problem, need);
        refill(&mut self.is_found, problem.operators(), false);
        self.found.clear();
        self.sides.clear();
        self.sides.extend(lacking);
        let mut find = |found: &mut Vec<usize>, fact: Fact, helps: &dyn Fn(usize) -> bool| {
            for operator in problem.changing(fact) {
                *looked += 16;
                if !self.is_found[operator] && helps(operator) {
                    self.is_found[operator] = true;
                    found.push(operator);
                }
            }
        };
        find(&mut self.found, need.fact, &|it| {
            problem.meets(it, need) || lacking.is_some_and(|side| problem.gain(it, side) > 0)
        });
        let (mut next, mut is_circular) = (0, false);
        while let Some(&operator) = self.found.get(next) {
            next += 1;
            if problem.uses(operator, need) {
                is_circular = true;
                continue;
            }
            for other in problem.touches[operator].iter().map(|touch| touch.need) {
                let side = Side { fact: other.fact, sign: 1 };
                if !problem.is_counter[other.fact.index()] {
                    if !problem.holds_at_start(other) {
                        let makes = |it| problem.meets(it, other) && !problem.is_move(Some(it));
                        let before = self.found.len();
                        find(&mut self.found, other.fact, &makes);
                        self.tools.extend((self.found.len() > before).then_some(other));
                    }
                } else if side.low(other) > problem.floor(side)
                    && self.sides.iter().all(|known| known.index() != side.index())
                {
                    self.sides.push(side);
                    find(&mut self.found, other.fact, &|it| problem.gain(it, side) > 0);
                }
            }
        }
        is_circular
    }
}
