//! Decomposes the root, depth first, with a stack of its own and a trail that undoes gifts.
//!
//! The search runs within a think, since it evaluates expressions as it meets them. One that runs
//! out of work leaves the choices that it has made so far. The next slice makes those again, against
//! the facts as they then are, and goes on.
//!
//! A search for a *better* plan follows the present one. At each task that is not finished, it first
//! tries the options that come before the present choice.

use super::arguments::digest;
use super::choice::Frame;
use super::forecast::Forecast;
use super::plan::{Blame, Cause, Entry, Place, Plan};
use super::readings::{Readings, Site, Spare};
use super::{Call, NONE, Network, Task};
use crate::base::StateHasher;
use crate::brain::Context;
use crate::decide::steps::{Failures, Phase, Step};

/// The most tasks in one decomposition, compound ones included.
pub(super) const MOST_ENTRIES: usize = 10_000;

/// The memory of a search, which all agents share.
#[derive(Default)]
pub(super) struct Buffers {
    /// The decomposition so far.
    pub plan: Plan,
    /// One for each of its compound tasks.
    pub frames: Vec<Frame>,
    pub forecast: Forecast,
    /// For testing a whole plan without disturbing the search.
    pub check: Forecast,
    /// Its options are a stack, with a part for each frame.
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
}

pub(super) enum Outcome {
    /// The plan is in the buffers. It is the same as the present one before this entry.
    Found(usize),
    /// There is no plan, or no better one. With a primitive root, this says why.
    Exhausted(Option<Blame>),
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
    pub fork: Option<usize>,
    /// How many entries came before the first expression that is news, or `usize::MAX`.
    pub first_news: usize,
    /// The tasks, methods and candidates tried, apart from those that are repeated.
    pub tries: u64,
}

impl<'a> Search<'a> {
    pub fn run(&mut self, most_tries: u64, context: &mut Context) -> Outcome {
        let Buffers { plan, frames, forecast, spare, ancestors, .. } = &mut *self.buffers;
        plan.clear();
        frames.clear();
        forecast.reset(self.network.facts.len());
        spare.options.clear();
        if let Some(Present { plan, place, .. }) = self.present {
            ancestors.clear();
            ancestors.extend(plan.ancestors(place.step));
        }
        let mut next = Next { frame: NONE, call: 0 };
        loop {
            let at = self.buffers.plan.entries.len();
            if self.guide.is_some_and(|guide| at >= guide.entries.len()) {
                self.guide = None;
            }
            let failure = match self.network.calls.get(next.call as usize) {
                None => match self.accept(context) {
                    Ok(outcome) => return outcome,
                    Err(blame) => Some(blame),
                },
                Some(_) if self.tries >= most_tries && self.guide.is_none() => {
                    return Outcome::Suspended;
                }
                Some(_) if at >= MOST_ENTRIES => return Outcome::TooLong,
                Some(call) => {
                    let Some(after) = self.enter(call, next, context) else {
                        return Outcome::Exhausted(None);
                    };
                    let task = &self.network.tasks[call.task as usize];
                    let cause = match &task.step {
                        Some(step) => self.take(task, step, at, context),
                        None => self.open(task, at, after),
                    };
                    if cause.is_none() && task.step.is_some() {
                        next = after;
                        continue;
                    }
                    cause.map(|cause| Blame { branch: call.task, cause })
                }
            };
            match self.choose(failure, context) {
                Some(chosen) => next = chosen,
                None => return Outcome::Exhausted(failure),
            }
        }
    }

