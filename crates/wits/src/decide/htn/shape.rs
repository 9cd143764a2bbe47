//! What a file may put under `htn`.

use super::Formula;
use crate::brain::{Candidates, Field, Shape, Type, fields};
use crate::decide::steps::{gives, needs, step_fields};

pub(super) fn shape() -> Shape {
    Shape::fields(fields![
        ..Field::required("root", call(), "The task to carry out.").naming("tasks"),
        /// The tasks, by name. One with `methods` is compound, and any other is primitive.
        required "tasks": Shape::map(task()),
        /// How many compound tasks may lie within each other; 256 unless given.
        optional "depth": Shape::Count,
        /// How long a failed task is left out of plans; 1s unless given. It doubles with each
        /// failure in a row, up to 32 times.
        optional "retry": Shape::Expr,
        /// The work after which a search gives up; 100,000 unless given.
        optional "budget": Shape::Count,
    ])
}

fn call() -> Shape {
    Shape::Text.or(Shape::fields(fields![
        ..Field::required("task", Shape::Text, "One of the `tasks`.").naming("tasks"),
        /// Its arguments, read as the plan is made.
        optional "with": Shape::map(Shape::Expr),
    ]))
}

fn task() -> Shape {
    let own = fields![
        /// Its arguments' types.
        optional "takes": Shape::map(Shape::words(Type::WORDS)),
        /// The ways to do it. The first that leads to a whole plan is taken.
        optional "methods": Shape::list(method()),
        /// Written to memory when it succeeds. For a derived fact it is only a prediction.
        optional "gives": gives(),
    ];
    Shape::fields(own.into_iter().chain(step_fields()))
}

fn method() -> Shape {
    let [score, combine] = Formula::fields();
    let about =
        "Neighbors that have one are tried best first, and so are candidates. 0 rules it out.";
    Shape::fields(fields![
        /// For explanations and edits; its number unless given.
        optional "name": Shape::Text,
        /// The facts that must hold where it begins.
        optional "needs": needs(),
        /// A condition that must hold, and that no plan can change.
        optional "when": Shape::Expr,
        /// A list, or points. The method is tried for each, called `it`.
        optional "each": Candidates::shape(),
        ..Field::optional("score", score.shape, about),
        ..combine,
        ..Field::optional("do", Shape::Either(vec![Shape::list(call()), call()]), "Its subtasks, in order. With none, there is nothing to do.").naming("tasks"),
    ])
}
