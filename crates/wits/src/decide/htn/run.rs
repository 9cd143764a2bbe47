//! Carries out a plan, one primitive task at a time.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::{Deserialize, Serialize};

use super::Network;
use super::arguments::digest;
use super::plan::{Blame, Place, Plan};
use super::readings::Readings;
use super::search::Buffers;
use crate::base::reusable;
use crate::brain::{Behavior, Context, Edit, Explanation, Hold, Status};
use crate::decide::steps::{Failures, Phase, Step, StepResult, StepStart};

#[derive(Clone, Copy, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Progress {
    pub phase: Phase,
    /// The present step's task. These three count only while there is a plan.
    pub task: u32,
    /// See [`Place`].
    pub step: u32,
    pub begun: u32,
    /// A search that waits in line for more work, or all zeros.
    pub search: Hold,
}

reusable! {
    /// It outlives the node's runs, so that a node that is started on every tick does not search or
    /// fail on every tick.
    #[derive(Default, Serialize, Deserialize)]
    pub(super) struct Notes {
        /// With a verdict, it holds only the root's passed methods.
        pub plan: Plan,
        /// The rest of the plan no longer holds. Its step goes on until the next plan is known.
        pub is_broken: bool,
        /// The last search gave no step, which stands until something that it read changes.
        pub verdict: Option<Verdict>,
        pub readings: Readings,
        pub failures: Failures,
        /// How far the search in line has come, and the work that it has had.
        pub choices: Plan,
        pub spent: u32,
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    NothingToDo,
    Impossible(Blame),
    TooLong,
    OutOfBudget,
}

impl Progress {
    #[inline]
    pub fn place(&self) -> Place {
        Place { step: self.step as usize, begun: self.begun as usize }
    }

    #[inline]
    pub fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Move | Phase::Arrived | Phase::Act)
    }
}

impl Notes {
    #[inline]
    pub fn can_go_on(&self, progress: &Progress) -> bool {
        progress.phase.has_plan() && !self.is_broken
    }
}

impl Behavior for Network {
    type State = Progress;
    const SLEEPS: bool = true;

    fn resume(&self, progress: &mut Progress, context: &mut Context) -> Status {
        let (status, is_kept) = context.with_storage(&self.notes, |notes, context| {
            // Borrowing the notes changes nothing. What does is traced, and so counted.
            context.effects -= 1;
            let status = context
                .with_scratch(|buffers, context| self.think(progress, notes, buffers, context));
            (status, status == Status::Running || notes.close(progress))
        });
        if !is_kept {
            context.clear_storage(&self.notes);
        }
        status
    }

    fn cancel(&self, progress: &Progress, context: &mut Context) {
        let outlives_run = context.storage(&self.notes).is_some_and(Notes::outlives_run);
        if !(outlives_run && context.with_storage(&self.notes, |it, _| it.close(progress))) {
            context.clear_storage(&self.notes);
        }
    }

    fn branch(&self, progress: &Progress) -> Option<usize> {
        progress.phase.has_plan().then_some(progress.task as usize)
    }

    fn explain(&self, progress: &Progress, context: &mut Context, out: &mut Explanation) {
        context.with_storage(&self.notes, |notes, context| {
            self.describe(progress, notes, context, out)
        });
    }

    fn adapt(
        &self,
        progress: Option<&mut Progress>,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        !edit.is_new()
            && context.with_storage(&self.notes, |notes, context| {
                self.follow_edit(progress, notes, edit, context);
                true
            })
    }
}

impl Notes {
    #[inline]
    fn outlives_run(&self) -> bool {
        self.verdict.is_some() || !self.failures.is_empty()
    }

    /// Ends a run, and says whether the next needs anything.
    #[inline]
    fn close(&mut self, progress: &Progress) -> bool {
        self.readings.is_stale |= progress.is_searching();
        self.choices.clear();
        self.outlives_run()
    }
}

impl Network {
    #[inline]
    pub(super) fn step_at(&self, plan: &Plan, entry: usize) -> Option<&Step> {
        self.tasks.get(plan.entries.get(entry)?.task as usize)?.step.as_ref()
    }

    /// The present step.
    #[inline]
    pub(super) fn step(&self, progress: &Progress, notes: &Notes) -> Option<&Step> {
        let entry =
            progress.phase.has_plan().then(|| notes.plan.entries.get(progress.step as usize))??;
        self.tasks.get(entry.task as usize).filter(|_| entry.task == progress.task)?.step.as_ref()
    }

