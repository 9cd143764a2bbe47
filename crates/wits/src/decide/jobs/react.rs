//! Turns events into jobs, and gives each its place in the queue.

use super::Placement;
use super::run::OpenQueue;
use crate::base::MinMax;

/// The most jobs in a queue, errands aside.
const MOST_JOBS: usize = 64;

impl OpenQueue<'_, '_> {
    pub fn react(&mut self) {
        let reactions = &self.node.reactions;
        for index in 0..self.context.events().count() {
            let Some(event) = self.context.events().open(index) else { continue };
            let mut fitting = reactions.iter().filter(|reaction| reaction.event == event);
            let Some(reaction) = fitting.find(|reaction| self.holds(reaction.when.as_ref())) else {
                continue;
            };
            self.context.events().consume();
            let is_urgent = reaction.placement == Placement::Interrupt;
            self.push(&reaction.job, if is_urgent { 1.0 } else { 0.0 });
            match reaction.placement {
                Placement::Interrupt => self.interrupt_with_last(reaction.merges),
                Placement::Append => self.append_last(reaction.merges),
                Placement::Replace => self.replace_with_last(reaction.merges),
            }
            self.trim();
        }
    }

    /// Leaves the last job at the end of the queue, or merges it into an equal job further ahead.
    pub fn append_last(&mut self, merges: bool) {
        let new = self.queue.last();
        if merges && self.queue.twin_of_last(self.queue.errands..new).is_some() {
            self.merge_away(new);
        }
    }

    /// Removes a job that another of the same kind and arguments stands for.
    pub fn merge_away(&mut self, at: usize) {
        let kind = self.kind_at(at);
        if let Some(entry) = self.context.trace("job_merged", &kind.name)
            && let Some(target) = self.queue.args(at).iter().find(|arg| arg.entity().is_some())
        {
            entry.add("target", *target);
        }
        self.queue.remove(at);
    }

    /// Moves the last job ahead of the first one of lower priority.
    fn interrupt_with_last(&mut self, merges: bool) {
        let queue = &mut *self.queue;
        let (current, new) = (queue.errands, queue.last());
        let priority = queue.jobs[new].priority;
        let place = (current..new).find(|at| queue.jobs[*at].priority < priority).unwrap_or(new);
        if let Some(twin) = queue.twin_of_last(current..new).filter(|_| merges) {
            if twin <= place {
                queue.jobs[twin].priority = queue.jobs[twin].priority.at_least(priority);
                return self.merge_away(new);
            }
            self.merge_away(twin);
        }
        if place == current && place != new {
            self.suspend();
            self.queue.move_last_to(0);
        } else {
            self.queue.move_last_to(place);
        }
    }

    /// Drops every job but the last and those of higher priority. A current job that is the same
    /// as the last carries on in its stead, if they merge.
    fn replace_with_last(&mut self, merges: bool) {
        let (current, new) = (self.queue.errands, self.queue.last());
        let priority = self.queue.jobs[new].priority;
        for at in (current + 1..new).rev() {
            if self.queue.jobs[at].priority <= priority {
                self.queue.remove(at);
            }
        }
        if current != new && self.queue.jobs[current].priority <= priority {
            if merges && self.queue.twin_of_last(current..current + 1).is_some() {
                self.queue.jobs[current].priority = priority;
            } else {
                self.suspend();
                self.drop_first();
            }
        }
        self.append_last(merges);
    }

    /// Drops the job that would run last, if the queue is over its limit.
    pub fn trim(&mut self) {
        if self.queue.jobs.len() > self.queue.errands + MOST_JOBS {
            let dropped = self.node.kind(self.queue.remove(self.queue.last()).kind());
            self.context.warn(&dropped.name, "a job was dropped: a queue holds at most 64");
        }
    }
}