    /// The present plan, while the search has not left it.
    #[inline]
    pub fn followed(&self) -> Option<Present<'a>> {
        self.present.filter(|_| self.fork.is_none())
    }

    #[inline]
    pub fn count(&mut self, tries: u64) {
        if self.guide.is_none() {
            self.tries += tries;
        }
    }

    /// Adds a call's entry and arguments, and gives what comes after it. None if the present plan
    /// has another task there, as only a damaged save can.
    #[inline]
    fn enter(&mut self, call: &Call, next: Next, context: &mut Context) -> Option<Next> {
        self.count(1);
        let followed = self.followed();
        let Buffers { plan, frames, spare, .. } = &mut *self.buffers;
        let (at, parent) = (plan.entries.len(), frames.get(next.frame as usize));
        let (depth, first_value) = (parent.map_or(0, |it| it.depth + 1), plan.values.len() as u32);
        plan.entries.push(Entry { task: call.task, method: NONE, rank: NONE, depth, first_value });
        if let Some(Present { plan: present, .. }) = followed {
            present.entries.get(at).filter(|entry| entry.task == call.task)?;
            plan.values.extend(present.values(at).get(..call.with.len())?);
        } else if !call.with.is_empty() {
            let values = parent.map_or(&[][..], |parent| plan.values(parent.entry as usize));
            self.network.pass(call, values, &mut spare.values, context);
            if call.reads_world
                && self.readings.note(Site::Call(next.call), values, StateHasher::of(&spare.values))
            {
                self.first_news = self.first_news.min(at);
            }
            plan.values.extend(&spare.values);
        }
        Some(match parent {
            Some(_) if !call.is_last => Next { call: next.call + 1, ..next },
            Some(parent) => parent.after,
            None => Next { frame: NONE, call: NONE },
        })
    }

    /// Tests the primitive task that was entered last, and gives what it gives.
    #[inline]
    fn take(
        &mut self,
        task: &Task,
        step: &Step,
        at: usize,
        context: &mut Context,
    ) -> Option<Cause> {
        let (followed, facts) = (self.followed(), &self.network.facts);
        let Buffers { plan, forecast, .. } = &mut *self.buffers;
        let Entry { task: index, first_value, .. } = plan.entries[at];
        let (values, readings) = (&plan.values[first_value as usize..], &mut *self.readings);
        match followed {
            Some(present) if at < present.place.step => return None,
            Some(_) => {}
            None => {
                let read = |fact: usize| readings.note_fact(fact, facts[fact].sense(context));
                if let Some(need) = forecast.unmet(&step.needs, facts, values, read) {
                    return Some(Cause::Need(need.wording));
                }
                if step.when.is_some() {
                    let is_allowed = task.is_allowed(values, context);
                    if task.reads_world
                        && readings.note(Site::Step(index), values, is_allowed.into())
                    {
                        self.first_news = self.first_news.min(at);
                    }
                    if !is_allowed {
                        return Some(Cause::When);
                    }
                }
                if !self.failures.is_empty()
                    && let Some(end) = self.failures.rest_end(index as usize, digest(values))
                    && end > context.clock()
                {
                    readings.wait_until(end);
                    return Some(Cause::Resting);
                }
            }
        }
        let read = |fact: usize| readings.note_fact(fact, facts[fact].sense(context));
        forecast.give(&step.gives, facts, values, read);
        None
    }

    /// Ends the search with the whole plan that it has, unless that is a better one that owes nothing
    /// to news. Then the search goes back to where it left the present plan.
    fn accept(&mut self, context: &Context) -> Result<Outcome, Blame> {
        let Some(present) = self.present else { return Ok(Outcome::Found(0)) };
        let Some(fork) = self.fork else { return Ok(Outcome::Exhausted(None)) };
        let Buffers { plan, frames, check, .. } = &mut *self.buffers;
        let first = frames[fork].entry as usize;
        let standing = match present.place.after_fork(first, plan) {
            place if first > present.place.step => (place, present.phase),
            place => (place, Phase::Ready),
        };
        let is_news = self.readings.is_edited || self.first_news != usize::MAX;
        let network = self.network;
        if is_news || !network.held_before(plan, standing, self.readings, check, context) {
            return Ok(Outcome::Found(first));
        }
        frames.truncate(fork + 1);
        Err(Blame { branch: network.branch_of(plan.entries[first].method), cause: Cause::NoNews })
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
