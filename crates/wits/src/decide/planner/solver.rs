//! The search for one goal, as a task that the world can slice.

use serde::{Deserialize, Serialize};

use super::plan::{Domain, Need, Query, Search, Settings, State, Status};
use crate::base::{StateHasher, reusable};
use crate::brain::Worker;

/// Stands for an action that is switched off. A save could not hold an infinity.
pub(super) const OFF: f64 = -1.0;

pub(super) struct Solver {
    pub domain: Domain,
    /// A state of the domain, to copy.
    pub blank: State,
    /// By goal.
    pub scopes: Vec<GoalScope>,
    /// In the order of the planner's wording.
    pub needs: Vec<Need>,
    pub settings: Settings,
}

/// A goal's needs, and the relevant part of the domain. Planning for the goal reads nothing else.
#[derive(Default)]
pub(super) struct GoalScope {
    pub want: Vec<Need>,
    pub facts: Vec<u32>,
    /// Sorted.
    pub actions: Vec<u32>,
}

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    pub(super) struct Task {
        pub goal: u32,
        /// For each of the goal's facts, and then of its actions.
        pub values: Vec<i32>,
        pub costs: Vec<f64>,
        /// The answer.
        pub steps: Vec<u32>,
        pub cost: f64,
        pub obstacle: Option<Obstacle>,
        /// The budget ran out before the steps were proved the cheapest.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub is_unproved: bool,
    }
}

/// Why a goal has no plan.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Obstacle {
    /// This need, by its place in the wording, cannot be met.
    Missing(u32),
    /// No one need is at fault.
    Conflict,
    OutOfBudget,
}

#[derive(Default)]
pub(super) struct Buffers {
    search: Search,
    state: State,
    costs: Vec<f64>,
}

impl Worker for Solver {
    type Task = Task;
    type Scratch = Buffers;

    fn start(&self, task: &Task, Buffers { search, state, costs }: &mut Buffers) {
        let scope = &self.scopes[(task.goal as usize).min(self.scopes.len() - 1)];
        state.clone_from(&self.blank);
        for (fact, value) in scope.facts.iter().zip(&task.values) {
            state.set(self.domain.facts()[*fact as usize], *value);
        }
        costs.clear();
        costs.resize(self.domain.costs().len(), f64::INFINITY);
        for (action, cost) in
            scope.actions.iter().zip(&task.costs).filter(|(_, cost)| **cost != OFF)
        {
            costs[*action as usize] = *cost;
        }
        // A refused query leaves the search idle, which counts as having no plan.
        let query = Query::new(state, &scope.want).costs(costs).settings(self.settings);
        let _ = search.start(&self.domain, query);
    }

    fn advance(
        &self,
        task: &mut Task,
        Buffers { search, .. }: &mut Buffers,
        budget: &mut u32,
    ) -> bool {
        task.obstacle = match search.advance(budget) {
            Status::Searching => return false,
            Status::Found => None,
            Status::OutOfBudget => Some(Obstacle::OutOfBudget),
            _ => {
                let place = |blamed| self.needs.iter().position(|need| *need == blamed);
                let blamed = search.blame().and_then(place);
                Some(blamed.map_or(Obstacle::Conflict, |need| Obstacle::Missing(need as u32)))
            }
        };
        task.steps.clear();
        task.steps.extend(search.steps().iter().map(|step| step.index() as u32));
        task.cost = search.cost();
        task.is_unproved = task.obstacle.is_none() && !search.is_cheapest();
        true
    }
}

impl Task {
    /// Equal for two tasks that have the same answer.
    pub fn question(&self) -> u64 {
        StateHasher::of(&(self.goal, &self.values, &self.costs))
    }

    /// Equal for two tasks of the same goal that differ only in costs.
    pub fn fingerprint(&self) -> u64 {
        let switches = self.costs.iter().map(|cost| i32::from(*cost == OFF));
        fingerprint(self.values.iter().copied().chain(switches))
    }
}

pub(super) fn fingerprint(values: impl Iterator<Item = i32>) -> u64 {
    values.fold(1, |hash, value| {
        let hash = (hash ^ u64::from(value as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash ^ hash >> 32
    })
}
