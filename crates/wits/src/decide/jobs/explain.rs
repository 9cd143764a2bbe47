//! Lists an agent's jobs for an explanation.

use super::Jobs;
use super::run::{Current, Phase};
use crate::brain::{Context, Explanation, Hold, Value};

impl Jobs {
    /// A row for each job in the order of the queue, and under it a row for each argument.
    pub(super) fn list(&self, current: &Current, context: &Context, out: &mut Explanation) {
        let Some(queue) = context.storage(&self.queue) else { return };
        out.add("jobs", Value::from(queue.jobs.len() as u32));
        for (at, job) in queue.jobs.iter().enumerate() {
            let kind = self.kind(job.kind());
            let is_running = at == 0 && current.phase == Phase::Working;
            let status = match at {
                _ if is_running => "running",
                0 if job.claim != Hold::default() => "claiming",
                0 => "starting",
                _ if at <= queue.errands => "waiting for its errand",
                _ => "queued",
            };
            let row = out.add_row(&kind.name);
            row.add("status", status).add("priority", Value::from(job.priority));
            for ((name, key), given) in kind.takes.iter().zip(queue.args(at)) {
                row.add_row(name).add("value", if is_running { context.get(key) } else { *given });
            }
        }
    }
}
