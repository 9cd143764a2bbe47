//! Bounds the value of an expression from bounds on `path_length(it)`, with no search for the path.

use super::{Arithmetic, Comparison, Expr, Op, Reader};
use crate::base::MinMax;
use crate::brain::{Context, Value};

/// What a built-in function asks of the level, from the cheapest to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Question {
    InSight,
    Reachable,
    PathLength,
}

/// The least and the greatest that a number can be. False is 0 and true is 1.
pub(crate) type Bounds = [f64; 2];

const ANY: Bounds = [f64::NEG_INFINITY, f64::INFINITY];

/// An expression, split into what can be read at once and what depends on the path to `it`.
pub(crate) enum Estimate {
    Exact(Op),
    Length,
    Reachable,
    Not(Box<Self>),
    /// `and` or `min`.
    Least(Box<[Self; 2]>),
    /// `or` or `max`.
    Most(Box<[Self; 2]>),
    Compare(Comparison, Box<[Self; 2]>),
    Arithmetic(Arithmetic, Box<[Self; 2]>),
    Unknown,
}

impl Op {
    /// Whether this or an operation within it is `wanted`. It may miss one in a rare place, which
    /// then only costs time.
    fn contains(&self, wanted: &dyn Fn(&Self) -> bool) -> bool {
        let any = |parts: &[&Self]| parts.iter().any(|part| part.contains(wanted));
        wanted(self)
            || match self {
                Self::Not(a) | Self::Axis(a, _) | Self::Body(a, _) | Self::Shown(a, ..) => {
                    any(&[a])
                }
                Self::CompareDrift(.., a) => any(&[a]),
                Self::And(a, b) | Self::Or(a, b) | Self::Same(a, b) | Self::Where(a, b, _) => {
                    any(&[a, b])
                }
                Self::Arithmetic(_, a, b) | Self::Vector(_, a, b) | Self::Compare(_, a, b) => {
                    any(&[a, b])
                }
                Self::CompareTimed(_, a, b) => any(&[a, b]),
                Self::If(a, b, c) | Self::Point(a, b, c) => any(&[a, b, c]),
                Self::Call(_, args, _) => args.iter().any(|arg| arg.contains(wanted)),
                _ => false,
            }
    }

    fn question(&self) -> Option<Question> {
        if let Self::Call(function, ..) = self { function.asks } else { None }
    }

    fn needs_path_to_it(&self) -> bool {
        let is_it = |op: &Self| matches!(op, Self::It(0));
        self.contains(&|op| op.question() >= Some(Question::Reachable) && op.contains(&is_it))
    }
}

impl Expr {
    /// The dearest thing that it asks of the level.
    pub(crate) fn dearest_question(&self) -> Option<Question> {
        let all = [Question::PathLength, Question::Reachable, Question::InSight];
        all.into_iter().find(|question| self.op.contains(&|op| op.question() == Some(*question)))
    }
}

impl Estimate {
    /// For a number or a condition.
    pub fn new(expr: &Expr) -> Self {
        Self::of(&expr.op)
    }

    fn of(op: &Op) -> Self {
        let both = |left: &Op, right: &Op| Box::new([left, right].map(Self::of));
        match op {
            _ if !op.needs_path_to_it() => Self::Exact(op.clone()),
            Op::Not(inner) => Self::Not(Box::new(Self::of(inner))),
            Op::And(left, right) => Self::Least(both(left, right)),
            Op::Or(left, right) => Self::Most(both(left, right)),
            Op::Compare(test, left, right) => Self::Compare(*test, both(left, right)),
            Op::Arithmetic(operator, left, right) => Self::Arithmetic(*operator, both(left, right)),
            Op::Call(function, args, _) => match (function.asks, &*function.name, &args[..]) {
                (Some(Question::PathLength), _, [Op::It(0)]) => Self::Length,
                (Some(Question::Reachable), _, [Op::It(0)]) => Self::Reachable,
                (_, "min", [left, right]) if function.is_math => Self::Least(both(left, right)),
                (_, "max", [left, right]) if function.is_math => Self::Most(both(left, right)),
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }

    /// Whether it needs no path to `it`.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// Call it within [`Context::with_it`]. `lengths` bounds the length of the path to `it`.
    pub fn bounds(&self, lengths: [f32; 2], context: &Context) -> Bounds {
        self.read(lengths.map(f64::from), &context.reader())
    }

    fn read(&self, lengths: Bounds, reader: &Reader) -> Bounds {
        let both = |parts: &[Self; 2]| parts.each_ref().map(|part| part.read(lengths, reader));
        match self {
            Self::Exact(op) => {
                let value = op.value(reader);
                [value.number().unwrap_or(f64::from(value == Value::Bool(true))); 2]
            }
            Self::Length => lengths,
            Self::Reachable => [lengths[1], lengths[0]].map(|length| length.is_finite().into()),
            Self::Not(inner) => {
                let [least, most] = inner.read(lengths, reader);
                [1.0 - most.at_most(1.0), 1.0 - least.at_least(0.0)]
            }
            Self::Least(parts) => {
                let [left, right] = both(parts);
                [0, 1].map(|end| left[end].at_most(right[end]))
            }
            Self::Most(parts) => {
                let [left, right] = both(parts);
                [0, 1].map(|end| left[end].at_least(right[end]))
            }
            Self::Compare(Comparison::Equal | Comparison::Unequal, _) => [0.0, 1.0],
            Self::Compare(test, parts) => corners(both(parts), |a, b| test.holds(a, b).into()),
            Self::Arithmetic(operator, parts) => match (operator, both(parts)) {
                (Arithmetic::Add, sides) => corners(sides, |a, b| a + b),
                (Arithmetic::Subtract, sides) => corners(sides, |a, b| a - b),
                (Arithmetic::Multiply, sides) => corners(sides, |a, b| a * b),
                (Arithmetic::Divide, sides @ [_, [least, most]]) if least > 0.0 || most < 0.0 => {
                    corners(sides, |a, b| a / b)
                }
                _ => ANY,
            },
            Self::Unknown => ANY,
        }
    }
}

/// The bounds of an operation whose extremes lie at the ends of its operands' bounds.
fn corners([left, right]: [Bounds; 2], apply: impl Fn(f64, f64) -> f64) -> Bounds {
    let all = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(a, b)| apply(left[a], right[b]));
    if all.iter().any(|result| result.is_nan()) {
        return ANY;
    }
    [all.into_iter().fold(ANY[1], f64::at_most), all.into_iter().fold(ANY[0], f64::at_least)]
}
