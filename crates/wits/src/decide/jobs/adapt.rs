//! Carries an agent's queue over an edit of its `jobs` node.

use super::Jobs;
use super::queue::Queue;
use super::run::{Current, Phase};
use crate::brain::{Context, Edit, Key, Type, Value};

impl Jobs {
    /// Drops the jobs whose kinds were removed, with their errands, and keeps the rest.
    pub(super) fn follow_edit(
        &self,
        current: &mut Current,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        if edit.is_new() {
            return false;
        }
        let kind_now = |former: usize| edit.branch(former).filter(|kind| *kind < self.kinds.len());
        context.with_storage(&self.queue, |queue, context| {
            let old = std::mem::take(queue);
            let lost = old.under_way().iter().rposition(|job| kind_now(job.kind()).is_none());
            let first_kept = lost.map_or(0, |at| at + 1);
            for (at, job) in old.jobs.iter().enumerate() {
                match kind_now(job.kind()).filter(|_| at >= first_kept) {
                    Some(kind) => self.copy_job(&old, at, kind, edit, queue),
                    None => context.holds().release(job.claim),
                }
            }
            queue.errands = old.errands.saturating_sub(first_kept);
            current.kind = queue.jobs.first().map_or(0, |job| job.kind() as u32);
            if lost.is_some() {
                current.phase = Phase::Starting;
            }
        });
        let is_due = |idle: &_| edit.running.contains(idle) || edit.added_children().contains(idle);
        edit.running = Vec::from_iter(match current.phase {
            Phase::Starting => None,
            Phase::Working => self.kind(current.kind as usize).body,
            Phase::Idle => self.idle.filter(is_due),
        });
        // With a `start` and no `idle`, the node finishes when it next finds its queue empty.
        if current.phase == Phase::Idle && self.start.is_some() && self.idle.is_none() {
            current.phase = Phase::Starting;
        }
        true
    }

    /// Arguments carry over by name. A new one is 0, false or none.
    fn copy_job(&self, old: &Queue, at: usize, kind: usize, edit: &Edit, queue: &mut Queue) {
        let job = old.jobs[at];
        let argument = |(name, key): &(String, Key)| -> Value {
            let fits = |ty: Type| ty == key.ty() || ty.is_numeric() && key.ty().is_numeric();
            let mut former = edit.former_locals(job.kind()).zip(old.args(at));
            let found = former.find(|((label, ty), _)| label == name && fits(*ty));
            found.map_or(key.ty().blank(), |(_, value)| *value)
        };
        queue.push(kind, job.priority, self.kinds[kind].takes.iter().map(argument));
        let last = queue.last();
        (queue.jobs[last].claim, queue.jobs[last].errands_run) = (job.claim, job.errands_run);
    }
}
