//! Carries an agent's state over an edit of its `machine`.

use super::run::{Current, Progress};
use super::{Machine, Pick};
use crate::brain::{Context, Edit};

impl Machine {
    /// False if the current state was removed.
    pub(super) fn follow_edit(
        &self,
        current: Option<&mut Current>,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        self.renumber_turns(edit, context);
        self.states.iter().flat_map(|it| &it.cooldown).for_each(|it| it.adapt(edit, context));
        let Some(current) = current else { return true };
        let index =
            if edit.is_new() { edit.running_branch() } else { edit.branch(current.state as usize) };
        let Some(index) = index else { return false };
        if edit.is_new() {
            self.enter(index, current, context);
        }
        current.state = index as u32;
        let state = &self.states[index];
        state.params.apply(true, context);
        if state.body.is_some_and(|body| edit.added_children().contains(&body)) {
            current.body = Progress::Running;
        }
        edit.running = Vec::from_iter(state.body.filter(|_| current.body == Progress::Running));
        true
    }

    /// Makes each tag that picks in turn go on after the state that it picked last.
    fn renumber_turns(&self, edit: &Edit, context: &mut Context) {
        for tag in &self.tags {
            let Pick::InTurn(turn) = &tag.pick else { continue };
            let taken = context.get(turn).number().unwrap_or_default() as usize;
            let kept = (0..edit.former_branches().len()).filter_map(|former| edit.branch(former));
            let places = kept.filter_map(|state| tag.states.binary_search(&state).ok());
            context.set(turn, places.take(taken).last().map_or(0, |place| place as u32 + 1));
        }
    }
}
