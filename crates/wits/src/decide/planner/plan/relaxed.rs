//! The part of a domain that matters to one goal, as a graph of needs and the actions that meet
//! them.

use super::Need;
use super::domain::Tables;
use super::lists::{Lists, refill};

const NONE: u32 = u32::MAX;

/// Needs and actions are numbered afresh here; such an action is called an operator.
#[derive(Clone, Debug, Default)]
pub(super) struct Relaxed {
    /// Each distinct need, the goal's first.
    pub needs: Vec<Need>,
    /// How many of them are the goal's.
    pub goals: usize,
    /// For each operator, the domain's action.
    pub actions: Vec<u32>,
    /// For each of the domain's actions, the operator, if it is relevant.
    operators: Vec<u32>,
    /// For each operator, its needs.
    pub requires: Lists,
    /// For each operator, the needs that it can meet.
    pub meets: Lists,
    /// For each need, the operators that have it.
    pub required_by: Lists,
    /// For each need, the operators that can meet it.
    pub met_by: Lists,
    /// A linked list of the needs on each fact.
    first_on_fact: Vec<u32>,
    next_on_fact: Vec<u32>,
}

impl Relaxed {
    /// Works back from the goal through the actions that are switched on. Returns the number of entries looked at.
    pub fn build(&mut self, domain: &Tables, goal: &[Need], costs: &[f64]) -> usize {
        self.needs.clear();
        self.next_on_fact.clear();
        self.actions.clear();
        self.requires.clear();
        self.met_by.clear();
        refill(&mut self.first_on_fact, domain.facts.len(), NONE);
        refill(&mut self.operators, costs.len(), NONE);
        for &need in goal {
            self.number(need);
        }
        self.goals = self.needs.len();
        let mut looked = costs.len() + domain.facts.len();
        while let Some(&need) = self.needs.get(self.met_by.len()) {
            let changers = &domain.changers[need.fact.index()];
            // Any change to a counter may set up the sum that meets the need.
            let counted = changers.iter().any(|(_, edit)| edit.is_add());
            for &(action, edit) in changers {
                if costs[action as usize].is_finite() && (counted || edit.can_meet(need)) {
                    let operator = self.include(domain, action);
                    if edit.can_meet(need) {
                        self.met_by.push(operator);
                    }
                }
            }
            self.met_by.close();
            looked += changers.len();
        }
        self.meets.invert(&self.met_by, self.actions.len());
        self.required_by.invert(&self.requires, self.needs.len());
        looked + self.requires.items.len()
    }

    pub fn operator(&self, action: usize) -> Option<usize> {
        Some(self.operators[action])
            .filter(|&operator| operator != NONE)
            .map(|operator| operator as usize)
    }

    /// The needs that hold in a state.
    pub fn holding(&self, state: &[u64]) -> impl Iterator<Item = usize> {
        (0..self.needs.len()).filter(|&need| self.needs[need].holds(state))
    }

    fn include(&mut self, domain: &Tables, action: u32) -> u32 {
        if self.operators[action as usize] == NONE {
            self.operators[action as usize] = self.actions.len() as u32;
            self.actions.push(action);
            for &need in &domain.needs[action as usize] {
                let number = self.number(need);
                self.requires.push(number);
            }
            self.requires.close();
        }
        self.operators[action as usize]
    }

    fn number(&mut self, need: Need) -> u32 {
        let first = &mut self.first_on_fact[need.fact.index()];
        let mut known = *first;
        while known != NONE {
            if self.needs[known as usize] == need {
                return known;
            }
            known = self.next_on_fact[known as usize];
        }
        self.next_on_fact.push(*first);
        *first = self.needs.len() as u32;
        self.needs.push(need);
        *first
    }
}
