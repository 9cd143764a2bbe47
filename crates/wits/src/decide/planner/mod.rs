//! Choosing by search: goal-oriented action planning, alone and as the `planner` node.

mod adapt;
mod build;
mod check;
mod choose;
mod detour;
mod facts;
mod notes;
pub mod plan;
mod report;
mod run;
mod shape;
mod solver;

use crate::brain::{Assignments, Child, Expr, Registry, Storage, Work};

pub(crate) fn register(registry: &mut Registry) {
    let about = "Pursues the valid, unmet goal of highest priority that has a plan, by the cheapest \
                 sequence of actions. It succeeds when that goal is met, and fails when no goal has \
                 a plan.";
    registry.node("planner", about, shape::shape(), build::build);
}

struct Planner {
    facts: Vec<facts::Sensor>,
    /// Each need that the solver lists, in the words of the file.
    wording: Vec<String>,
    goals: Vec<Goal>,
    actions: Vec<Action>,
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

struct Action {
    name: String,
    cost: Option<Expr>,
    when: Option<Expr>,
    needs: Vec<plan::Need>,
    gives: Vec<facts::FactEffect>,
    place: Option<Place>,
    body: Option<Child>,
    commits: bool,
}

/// Where an action is done.
struct Place {
    at: Expr,
    range: Option<Expr>,
    /// The `move_to` that goes there.
    approach: Child,
}
