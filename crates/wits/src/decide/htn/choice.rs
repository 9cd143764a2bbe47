//! Chooses a method for a compound task, and backtracks to the latest choice that has another.

use super::plan::{Blame, Cause, Passed};
use super::readings::Site;
use super::search::{Buffers, Next, Search};
use super::{NONE, Task};
use crate::brain::{Context, Value};

/// A candidate may cost a line of sight or a path, so it counts as this many tries.
const CANDIDATE_TRIES: u64 = 4;
/// A passed method is looked for among this many, so that long lists of methods stay quick.
const MOST_COMPARED: usize = 16;

/// A compound task of the decomposition, and the options that are left for it.
pub(super) struct Frame {
    pub entry: u32,
    pub depth: u32,
    /// What comes after the task's last subtask.
    pub after: Next,
    /// The lengths to go back to before each option: of the trail, the values and the passed methods.
    marks: [u32; 3],
    /// The methods whose groups have yet to be ranked.
    methods: [u32; 2],
    /// Where the options of the last group start on their stack, the next to try, and their end.
    options: [u32; 3],
    /// The present plan's method, if the search has followed that plan this far.
    present: u32,
    /// The last group's ranking is news.
    is_news: bool,
    /// Of the failures under its options, the one that got furthest, and how many entries it had.
    furthest: Option<(u32, Blame)>,
}

