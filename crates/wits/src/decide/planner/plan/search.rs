//! A search that runs in slices, and its accounting of work.

use std::sync::Arc;

use super::engine::Engine;
use super::error::is_cost;
use super::{Action, Direction, Domain, Need, PlanError, Query};

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// No search has been started.
    #[default]
    Idle,
    /// The slice ended first. Advance it again.
    Searching,
    /// [`Search::steps`] is a plan: a cheapest one, unless [`Search::is_cheapest`] says otherwise.
    Found,
    /// No plan exists. [`Search::blame`] may say why.
    Impossible,
    /// It reached a limit in its [`Settings`](super::Settings) with no plan. One may still exist.
    OutOfBudget,
}

/// A reusable search. The buffers are kept, so nothing is allocated after the largest problem.
///
/// The result and the total work depend only on the domain and the query: not on the slices, nor on earlier searches.
/// So a search in flight is restored by starting it again and advancing it by the [`work`](Self::work) it had done.
#[derive(Clone, Debug, Default)]
pub struct Search {
    domain: Option<Domain>,
    engine: Engine,
    /// The engine's answer, which stays hidden until all of its work has been paid for.
    outcome: Status,
    paid: u64,
}

impl Search {
    /// An idle search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops any earlier search and starts a new search, copying the query. After an error the
    /// status is `Idle`.
    pub fn start(&mut self, domain: &Domain, query: Query) -> Result<(), PlanError> {
        (self.outcome, self.paid, self.engine.done) = (Status::Idle, 0, 0);
        let tables = &*domain.0;
        let action = |index: usize| tables.action_names[index].clone();
        let (words, last) = (&query.state.words, tables.words() - 1);
        let spare_bits = || words[last].checked_shr(tables.bits - last as u32 * 64).unwrap_or(0);
        let is_own = words.len() == tables.words() && spare_bits() == 0;
        if !is_own || !query.goal.iter().all(|need| tables.owns(need.fact)) {
            return Err(PlanError::OtherDomain);
        }
        if let Some(costs) = query.costs {
            if costs.len() != tables.costs.len() {
                return Err(PlanError::CostCount {
                    given: costs.len(),
                    actions: tables.costs.len(),
                });
            }
            if let Some(index) = costs.iter().position(|&cost| !is_cost(cost)) {
                return Err(PlanError::Cost { action: action(index), cost: costs[index] });
            }
        }
        if let (Direction::Backward, Some(index)) = (query.settings.direction, tables.first_adder) {
            return Err(PlanError::BackwardAdd { action: action(index) });
        }
        if !self.domain.as_ref().is_some_and(|held| Arc::ptr_eq(&held.0, &domain.0)) {
            self.domain = Some(domain.clone());
        }
        self.engine.restart(tables, query, query.costs.unwrap_or(&tables.costs));
        self.outcome = Status::Searching;
        Ok(())
    }

    /// Continues the search, and subtracts the work from `budget`. `Searching` means that the
    /// budget is used up.
    ///
    /// A step that costs more than is left is paid off by later calls, so any budget above 0 makes progress.
    pub fn advance(&mut self, budget: &mut u32) -> Status {
        let before = self.paid;
        self.pay_up_to(before.saturating_add(u64::from(*budget)));
        *budget -= (self.paid - before) as u32;
        self.status()
    }

    /// Searches to the end, within the limits of its settings.
    pub fn finish(&mut self) -> Status {
        self.pay_up_to(u64::MAX);
        self.status()
    }

    /// What the last `advance` answered.
    pub fn status(&self) -> Status {
        match self.ending() {
            Status::OutOfBudget if self.engine.has_fallback => Status::Found,
            status => status,
        }
    }

    /// Whether the plan is proved to be a cheapest one. It is not if the search reached a limit in its settings while it
    /// held a plan for a goal that counts. That plan works, and is the best that was found.
    pub fn is_cheapest(&self) -> bool {
        self.ending() == Status::Found
    }

    fn ending(&self) -> Status {
        match self.outcome {
            Status::Searching if self.paid >= self.engine.settings.max_work => Status::OutOfBudget,
            outcome if self.paid == self.engine.done => outcome,
            _ if self.paid >= self.engine.settings.max_work => Status::OutOfBudget,
            _ => Status::Searching,
        }
    }

    /// The work spent since `start`.
    pub fn work(&self) -> u64 {
        self.paid
    }

    /// The plan once it is found, and empty otherwise.
    pub fn steps(&self) -> &[Action] {
        if self.status() == Status::Found { &self.engine.steps } else { &[] }
    }

    /// The total cost of [`steps`](Self::steps).
    pub fn cost(&self) -> f64 {
        self.steps().iter().fold(0.0, |sum, step| sum + self.engine.costs[step.index()])
    }

    /// The root cause of an impossible goal: the stove, not the meal.
    ///
    /// It is `None` where no one need is at fault, as when the goal's needs can each be met but not together.
    pub fn blame(&self) -> Option<Need> {
        self.blame_chain().last().copied()
    }

    /// The needs from one of the goal's down to [`blame`](Self::blame), each wanted for the one before.
    pub fn blame_chain(&self) -> &[Need] {
        if self.status() == Status::Impossible { &self.engine.blame.chain } else { &[] }
    }

    fn pay_up_to(&mut self, until: u64) {
        let Some(domain) = &self.domain else { return };
        let until = until.min(self.engine.settings.max_work);
        while self.outcome == Status::Searching && self.engine.done < until {
            self.outcome = self.engine.run(domain, until);
        }
        self.paid = until.min(self.engine.done);
    }
}
