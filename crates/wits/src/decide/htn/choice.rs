//! Chooses a method for a compound task, and backtracks from a dead end.
//!
//! A dead end is *fixed* if no earlier step could avoid it, as when a task needs a fact that no task
//! gives. The search then goes straight back to the method that lists the task, past the choices
//! between the two. That finds the same plan, without trying every mix of those choices.

use std::ops::ControlFlow::{self, Break, Continue};

use super::options::{Alternative, keep_better};
use super::plan::{Blame, Cause, Passed};
use super::readings::Site;
use super::search::{Buffers, Next, Outcome, Search};
use super::{Call, NONE};
use crate::brain::{Context, Value};

/// A candidate may cost a line of sight or a path, so it counts as this many tries.
const CANDIDATE_TRIES: u64 = 4;
/// A passed method is looked for among this many, so that long lists of methods stay quick.
const MOST_COMPARED: usize = 16;

/// A compound task of the decomposition, and the methods that are left for it.
pub(super) struct Frame {
    pub entry: u32,
    /// What comes after the task's last subtask.
    pub after: Next,
    /// The lengths to go back to before each option: of the trail, the values and the passed methods.
    trail: u32,
    values: u32,
    passed: u32,
    /// The methods that are left. A ranked group counts until its last option is taken.
    next_method: u32,
    end_method: u32,
    /// How the task fails if no option is left. Its `reach` is 0 until an option has been entered
    /// and has failed, and it is fixed for as long as every failure was.
    dead_end: DeadEnd,
}

#[derive(Clone, Copy)]
pub(super) struct DeadEnd {
    /// How many entries the plan had. Of several dead ends, the furthest gets the blame.
    pub reach: u32,
    pub blame: Blame,
    /// The frame whose option cannot work, if this is fixed, and otherwise [`NONE`].
    pub back_to: u32,
}

/// A ranked option of the task at an entry.
#[derive(Clone, Copy)]
pub(super) struct Untried {
    entry: u32,
    method: u32,
    it: Value,
    rank: u32,
    /// Its ranking is news.
    is_news: bool,
}

