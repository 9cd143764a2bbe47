//! The compiled form of an expression, and its evaluation.

use std::sync::Arc;

use glam::Vec3;

use super::{Call, Function, GroupField, Reader};
use crate::base::{EntityId, Name};
use crate::brain::{Key, Type, Value};
use crate::sense::Relation;

type Operand = Arc<Op>;

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Constant(Value),
    /// A number that does not drift.
    Number(Key),
    Flag(Key),
    /// Any other key.
    Slot(Key),
    /// By index, as the active states override it.
    Param(usize),
    /// By index, as the brain sets it.
    BaseParam(usize),
    EventField(Name, Type),
    /// The entity or the point that a list is at, by how deeply that list is nested.
    It(usize),
    Me,
    Not(Operand),
    And(Operand, Operand),
    Or(Operand, Operand),
    If(Operand, Operand, Operand),
    Arithmetic(Arithmetic, Operand, Operand),
    /// A position with another, or with a number.
    Vector(Arithmetic, Operand, Operand),
    Compare(Comparison, Operand, Operand),
    /// `key < constant`: the commonest condition.
    CompareNumber(Comparison, Key, f64),
    /// A drifting key against anything, which gives a deadline.
    CompareDrift(Comparison, Key, Operand),
    /// A comparison that reads the clock, which gives a deadline.
    CompareTimed(Comparison, Operand, Operand),
    Same(Operand, Operand),
    Point(Operand, Operand, Operand),
    Axis(Operand, usize),
    Body(Operand, BodyField),
    Group(Operand, GroupField),
    /// An entity, its key, and the id under which the linter knows this read.
    Shown(Operand, Name, Type, Name),
    Call(Arc<Function>, Arc<[Op]>, usize),
    Sensed {
        only_visible: bool,
        relation: Option<Relation>,
    },
    Where(Operand, Operand, usize),
    /// Every entity of a kind.
    All(Operand),
    /// A list in memory.
    List(Key),
    /// A list of one entity, or an empty list for none.
    One(Operand),
    Union(Operand, Operand),
    Difference(Operand, Operand),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Arithmetic {
    #[inline]
    pub fn apply(self, left: f64, right: f64) -> f64 {
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left.rem_euclid(right),
        };
        // NaN makes every comparison false, and its bits differ between processors.
        if result.is_nan() { 0.0 } else { result }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    More,
    AtLeast,
    Equal,
    Unequal,
}

impl Comparison {
    #[inline]
    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::More => left > right,
            Self::AtLeast => left >= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }

    /// The same test with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::More,
            Self::AtMost => Self::AtLeast,
            Self::More => Self::Less,
            Self::AtLeast => Self::AtMost,
            same => same,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BodyField {
    Position,
    Facing,
    Velocity,
    Moving,
    Radius,
    Visibility,
    Faction,
    Kind,
}

impl BodyField {
    pub const ALL: [(&str, Self, Type); 8] = [
        ("position", Self::Position, Type::Position),
        ("facing", Self::Facing, Type::Position),
        ("velocity", Self::Velocity, Type::Position),
        ("moving", Self::Moving, Type::Bool),
        ("radius", Self::Radius, Type::Number),
        ("visibility", Self::Visibility, Type::Number),
        ("faction", Self::Faction, Type::Name),
        ("kind", Self::Kind, Type::Name),
    ];

    fn read(self, id: EntityId, reader: &Reader) -> Value {
        let is_pose = matches!(self, Self::Position | Self::Facing | Self::Velocity | Self::Moving);
        let Some(body) = (if is_pose { reader.pose(id) } else { reader.body(id) }) else {
            return Value::None;
        };
        match self {
            Self::Position => body.position.into(),
            Self::Facing => body.facing.into(),
            Self::Velocity => body.velocity.into(),
            Self::Moving => (body.velocity.length_squared() > 1e-4).into(),
            Self::Radius => body.radius.into(),
            Self::Visibility => body.visibility.into(),
            Self::Faction => body.faction.into(),
            Self::Kind => body.kind.into(),
        }
    }
}

impl Op {
    pub fn read(key: Key) -> Self {
        match key.ty {
            Type::Bool => Self::Flag(key),
            Type::List => Self::List(key),
            ty if ty.is_numeric() && !key.drifts => Self::Number(key),
            _ => Self::Slot(key),
        }
    }

