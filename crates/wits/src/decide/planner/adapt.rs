//! Keeps an agent's plan across an edit of the `planner`. The next review checks the plan as usual.

use super::Planner;
use super::notes::NoPlanRecord;
use super::run::Progress;
use super::solver::Obstacle;
use crate::brain::{Context, Edit, Hold};

/// Stands in a plan for an action that was removed, so that the plan no longer reaches its goal.
const REMOVED: u32 = u32::MAX;

impl Planner {
    pub(super) fn follow_edit(
        &self,
        progress: Option<&mut Progress>,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        if edit.is_new() {
            return false;
        }
        let goal_count = self.former_goal_count(progress.as_deref(), edit, context);
        let (goals, actions) = edit.former_branches().split_at(goal_count);
        let goal_now = |former: u32| self.find_goal(goals.get(former as usize)?);
        let action_now = |former: u32| self.find_action(actions.get(former as usize)?);
        let is_outdated = edit.has_new_settings();
        context.with_storage(&self.notes, |notes, _| {
            notes.steps.iter_mut().for_each(|step| *step = action_now(*step).unwrap_or(REMOVED));
            notes.goal = goal_now(notes.goal).unwrap_or(REMOVED);
            notes.failures.renumber(action_now);
            notes.dormant.if_used(|all| all.retain_mut(|goal| renumber(goal, &goal_now)));
            notes.verdicts.if_used(|verdicts| {
                verdicts.retain_mut(|it| {
                    it.is_outdated |= is_outdated;
                    renumber(&mut it.goal, &goal_now)
                });
            });
        });
        let Some(progress) = progress else { return true };
        // A search in line was posed in the old planner's terms.
        if is_outdated {
            context.holds().release(progress.search);
            (progress.search, progress.sought) = (Hold::default(), 0);
        }
        if progress.goal().is_some() {
            match goal_now(progress.goal) {
                Some(goal) => progress.goal = goal,
                None => self.idle(progress, context),
            }
        }
        let action = self.action(progress, context);
        edit.running = Vec::from_iter(action.and_then(|(_, action)| action.child(progress.phase)));
        true
    }

    fn find_goal(&self, name: &str) -> Option<u32> {
        self.goals.iter().position(|goal| goal.name == name).map(|at| at as u32)
    }

    fn find_action(&self, name: &str) -> Option<u32> {
        self.actions.iter().position(|action| action.name == name).map(|at| at as u32)
    }

    /// The former branches are the goals and then the actions. The oldest saves do not say where
    /// the goals end, but a running action tells. Otherwise it is where the most names keep their
    /// roles, and a removed name with no behavior is taken for a goal.
    fn former_goal_count(
        &self,
        progress: Option<&Progress>,
        edit: &Edit,
        context: &Context,
    ) -> usize {
        let names = edit.former_branches();
        let step = progress.and_then(|it| self.notes(context).steps.get(it.step as usize));
        let running = edit.former_running_branch.zip(step);
        let told = running.and_then(|(branch, action)| branch.checked_sub(*action as usize));
        if let Some(count) = edit.former_second_list().or(told).filter(|it| *it <= names.len()) {
            return count;
        }
        let leads = names.iter().scan(0, |lead, name| {
            *lead += i32::from(self.find_goal(name).is_some());
            *lead -= i32::from(self.find_action(name).is_some());
            Some(*lead)
        });
        let most = edit.first_former_branch_with_child().unwrap_or(names.len());
        leads.zip(1..=most).max().map_or(0, |(_, count)| count)
    }
}

/// False if what the index stood for was removed.
fn renumber(index: &mut u32, now: &impl Fn(u32) -> Option<u32>) -> bool {
    now(*index).map(|now| *index = now).is_some()
}

impl NoPlanRecord {
    /// Whether the trace has been told of this obstacle. An edit renumbers the needs.
    pub fn tells_of(&self, obstacle: Obstacle) -> bool {
        let are_needs =
            matches!((self.obstacle, obstacle), (Obstacle::Missing(_), Obstacle::Missing(_)));
        self.obstacle == obstacle || are_needs && self.is_outdated
    }
}
