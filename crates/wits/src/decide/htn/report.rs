//! Describes a decomposition, or why there is none, as text.

use super::Network;
use super::plan::{Blame, Cause, Passed, Plan};
use super::run::{Notes, Progress, Verdict};
use super::search::MOST_ENTRIES;
use crate::brain::{Context, Explanation, Status, Value};

/// Tasks that lie deeper are listed at this depth, since what reads an explanation recurses.
const MOST_INDENT: usize = 16;
/// Of a longer decomposition, the part around the present step is shown.
const MOST_ROWS: usize = 200;
/// The most methods that the trace gives a reason for.
const MOST_REASONS: usize = 8;

impl Network {
    #[inline]
    pub(super) fn trace_plan(&self, plan: &Plan, first: usize, context: &mut Context) {
        if let Some(entry) = context.trace("plan", self.root_name()) {
            entry.add("steps", self.step_names(plan, first));
        }
    }

    pub(super) fn trace_verdict(&self, verdict: Verdict, plan: &Plan, context: &mut Context) {
        if verdict == Verdict::NothingToDo {
            self.trace_plan(plan, 0, context);
        } else if let Some(entry) = context.trace("no_plan", self.root_name()) {
            entry.add("reason", self.reason(verdict, plan).as_str());
        }
    }

    /// The result that the verdict gives the node, if there is a verdict.
    #[inline]
    pub(super) fn announce(&self, notes: &Notes, context: &mut Context) -> Option<Status> {
        let verdict = notes.verdict?;
        context.remark(|_, out| {
            out.add("task", self.root_name())
                .add("reason", self.reason(verdict, &notes.plan).as_str());
            notes.plan.passed.iter().for_each(|passed| self.describe_passed(passed, out));
        });
        Some((verdict == Verdict::NothingToDo).into())
    }

    /// The steps and the phase, and then the decomposition as nested rows.
    pub(super) fn describe(
        &self,
        progress: &Progress,
        notes: &Notes,
        context: &mut Context,
        out: &mut Explanation,
    ) {
        let (plan, present) = (&notes.plan, progress.step as usize);
        out.add("task", self.root_name());
        let step = self.step(progress, notes);
        if step.is_some() {
            out.add("steps", self.step_names(plan, 0));
        }
        out.add("phase", progress.phase.word());
        if progress.is_searching() {
            out.add("searching", Value::from(true)).add("work", Value::from(notes.spent));
        }
        let Some(step) = step else { return };
        let number = plan.entries[..=present].iter().filter(|entry| entry.is_step()).count();
        out.add("step", Value::from(number as u32)).add("action", step.name.as_str());
        let above: Vec<_> = plan.ancestors(present).collect();
        let first =
            present.saturating_sub(MOST_ROWS / 2).min(plan.entries.len().saturating_sub(MOST_ROWS));
        let shown = first..plan.entries.len().min(first + MOST_ROWS);
        let outermost = above.iter().rev().take(MOST_INDENT).copied().filter(|at| *at < first);
        let mut depths: Vec<u32> = Vec::new();
        for at in outermost.chain(shown.clone()) {
            let depth = plan.entries[at].depth;
            depths.retain(|above| *above < depth);
            depths.truncate(MOST_INDENT);
            let status = match at {
                _ if at == present || above.contains(&at) => "running",
                _ if at < present => "done",
                _ => "waiting",
            };
            self.describe_entry(plan, at, status, context, last_row(out, depths.len()));
            depths.push(depth);
        }
        if shown.len() < plan.entries.len() {
            out.add("tasks", Value::from(plan.entries.len() as u32));
        }
    }

    fn describe_entry(
        &self,
        plan: &Plan,
        at: usize,
        status: &str,
        context: &mut Context,
        out: &mut Explanation,
    ) {
        let entry = plan.entries[at];
        let Some(task) = self.tasks.get(entry.task as usize) else { return };
        let row = out.add_row(&task.name).add("status", status);
        let label = self.methods.get(entry.method as usize).map(|method| &method.label);
        if let Some(name) = label.and_then(|label| label.get(task.name.len() + 1..)) {
            row.add("method", name);
        }
        let names = task.takes.iter().map(|(name, _)| name.as_str()).chain(["it"]);
        row.values.extend(names.zip(plan.values(at)).map(|(name, it)| (name.into(), (*it).into())));
        let others = plan.passed_at(at).filter(|passed| passed.method != entry.method);
        others.for_each(|passed| self.describe_passed(passed, row));
        self.describe_scores(plan, at, context, row);
    }

