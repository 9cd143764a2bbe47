//! Decomposes the root, depth first, with a stack of its own and a trail that undoes gifts.
//!
//! The search runs within a think, since it evaluates expressions as it meets them. One that runs
//! out of work leaves the choices that it has made so far. The next slice makes those again, against
//! the facts as they then are, and goes on.
//!
//! A search for a *better* plan follows the present one. At each task that is not finished, it first
//! tries the options that come before the present choice.
//!
//! Most searches neither resume nor follow a plan. They are compiled apart, with `IS_LED` false.

use std::ops::ControlFlow::{self, Break, Continue};

use super::arguments::digest;
use super::choice::{DeadEnd, Frame, Untried};
use super::forecast::Forecast;
use super::plan::{Blame, Cause, Entry, Place, Plan};
use super::readings::{Readings, Site, Spare};
use super::{Call, NONE, Network};
use crate::base::StateHasher;
use crate::brain::Context;
use crate::decide::steps::{Failures, Need, Phase};

/// The most tasks in one decomposition, compound ones included.
pub(super) const MOST_ENTRIES: usize = 10_000;

/// The memory of a search, which all agents share.
#[derive(Default)]
pub(super) struct Buffers {
    /// The decomposition so far.
    pub plan: Plan,
    /// One for each of its compound tasks.
    pub frames: Vec<Frame>,
    /// The ranked options that those have left, the next to try on top.
    pub untried: Vec<Untried>,
    pub forecast: Forecast,
    /// For testing a whole plan without disturbing the search.
    pub check: Forecast,
    pub spare: Spare,
    /// The entries of the present plan that its step lies within, innermost first.
    pub ancestors: Vec<usize>,
}

/// The subtask to decompose next: a call, and the frame whose method lists it.
#[derive(Clone, Copy)]
pub(super) struct Next {
    pub frame: u32,
    /// [`NONE`] once the plan is whole.
    pub call: u32,
    pub depth: u32,
}

pub(super) enum Outcome {
    /// The plan is in the buffers. It is the same as the present one before this entry.
    Found(usize),
    /// There is no plan. With a primitive root, this says why.
    Impossible(Blame),
    /// There is no better plan. The buffers hold the present one, with the reasons as they now are.
    NoBetter,
    TooLong,
    /// The choices so far are in the buffers.
    Suspended,
}

/// The plan that a search is to improve on.
#[derive(Clone, Copy)]
pub(super) struct Present<'a> {
    pub plan: &'a Plan,
    pub place: Place,
    pub phase: Phase,
    /// The entry after the last step that is done.
    pub first_open: usize,
}

