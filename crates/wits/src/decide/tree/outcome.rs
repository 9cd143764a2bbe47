//! Nodes that pass their one child's result on, changed or not: `invert`, `always_succeed`,
//! `always_fail`, `use` and `while`.

use crate::brain::Status::{Failure, Success};
use crate::brain::{
    Assignments, Behavior, Child, Context, Edit, Explanation, Expr, Field, Registry, Shape, Status,
    Type,
};

pub(super) fn register(registry: &mut Registry) {
    let kinds = [
        ("invert", Failure, Success, "Swaps its child's success and failure."),
        ("always_succeed", Success, Success, "Succeeds however its child finishes."),
        ("always_fail", Failure, Failure, "Fails however its child finishes."),
    ];
    for (kind, on_success, on_failure, about) in kinds {
        registry.node(kind, about, Shape::Node, move |spec, compiler| Mapped {
            child: compiler.child(spec),
            on_success,
            on_failure,
        });
    }

    let settings = Shape::fields([
        Field::required("behavior", Shape::Text, "One of the brain's `behaviors`."),
        Field::optional("with", Shape::map(Shape::Expr), "Its arguments."),
    ]);
    registry.node("use", "Runs a named behavior.", Shape::Text.or(settings), |spec, compiler| {
        let (draws, child) = compiler.reuse(spec.short_for("behavior"), &spec["with"]);
        Use { draws, child }
    });

    let settings = Shape::fields([
        Field::required("condition", Shape::Expr, "What must go on holding."),
        Field::required("do", Shape::Node, "The child."),
    ]);
    let about = "Runs its child, but cancels it and fails when the condition stops holding.";
    registry.node("while", about, settings, |spec, compiler| While {
        condition: compiler.expression(&spec["condition"], Type::Bool),
        child: compiler.child(&spec["do"]),
    });
}

struct Mapped {
    child: Child,
    on_success: Status,
    on_failure: Status,
}

impl Behavior for Mapped {
    type State = ();
    const SLEEPS: bool = true;

    #[inline]
    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        match context.run(self.child) {
            Success => self.on_success,
            Failure => self.on_failure,
            Status::Running => Status::Running,
        }
    }

    fn adapt(&self, _: Option<&mut ()>, _: &mut Edit, _: &mut Context) -> bool {
        true
    }
}

struct Use {
    draws: Assignments,
    child: Child,
}

impl Behavior for Use {
    type State = ();
    const SLEEPS: bool = true;

    fn start(&self, _: &mut (), context: &mut Context) -> Status {
        context.assign(&self.draws);
        context.run(self.child)
    }

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        context.run(self.child)
    }

    fn adapt(&self, state: Option<&mut ()>, edit: &mut Edit, context: &mut Context) -> bool {
        if state.is_some() && edit.has_new_settings() {
            context.assign(&self.draws);
        }
        true
    }
}

struct While {
    condition: Expr,
    child: Child,
}

impl Behavior for While {
    type State = ();
    const SLEEPS: bool = true;

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        if context.truth(&self.condition) {
            return context.run(self.child);
        }
        context.remark(|context, out| context.show_values(&self.condition, out));
        Failure
    }

    fn explain(&self, _: &(), context: &mut Context, out: &mut Explanation) {
        context.show_values(&self.condition, out);
    }

    fn adapt(&self, _: Option<&mut ()>, _: &mut Edit, _: &mut Context) -> bool {
        true
    }
}
