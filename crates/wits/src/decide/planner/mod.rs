//! Choosing by search: goal-oriented action planning, alone and as the `planner` node.

mod adapt;
mod build;
mod check;
mod choose;
mod detour;
mod notes;
pub mod plan;
mod report;
mod run;
mod shape;
mod solver;

use super::steps::{Sensor, Step};
use crate::brain::{Assignments, Expr, Registry, Storage, Work};

pub(crate) fn register(registry: &mut Registry) {
    let about = "Pursues the valid, unmet goal of highest priority that has a plan, by the cheapest \
                 sequence of actions. It succeeds when that goal is met, and fails when no goal has \
                 a plan.";
    registry.node("planner", about, shape::shape(), build::build);
}

struct Planner {
    facts: Vec<Sensor>,
    /// Each need that the solver lists, in the words of the file.
    wording: Vec<String>,
    goals: Vec<Goal>,
    actions: Vec<Step>,
    /// By action.
    costs: Vec<Option<Expr>>,
    /// How long an action rests after its first failure.
    retry: Expr,
    work: Work<solver::Solver>,
    notes: Storage<notes::Notes>,
}

struct Goal {
    name: String,
    priority: Option<Expr>,
    when: Option<Expr>,
    reset: Assignments,
    /// `reset` writes a fact that the goal wants.
    recurs: bool,
}
