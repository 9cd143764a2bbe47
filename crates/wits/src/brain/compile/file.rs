//! The shape of a brain file's top level.

use crate::brain::{BodyRules, Field, Problems, SenseRules, Shape, Spec, Type, fields};

/// The newest version of the brain format.
const VERSION: u32 = 1;

pub(crate) fn file_shape() -> Shape {
    let takes = || Shape::map(Shape::words(Type::WORDS));
    let takes_field = || Field::optional("takes", takes(), "Its arguments and their types.");
    let declared = |extra: Vec<Field>| {
        let common = fields![
            /// Its type, where the start does not tell.
            optional "type": Shape::words(Type::WORDS.iter().copied().chain(["list"])),
            /// Its first value.
            optional "start": Shape::Expr,
            /// It never goes below this.
            optional "min": Shape::Expr,
            /// It never goes above this.
            optional "max": Shape::Expr,
            /// The only names that it can hold, beside none.
            optional "values": Shape::list(Shape::Text),
        ];
        Shape::map(Shape::Expr.or(Shape::fields(common.into_iter().chain(extra))))
    };
    let [random, rate] = fields![
        /// Each agent draws it between these two.
        optional "random": Shape::list(Shape::Expr),
        /// It drifts by this much a second.
        optional "rate": Shape::Expr,
    ];
    let derived =
        Shape::fields([takes_field(), Field::required("is", Shape::Expr, "The expression.")]);
    let behavior =
        Shape::fields([takes_field(), Field::required("do", Shape::Node, "The behavior.")]);
    Shape::fields(fields![
        /// The format's version: start the file with `wits: 1`.
        required "wits": Shape::Count,
        /// The brain's name.
        required "brain": Shape::Text,
        /// A brain file to start from. Maps merge; lists and nodes replace.
        optional "extends": Shape::Text,
        /// Files whose declarations join this one's.
        optional "import": Shape::Text.or(Shape::list(Shape::Text)),
        /// Values that all agents on this brain share.
        optional "params": declared(vec![]),
        /// Values that the designer sets for each agent.
        optional "stats": declared(vec![random.clone()]),
        /// Values that each agent writes while running.
        optional "memory": declared(vec![random, rate]),
        /// Values that it shares with its group, read and written as `group.key`.
        optional "shared": declared(vec![]),
        /// Named expressions.
        optional "derived": Shape::map(Shape::Expr.or(derived)),
        /// What the game carries out, with the type of each argument.
        optional "actions": Shape::map(takes()),
        /// Events, with the type of each argument.
        optional "events": Shape::map(takes()),
        /// The keys that others may read.
        optional "shows": Shape::list(Shape::Text),
        /// Keys that this brain reads from others and does not show itself.
        optional "others": takes(),
        /// Limits on movement.
        optional "body": BodyRules::shape(),
        /// Sight, hearing and the detection meter.
        optional "senses": SenseRules::shape(),
        /// Layers of influence, and how each fades.
        optional "influence": crate::scene::Layer::shape(),
        /// Named behaviors, for `use`.
        optional "behaviors": Shape::map(behavior),
        /// The root behavior.
        required "behavior": Shape::Node,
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