    /// The present score of the chosen method, and of those that were ranked below it.
    fn describe_scores(
        &self,
        plan: &Plan,
        at: usize,
        context: &mut Context,
        out: &mut Explanation,
    ) {
        let (chosen, mut options) = (plan.entries[at].method, Vec::new());
        let method = self.methods.get(chosen as usize).filter(|method| method.score.is_some());
        let Some(method) = method else { return };
        self.rank(method, plan.values(at), &mut options, |_, _| {}, context);
        let it = plan.values(at).last().filter(|_| method.each.is_some());
        for index in method.group.clone() {
            let mut own = options.iter().filter(|option| option.method == index);
            let best = own.find(|option| index != chosen || it.is_none_or(|it| *it == option.it));
            let row = match plan.passed_at(at).any(|passed| passed.method == index) {
                _ if index == chosen => &mut *out,
                true => continue,
                false => out.add_row(self.label(self.branch_of(index))).add("status", "outscored"),
            };
            if let Some(best) = best {
                row.add("score", Value::from(best.score));
            }
        }
    }

    fn describe_passed(&self, &Passed { method, blame, .. }: &Passed, out: &mut Explanation) {
        let branch = self.branch_of(method);
        let row = out.add_row(self.label(branch)).add("status", "passed over");
        match self.unmet(blame) {
            Some(text) => row.add("unmet", text),
            None => row.add("reason", self.hindrance(blame).as_str()),
        };
        if blame.branch != branch {
            row.add("in", self.label(blame.branch));
        }
    }

    fn root_name(&self) -> &str {
        self.root().map_or("", |root| &root.name)
    }

    fn label(&self, branch: u32) -> &str {
        let method = || self.methods.get(branch as usize - self.tasks.len()).map(|it| &it.label);
        self.tasks.get(branch as usize).map(|task| &task.name).or_else(method).map_or("", |it| it)
    }

    fn step_names(&self, plan: &Plan, first: usize) -> Vec<String> {
        let steps = (first..plan.entries.len()).filter_map(|at| self.step_at(plan, at));
        steps.map(|step| step.name.clone()).collect()
    }

    /// The need or the `when` that failed, in the words of the file.
    fn unmet(&self, Blame { branch, cause }: Blame) -> Option<&str> {
        let when = match (cause, self.tasks.get(branch as usize)) {
            (Cause::Need(need), _) => return self.wording.get(need as usize).map(String::as_str),
            (Cause::When, Some(task)) => &task.step.as_ref()?.when,
            (Cause::When, None) => &self.methods.get(branch as usize - self.tasks.len())?.when,
            _ => return None,
        };
        Some(when.as_ref()?.text())
    }

    /// What follows the name of the task or method that is to blame.
    fn hindrance(&self, blame: Blame) -> String {
        let unmet = self.unmet(blame).unwrap_or_default();
        match blame.cause {
            Cause::Need(_) => format!("needs `{unmet}`"),
            Cause::When => format!("is only for when `{unmet}`"),
            Cause::NoCandidate => "has no candidate".into(),
            Cause::NoScore => "scores 0".into(),
            Cause::Resting => "has failed".into(),
            Cause::TooDeep => {
                format!("lies deeper than the limit of {}, which `depth` sets", self.most_depth)
            }
            Cause::NoNews => "applies, but through no change from outside the plan".into(),
        }
    }

    fn reason(&self, verdict: Verdict, plan: &Plan) -> String {
        let last = match verdict {
            Verdict::Impossible(last) => Some(last).filter(|_| plan.passed.is_empty()),
            Verdict::NothingToDo => return "there is nothing to do".into(),
            Verdict::TooLong => {
                return format!("too long: a plan has at most {MOST_ENTRIES} tasks");
            }
            Verdict::OutOfBudget => {
                return format!("out of budget: no plan within {} of work", self.budget);
            }
        };
        let blames = plan.passed.iter().map(|passed| passed.blame).chain(last).take(MOST_REASONS);
        let say =
            |blame: Blame| format!("`{}` {}", self.label(blame.branch), self.hindrance(blame));
        format!("impossible: {}", blames.map(say).collect::<Vec<_>>().join("; "))
    }
}

/// The row that was added last, so many levels down.
fn last_row(mut out: &mut Explanation, levels: usize) -> &mut Explanation {
    for _ in 0..levels {
        let Some(last) = out.rows.len().checked_sub(1) else { break };
        out = &mut out.rows[last];
    }
    out
}