    fn think(
        &self,
        progress: &mut Progress,
        notes: &mut Notes,
        buffers: &mut Buffers,
        context: &mut Context,
    ) -> Status {
        // The step goes first: one that the game has completed must give what it gives, even if a
        // better method applies from the same tick.
        let (mut start, mut may_start) = (None, true);
        loop {
            if self.carry_on(progress, notes, start, buffers, context) {
                return Status::Success;
            }
            if start.is_some() {
                if matches!(progress.phase, Phase::Move | Phase::Act) {
                    return Status::Running;
                }
                may_start = progress.phase == Phase::Arrived;
            }
            if let Some(status) = self.review(progress, notes, buffers, context) {
                return status;
            }
            let is_due =
                matches!(progress.phase, Phase::Ready | Phase::Arrived) && !notes.is_broken;
            let Some(step) = self.step(progress, notes).filter(|_| is_due) else {
                return Status::Running;
            };
            if !may_start {
                context.stay_awake();
                return Status::Running;
            }
            let values = notes.plan.values(progress.step as usize);
            self.tasks[progress.task as usize].bind(values, context);
            progress.begun = progress.step;
            start = Some(step.begin(&mut progress.phase, &self.facts, context));
        }
    }

    /// Runs the step that is under way, if any, and says whether that finished the plan. A step that
    /// begins now has a `start`.
    #[inline]
    fn carry_on(
        &self,
        progress: &mut Progress,
        notes: &mut Notes,
        start: Option<StepStart>,
        buffers: &mut Buffers,
        context: &mut Context,
    ) -> bool {
        let Some(step) = self.step(progress, notes) else { return false };
        let (task, at) = (progress.task as usize, progress.step as usize);
        let status = step.run(&mut progress.phase, context);
        if status == Status::Running {
            return false;
        }
        context.effects += u32::from(start.is_none());
        let is_sound =
            status == Status::Success && self.give(step, progress, notes, start, buffers, context);
        let arguments = digest(notes.plan.values(at));
        if is_sound {
            notes.failures.succeed(task, arguments);
        } else {
            notes.failures.fail(task, arguments, &self.retry, context);
        }
        if status == Status::Failure || notes.is_broken {
            self.idle(progress, notes, context);
            return false;
        }
        let next = notes.plan.step_from(at + 1);
        let Some(entry) = notes.plan.entries.get(next) else { return true };
        (progress.phase, progress.task) = (Phase::Ready, entry.task);
        (progress.step, progress.begun) = (next as u32, at as u32 + 1);
        false
    }

    /// Writes what a step gives, and keeps that from counting as news. False if the step was in vain.
    fn give(
        &self,
        step: &Step,
        progress: &Progress,
        notes: &mut Notes,
        start: Option<StepStart>,
        buffers: &mut Buffers,
        context: &mut Context,
    ) -> bool {
        let at = progress.step as usize;
        if step.gives.iter().any(|gift| gift.key.is_some()) {
            self.look_outside(progress, notes, buffers, context);
            step.give(notes.plan.values(at), context);
            self.look(&mut notes.readings, |_| true, &mut buffers.spare, context);
        }
        let Some(start) = start else { return true };
        let steps = self.tasks.iter().flat_map(|task| &task.step);
        let rivals = steps.filter(|other| !std::ptr::eq(*other, step));
        let matters = |fact| self.is_needed_after(&notes.plan, at, fact);
        step.judge((start, notes.plan.values(at)), matters, rivals, &self.facts, context)
            != StepResult::InVain
    }

    #[inline]
    pub(super) fn stop(&self, progress: &Progress, context: &mut Context) {
        let task = self.tasks.get(progress.task as usize).filter(|_| progress.is_under_way());
        task.into_iter().flat_map(|task| &task.step).for_each(|step| step.stop(context));
    }

    /// Drops the plan, and any search that counts on it.
    pub(super) fn idle(&self, progress: &mut Progress, notes: &mut Notes, context: &mut Context) {
        self.stop(progress, context);
        progress.drop_search(context);
        *progress = Progress { phase: Phase::Idle, ..Progress::zeroed() };
        notes.is_broken = false;
    }
}
