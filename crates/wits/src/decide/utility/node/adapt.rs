//! Carries an agent's state over an edit of its `utility`.

use super::Utility;
use super::rank::Candidate;
use super::run::Running;
use crate::base::EntityId;
use crate::brain::{Context, Edit};

impl Utility {
    /// False if the running option was removed, or has gained or lost its `each`.
    pub(super) fn follow_edit(
        &self,
        running: Option<&mut Running>,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        let renumber = |option: u32| Some(edit.branch(option as usize)? as u32);
        let last = context.get(&self.last_option).number().unwrap_or_default() as u32;
        let last = last.checked_sub(1).and_then(renumber);
        context.set(&self.last_option, last.map_or(0, |option| option + 1));
        let Some(running) = running else { return true };
        if running.failures > 0 {
            running.failures = context.with_storage(&self.failed, |failed, _| {
                failed.retain_mut(|failed| {
                    let option = &mut failed.candidate.option;
                    renumber(*option).map(|new| *option = new).is_some()
                });
                failed.len() as u32
            });
        }
        let chosen = if edit.is_new() {
            running.started = context.now();
            edit.running_branch().map(|at| Candidate { option: at as u32, target: EntityId::NONE })
        } else {
            renumber(running.chosen.option).map(|option| Candidate { option, ..running.chosen })
        };
        let Some(chosen) = chosen else { return false };
        running.chosen = chosen;
        let option = self.option(chosen);
        edit.running = vec![option.body];
        option.each.is_none() == chosen.target.is_none()
    }
}
