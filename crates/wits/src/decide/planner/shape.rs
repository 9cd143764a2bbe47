//! What a file may put under `planner`.

use crate::brain::{Field, Shape};

pub(super) fn shape() -> Shape {
    Shape::fields([
        Field::required("goals", Shape::map(goal()), "The goals, by name."),
        Field::required("actions", Shape::map(action()), "The actions, by name."),
        Field::optional(
            "retry",
            Shape::Expr,
            "How long a failed action is left out of plans; 1s unless given. It doubles with each \
             failure in a row, up to 32 times.",
        ),
        Field::optional(
            "budget",
            Shape::Count,
            "The work after which a search gives up; 100,000 unless given.",
        ),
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
    Shape::fields([
        Field::required("want", needs(), "The facts that meet it."),
        Field::optional(
            "priority",
            Shape::Expr,
            "The highest wins; 0 unless given. Of equals, the present goal and then the first listed.",
        ),
        Field::optional("when", Shape::Expr, "It is valid only while this holds."),
        Field::optional("reset", Shape::map(Shape::Expr), "Memory keys to write once it is met."),
    ])
}

fn action() -> Shape {
    let add =
        Field::required("add", Shape::Expr, "A whole number to add, within the key's bounds.");
    Shape::fields([
        Field::required(
            "gives",
            Shape::map(Shape::Expr.or(Shape::fields([add]))),
            "Written to memory when it succeeds. For a derived fact it is only a prediction.",
        ),
        Field::optional("needs", needs(), "The facts that must hold before it."),
        Field::optional("cost", Shape::Expr, "Read once for each search; 1 unless given."),
        Field::optional(
            "when",
            Shape::Expr,
            "A condition that must hold, and that no plan can change.",
        ),
        Field::optional("at", Shape::Expr, "A position or an entity to move to first."),
        Field::optional("range", Shape::Expr, "How near to `at` is near enough, as in `move_to`."),
        Field::optional("pace", Shape::Expr, "A factor on the body's speed on the way there."),
        Field::optional(
            "track",
            Shape::Flag,
            "Reads `at` all the way there; true unless given, or `at` is random.",
        ),
        Field::optional("do", Shape::Node, "Its behavior. With none, it succeeds on arrival."),
        Field::optional(
            "commit",
            Shape::Flag,
            "Once `do` has started, the planner lets it finish.",
        ),
    ])
}
