//! Carries out a plan, one action at a time: move, then act.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::{Deserialize, Serialize};

use super::Planner;
use crate::brain::{Behavior, Context, Edit, Explanation, Hold, Status};
use crate::decide::steps::{Phase, Step, StepResult, StepStart};

#[derive(Clone, Copy, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Progress {
    pub phase: Phase,
    /// These two count only while there is a plan.
    pub goal: u32,
    pub step: u32,
    /// A search that waits in line, or all zeros, and the goal that it is for.
    pub search: Hold,
    pub sought: u32,
}

impl Progress {
    /// The goal that it has a plan for.
    pub fn goal(&self) -> Option<usize> {
        self.phase.has_plan().then_some(self.goal as usize)
    }

    pub fn sought(&self) -> Option<usize> {
        (self.search != Hold::default()).then_some(self.sought as usize)
    }
}

impl Behavior for Planner {
    type State = Progress;
    const SLEEPS: bool = true;

    fn resume(&self, progress: &mut Progress, context: &mut Context) -> Status {
        // The action goes first: one that the game has completed must give what it gives, even if
        // its goal is lost on the same tick.
        self.carry_on(progress, None, context);
        let (mut may_start, mut may_repeat) = (true, false);
        loop {
            if let Some(status) = self.review(progress, may_repeat, context) {
                self.close_notes(context);
                return status;
            }
            if !matches!(progress.phase, Phase::Ready | Phase::Arrived) {
                return Status::Running;
            }
            if !may_start {
                context.stay_awake();
                return Status::Running;
            }
            may_repeat = self.begin(progress, context);
            may_start = progress.phase == Phase::Arrived;
        }
    }

    fn cancel(&self, _: &Progress, context: &mut Context) {
        self.close_notes(context);
    }

    fn branch(&self, progress: &Progress) -> Option<usize> {
        progress.goal()
    }

    fn explain(&self, progress: &Progress, context: &mut Context, out: &mut Explanation) {
        self.describe(progress, context, out);
    }

    fn adapt(
        &self,
        progress: Option<&mut Progress>,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        self.follow_edit(progress, edit, context)
    }
}

impl Planner {
    /// The action at the plan's present step, with its index. None once the plan has run out.
    pub(super) fn action(&self, progress: &Progress, context: &Context) -> Option<(usize, &Step)> {
        progress.goal()?;
        let index = *self.notes(context).steps.get(progress.step as usize)? as usize;
        Some((index, self.actions.get(index)?))
    }

    /// Says whether the step ended at once, and may need another go.
    fn begin(&self, progress: &mut Progress, context: &mut Context) -> bool {
        let Some((_, action)) = self.action(progress, context) else {
            self.idle(progress, context);
            return false;
        };
        let step_start = action.begin(&mut progress.phase, &self.facts, context);
        self.carry_on(progress, Some(step_start), context) == StepResult::NotYet
    }

    /// Runs the move or the act that is under way, if any. One that begins now has a `step_start`.
    fn carry_on(
        &self,
        progress: &mut Progress,
        step_start: Option<StepStart>,
        context: &mut Context,
    ) -> StepResult {
        let mut yielded = StepResult::AsPlanned;
        let Some((index, action)) = self.action(progress, context) else { return yielded };
        match action.run(&mut progress.phase, context) {
            Status::Running => {}
            Status::Success => {
                action.give(&[], context);
                let scope = self.work.worker().scopes.get(progress.goal as usize);
                if let Some((step_start, scope)) = step_start.zip(scope) {
                    let others = scope.actions.iter().filter(|other| **other as usize != index);
                    let rivals = others.map(|other| &self.actions[*other as usize]);
                    let matters = |fact| scope.facts.contains(&fact);
                    yielded =
                        action.judge((step_start, &[]), matters, rivals, &self.facts, context);
                }
                if yielded == StepResult::InVain {
                    self.rest(index, context);
                } else {
                    context.with_storage(&self.notes, |notes, _| notes.failures.succeed(index, 0));
                }
                (progress.phase, progress.step) = (Phase::Ready, progress.step + 1);
            }
            Status::Failure => {
                self.rest(index, context);
                // The plan has run out. Its goal may be met all the same.
                (progress.phase, progress.step) = (Phase::Ready, u32::MAX);
            }
        }
        yielded
    }

    /// Leaves a failed action out of plans for a while.
    fn rest(&self, action: usize, context: &mut Context) {
        context.with_storage(&self.notes, |notes, context| {
            notes.failures.fail(action, 0, &self.retry, context);
        });
    }

    pub(super) fn stop(&self, progress: &Progress, context: &mut Context) {
        if let Some((_, action)) = self.action(progress, context) {
            action.stop(context);
        }
    }

    /// Clears the plan and the destination.
    pub(super) fn idle(&self, progress: &mut Progress, context: &mut Context) {
        if progress.phase != Phase::Idle {
            self.stop(progress, context);
            (progress.phase, progress.goal, progress.step) = (Phase::Idle, 0, 0);
            context.trace("phase", "idle");
        }
    }
}
