//! What one agent remembers of its planning: the plan, goals that had none, and actions that failed.

use serde::{Deserialize, Serialize};

use super::Planner;
use super::solver::Obstacle;
use crate::base::{Tick, reusable};
use crate::brain::{Context, LazyBox, make_room};
use crate::decide::steps::Failures;

reusable! {
    /// It outlives the node's runs, so that a planner that is started on every tick does not search
    /// or fail on every tick.
    #[derive(Default, Serialize, Deserialize)]
    pub(super) struct Notes {
        pub steps: Vec<u32>,
        pub verdicts: LazyBox<Vec<NoPlanRecord>>,
        pub failures: Failures,
        /// The acting step lost a need while its goal stayed valid.
        #[serde(default)]
        pub is_spent: bool,
        /// Goals that were invalid or outranked while the present plan kept them unmet.
        #[serde(default)]
        pub dormant: LazyBox<Vec<u32>>,
        /// The [`question`](super::solver::Task::question) that the steps answer, and when they were
        /// adopted, on the agent's own clock.
        #[serde(default)]
        pub answered: (u64, Tick),
        /// The goal that the steps are for.
        #[serde(default)]
        pub goal: u32,
        /// The steps met their goal at once, so the next run may need them again.
        #[serde(default)]
        pub is_kept: bool,
        /// The budget ran out before the steps were proved the cheapest.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub is_unproved: bool,
    }
}

/// A wanted goal that has no plan, for as long as its task has this fingerprint.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct NoPlanRecord {
    pub goal: u32,
    pub fingerprint: u64,
    pub obstacle: Obstacle,
    /// The planner has since been edited, which may have made a plan possible.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_outdated: bool,
}

impl Notes {
    pub fn verdict(&self, goal: usize) -> Option<NoPlanRecord> {
        self.verdicts.iter().copied().find(|verdict| verdict.goal as usize == goal)
    }

    /// Whether the plan was adopted no more than a think for each step ago, and `spare` more.
    pub fn is_brief(&self, spare: u64, context: &Context) -> bool {
        let age = context.clock().since(self.answered.1) / u64::from(context.stride.max(1));
        !self.steps.is_empty() && age < self.steps.len() as u64 + spare
    }

    /// Whether an action is left out of plans. The agent wakes when that ends.
    pub fn is_resting(&self, action: usize, context: &Context) -> bool {
        self.failures.rest_end(action, 0).is_some_and(|end| !context.has_passed(Tick(0), end.0))
    }

    pub fn adopt(&mut self, steps: &[u32], of_use: &[u32], now: Tick) {
        self.steps.clear();
        make_room(&mut self.steps, steps.len());
        self.steps.extend(steps);
        (self.is_spent, self.is_kept) = (false, false);
        self.dormant.if_used(Vec::clear);
        self.failures.avoid(|action| of_use.binary_search(&action).is_ok(), now);
    }
}

impl Planner {
    pub(super) fn notes<'a>(&self, context: &'a Context) -> &'a Notes {
        context.storage(&self.notes).expect("the planner declared this storage")
    }

    /// Ends a run. The notes are cleared unless the next run needs them.
    pub(super) fn close_notes(&self, context: &mut Context) {
        let notes = self.notes(context);
        if notes.verdicts.is_empty() && notes.failures.is_empty() && !notes.is_kept {
            context.clear_storage(&self.notes);
        }
    }

    pub(super) fn forget_verdict(&self, goal: usize, context: &mut Context) {
        if self.notes(context).verdict(goal).is_some() {
            context.with_storage(&self.notes, |notes, _| {
                notes.verdicts.open().retain(|verdict| verdict.goal as usize != goal);
            });
        }
    }
}
