//! A node of the game's own, which waits until a condition has held for a time without a break.

use wits::node::{Behavior, Context, Expr, Field, Shape, Timer};
use wits::{Explanation, Registry, Status, Type};

/// The settings, which every agent on the brain shares.
struct Lurk {
    until: Expr,
    duration: Expr,
}

impl Behavior for Lurk {
    /// What each agent keeps while the node runs. Wits saves it.
    type State = Timer;

    fn start(&self, calm: &mut Timer, context: &mut Context) -> Status {
        *calm = Timer::start(&self.duration, context);
        Status::Running
    }

    fn resume(&self, calm: &mut Timer, context: &mut Context) -> Status {
        if !context.truth(&self.until) {
            return self.start(calm, context);
        }
        if calm.is_up(&self.duration, context) { Status::Success } else { Status::Running }
    }

    fn explain(&self, _: &Timer, context: &mut Context, out: &mut Explanation) {
        context.show_values(&self.until, out);
    }
}

/// The built-in nodes, and `lurk`.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    let shape = Shape::fields([
        Field::required("until", Shape::Expr, "The condition."),
        Field::required("for", Shape::Expr, "How long it must hold."),
    ]);
    let about = "Waits until a condition has held for a time.";
    registry.node("lurk", about, shape, |spec, compiler| Lurk {
        until: compiler.steady(&spec["until"], Type::Bool),
        duration: compiler.duration(&spec["for"]),
    });
    registry
}
