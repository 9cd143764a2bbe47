//! `claim`.

use crate::brain::{
    Behavior, Child, Context, Expr, Field, Hold, Intent, Registry, Shape, Status, Type,
};

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields([
        Field::required("target", Shape::Expr, "The entity to take a slot of."),
        Field::optional(
            "do",
            Shape::Node,
            "What to do with it. Without this it holds on until it is cancelled.",
        ),
    ]);
    let about =
        "Takes a slot of an entity, runs its child, and frees the slot. It fails if none is free.";
    registry.node("claim", about, Shape::Expr.or(settings), |spec, compiler| Claim {
        target: compiler.expression(spec.short_for("target"), Type::Entity),
        child: spec["do"].given().map(|child| compiler.child(child)),
    });
}

struct Claim {
    target: Expr,
    child: Option<Child>,
}

impl Behavior for Claim {
    type State = Hold;
    const SLEEPS: bool = true;

    fn start(&self, hold: &mut Hold, context: &mut Context) -> Status {
        let target = context.value(&self.target).entity().filter(|target| context.is_free(*target));
        let Some(target) = target else { return Status::Failure };
        *hold = context.hold(Intent::Claim(target));
        self.resume(hold, context)
    }

    /// Rivals who ask on one tick are settled after it, so the child starts a tick after the claim.
    fn resume(&self, hold: &mut Hold, context: &mut Context) -> Status {
        match context.status(*hold) {
            Status::Success => self.child.map_or(Status::Running, |child| context.run(child)),
            status => status,
        }
    }
}
