//! `wait`, `timeout` and `cooldown`.

use crate::base::Tick;
use crate::brain::{
    Behavior, Child, Context, Edit, Explanation, Expr, Field, Key, Registry, Shape, Status, Timer,
    Type,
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
        let duration = compiler.duration(&spec["for"]);
        Cooldown {
            ended: compiler.local("ended", Type::Int),
            drawn: (!duration.is_tunable()).then(|| compiler.local("for", Type::Duration)),
            duration,
            child: compiler.child(&spec["do"]),
        }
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

struct Cooldown {
    duration: Expr,
    /// One more than the tick on which the child last ended, or 0 if it never has.
    ended: Key,
    /// The duration as evaluated at the start. None if only tuning can change the duration.
    drawn: Option<Key>,
    child: Child,
}

impl Cooldown {
    fn begin_rest(&self, context: &mut Context) {
        context.set(&self.ended, context.now().0 as f64 + 1.0);
        if let Some(drawn) = &self.drawn {
            context.set(drawn, context.number(&self.duration));
        }
    }
}

impl Behavior for Cooldown {
    type State = ();
    const SLEEPS: bool = true;

    fn start(&self, state: &mut (), context: &mut Context) -> Status {
        let read = |key: &Key| context.get(key).number().unwrap_or_default();
        if let Some(ended) = (read(&self.ended) as u64).checked_sub(1) {
            let seconds = self.drawn.as_ref().map_or_else(|| context.number(&self.duration), read);
            let ready = Tick(ended).plus(context.tick_rate().ticks(seconds));
            if context.now() < ready {
                context.wake_at(ready);
                context.remark(|context, out| _ = out.add("ready at", &*context.moment(ready)));
                return Status::Failure;
            }
        }
        self.resume(state, context)
    }

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        let status = context.run(self.child);
        if status != Status::Running {
            self.begin_rest(context);
        }
        status
    }

    fn cancel(&self, _: &(), context: &mut Context) {
        self.begin_rest(context);
    }

    fn adapt(&self, _: Option<&mut ()>, edit: &mut Edit, context: &mut Context) -> bool {
        // A rest that began with a fixed duration has drawn none.
        if let Some(drawn) = self.drawn.as_ref().filter(|_| edit.has_new_settings()) {
            context.set(drawn, context.number(&self.duration));
        }
        true
    }
}
