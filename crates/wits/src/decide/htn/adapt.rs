//! Keeps an agent's plan across an edit of the `htn`. The next review checks the plan as usual.

use super::plan::{Entry, Plan};
use super::run::{Notes, Progress};
use super::{NONE, Network};
use crate::brain::{Context, Edit};

impl Network {
    pub(super) fn follow_edit(
        &self,
        mut progress: Option<&mut Progress>,
        notes: &mut Notes,
        edit: &mut Edit,
        context: &mut Context,
    ) {
        if edit.has_new_settings() {
            notes.failures.renumber(|former| self.task_now(former, edit));
            // What was read, searched and blamed is in the old network's terms.
            notes.readings.clear(self.facts.len());
            (notes.readings.is_stale, notes.readings.is_edited) = (true, true);
            notes.plan.passed.clear();
            if let Some(progress) = progress.as_deref_mut() {
                progress.drop_search(context);
                self.carry_plan(progress, notes, edit, context);
            }
        }
        let running = progress.and_then(|it| self.step(it, notes)?.child(it.phase));
        edit.running = Vec::from_iter(running);
    }

    /// A task carries over by its name, if it takes the same arguments.
    fn task_now(&self, former: u32, edit: &Edit) -> Option<u32> {
        let name = edit.former_branches().get(former as usize)?;
        let now = self.tasks.iter().position(|task| task.name == *name)?;
        let takes = self.tasks[now].takes.iter().map(|(name, key)| (name.as_str(), key.ty()));
        takes.eq(edit.former_locals(former as usize)).then_some(now as u32)
    }

    /// Keeps the whole plan if the network could still make it, and otherwise only its running step.
    fn carry_plan(
        &self,
        progress: &mut Progress,
        notes: &mut Notes,
        edit: &Edit,
        context: &mut Context,
    ) {
        let former_methods =
            edit.former_second_list().and_then(|at| edit.former_branches().get(at..));
        for entry in &mut notes.plan.entries {
            entry.task = self.task_now(entry.task, edit).unwrap_or(NONE);
            if !entry.is_step() {
                let label = former_methods.and_then(|labels| labels.get(entry.method as usize));
                let now = self.methods.iter().position(|method| Some(&method.label) == label);
                entry.method = now.unwrap_or(self.methods.len()) as u32;
            }
        }
        let at = progress.step as usize;
        progress.task = notes.plan.entries.get(at).map_or(NONE, |entry| entry.task);
        if self.step(progress, notes).is_none() {
            self.idle(progress, notes, context);
        } else if !self.could_make(&notes.plan) {
            let (step, values) = (notes.plan.entries[at], notes.plan.values(at).to_vec());
            let entries = vec![Entry { depth: 0, first_value: 0, ..step }];
            (notes.plan, notes.is_broken) = (Plan { entries, values, passed: Vec::new() }, true);
            (progress.step, progress.begun) = (0, 0);
        }
    }

    /// Whether a plan is a decomposition of the root, whatever the facts.
    fn could_make(&self, plan: &Plan) -> bool {
        let mut calls = vec![0];
        let is_made = plan.entries.iter().enumerate().all(|(at, entry)| {
            if calls.pop().is_none_or(|call: u32| self.calls[call as usize].task != entry.task) {
                return false;
            }
            let task = &self.tasks[entry.task as usize];
            if !task.methods.contains(&entry.method) {
                return entry.is_step() && task.step.is_some();
            }
            let method = &self.methods[entry.method as usize];
            calls.extend(method.calls.clone().rev());
            match (&method.each, plan.values(at).get(task.takes.len())) {
                (Some(each), Some(it)) => each.ty().holds(*it),
                (each, it) => each.is_none() && it.is_none(),
            }
        });
        is_made && calls.is_empty()
    }
}
