//! The leaves that need no world: `condition`, `set`, `action` and `cue`.

use crate::brain::{
    ActionCall, Behavior, Context, Field, Hold, Instant, Registry, Shape, Status, Type,
};

pub(super) fn register(registry: &mut Registry) {
    let about = "Succeeds if the expression holds, and fails if not.";
    registry.node("condition", about, Shape::Expr, |spec, compiler| {
        let condition = compiler.expression(spec, Type::Bool);
        Instant(move |context: &mut Context| {
            context.remark(|context, out| context.show_values(&condition, out));
            context.truth(&condition)
        })
    });
    let about = "Writes memory keys, in order, and succeeds.";
    registry.node("set", about, Shape::map(Shape::Expr), |spec, compiler| {
        let assignments = compiler.assignments(spec);
        Instant(move |context: &mut Context| {
            context.assign(&assignments);
            true
        })
    });
    let about = "Raises a cue that the game may ignore, and succeeds.";
    registry.node("cue", about, Shape::Text, |spec, compiler| {
        let name = compiler.name(spec.word());
        Instant(move |context: &mut Context| {
            context.cue(name);
            true
        })
    });
    let settings = Shape::fields([
        Field::required("name", Shape::Text, "One of the brain's `actions`."),
        Field::optional("with", Shape::map(Shape::Expr), "Its arguments."),
    ]);
    let about = "Asks the game to carry out an action, and waits for its answer.";
    registry.node("action", about, Shape::Text.or(settings), |spec, compiler| {
        Action(compiler.action(spec.short_for("name"), &spec["with"]))
    });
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
