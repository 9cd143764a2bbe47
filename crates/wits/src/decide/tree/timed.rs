//! `wait`, `timeout` and `cooldown`.

use crate::brain::{
    Behavior, Child, Context, Cooldown, Edit, Explanation, Expr, Field, Registry, Shape, Status,
    Timer,
};

pub(super) fn register(registry: &mut Registry) {
    registry.node("wait", "Succeeds after a time.", Shape::Expr, |spec, compiler| Timed {
        after: compiler.duration(spec),
        child: None,
    });

    let settings = |key, about| {
        Shape::fields([
            Field::required(key, Shape::Expr, about),
            Field::required("do", Shape::Node, "The child."),
        ])
    };
    let about = "Runs its child, but cancels it and fails when it is late.";
    registry.node("timeout", about, settings("after", "The time allowed."), |spec, compiler| {
        Timed { after: compiler.duration(&spec["after"]), child: Some(compiler.child(&spec["do"])) }
    });

    let about = "Fails until a time has passed since its child finished or was cancelled.";
    registry.node("cooldown", about, settings("for", "The time to rest."), |spec, compiler| {
        let cooldown = Cooldown::compile(&spec["for"], compiler);
        Cooled { cooldown, child: compiler.child(&spec["do"]) }
    });
}

/// `timeout`, or with no child `wait`.
struct Timed {
    after: Expr,
    child: Option<Child>,
}

impl Behavior for Timed {
    type State = Timer;
    const SLEEPS: bool = true;

    fn start(&self, timer: &mut Timer, context: &mut Context) -> Status {
        *timer = Timer::start(&self.after, context);
        self.resume(timer, context)
    }

    /// The child runs first: one that finishes on the very tick of the deadline is not late.
    fn resume(&self, timer: &mut Timer, context: &mut Context) -> Status {
        let status = self.child.map_or(Status::Running, |child| context.run(child));
        if status != Status::Running || !timer.is_up(&self.after, context) {
            return status;
        }
        if self.child.is_some() {
            context.remark(|_, out| _ = out.add("reason", "late"));
        }
        self.child.is_none().into()
    }

    fn explain(&self, timer: &Timer, context: &mut Context, out: &mut Explanation) {
        out.add("until", timer.end(&self.after, context).as_str());
    }

    fn adapt(&self, timer: Option<&mut Timer>, edit: &mut Edit, context: &mut Context) -> bool {
        match timer {
            Some(timer) if edit.is_new() => *timer = Timer::start(&self.after, context),
            Some(timer) if edit.has_new_settings() => timer.set_duration(&self.after, context),
            _ => {}
        }
        true
    }
}

struct Cooled {
    cooldown: Cooldown,
    child: Child,
}

impl Behavior for Cooled {
    type State = ();
    const SLEEPS: bool = true;

    fn start(&self, state: &mut (), context: &mut Context) -> Status {
        if let Some(ready) = self.cooldown.ready_at(context) {
            context.remark(|context, out| _ = out.add("ready at", &*context.moment(ready)));
            return Status::Failure;
        }
        self.resume(state, context)
    }

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        let status = context.run(self.child);
        if status != Status::Running {
            self.cooldown.begin(context);
        }
        status
    }

    fn cancel(&self, _: &(), context: &mut Context) {
        self.cooldown.begin(context);
    }

    fn adapt(&self, _: Option<&mut ()>, edit: &mut Edit, context: &mut Context) -> bool {
        self.cooldown.adapt(edit, context);
        true
    }
}
