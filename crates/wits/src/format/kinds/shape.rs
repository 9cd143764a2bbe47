//! What a file may put under `kinds`.

use crate::brain::{Field, Shape, Type, fields};
use crate::decide::steps::{gives, needs};

pub(in crate::format) fn field() -> Field {
    Field::optional("kinds", shape(), "Kinds of smart object, and what each offers.")
}

pub(super) fn shape() -> Shape {
    let value = Shape::fields(fields![
        /// Its type, where the start does not tell.
        optional "type": Shape::words(Type::WORDS),
        /// Its first value.
        optional "start": Shape::Expr,
    ]);
    let slot = Shape::fields(fields![
        /// Where to stand, as `[forward, right]` from the object.
        required "at": Shape::Position,
        /// The point to face, given in the same way; the object unless given.
        optional "face": Shape::Position,
    ]);
    let line = Shape::fields(fields![
        /// The first place, as `[forward, right]` from the object.
        optional "from": Shape::Position,
        /// From each place to the next.
        optional "step": Shape::Position,
    ]);
    Shape::map(Shape::fields(fields![
        /// The keys that each object has, with their first values. Offers read them as `it.key`.
        optional "state": Shape::map(Shape::Expr.or(value)),
        /// Where its users stand, by name; or how many may use it at once from any side.
        optional "slots": Shape::Count.or(Shape::map(Shape::Position.or(slot))),
        /// Where those who wait stand; behind the first slot unless given.
        optional "line": line,
        /// What can be done with it, by name.
        optional "offers": Shape::map(offer()),
    ]))
}

fn offer() -> Shape {
    let names = || Shape::Text.or(Shape::list(Shape::Text));
    Shape::fields(fields![
        /// Written to the agent's memory when `do` succeeds. This is what brains choose it for.
        required "gives": gives(),
        /// The kinds of agent that may take it; all unless given.
        optional "for": names(),
        /// A condition on the agent and the object, `it`. It is checked again on arrival.
        optional "when": Shape::Expr,
        /// What must hold of the agent's keys. A planner may bring these about first.
        optional "needs": needs(),
        ..Field::optional("slots", names(), "The slots that serve it; all unless given.")
            .naming("slots"),
        /// Whether agents wait in line when no slot is free.
        optional "wait": Shape::Flag,
        /// A character offers it and has to agree. Both then run `do`, and both get its `gives`.
        optional "together": Shape::Flag,
        /// Its cost to a planner, beside that of getting there; 1 unless given.
        optional "cost": Shape::Expr,
        /// What the agent does there, with the object as `it`.
        optional "do": Shape::Node,
    ])
}