impl Search<'_> {
    /// Makes a frame for the compound task that was entered last.
    #[inline]
    pub fn open(&mut self, task: &Task, at: usize, after: Next) -> Option<Cause> {
        let followed = self.followed();
        let Buffers { plan, frames, forecast, spare, .. } = &mut *self.buffers;
        let depth = plan.entries[at].depth;
        if depth >= self.network.most_depth && followed.is_none() {
            return Some(Cause::TooDeep);
        }
        frames.push(Frame {
            entry: at as u32,
            depth,
            after,
            marks: [forecast.mark(), plan.values.len() as u32, plan.passed.len() as u32],
            methods: [task.methods.start, task.methods.end],
            options: [spare.options.len() as u32; 3],
            present: NONE,
            is_news: false,
            furthest: None,
        });
        if followed.is_some() || self.guide.is_some() {
            self.narrow(task, at);
        }
        None
    }

    /// Leaves out of the new frame what the present plan or the last slice has settled.
    fn narrow(&mut self, task: &Task, at: usize) {
        let (followed, methods) = (self.followed(), &self.network.methods);
        let Buffers { plan, frames, ancestors, .. } = &mut *self.buffers;
        let Some(frame) = frames.last_mut() else { return };
        let group =
            |method| task.methods.contains(&method).then(|| &methods[method as usize].group);
        let guided = self.guide.and_then(|guide| Some((guide, guide.entries.get(at)?)));
        let mut record = guided.filter(|(_, entry)| group(entry.method).is_some());
        if let Some((_, entry)) = record {
            let is_kept = entry.rank == NONE && followed.is_some();
            let first = group(entry.method).filter(|_| !is_kept);
            frame.methods[0] = first.map_or(task.methods.end, |group| group.start);
        } else {
            self.guide = None;
        }
        if let Some(present) = followed {
            let entry = &present.plan.entries[at];
            frame.present = entry.method.clamp(task.methods.start, task.methods.end - 1);
            frame.methods[1] = methods[frame.present as usize].group.end;
            if at < present.first_open && ancestors.binary_search_by(|it| at.cmp(it)).is_err() {
                frame.methods[0] = task.methods.end;
                record = Some((present.plan, entry));
            }
        }
        plan.passed.extend(record.into_iter().flat_map(|(record, _)| record.passed_at(at)));
        frame.marks[2] = plan.passed.len() as u32;
    }

    /// Takes the next option of the last frame, or of the latest that has one, and gives its first
    /// subtask. `failure` is what ended the last option, unless the frame is new.
    #[inline]
    pub fn choose(&mut self, failure: Option<Blame>, context: &mut Context) -> Option<Next> {
        let mut failure = failure.map(|blame| (self.buffers.plan.entries.len() as u32, blame));
        loop {
            let index = self.buffers.frames.len().checked_sub(1)?;
            if let Some(failure) = failure {
                self.retract(index, failure);
            }
            let Some((chosen, it, rank)) = self.next_option(index, context) else {
                failure = self.buffers.frames.pop()?.furthest;
                // A task that ranked no option was resumed past them, in a world that has changed.
                let branch = self.buffers.plan.entries.last()?.task;
                failure.get_or_insert((0, Blame { branch, cause: Cause::NoCandidate }));
                continue;
            };
            self.count(1);
            let (method, facts) = (&self.network.methods[chosen as usize], &self.network.facts);
            let Buffers { plan, frames, forecast, .. } = &mut *self.buffers;
            let frame = &frames[index];
            let entry = &mut plan.entries[frame.entry as usize];
            (entry.method, entry.rank) = (chosen, rank);
            if method.each.is_some() {
                plan.values.push(it);
            }
            if frame.present != NONE {
                self.fork = (rank != NONE).then_some(index);
            }
            if rank != NONE {
                let values = &plan.values[entry.first_value as usize..];
                let read = |fact: usize| self.readings.note_fact(fact, facts[fact].sense(context));
                if let Some(need) = forecast.unmet(&method.needs, facts, values, read) {
                    let (branch, cause) =
                        (self.network.branch_of(chosen), Cause::Need(need.wording));
                    failure = Some((frame.entry, Blame { branch, cause }));
                    continue;
                }
                if frame.is_news {
                    self.first_news = self.first_news.min(frame.entry as usize + 1);
                }
            }
            let guided = self.guide.and_then(|guide| guide.entries.get(frame.entry as usize));
            if guided.is_some_and(|guided| (guided.method, guided.rank) != (chosen, rank)) {
                self.guide = None;
            }
            let first = Next { frame: index as u32, call: method.calls.start };
            return Some(if method.calls.is_empty() { frame.after } else { first });
        }
    }

    /// Undoes a frame's chosen option, and notes why.
    #[inline]
    fn retract(&mut self, index: usize, failure: (u32, Blame)) {
        let Buffers { plan, frames, forecast, spare, .. } = &mut *self.buffers;
        let frame = &mut frames[index];
        let at = frame.entry as usize;
        forecast.undo(frame.marks[0]);
        plan.entries.truncate(at + 1);
        plan.values.truncate(frame.marks[1] as usize);
        plan.passed.truncate(frame.marks[2] as usize);
        spare.options.truncate(frame.options[2] as usize);
        frame.pass_over(plan.entries[at].method, failure, &mut plan.passed);
        if self.first_news > at {
            self.first_news = usize::MAX;
        }
        self.guide = None;
    }

    /// A method, its `it`, and its rank.
    #[inline]
    fn next_option(&mut self, index: usize, context: &mut Context) -> Option<(u32, Value, u32)> {
        loop {
            let frame = &mut self.buffers.frames[index];
            let ([start, next, end], [method, last]) = (frame.options, frame.methods);
            if next < end {
                frame.options[1] += 1;
                let option = self.buffers.spare.options[next as usize];
                return Some((option.method, option.it, next - start));
            }
            if method >= last {
                let present = self.present.filter(|_| frame.present != NONE)?;
                let it = present.plan.values(frame.entry as usize).last().copied();
                return Some((frame.present, it.unwrap_or_default(), NONE));
            }
            if self.network.methods[method as usize].is_plain {
                (frame.methods[0], frame.is_news) = (method + 1, false);
                if method != frame.present {
                    return Some((method, Value::None, 0));
                }
            } else {
                self.rank(index, method, context);
            }
        }
    }

    /// Puts the options of the group that starts with a method on the stack.
    fn rank(&mut self, index: usize, method: u32, context: &mut Context) {
        let (network, first) = (self.network, &self.network.methods[method as usize]);
        let Buffers { plan, frames, spare, .. } = &mut *self.buffers;
        let frame = &mut frames[index];
        let (at, start) = (frame.entry, frame.options[0] as usize);
        let has_present = first.group.contains(&frame.present);
        frame.methods[0] = first.group.end;
        if has_present && !first.has_rivals() {
            return;
        }
        let arguments = &plan.values[plan.entries[at as usize].first_value as usize..];
        let ruled_out = |method, cause| {
            let blame = Blame { branch: network.branch_of(method), cause };
            frame.pass_over(method, (at, blame), &mut plan.passed);
        };
        spare.options.truncate(start);
        let ranking = network.rank(first, arguments, &mut spare.options, ruled_out, context);
        if let Some(warning) = ranking.warning {
            context.warn(&first.label, warning);
        }
        frame.is_news =
            first.reads_world && self.readings.note(Site::Group(method), arguments, ranking.digest);
        if let Some(present) = self.present.filter(|_| has_present) {
            let it = present.plan.values(at as usize).get(arguments.len()).copied();
            first.keep_better((frame.present, it.unwrap_or_default()), &mut spare.options, start);
        }
        let guided = self.guide.and_then(|guide| guide.entries.get(at as usize));
        let skipped = guided.filter(|it| first.group.contains(&it.method)).map_or(0, |it| it.rank);
        let (start, end) = (start as u32, spare.options.len() as u32);
        frame.options = [start, start.saturating_add(skipped), end];
        self.count(
            u64::from(ranking.count) * if first.each.is_some() { CANDIDATE_TRIES } else { 1 },
        );
    }
}

impl Frame {
    /// Of a method's candidates, the first to fail speaks for all.
    #[inline]
    fn pass_over(&mut self, method: u32, failure: (u32, Blame), passed: &mut Vec<Passed>) {
        if self.furthest.is_none_or(|known| known.0 < failure.0) {
            self.furthest = Some(failure);
        }
        let own = passed.iter().rev().take_while(|passed| passed.entry == self.entry);
        if own.take(MOST_COMPARED).all(|passed| passed.method != method) {
            passed.push(Passed { entry: self.entry, method, blame: failure.1 });
            self.marks[2] += 1;
        }
    }
}
