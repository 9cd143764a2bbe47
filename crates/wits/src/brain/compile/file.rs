//! The shape of a brain file's top level.

use crate::brain::{BodyRules, Field, Problems, SenseRules, Shape, Spec, Type};

/// The newest version of the brain format.
const VERSION: u32 = 1;

pub(crate) fn file_shape() -> Shape {
    let takes = || Shape::map(Shape::words(Type::WORDS));
    let takes_field = || Field::optional("takes", takes(), "Its arguments and their types.");
    let declared = |extra: Vec<Field>| {
        let common = [
            Field::optional(
                "type",
                Shape::words(Type::WORDS),
                "Its type, where the start does not tell.",
            ),
            Field::optional("start", Shape::Expr, "Its first value."),
            Field::optional("min", Shape::Expr, "It never goes below this."),
            Field::optional("max", Shape::Expr, "It never goes above this."),
            Field::optional(
                "values",
                Shape::list(Shape::Text),
                "The only names that it can hold, beside none.",
            ),
        ];
        Shape::map(Shape::Expr.or(Shape::fields(common.into_iter().chain(extra))))
    };
    let random = || {
        Field::optional(
            "random",
            Shape::list(Shape::Expr),
            "Each agent draws it between these two.",
        )
    };
    let rate = Field::optional("rate", Shape::Expr, "It drifts by this much a second.");
    let derived =
        Shape::fields([takes_field(), Field::required("is", Shape::Expr, "The expression.")]);
    let behavior =
        Shape::fields([takes_field(), Field::required("do", Shape::Node, "The behavior.")]);
    Shape::fields([
        Field::required(
            "wits",
            Shape::Count,
            "The format's version: start the file with `wits: 1`.",
        ),
        Field::required("brain", Shape::Text, "The brain's name."),
        Field::optional(
            "extends",
            Shape::Text,
            "A brain file to start from. Maps merge; lists and nodes replace.",
        ),
        Field::optional(
            "import",
            Shape::Text.or(Shape::list(Shape::Text)),
            "Files whose declarations join this one's.",
        ),
        Field::optional("params", declared(vec![]), "Values that all agents on this brain share."),
        Field::optional(
            "stats",
            declared(vec![random()]),
            "Values that the designer sets for each agent.",
        ),
        Field::optional(
            "memory",
            declared(vec![random(), rate]),
            "Values that each agent writes while running.",
        ),
        Field::optional("derived", Shape::map(Shape::Expr.or(derived)), "Named expressions."),
        Field::optional(
            "actions",
            Shape::map(takes()),
            "What the game carries out, with the type of each argument.",
        ),
        Field::optional("events", Shape::map(takes()), "Events, with the type of each argument."),
        Field::optional("shows", Shape::list(Shape::Text), "The keys that others may read."),
        Field::optional(
            "others",
            takes(),
            "Keys that this brain reads from others and does not show itself.",
        ),
        Field::optional("body", BodyRules::shape(), "Limits on movement."),
        Field::optional("senses", SenseRules::shape(), "Sight, hearing and the detection meter."),
        Field::optional("behaviors", Shape::map(behavior), "Named behaviors, for `use`."),
        Field::required("behavior", Shape::Node, "The root behavior."),
    ])
}

pub(super) fn check(file: &Spec, problems: &mut Problems) {
    if file["wits"].count().is_some_and(|version| version != VERSION) {
        let message = format!(
            "this file is in format {}, and this release reads format {VERSION}",
            file["wits"]
        );
        problems.add(&file["wits"], message);
    }
    file_shape().check(file, problems);
}