impl Search<'_> {
    /// Adds a frame for the compound task that was entered last.
    #[inline(always)]
    pub fn open<const IS_LED: bool>(&mut self, call: &Call, at: usize, next: Next) {
        let (after, blame) =
            (self.after(call, next), Blame { branch: call.task, cause: Cause::NoCandidate });
        let Buffers { plan, forecast, frames, .. } = &mut *self.buffers;
        frames.push(Frame {
            entry: at as u32,
            after,
            trail: forecast.mark(),
            values: plan.values.len() as u32,
            passed: plan.passed.len() as u32,
            next_method: call.methods.start,
            end_method: call.methods.end,
            dead_end: DeadEnd { reach: 0, blame, back_to: next.frame },
        });
        if IS_LED {
            self.narrow(call, at);
        }
    }

    /// Leaves out of the new frame what the present plan or the last slice has settled.
    fn narrow(&mut self, call: &Call, at: usize) {
        let (followed, kept, methods) =
            (self.followed::<true>(), self.kept(), &self.network.methods);
        let Buffers { plan, frames, ancestors, .. } = &mut *self.buffers;
        let frame = last(frames);
        let guided = self.guide.and_then(|guide| guide.entries.get(at));
        let guided = guided.filter(|entry| call.methods.contains(&entry.method));
        self.guide = self.guide.filter(|_| guided.is_some());
        let mut record = self.guide;
        if let Some(entry) = guided {
            frame.dead_end.back_to = NONE;
            frame.next_method = match entry.rank == NONE && followed.is_some() {
                true => call.methods.end,
                false => methods[entry.method as usize].group.start,
            };
        }
        if let Some((present, (kept, _))) = followed.zip(kept) {
            let method = &methods[kept as usize];
            frame.end_method = if method.has_rivals() { method.group.end } else { kept };
            if at < present.first_open && ancestors.binary_search_by(|it| at.cmp(it)).is_err() {
                (frame.next_method, record) = (call.methods.end, Some(present.plan));
            }
        }
        plan.passed.extend(record.into_iter().flat_map(|record| record.passed_at(at)));
    }

    /// The present plan's method and candidate for the last frame, if the search has followed that
    /// plan this far.
    fn kept(&self) -> Option<(u32, Value)> {
        let (frame, above) = self.buffers.frames.split_last()?;
        let is_followed = self.fork.is_none_or(|fork| above.len() as u32 <= fork);
        let (plan, at) = (self.present.filter(|_| is_followed)?.plan, frame.entry as usize);
        let task = &self.network.tasks[plan.entries[at].task as usize];
        let method = plan.entries[at].method.clamp(task.methods.start, task.methods.end - 1);
        Some((method, plan.values(at).get(task.takes.len()).copied().unwrap_or_default()))
    }

    /// Takes the next option whose needs hold, of the last frame or of the one that its failure leads
    /// back to, and gives its first subtask.
    #[inline(always)]
    pub fn choose<const IS_LED: bool>(
        &mut self,
        context: &mut Context,
    ) -> ControlFlow<Outcome, Next> {
        let methods = &self.network.methods[..];
        loop {
            let frame = last(&mut self.buffers.frames);
            let (mut chosen, mut rank) = (frame.next_method, 0);
            if chosen >= frame.end_method {
                let Some((method, it)) = IS_LED.then(|| self.kept()).flatten() else {
                    self.close()?;
                    continue;
                };
                self.buffers.plan.values.extend(methods[method as usize].each.as_ref().map(|_| it));
                (chosen, rank) = (method, NONE);
            } else if methods[chosen as usize].is_plain {
                frame.next_method += 1;
            } else {
                let Some(option) = self.next_ranked(chosen, context) else { continue };
                (chosen, rank) = option;
            }
            self.count::<IS_LED>(1);
            let (method, is_kept) = (&methods[chosen as usize], IS_LED && rank == NONE);
            if !is_kept && let Some((cause, is_fixed)) = self.unmet(&method.needs, context) {
                self.pass_over(
                    chosen,
                    Blame { branch: self.network.branch_of(chosen), cause },
                    is_fixed,
                );
                continue;
            }
            let index = self.buffers.frames.len() as u32 - 1;
            if IS_LED && self.kept().is_some() {
                self.fork = (!is_kept).then_some(index);
            }
            let Buffers { plan, frames, .. } = &mut *self.buffers;
            let frame = last(frames);
            if IS_LED {
                let guided = self.guide.and_then(|guide| guide.entries.get(frame.entry as usize));
                if guided.is_some_and(|guided| (guided.method, guided.rank) != (chosen, rank)) {
                    self.guide = None;
                }
            }
            let entry = &mut plan.entries[frame.entry as usize];
            (entry.method, entry.rank, frame.passed) = (chosen, rank, plan.passed.len() as u32);
            if method.calls.is_empty() {
                return Continue(frame.after);
            }
            return Continue(Next {
                frame: index,
                call: method.calls.start,
                depth: entry.depth + 1,
            });
        }
    }

    /// Backtracks from the task that was entered last, which has no frame.
    #[inline(never)]
    pub fn reject(
        &mut self,
        call: &Call,
        parent: u32,
        (cause, is_fixed): (Cause, bool),
    ) -> ControlFlow<Outcome> {
        let (reach, blame) =
            (self.buffers.plan.entries.len() as u32, Blame { branch: call.task, cause });
        self.backtrack(DeadEnd { reach, blame, back_to: if is_fixed { parent } else { NONE } })
    }

    /// Backtracks from the last frame, which has no option left.
    #[inline(never)]
    fn close(&mut self) -> ControlFlow<Outcome> {
        let Buffers { plan, frames, .. } = &mut *self.buffers;
        let Frame { entry, passed, mut dead_end, .. } = *last(frames);
        frames.pop();
        if dead_end.reach == 0
            && let Some(first) = plan.passed.get(passed as usize)
        {
            (dead_end.reach, dead_end.blame) = (entry, first.blame);
        }
        self.backtrack(dead_end)
    }

    /// Goes back to the frame that is to choose again, and undoes its option.
    #[inline(always)]
    pub fn backtrack(&mut self, end: DeadEnd) -> ControlFlow<Outcome> {
        let Buffers { plan, frames, untried, forecast, .. } = &mut *self.buffers;
        // The present plan is not tested again, so nothing jumps back past the fork.
        let is_fixed = end.back_to != NONE && self.fork <= Some(end.back_to);
        if is_fixed {
            frames.truncate(end.back_to as usize + 1);
        }
        let Some(frame) = frames.last_mut() else { return Break(Outcome::Impossible(end.blame)) };
        if frame.dead_end.reach < end.reach {
            (frame.dead_end.reach, frame.dead_end.blame) = (end.reach, end.blame);
        }
        while untried.pop_if(|it| it.entry > frame.entry).is_some() {}
        forecast.undo(frame.trail);
        plan.entries.truncate(frame.entry as usize + 1);
        plan.passed.truncate(frame.passed as usize);
        let method = plan.entries[frame.entry as usize].method;
        self.pass_over(method, end.blame, is_fixed);
        Continue(())
    }

    /// Notes why an option of the last frame failed, and drops its candidate and its news.
    #[inline(always)]
    fn pass_over(&mut self, method: u32, blame: Blame, is_fixed: bool) {
        let Buffers { plan, frames, .. } = &mut *self.buffers;
        let frame = last(frames);
        if !is_fixed {
            frame.dead_end.back_to = NONE;
        }
        if self.first_news > frame.entry as usize {
            self.first_news = usize::MAX;
        }
        self.guide = None;
        plan.values.truncate(frame.values as usize);
        let passed = Passed { entry: frame.entry, method, blame };
        if self.network.methods[method as usize].is_plain {
            plan.passed.push(passed);
        } else {
            add_once(passed, &mut plan.passed);
        }
    }

    /// Takes the last frame's next option from the group that starts with a method, and gives its
    /// method and rank.
    #[inline(never)]
    fn next_ranked(&mut self, first: u32, context: &mut Context) -> Option<(u32, u32)> {
        let (entry, methods) = (last(&mut self.buffers.frames).entry, &self.network.methods);
        let is_done = |untried: &[Untried]| untried.last().is_none_or(|it| it.entry != entry);
        if is_done(&self.buffers.untried) {
            self.rank(entry, first, context);
        }
        let Buffers { plan, frames, untried, .. } = &mut *self.buffers;
        let option = untried.pop_if(|it| it.entry == entry);
        if is_done(untried) {
            last(frames).next_method = methods[first as usize].group.end;
        }
        let Untried { method, it, rank, is_news, .. } = option?;
        plan.values.extend(methods[method as usize].each.as_ref().map(|_| it));
        if is_news {
            self.first_news = self.first_news.min(entry as usize + 1);
        }
        Some((method, rank))
    }

    /// Stacks the options of the group that starts with a method.
    fn rank(&mut self, entry: u32, index: u32, context: &mut Context) {
        let (network, first) = (self.network, &self.network.methods[index as usize]);
        let kept = self.kept().filter(|(method, _)| first.group.contains(method));
        let Buffers { plan, untried, spare, .. } = &mut *self.buffers;
        let arguments = &plan.values[plan.entries[entry as usize].first_value as usize..];
        let ruled_out = |method, cause| {
            let blame = Blame { branch: network.branch_of(method), cause };
            add_once(Passed { entry, method, blame }, &mut plan.passed);
        };
        let ranking = network.rank(first, arguments, &mut spare.options, ruled_out, context);
        if let Some(warning) = ranking.warning {
            context.warn(&first.label, warning);
        }
        let is_news =
            first.reads_world && self.readings.note(Site::Group(index), arguments, ranking.digest);
        if let Some(kept) = kept {
            keep_better(kept, &mut spare.options);
        }
        let guided = self.guide.and_then(|guide| guide.entries.get(entry as usize));
        let skipped = guided.filter(|it| first.group.contains(&it.method)).map_or(0, |it| it.rank);
        untried.extend((skipped..spare.options.len() as u32).rev().map(|rank| {
            let Alternative { method, it, .. } = spare.options[rank as usize];
            Untried { entry, method, it, rank, is_news }
        }));
        let each = if first.each.is_some() { CANDIDATE_TRIES } else { 1 };
        self.count::<true>(u64::from(ranking.count) * each);
    }
}

#[inline(always)]
fn last(frames: &mut [Frame]) -> &mut Frame {
    frames.last_mut().expect("a search ends with its last frame")
}

/// Of a method's candidates, the first to fail speaks for all.
#[inline(never)]
fn add_once(passed: Passed, all: &mut Vec<Passed>) {
    let own = all.iter().rev().take_while(|other| other.entry == passed.entry);
    if own.take(MOST_COMPARED).all(|other| other.method != passed.method) {
        all.push(passed);
    }
}
