//! Decides when to search, runs the search under the budget, and takes its answer.

use super::plan::{Place, Plan};
use super::run::{Notes, Progress, Verdict};
use super::search::{Buffers, Outcome, Present, Search};
use super::{Method, Network};
use crate::brain::{Context, Hold, Status, Worker};
use crate::decide::steps::Phase;

/// A try takes about a quarter as long as a planner's unit of work.
const TRIES_A_UNIT: u64 = 4;
/// A search in line asks for as much work as it has had, and at least this.
const LEAST_SLICE: u32 = 256;

/// Takes work from the world's budget, for the agent to spend in its next think. The task is the
/// work asked for, and then the work granted. It always ends in its first turn, so it is never redone.
pub(super) struct Grant;

impl Worker for Grant {
    type Task = u32;
    type Scratch = ();

    fn start(&self, _: &u32, _: &mut ()) {}

    fn advance(&self, work: &mut u32, _: &mut (), budget: &mut u32) -> bool {
        *work = (*work).min(*budget);
        *budget -= *work;
        true
    }
}

impl Network {
    /// Brings the plan up to date, and gives the node's result if it has finished. Run again with
    /// nothing changed, it changes nothing: that is what lets the agent sleep.
    pub(super) fn review(
        &self,
        progress: &mut Progress,
        notes: &mut Notes,
        buffers: &mut Buffers,
        context: &mut Context,
    ) -> Option<Status> {
        let step = self.step(progress, notes);
        if progress.phase == Phase::Act && step.is_some_and(|step| step.commits) {
            return None;
        }
        if progress.phase.has_plan() || progress.is_searching() || notes.verdict.is_some() {
            self.look_outside(progress, notes, buffers, context);
        }
        let standing = (progress.place(), progress.phase);
        if notes.can_go_on(progress)
            && !(step.is_some() && self.holds(&notes.plan, standing, &mut buffers.check, context))
        {
            notes.is_broken = true;
            progress.drop_search(context);
        }
        let is_fresh = !notes.can_go_on(progress);
        let mut granted = None;
        if progress.is_searching() {
            granted = Some(*context.answer(&self.line, progress.search)?);
            progress.drop_search(context);
        } else if !notes.readings.is_stale && (!is_fresh || notes.verdict.is_some()) {
            return self.announce(notes, context);
        } else {
            if is_fresh {
                notes.readings.clear(self.facts.len());
            }
            notes.readings.begin_search();
            notes.choices.clear();
            notes.spent = 0;
        }
        let outcome = self.search(progress, notes, granted, buffers, context);
        if matches!(outcome, Outcome::Suspended) && notes.spent < self.budget {
            notes.choices.clone_from(&buffers.plan);
            progress.search = context.queue(&self.line, &notes.spent.max(LEAST_SLICE));
            return None;
        }
        notes.choices.clear();
        let status = self.conclude(outcome, progress, notes, buffers, context);
        self.settle(&mut notes.readings, is_fresh, context);
        status
    }

    /// Notes the changes since the last look. One that the present step or the last has predicted is
    /// no news.
    pub(super) fn look_outside(
        &self,
        progress: &Progress,
        Notes { plan, readings, .. }: &mut Notes,
        buffers: &mut Buffers,
        context: &mut Context,
    ) {
        let step = progress.place().step;
        let is_predicted = |(fact, codes)| {
            let present = Some(step).filter(|_| progress.is_under_way());
            let mut steps = present.into_iter().chain(plan.step_before(step));
            steps.any(|at| self.predicts(plan, at, fact, codes))
        };
        self.look(readings, |change| change.is_some_and(is_predicted), &mut buffers.spare, context);
    }

