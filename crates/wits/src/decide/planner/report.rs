//! Describes a plan, or why there is no plan, as text.

use super::Planner;
use super::plan::Direction;
use super::run::Progress;
use super::solver::{Obstacle, Task};
use crate::brain::{Context, Explanation, Value};
use crate::decide::steps::allows;

const UNPROVED: &str = "not proved within the budget";

impl Planner {
    pub(super) fn trace_plan(&self, goal: usize, task: &Task, context: &mut Context) {
        if let Some(entry) = context.trace("plan", &self.goals[goal].name) {
            entry.add("steps", self.names(&task.steps)).add("cost", Value::from(task.cost));
            if task.is_unproved {
                entry.add("cheapest", UNPROVED);
            }
        }
    }

    pub(super) fn trace_no_plan(&self, goal: usize, obstacle: Obstacle, context: &mut Context) {
        let reason =
            context.is_tracing().then(|| context.quietly(|context| self.reason(obstacle, context)));
        if let Some(entry) = context.trace("no_plan", &self.goals[goal].name) {
            entry.add("reason", reason.unwrap_or_default().as_str());
        }
    }

    /// The goal, the phase and the plan, and then a row for each goal, best first.
    pub(super) fn describe(&self, progress: &Progress, context: &Context, out: &mut Explanation) {
        let (notes, action) = (self.notes(context), self.action(progress, context));
        if let Some(goal) = progress.goal().and_then(|goal| self.goals.get(goal)) {
            out.add("goal", goal.name.as_str()).add("steps", self.names(&notes.steps));
            if notes.is_unproved {
                out.add("cheapest", UNPROVED);
            }
        }
        if self.work.worker().settings.direction == Direction::Backward {
            out.add("search", "backward");
        }
        out.add("phase", progress.phase.word());
        if let Some((_, action)) = action {
            out.add("step", Value::from(progress.step + 1)).add("action", action.name.as_str());
        }
        let mut ranking = Vec::new();
        self.rank(progress.goal(), &mut ranking, context);
        let mut is_outranked = false;
        for (priority, index) in ranking {
            let goal = &self.goals[index];
            let row = out.add_row(&goal.name).add("priority", Value::from(priority));
            if progress.goal() == Some(index) {
                is_outranked = true;
                row.add("status", "running");
            } else if let Some(when) = goal.when.as_ref().filter(|when| !context.truth(when)) {
                row.add("status", "invalid").add("unmet", when.text());
            } else if self.is_met(index, context) {
                row.add("status", "met");
            } else if progress.sought() == Some(index) {
                is_outranked = true;
                row.add("status", "searching");
            } else if is_outranked {
                row.add("status", "outranked");
            } else if let Some(verdict) = notes.verdict(index) {
                row.add("status", "no_plan");
                if let Obstacle::Missing(need) = verdict.obstacle {
                    row.add("blame", self.wording.get(need as usize).map_or("", String::as_str));
                }
                row.add("reason", self.reason(verdict.obstacle, context).as_str());
            } else {
                // The action is committed, or the agent has yet to think.
                row.add("status", "waiting");
            }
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
            if action.gives.iter().all(|effect| effect.fact as usize != need.fact().index()) {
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
