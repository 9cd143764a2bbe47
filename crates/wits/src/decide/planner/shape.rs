//! What a file may put under `planner`.

use crate::brain::{Shape, fields};
use crate::decide::steps::{gives, needs, step_fields};

pub(super) fn shape() -> Shape {
    Shape::fields(fields![
        /// The goals, by name.
        required "goals": Shape::map(goal()),
        /// The actions, by name.
        optional "actions": Shape::map(action()),
        /// Adds an action for each offer of a smart object that gives a fact.
        optional "offers": Shape::Expr.or(Shape::fields(fields![
            /// Where to look: `all`, `known`, or a list; `all` unless given.
            optional "from": Shape::Expr,
            /// Only objects, called `it`, for which this holds.
            optional "when": Shape::Expr,
            /// Added to each offer's own cost; a tenth of the distance to `it` unless given.
            optional "cost": Shape::Expr,
        ])),
        /// How long a failed action is left out of plans; 1s unless given. It doubles with each
        /// failure in a row, up to 32 times.
        optional "retry": Shape::Expr,
        /// The work after which a search gives up; 100,000 unless given.
        optional "budget": Shape::Count,
        /// Where a search starts; forward unless given. Backward search cannot use `add`.
        optional "search": Shape::words(["forward", "backward"]),
    ])
}

fn goal() -> Shape {
    Shape::fields(fields![
        /// The facts that meet it.
        required "want": needs(),
        /// The highest wins; 0 unless given. Of equals, the present goal and then the first listed.
        optional "priority": Shape::Expr,
        /// It is valid only while this holds.
        optional "when": Shape::Expr,
        /// Memory keys to write once it is met.
        optional "reset": Shape::map(Shape::Expr),
    ])
}

fn action() -> Shape {
    let own = fields![
        /// Written to memory when it succeeds. For a derived fact it is only a prediction.
        required "gives": gives(),
        /// Read once for each search; 1 unless given.
        optional "cost": Shape::Expr,
    ];
    Shape::fields(own.into_iter().chain(step_fields()))
}
