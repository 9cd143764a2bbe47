//! `repeat` and `retry`.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::brain::{
    Behavior, Child, Context, Edit, Explanation, Expr, Registry, Shape, Status, Type, Value, fields,
};

pub(super) fn register(registry: &mut Registry) {
    let repeat = "Runs its child again after each success, and fails when it fails.";
    let retry = "Runs its child again after each failure, and succeeds when it succeeds.";
    let kinds = [("repeat", Status::Success, repeat), ("retry", Status::Failure, retry)];
    for (kind, goes_on, about) in kinds {
        let settings = Shape::fields(fields![
            /// The most attempts, the first included; for ever unless given.
            optional "times": Shape::Expr,
            /// The child.
            required "do": Shape::Node,
        ]);
        registry.node(kind, about, settings, move |spec, compiler| {
            if spec["times"].number().is_some_and(|times| times < 0.0 || times.fract() != 0.0) {
                compiler.problems().add(&spec["times"], "`times` must be a whole number from 0 up");
            }
            Loop {
                times: compiler.optional(&spec["times"], Type::Number),
                child: compiler.child(&spec["do"]),
                goes_on,
            }
        });
    }
}

struct Loop {
    /// Read once, as the loop starts.
    times: Option<Expr>,
    child: Child,
    /// The result that leads to another attempt.
    goes_on: Status,
}

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
struct Attempts {
    left: u32,
}

impl Loop {
    fn most_attempts(&self, context: &Context) -> u32 {
        self.times.as_ref().map_or(1, |times| context.number(times) as u32)
    }
}

impl Behavior for Loop {
    type State = Attempts;
    const SLEEPS: bool = true;

    fn start(&self, attempts: &mut Attempts, context: &mut Context) -> Status {
        attempts.left = self.most_attempts(context);
        if attempts.left == 0 { self.goes_on } else { self.resume(attempts, context) }
    }

    fn resume(&self, attempts: &mut Attempts, context: &mut Context) -> Status {
        loop {
            // An attempt that took time is followed at once. One that took none ends this tick.
            let took_time = context.is_running(self.child);
            let status = if took_time { context.run(self.child) } else { context.poll(self.child) };
            if status != self.goes_on {
                return status;
            }
            if self.times.is_some() {
                attempts.left = attempts.left.saturating_sub(1);
                if attempts.left == 0 {
                    return status;
                }
                if !took_time {
                    context.stay_awake();
                }
            }
            if !took_time {
                return Status::Running;
            }
        }
    }

    fn explain(&self, attempts: &Attempts, context: &mut Context, out: &mut Explanation) {
        if self.times.is_some() {
            out.add("left", Value::from(attempts.left));
        }
        if !context.is_running(self.child) {
            out.rows.extend(context.recall(self.child));
        }
    }

    fn adapt(
        &self,
        attempts: Option<&mut Attempts>,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        let Some(attempts) = attempts.filter(|_| edit.has_new_settings()) else { return true };
        attempts.left = self.most_attempts(context);
        attempts.left > 0
    }
}