    /// Runs one slice, on the work that the line has `granted` or else on the think's own.
    fn search(
        &self,
        progress: &Progress,
        notes: &mut Notes,
        granted: Option<u32>,
        buffers: &mut Buffers,
        context: &mut Context,
    ) -> Outcome {
        let allowance = granted.unwrap_or_else(|| context.quick_allowance());
        let allowance = allowance.min(self.budget.saturating_sub(notes.spent));
        let present = notes.can_go_on(progress).then(|| {
            let (plan, place) = (&notes.plan, progress.place());
            let first_open = plan.step_before(place.step).map_or(0, |done| done + 1);
            Present { plan, place, phase: progress.phase, first_open }
        });
        let mut search = Search {
            network: self,
            buffers,
            readings: &mut notes.readings,
            failures: &notes.failures,
            present,
            guide: Some(&notes.choices).filter(|choices| !choices.entries.is_empty()),
            fork: None,
            first_news: usize::MAX,
            tries: 0,
        };
        let outcome = search.run(u64::from(allowance) * TRIES_A_UNIT, context);
        let work = u32::try_from(search.tries.div_ceil(TRIES_A_UNIT)).unwrap_or(u32::MAX);
        notes.spent = notes.spent.saturating_add(work.max(granted.map_or(0, |_| 1)));
        if granted.is_none() {
            context.spend_quick_work(work.min(allowance));
        }
        outcome
    }

    fn conclude(
        &self,
        outcome: Outcome,
        progress: &mut Progress,
        notes: &mut Notes,
        Buffers { plan, .. }: &mut Buffers,
        context: &mut Context,
    ) -> Option<Status> {
        let is_fresh = !notes.can_go_on(progress);
        let verdict = match outcome {
            Outcome::Found(first) if !is_fresh || plan.step_from(0) < plan.entries.len() => {
                // The end of a rest is no reason to leave the plan that does without that task.
                notes.readings.until = notes.readings.until.filter(|_| !is_fresh);
                // A search for a better plan does not list the chosen points, and so ends their watch.
                let methods = plan.entries.iter().map(|it| self.methods.get(it.method as usize));
                notes.readings.is_stale |=
                    notes.readings.has_expressions() && methods.flatten().any(Method::has_points);
                return self.adopt(plan, first, progress, notes, context);
            }
            Outcome::NoBetter => {
                notes.plan.passed.clone_from(&plan.passed);
                return None;
            }
            _ if !is_fresh => return None,
            Outcome::Found(_) => Verdict::NothingToDo,
            Outcome::Impossible(blame) => Verdict::Impossible(blame),
            Outcome::TooLong => Verdict::TooLong,
            Outcome::Suspended => Verdict::OutOfBudget,
        };
        self.idle(progress, notes, context);
        plan.entries.clear();
        plan.values.clear();
        plan.passed.retain(|passed| passed.entry == 0 && matches!(verdict, Verdict::Impossible(_)));
        let is_known = notes.verdict == Some(verdict) && notes.plan.passed == plan.passed;
        notes.plan.clone_from(plan);
        notes.verdict = Some(verdict);
        if !is_known {
            self.trace_verdict(verdict, &notes.plan, context);
        }
        self.announce(notes, context)
    }

    /// Takes a plan that is the same as the present one before the entry `first`. A step that is under
    /// way goes on if it is also the new plan's next.
    fn adopt(
        &self,
        plan: &Plan,
        first: usize,
        progress: &mut Progress,
        notes: &mut Notes,
        context: &mut Context,
    ) -> Option<Status> {
        let was = progress.place();
        let Place { step, mut begun } = was.after_fork(first, plan);
        let next = plan.entries.get(step).map(|entry| entry.task);
        let goes_on = progress.is_under_way()
            && next == Some(progress.task)
            && plan.values(step) == notes.plan.values(was.step);
        if goes_on {
            begun = step;
        } else {
            self.stop(progress, context);
            progress.phase = Phase::Ready;
        }
        (progress.step, progress.begun) = (step as u32, begun as u32);
        progress.task = next.unwrap_or_default();
        notes.plan.clone_from(plan);
        (notes.verdict, notes.is_broken) = (None, false);
        notes.failures.avoid(|_| true, context.clock());
        self.trace_plan(&notes.plan, step, context);
        next.is_none().then_some(Status::Success)
    }
}

impl Progress {
    #[inline]
    pub fn is_searching(&self) -> bool {
        self.search != Hold::default()
    }

    #[inline]
    pub fn drop_search(&mut self, context: &mut Context) {
        if self.is_searching() {
            context.holds().release(std::mem::take(&mut self.search));
        }
    }
}
