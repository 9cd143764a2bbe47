//! Chooses a method for a compound task, and backtracks from a dead end.
//!
//! A dead end is *fixed* if no earlier step could avoid it, as when a task needs a fact that no task
//! gives. The search then goes straight back to the method that lists the task, past the choices
//! between the two. That finds the same plan, without trying every mix of those choices.

use super::options::{Alternative, keep_better};
use super::plan::{Blame, Cause, Passed};
use super::readings::Site;
use super::search::{Buffers, Next, Search};
use super::{Call, NONE};
use crate::brain::{Context, Value};

/// A candidate may cost a line of sight or a path, so it counts as this many tries.
const CANDIDATE_TRIES: u64 = 4;
/// A passed method is looked for among this many, so that long lists of methods stay quick.
const MOST_COMPARED: usize = 16;

/// A compound task of the decomposition, and the methods that are left for it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub entry: u32,
    /// What comes after the task's last subtask.
    pub after: Next,
    /// The lengths to go back to before each option: of the trail, the values and the passed methods.
    trail: u32,
    values: u32,
    passed: u32,
    /// The methods that have yet to be tried or ranked.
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
    /// Makes a frame for the compound task that was entered last.
    #[inline(always)]
    pub fn open<const IS_LED: bool>(
        &mut self,
        call: &Call,
        at: usize,
        next: Next,
    ) -> Result<Frame, DeadEnd> {
        let blame = |cause| Blame { branch: call.task, cause };
        if next.depth >= self.network.most_depth && self.followed::<IS_LED>().is_none() {
            return Err(DeadEnd {
                reach: at as u32 + 1,
                blame: blame(Cause::TooDeep),
                back_to: NONE,
            });
        }
        let Buffers { plan, forecast, .. } = &*self.buffers;
        let mut frame = Frame {
            entry: at as u32,
            after: self.after(call, next),
            trail: forecast.mark(),
            values: plan.values.len() as u32,
            passed: plan.passed.len() as u32,
            next_method: call.methods.start,
            end_method: call.methods.end,
            dead_end: DeadEnd { reach: 0, blame: blame(Cause::NoCandidate), back_to: next.frame },
        };
        if IS_LED {
            self.narrow(call, &mut frame);
        }
        Ok(frame)
    }

    /// Leaves out of a new frame what the present plan or the last slice has settled.
    fn narrow(&mut self, call: &Call, frame: &mut Frame) {
        let (at, methods) = (frame.entry as usize, &self.network.methods);
        let (followed, kept) = (self.followed::<true>(), self.kept(frame.entry));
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
        if let Some((present, kept)) = followed.zip(kept) {
            let method = &methods[kept.method as usize];
            frame.end_method = if method.has_rivals() { method.group.end } else { kept.method };
            let is_above = self.buffers.ancestors.binary_search_by(|it| at.cmp(it)).is_ok();
            if at < present.first_open && !is_above {
                (frame.next_method, record) = (call.methods.end, Some(present.plan));
            }
        }
        self.buffers.plan.passed.extend(record.into_iter().flat_map(|record| record.passed_at(at)));
    }

    /// The present plan's option for the task that was entered last, if the search has followed that
    /// plan this far.
    fn kept(&self, entry: u32) -> Option<Untried> {
        let is_followed = self.fork.is_none_or(|fork| self.buffers.frames.len() as u32 <= fork);
        let plan = self.present.filter(|_| is_followed)?.plan;
        let present = plan.entries[entry as usize];
        let task = &self.network.tasks[present.task as usize];
        let method = present.method.clamp(task.methods.start, task.methods.end - 1);
        let it = plan.values(entry as usize).get(task.takes.len()).copied().unwrap_or_default();
        Some(Untried { entry, method, it, rank: NONE, is_news: false })
    }

    /// Takes the next option whose needs hold, and gives its first subtask. The frame's task is the
    /// last entry.
    #[inline(always)]
    pub fn choose<const IS_LED: bool>(
        &mut self,
        mut frame: Frame,
        context: &mut Context,
    ) -> Result<Next, DeadEnd> {
        let (network, entry) = (self.network, frame.entry);
        loop {
            let option = if let Some(it) = self.buffers.untried.pop_if(|it| it.entry == entry) {
                it
            } else if frame.next_method < frame.end_method {
                let (index, method) =
                    (frame.next_method, &network.methods[frame.next_method as usize]);
                frame.next_method = method.group.end;
                if !method.is_plain {
                    self.rank(entry, index, context);
                    continue;
                }
                Untried { entry, method: index, it: Value::None, rank: 0, is_news: false }
            } else if IS_LED && let Some(kept) = self.kept(entry) {
                kept
            } else {
                let first = self.buffers.plan.passed.get(frame.passed as usize);
                return Err(match first.filter(|_| frame.dead_end.reach == 0) {
                    Some(first) => DeadEnd { reach: entry, blame: first.blame, ..frame.dead_end },
                    None => frame.dead_end,
                });
            };
            self.count::<IS_LED>(1);
            let Untried { method: chosen, rank, .. } = option;
            let (method, is_kept) = (&network.methods[chosen as usize], IS_LED && rank == NONE);
            if method.each.is_some() {
                self.buffers.plan.values.push(option.it);
            }
            if !is_kept && let Some((cause, is_fixed)) = self.unmet(&method.needs, context) {
                let blame = Blame { branch: network.branch_of(chosen), cause };
                self.pass_over(Passed { entry, method: chosen, blame }, frame.values);
                if !is_fixed {
                    frame.dead_end.back_to = NONE;
                }
                continue;
            }
            if option.is_news {
                self.first_news = self.first_news.min(entry as usize + 1);
            }
            let index = self.buffers.frames.len() as u32;
            if IS_LED {
                if self.kept(entry).is_some() {
                    self.fork = (!is_kept).then_some(index);
                }
                let guided = self.guide.and_then(|guide| guide.entries.get(entry as usize));
                if guided.is_some_and(|guided| (guided.method, guided.rank) != (chosen, rank)) {
                    self.guide = None;
                }
            }
            let Buffers { plan, frames, .. } = &mut *self.buffers;
            let task = &mut plan.entries[entry as usize];
            (task.method, task.rank) = (chosen, rank);
            frames.push(Frame { passed: plan.passed.len() as u32, ..frame });
            let first = Next { frame: index, call: method.calls.start, depth: task.depth + 1 };
            return Ok(if method.calls.is_empty() { frame.after } else { first });
        }
    }

    /// Takes off the frame that is to choose again, and undoes its option. With no frame left, it
    /// gives the dead end back.
    #[inline(always)]
    pub fn backtrack<const IS_LED: bool>(&mut self, end: DeadEnd) -> Result<Frame, DeadEnd> {
        let Buffers { plan, frames, untried, forecast, .. } = &mut *self.buffers;
        // The present plan is not tested again, so nothing goes back past the fork.
        let is_fixed = end.back_to != NONE && (!IS_LED || self.fork <= Some(end.back_to));
        if is_fixed {
            frames.truncate(end.back_to as usize + 1);
        }
        let mut frame = frames.pop().ok_or(end)?;
        let (entry, at) = (frame.entry, frame.entry as usize);
        while untried.pop_if(|it| it.entry > entry).is_some() {}
        forecast.undo(frame.trail);
        plan.entries.truncate(at + 1);
        plan.passed.truncate(frame.passed as usize);
        let passed = Passed { entry, method: plan.entries[at].method, blame: end.blame };
        self.pass_over(passed, frame.values);
        if frame.dead_end.reach < end.reach {
            (frame.dead_end.reach, frame.dead_end.blame) = (end.reach, end.blame);
        }
        if !is_fixed {
            frame.dead_end.back_to = NONE;
        }
        if self.first_news > at {
            self.first_news = usize::MAX;
        }
        Ok(frame)
    }

    /// Notes why an option failed, and drops the values after the task's arguments.
    #[inline(always)]
    fn pass_over(&mut self, passed: Passed, values: u32) {
        self.guide = None;
        self.buffers.plan.values.truncate(values as usize);
        let all = &mut self.buffers.plan.passed;
        if self.network.methods[passed.method as usize].is_plain {
            all.push(passed);
        } else {
            add_once(passed, all);
        }
    }

    /// Stacks the options of the group that starts with a method.
    #[inline(never)]
    fn rank(&mut self, entry: u32, index: u32, context: &mut Context) {
        let (network, first) = (self.network, &self.network.methods[index as usize]);
        let kept = self.kept(entry).filter(|kept| first.group.contains(&kept.method));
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
            keep_better((kept.method, kept.it), &mut spare.options);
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

/// Of a method's candidates, the first to fail speaks for all.
#[inline(never)]
fn add_once(passed: Passed, all: &mut Vec<Passed>) {
    let own = all.iter().rev().take_while(|other| other.entry == passed.entry);
    if own.take(MOST_COMPARED).all(|other| other.method != passed.method) {
        all.push(passed);
    }
}
