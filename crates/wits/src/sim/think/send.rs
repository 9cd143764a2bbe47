//! `send`.

use crate::brain::{Context, Field, Instant, Registry, Shape, Type};

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields([
        Field::required("event", Shape::Text, "The event."),
        Field::required("to", Shape::Expr, "An entity, or a list such as `visible.friendly`."),
        Field::optional("with", Shape::map(Shape::Expr), "Its arguments."),
    ]);
    let about = "Sends an event, which arrives on the next tick, and succeeds.";
    registry.node("send", about, settings, |spec, compiler| {
        let to = compiler.any_expression(&spec["to"]);
        if !matches!(to.ty(), Type::Entity | Type::List) {
            let message = format!("expected an entity or a list, found {}", to.ty());
            compiler.problems().add(&spec["to"], message);
        }
        let event = compiler.event(&spec["event"], &spec["with"]);
        Instant(move |context: &mut Context| {
            context.events().send(&to, &event);
            true
        })
    });
}
