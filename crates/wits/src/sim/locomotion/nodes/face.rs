//! `face`.

use crate::brain::{
    Behavior, Context, Expr, Hold, Intent, Registry, Shape, Status, Target, fields,
};

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields(fields![
        /// A position or an entity.
        required "toward": Shape::Expr,
        /// Goes on facing it and never succeeds, to run beside a move.
        optional "keep": Shape::Flag,
    ]);
    registry.node(
        "face",
        "Turns to a target, and succeeds on facing it.",
        Shape::Expr.or(settings),
        |spec, compiler| Face {
            target: compiler.target(spec.short_for("toward")),
            keeps: spec["keep"].flag().unwrap_or(false),
        },
    );
}

struct Face {
    target: Expr,
    keeps: bool,
}

impl Behavior for Face {
    type State = Hold;
    const SLEEPS: bool = true;

    fn start(&self, hold: &mut Hold, context: &mut Context) -> Status {
        let Some(target) = context.target(&self.target) else { return Status::Failure };
        *hold = context.hold(Intent::Face(target));
        if self.keeps { self.resume(hold, context) } else { context.status(*hold) }
    }

    fn resume(&self, hold: &mut Hold, context: &mut Context) -> Status {
        let status = context.status(*hold);
        if !self.keeps || status == Status::Failure {
            return status;
        }
        match context.target(&self.target) {
            None => Status::Failure,
            Some(Target::Entity(id)) if !context.entities().exists(id) => Status::Failure,
            Some(target) => {
                context.holds().update(*hold, Intent::Face(target));
                Status::Running
            }
        }
    }
}