    #[inline]
    pub fn truth(&self, reader: &Reader) -> bool {
        match self {
            Self::Flag(key) => reader.flag(key),
            Self::CompareNumber(test, key, constant) => test.holds(reader.number(key), *constant),
            _ => self.compound_truth(reader),
        }
    }

    fn compound_truth(&self, reader: &Reader) -> bool {
        match self {
            Self::Not(inner) => !inner.truth(reader),
            Self::And(left, right) => left.truth(reader) && right.truth(reader),
            Self::Or(left, right) => left.truth(reader) || right.truth(reader),
            Self::Compare(test, left, right) => {
                test.holds(left.number(reader), right.number(reader))
            }
            Self::CompareDrift(test, key, other) => {
                let threshold = other.number(reader);
                test.holds(reader.drift_until(key, threshold), threshold)
            }
            Self::CompareTimed(test, left, right) => {
                super::time::compare(*test, left, right, reader)
            }
            Self::Same(left, right) => left.value(reader) == right.value(reader),
            _ => self.value(reader) == Value::Bool(true),
        }
    }

    #[inline]
    pub fn number(&self, reader: &Reader) -> f64 {
        match self {
            Self::Constant(Value::Number(number)) => *number,
            Self::Number(key) => reader.number(key),
            _ => self.compound_number(reader),
        }
    }

    fn compound_number(&self, reader: &Reader) -> f64 {
        match self {
            Self::Arithmetic(operator, left, right) => {
                operator.apply(left.number(reader), right.number(reader))
            }
            _ => self.value(reader).number().unwrap_or_default(),
        }
    }

    pub fn entity(&self, reader: &Reader) -> EntityId {
        self.value(reader).entity().unwrap_or_default()
    }

    pub fn value(&self, reader: &Reader) -> Value {
        match self {
            Self::Constant(value) => *value,
            Self::Number(_) | Self::Arithmetic(..) => Value::Number(self.number(reader)),
            Self::Flag(_)
            | Self::Not(_)
            | Self::And(..)
            | Self::Or(..)
            | Self::Compare(..)
            | Self::CompareNumber(..)
            | Self::CompareDrift(..)
            | Self::CompareTimed(..)
            | Self::Same(..) => Value::Bool(self.truth(reader)),
            Self::Slot(key) => reader.get(key),
            Self::Param(index) => reader.param(*index),
            Self::BaseParam(index) => reader.frame.params[*index],
            Self::EventField(name, ty) => or_blank(reader.event.get(*name), *ty),
            Self::It(depth) => reader.frame.its[*depth].get(),
            Self::Me => reader.frame.me.into(),
            Self::If(condition, then, otherwise) => {
                if condition.truth(reader) { then } else { otherwise }.value(reader)
            }
            Self::Vector(operator, left, right) => {
                vector(*operator, left.value(reader), right.value(reader))
            }
            Self::Point(x, y, z) => {
                Value::Position(Vec3::from_array([x, y, z].map(|part| part.number(reader) as f32)))
                    .sanitized()
            }
            Self::Axis(point, axis) => {
                point.value(reader).position().map_or(0.0, |point| point[*axis]).into()
            }
            Self::Body(entity, field) => {
                let value = field.read(entity.entity(reader), reader);
                if value == Value::None { BodyField::ALL[*field as usize].2.blank() } else { value }
            }
            Self::Group(entity, field) => field.read(entity.entity(reader), reader),
            Self::Shown(entity, key, ty, read) => {
                reader.shown(entity.entity(reader), *key, *ty, *read)
            }
            Self::Call(function, args, depth) => {
                function.call(&Call { reader, args, depth: *depth })
            }
            Self::Sensed { .. }
            | Self::Where(..)
            | Self::All(_)
            | Self::List(_)
            | Self::One(_)
            | Self::Union(..)
            | Self::Difference(..) => Value::None,
        }
    }
}

/// Another brain or the game may hold something of another type under the same name.
#[inline]
fn or_blank(value: Value, ty: Type) -> Value {
    if ty.holds(value) { value } else { ty.blank() }
}

fn vector(operator: Arithmetic, left: Value, right: Value) -> Value {
    let widen =
        |value: Value| value.position().or(value.number().map(|number| Vec3::splat(number as f32)));
    let (Some(left), Some(right)) = (widen(left), widen(right)) else { return Value::None };
    let axis = |axis: usize| operator.apply(left[axis].into(), right[axis].into()) as f32;
    Value::Position(Vec3::new(axis(0), axis(1), axis(2))).sanitized()
}
