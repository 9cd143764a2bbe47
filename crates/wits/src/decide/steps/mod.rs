//! What `planner` and `htn` share: facts, needs and gifts, and the running of one step of a plan.

mod declare;
mod facts;
mod failures;
mod shape;
mod step;

pub(super) use declare::Facts;
pub(super) use facts::{Gift, Need, Sensor};
pub(super) use failures::Failures;
pub(crate) use shape::{gives, needs, step_fields};
pub(super) use step::{Phase, Step, StepResult, StepStart, allows};

use crate::brain::{Compiler, Expr, Spec, Type};

const DEFAULT_BUDGET: u32 = 100_000;

/// Reads a node's `budget`: the work after which a search gives up.
pub(super) fn budget(spec: &Spec, compiler: &mut Compiler) -> u32 {
    if spec.count() == Some(0) {
        compiler.problems().add(spec, "a budget must be above 0");
    }
    spec.count().unwrap_or(DEFAULT_BUDGET)
}

/// Reads a node's `retry`: how long a step rests after its first failure.
pub(super) fn retry(spec: &Spec, compiler: &mut Compiler) -> Expr {
    spec.given().map_or(Expr::constant(1, Type::Duration), |retry| compiler.duration(retry))
}
