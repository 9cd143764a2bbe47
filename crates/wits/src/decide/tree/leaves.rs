//! The leaves that need no world: `condition`, `set`, `action` and `cue`.

use crate::base::Name;
use crate::brain::{
    ActionCall, Assignments, Behavior, Context, Expr, Field, Hold, Registry, Shape, Status, Type,
};

pub(super) fn register(registry: &mut Registry) {
    registry.node(
        "condition",
        "Succeeds if the expression holds, and fails if not.",
        Shape::Expr,
        |spec, compiler| Condition(compiler.expression(spec, Type::Bool)),
    );
    registry.node(
        "set",
        "Writes memory keys, in order, and succeeds.",
        Shape::map(Shape::Expr),
        |spec, compiler| Set(compiler.assignments(spec)),
    );
    registry.node(
        "cue",
        "Raises a cue that the game may ignore, and succeeds.",
        Shape::Text,
        |spec, compiler| RaiseCue(compiler.name(spec.word())),
    );
    let settings = Shape::fields([
        Field::required("name", Shape::Text, "One of the brain's `actions`."),
        Field::optional("with", Shape::map(Shape::Expr), "Its arguments."),
    ]);
    let about = "Asks the game to carry out an action, and waits for its answer.";
    registry.node("action", about, Shape::Text.or(settings), |spec, compiler| {
        Action(compiler.action(spec.short_for("name"), &spec["with"]))
    });
}

struct Condition(Expr);

impl Behavior for Condition {
    type State = ();
    const SLEEPS: bool = true;

    #[inline]
    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        context.remark(|context, out| context.show_values(&self.0, out));
        context.truth(&self.0).into()
    }
}

struct Set(Assignments);

impl Behavior for Set {
    type State = ();
    const SLEEPS: bool = true;

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        context.assign(&self.0);
        Status::Success
    }
}

struct RaiseCue(Name);

impl Behavior for RaiseCue {
    type State = ();
    const SLEEPS: bool = true;

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        context.cue(self.0);
        Status::Success
    }
}

struct Action(ActionCall);

impl Behavior for Action {
    type State = Hold;
    const SLEEPS: bool = true;

    fn start(&self, request: &mut Hold, context: &mut Context) -> Status {
        *request = context.request(&self.0);
        Status::Running
    }

    fn resume(&self, request: &mut Hold, context: &mut Context) -> Status {
        context.status(*request)
    }
}
