//! What a file may put under `planner`.

use crate::brain::{Field, Shape, fields};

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
    ])
}

fn needs() -> Shape {
    Shape::map(Shape::Expr.or(Shape::fields([
        Field::optional("at_least", Shape::Expr, "This whole number or more."),
        Field::optional("at_most", Shape::Expr, "This whole number or less."),
        Field::optional("above", Shape::Expr, "More than this whole number."),
        Field::optional("below", Shape::Expr, "Less than this whole number."),
    ])))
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
    let add =
        Field::required("add", Shape::Expr, "A whole number to add, within the key's bounds.");
    Shape::fields(fields![
        /// Written to memory when it succeeds. For a derived fact it is only a prediction.
        required "gives": Shape::map(Shape::Expr.or(Shape::fields([add]))),
        /// The facts that must hold before it.
        optional "needs": needs(),
        /// Read once for each search; 1 unless given.
        optional "cost": Shape::Expr,
        /// A condition that must hold, and that no plan can change.
        optional "when": Shape::Expr,
        /// A position or an entity to move to first.
        optional "at": Shape::Expr,
        /// How near to `at` is near enough, as in `move_to`.
        optional "range": Shape::Expr,
        /// A factor on the body's speed on the way there.
        optional "pace": Shape::Expr,
        /// Reads `at` all the way there; true unless given, or `at` is random.
        optional "track": Shape::Flag,
        /// Its behavior. With none, it succeeds on arrival.
        optional "do": Shape::Node,
        /// Once `do` has started, the planner lets it finish.
        optional "commit": Shape::Flag,
    ])
}
