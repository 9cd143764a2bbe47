//! Puts plans, and the lack of them, into words.

use super::Planner;
use super::choose::allows;
use super::solver::{Obstacle, Task};
use crate::brain::{Context, Value};

impl Planner {
    pub(super) fn trace_plan(&self, goal: usize, task: &Task, context: &mut Context) {
        if let Some(entry) = context.trace("plan", &self.goals[goal].name) {
            entry.add("steps", self.names(&task.steps)).add("cost", Value::from(task.cost));
        }
    }

    pub(super) fn trace_no_plan(&self, goal: usize, obstacle: Obstacle, context: &mut Context) {
        let reason =
            context.is_tracing().then(|| context.quietly(|context| self.reason(obstacle, context)));
        if let Some(entry) = context.trace("no_plan", &self.goals[goal].name) {
            entry.add("reason", reason.unwrap_or_default().as_str());
        }
    }

    fn names(&self, steps: &[u32]) -> Vec<String> {
        let actions = steps.iter().filter_map(|step| self.actions.get(*step as usize));
        actions.map(|action| action.name.clone()).collect()
    }

    fn reason(&self, obstacle: Obstacle, context: &Context) -> String {
        let solver = self.work.worker();
        let (need, text) = match obstacle {
            Obstacle::OutOfBudget => {
                return format!(
                    "out of budget: no plan within {} of work",
                    solver.settings.max_work
                );
            }
            Obstacle::Missing(need) if (need as usize) < self.wording.len() => {
                (solver.needs[need as usize], &self.wording[need as usize])
            }
            _ => return "impossible: no order of actions meets all that it wants".into(),
        };
        let mut reason = format!("impossible: `{text}` cannot be had");
        for (index, action) in self.actions.iter().enumerate() {
            if action.gives.iter().all(|gift| gift.fact != need.fact()) {
                continue;
            }
            if let Some(when) = action.when.as_ref().filter(|_| !allows(&action.when, context)) {
                reason += &format!("; `{}` is only for when `{}`", action.name, when.text());
            } else if self.notes(context).is_resting(index, context) {
                reason += &format!("; `{}` has failed", action.name);
            }
        }
        reason
    }
}
