//! `send`.

use crate::brain::{Behavior, Context, EventCall, Expr, Field, Registry, Shape, Status, Type};

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields([
        Field::required("event", Shape::Text, "The event."),
        Field::required("to", Shape::Expr, "An entity, or a list such as `visible.friendly`."),
        Field::optional("with", Shape::map(Shape::Expr), "Its arguments."),
    ]);
    registry.node(
        "send",
        "Sends an event, which arrives on the next tick, and succeeds.",
        settings,
        |spec, compiler| {
            let to = compiler.any_expression(&spec["to"]);
            if !matches!(to.ty(), Type::Entity | Type::List) {
                compiler
                    .problems()
                    .add(&spec["to"], format!("expected an entity or a list, found {}", to.ty()));
            }
            SendEvent { to, event: compiler.event(&spec["event"], &spec["with"]) }
        },
    );
}

struct SendEvent {
    to: Expr,
    event: EventCall,
}

impl Behavior for SendEvent {
    type State = ();
    const SLEEPS: bool = true;

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        context.events().send(&self.to, &self.event);
        Status::Success
    }
}
