//! What a file may write for needs, gifts and steps.

use crate::brain::{Field, Shape, fields};

pub(crate) fn needs() -> Shape {
    Shape::map(Shape::Expr.or(Shape::fields([
        Field::optional("at_least", Shape::Expr, "This whole number or more."),
        Field::optional("at_most", Shape::Expr, "This whole number or less."),
        Field::optional("above", Shape::Expr, "More than this whole number."),
        Field::optional("below", Shape::Expr, "Less than this whole number."),
    ])))
}

pub(crate) fn gives() -> Shape {
    let add =
        Field::required("add", Shape::Expr, "A whole number to add, within the key's bounds.");
    Shape::map(Shape::Expr.or(Shape::fields([add])))
}

/// The keys of a step, apart from `gives`.
pub(crate) fn step_fields() -> impl Iterator<Item = Field> {
    fields![
        /// The facts that must hold before it.
        optional "needs": needs(),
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
        /// Once `do` has started, no new plan interrupts it.
        optional "commit": Shape::Flag,
    ]
    .into_iter()
}
