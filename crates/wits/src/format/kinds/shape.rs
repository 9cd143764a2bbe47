//! What a file may put under `kinds`.

use crate::brain::{Field, Shape, Type, fields};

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
    Shape::map(Shape::fields(fields![
        /// The keys that each object has, with their first values. Offers read them as `it.key`.
        optional "state": Shape::map(Shape::Expr.or(value)),
        /// Where its users stand, by name; or how many may use it at once from any side.
        optional "slots": Shape::Count.or(Shape::map(Shape::Position.or(slot))),
        /// What can be done with it, by name.
        optional "offers": Shape::map(offer()),
    ]))
}

fn offer() -> Shape {
    let names = || Shape::Text.or(Shape::list(Shape::Text));
    let bounds = Shape::fields(fields![
        /// This number or more.
        optional "at_least": Shape::Expr,
        /// This number or less.
        optional "at_most": Shape::Expr,
        /// More than this number.
        optional "above": Shape::Expr,
        /// Less than this number.
        optional "below": Shape::Expr,
    ]);
    let gift = Shape::fields([Field::required("add", Shape::Expr, "A number to add.")]);
    Shape::fields(fields![
        /// Written to the agent's memory when `do` succeeds. This is what brains choose it for.
        required "gives": Shape::map(Shape::Expr.or(gift)),
        /// The kinds of agent that may take it; all unless given.
        optional "for": names(),
        /// A condition on the agent and the object, `it`. It is checked again on arrival.
        optional "when": Shape::Expr,
        /// What must hold of the agent's keys. A planner may bring these about first.
        optional "needs": Shape::map(Shape::Expr.or(bounds)),
        /// The slots that serve it; all unless given.
        optional "slots": names(),
        /// `true` waits in line for a slot. A duration waits that long at most.
        optional "wait": Shape::Expr,
        /// Its cost to a planner, beside that of getting there; 1 unless given.
        optional "cost": Shape::Expr,
        /// What the agent does there, with the object as `it`.
        optional "do": Shape::Node,
    ])
}
