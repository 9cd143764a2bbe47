//! What one agent remembers of its planning: the plan, goals that had none, and actions that failed.

use serde::{Deserialize, Serialize};

use super::Planner;
use super::solver::Obstacle;
use crate::base::{Tick, reusable};
use crate::brain::{Context, LazyBox, make_room};

/// A failed action's rest doubles at most this many times.
const MOST_DOUBLINGS: u32 = 5;

reusable! {
    /// It outlives the node's runs, so that a planner that is started on every tick does not search
    /// or fail on every tick.
    #[derive(Default, Serialize, Deserialize)]
    pub(super) struct Notes {
        pub steps: Vec<u32>,
        pub verdicts: LazyBox<Vec<NoPlanRecord>>,
        pub failures: LazyBox<Vec<Failed>>,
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

/// An action whose last run failed. It rests for `ticks` from `since`, on the agent's own clock.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Failed {
    pub action: u32,
    since: Tick,
    ticks: u64,
    doublings: u32,
    /// The present plan was made to do without it.
    is_avoided: bool,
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
        let failed = self.failures.iter().find(|failed| failed.action as usize == action);
        failed.is_some_and(|failed| !context.has_passed(failed.since, failed.ticks))
    }

    pub fn adopt(&mut self, steps: &[u32], of_use: &[u32], now: Tick) {
        self.steps.clear();
        make_room(&mut self.steps, steps.len());
        self.steps.extend(steps);
        (self.is_spent, self.is_kept) = (false, false);
        self.dormant.if_used(Vec::clear);
        self.failures.if_used(|failures| {
            for failed in failures {
                failed.is_avoided = now.since(failed.since) < failed.ticks
                    && of_use.binary_search(&failed.action).is_ok();
            }
        });
    }

    /// The rests of the actions that this one stood in for start again. Otherwise two that are slow
    /// to fail would take turns, and a third would never be tried.
    pub fn fail(&mut self, action: usize, ticks: u64, now: Tick) {
        let mut doublings = 0;
        let failures = self.failures.open();
        failures.retain_mut(|failed| {
            if failed.is_avoided {
                failed.since = now;
            }
            if failed.action as usize == action {
                doublings = failed.doublings.saturating_add(1).min(MOST_DOUBLINGS);
            }
            failed.action as usize != action
        });
        let (action, ticks) = (action as u32, ticks.max(1).saturating_mul(1 << doublings));
        make_room(failures, 1);
        failures.push(Failed { action, since: now, ticks, doublings, is_avoided: false });
    }

    pub fn succeed(&mut self, action: usize) {
        self.failures
            .if_used(|failures| failures.retain(|failed| failed.action as usize != action));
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
