//! `wait_for`.

use crate::base::{Name, Value};
use crate::brain::{
    Assignments, Behavior, Compiler, Context, Explanation, Expr, Registry, Shape, Spec, Status,
    Timer, Type, fields,
};

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields(fields![
        /// A condition that must hold. With an `event`, it can read that.
        optional "when": Shape::Expr,
        /// An event that must arrive.
        optional "event": Shape::Text,
        /// It fails after this time; never unless given.
        optional "timeout": Shape::Expr,
        /// Memory keys to write as it succeeds. They can read the event.
        optional "set": Shape::map(Shape::Expr),
    ]);
    let about = "Succeeds once a condition holds or an event arrives. It sleeps until then.";
    registry.node("wait_for", about, Shape::Expr.or(settings), build);
}

fn build(spec: &Spec, compiler: &mut Compiler) -> WaitFor {
    if spec.is_map() && !spec["when"].is_given() && !spec["event"].is_given() {
        let (message, help) = ("nothing says what this waits for", "add `when` or `event`");
        compiler.problems().add_with_help(spec, message, help);
    }
    let timeout = spec["timeout"].given().map(|timeout| compiler.duration(timeout));
    let rest = |compiler: &mut Compiler, event| WaitFor {
        when: spec.short_for("when").given().map(|when| compiler.steady(when, Type::Bool)),
        event,
        timeout,
        set: compiler.assignments(&spec["set"]),
    };
    match spec["event"].given() {
        Some(event) => compiler.on_event(event, |compiler, event| rest(compiler, Some(event))),
        None => rest(compiler, None),
    }
}

struct WaitFor {
    when: Option<Expr>,
    event: Option<Name>,
    timeout: Option<Expr>,
    set: Assignments,
}

impl Behavior for WaitFor {
    type State = Timer;
    const SLEEPS: bool = true;

    fn start(&self, timer: &mut Timer, context: &mut Context) -> Status {
        self.timeout.iter().for_each(|timeout| *timer = Timer::start(timeout, context));
        self.resume(timer, context)
    }

    /// What comes on the very tick of the deadline is not late.
    fn resume(&self, timer: &mut Timer, context: &mut Context) -> Status {
        if context.meets(self.event, self.when.as_ref()) {
            self.event.iter().for_each(|_| context.events().consume());
            context.assign(&self.set);
            return Status::Success;
        }
        if !self.timeout.as_ref().is_some_and(|timeout| timer.is_up(timeout, context)) {
            return Status::Running;
        }
        context.remark(|_, out| _ = out.add("reason", "late"));
        Status::Failure
    }

    fn explain(&self, timer: &Timer, context: &mut Context, out: &mut Explanation) {
        if let Some(timeout) = &self.timeout {
            out.add("until", timer.end(timeout, context).as_str());
        }
        match (self.event, &self.when) {
            (Some(event), _) => _ = out.add("on event", Value::from(event)),
            (None, when) => when.iter().for_each(|when| context.show_values(when, out)),
        }
    }
}