pub(super) struct Search<'a> {
    pub network: &'a Network,
    pub buffers: &'a mut Buffers,
    pub readings: &'a mut Readings,
    pub failures: &'a Failures,
    pub present: Option<Present<'a>>,
    /// The choices of the last slice, for as long as this one repeats them.
    pub guide: Option<&'a Plan>,
    /// The frame at which it has left the present plan.
    pub fork: Option<u32>,
    /// How many entries came before the first expression that is news, or `usize::MAX`.
    pub first_news: usize,
    /// The tasks, methods and candidates tried, apart from those that are repeated.
    pub tries: u64,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn run(&mut self, most_tries: u64, context: &mut Context) -> Outcome {
        let Buffers { plan, frames, untried, forecast, ancestors, .. } = &mut *self.buffers;
        plan.clear();
        frames.clear();
        untried.clear();
        forecast.reset(self.network.facts.len());
        if let Some(Present { plan, place, .. }) = self.present {
            ancestors.clear();
            ancestors.extend(plan.ancestors(place.step));
        }
        match (self.present, self.guide) {
            (None, None) => self.decompose::<false>(most_tries, context),
            _ => self.decompose::<true>(most_tries, context),
        }
    }

    #[inline(never)]
    fn decompose<const IS_LED: bool>(&mut self, most_tries: u64, context: &mut Context) -> Outcome {
        let mut next = Next { frame: NONE, call: 0, depth: 0 };
        loop {
            match self.advance::<IS_LED>(next, most_tries, context) {
                Continue(after) => next = after,
                Break(outcome) => return outcome,
            }
        }
    }

    /// Decomposes one subtask, or backtracks from it, and gives the next.
    #[inline(always)]
    fn advance<const IS_LED: bool>(
        &mut self,
        next: Next,
        most_tries: u64,
        context: &mut Context,
    ) -> ControlFlow<Outcome, Next> {
        let at = self.buffers.plan.entries.len();
        if IS_LED {
            self.guide = self.guide.filter(|guide| at < guide.entries.len());
        }
        match self.network.calls.get(next.call as usize) {
            None => self.accept(context)?,
            Some(_) if self.tries >= most_tries && (!IS_LED || self.guide.is_none()) => {
                return Break(Outcome::Suspended);
            }
            Some(_) if at >= MOST_ENTRIES => return Break(Outcome::TooLong),
            Some(call) => {
                self.enter::<IS_LED>(call, next, context)?;
                if call.is_bare && self.failures.is_empty() {
                    return Continue(self.after(call, next));
                } else if call.methods.is_empty() {
                    match self.take::<IS_LED>(call.task, at, context) {
                        Some(hindrance) => self.reject(call, next.frame, hindrance)?,
                        None => return Continue(self.after(call, next)),
                    }
                } else if next.depth < self.network.most_depth
                    || self.followed::<IS_LED>().is_some()
                {
                    self.open::<IS_LED>(call, at, next);
                } else {
                    self.reject(call, next.frame, (Cause::TooDeep, false))?;
                }
            }
        }
        self.choose::<IS_LED>(context)
    }

    /// The present plan, while the search has not left it.
    #[inline]
    pub fn followed<const IS_LED: bool>(&self) -> Option<Present<'a>> {
        self.present.filter(|_| IS_LED && self.fork.is_none())
    }

    #[inline]
    pub fn count<const IS_LED: bool>(&mut self, tries: u64) {
        if !IS_LED || self.guide.is_none() {
            self.tries += tries;
        }
    }

    /// What comes after the call that `next` names.
    #[inline]
    pub fn after(&self, call: &Call, next: Next) -> Next {
        if !call.is_last {
            return Next { call: next.call + 1, ..next };
        }
        let parent = self.buffers.frames.get(next.frame as usize);
        parent.map_or(Next { call: NONE, ..next }, |parent| parent.after)
    }

    /// Adds a call's entry and arguments. The search ends if the present plan has another task there,
    /// as only a damaged save can.
    #[inline(always)]
    fn enter<const IS_LED: bool>(
        &mut self,
        call: &Call,
        next: Next,
        context: &mut Context,
    ) -> ControlFlow<Outcome> {
        self.count::<IS_LED>(1);
        let followed = self.followed::<IS_LED>();
        let Plan { entries, values, .. } = &mut self.buffers.plan;
        let (at, depth, first_value) = (entries.len(), next.depth, values.len() as u32);
        entries.push(Entry { task: call.task, method: NONE, rank: NONE, depth, first_value });
        if let Some(Present { plan, .. }) = followed {
            let is_same = plan.entries.get(at).is_some_and(|entry| entry.task == call.task);
            let arguments = plan.values(at).get(..call.with.len()).filter(|_| is_same);
            let Some(arguments) = arguments else { return Break(Outcome::NoBetter) };
            values.extend(arguments);
        } else if !call.with.is_empty() {
            self.add_arguments(next.call, next.frame, context);
        }
        Continue(())
    }

    #[inline(never)]
    fn add_arguments(&mut self, index: u32, parent: u32, context: &mut Context) {
        let Buffers { plan, frames, spare, .. } = &mut *self.buffers;
        let (call, parent) = (&self.network.calls[index as usize], frames.get(parent as usize));
        let values = parent.map_or(&[][..], |parent| plan.values(parent.entry as usize));
        self.network.pass(call, values, &mut spare.values, context);
        if call.reads_world
            && self.readings.note(Site::Call(index), values, StateHasher::of(&spare.values))
        {
            self.first_news = self.first_news.min(plan.entries.len() - 1);
        }
        plan.values.extend(&spare.values);
    }

    /// The first need that does not hold for the task that was entered last, and whether that is
    /// *fixed*: the same whatever steps come before.
    #[inline(always)]
    pub fn unmet(&mut self, needs: &[Need], context: &Context) -> Option<(Cause, bool)> {
        let (Buffers { plan, forecast, .. }, facts) = (&mut *self.buffers, &self.network.facts);
        let read = |fact| self.readings.read_fact(fact, facts, context);
        let need = forecast.unmet(needs, facts, || plan.last_values(), read)?;
        Some((Cause::Need(need.wording), !facts[need.fact as usize].is_given))
    }

    /// Tests the primitive task that was entered last, and gives what it gives. Otherwise it says
    /// why not, as [`Self::unmet`] does.
    #[inline(never)]
    fn take<const IS_LED: bool>(
        &mut self,
        index: u32,
        at: usize,
        context: &mut Context,
    ) -> Option<(Cause, bool)> {
        let (task, facts) = (&self.network.tasks[index as usize], &self.network.facts);
        let step = task.step.as_ref()?;
        match self.followed::<IS_LED>() {
            Some(present) if at < present.place.step => return None,
            Some(_) => {}
            None => {
                if let Some(unmet) = self.unmet(&step.needs, context) {
                    return Some(unmet);
                }
                let (values, readings) = (self.buffers.plan.values(at), &mut *self.readings);
                if step.when.is_some() {
                    let is_allowed = task.is_allowed(values, context);
                    if task.reads_world
                        && readings.note(Site::Step(index), values, is_allowed.into())
                    {
                        self.first_news = self.first_news.min(at);
                    }
                    if !is_allowed {
                        return Some((Cause::When, true));
                    }
                }
                if !self.failures.is_empty()
                    && let Some(end) = self.failures.rest_end(index as usize, digest(values))
                    && end > context.clock()
                {
                    readings.wait_until(end);
                    return Some((Cause::Resting, true));
                }
            }
        }
        let Buffers { plan, forecast, .. } = &mut *self.buffers;
        let read = |fact| self.readings.read_fact(fact, facts, context);
        forecast.give(&step.gives, facts, plan.values(at), read);
        None
    }

    /// Ends the search with the whole plan that it has, unless that is a better one that owes nothing
    /// to news. Then the search goes back to where it left the present plan.
    #[inline(never)]
    fn accept(&mut self, context: &Context) -> ControlFlow<Outcome> {
        let Some(present) = self.present else { return Break(Outcome::Found(0)) };
        let Some(fork) = self.fork else { return Break(Outcome::NoBetter) };
        let Buffers { plan, frames, check, .. } = &mut *self.buffers;
        let first = frames[fork as usize].entry as usize;
        let standing = match present.place.after_fork(first, plan) {
            place if first > present.place.step => (place, present.phase),
            place => (place, Phase::Ready),
        };
        let is_news = self.readings.is_edited || self.first_news != usize::MAX;
        let network = self.network;
        if is_news || !network.held_before(plan, standing, self.readings, check, context) {
            return Break(Outcome::Found(first));
        }
        let branch = network.branch_of(plan.entries[first].method);
        let blame = Blame { branch, cause: Cause::NoNews };
        let reach = plan.entries.len() as u32;
        self.backtrack(DeadEnd { reach, blame, back_to: fork })
    }
}

impl Place {
    /// The place in a new plan, which is the same as the present one before the entry `first`.
    #[inline]
    pub fn after_fork(self, first: usize, plan: &Plan) -> Self {
        let step = if first > self.step { self.step } else { plan.step_from(first) };
        Self { step, begun: self.begun.min(first) }
    }
}
