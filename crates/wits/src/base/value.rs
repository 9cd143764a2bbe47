//! The values that memory, events and requests hold, and their types.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{EntityId, Name};

/// The type of a memory key, an argument or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Type {
    /// A real number.
    Number,
    /// A whole number.
    Int,
    /// A number of seconds.
    Duration,
    /// `true` or `false`.
    Bool,
    /// A word, or none.
    Name,
    /// An agent or an object, or none.
    Entity,
    /// A point in space, or none.
    Position,
    /// The name of a list of points that the world holds, or none.
    Route,
    /// Entities, such as `visible.hostile`. A [`Value`] cannot hold one, but a memory key can.
    List,
}

impl Type {
    pub(crate) const STORED: [Self; 8] = [
        Self::Number,
        Self::Int,
        Self::Duration,
        Self::Bool,
        Self::Name,
        Self::Entity,
        Self::Position,
        Self::Route,
    ];
    pub(crate) const WORDS: &[&str] =
        &["number", "int", "duration", "bool", "name", "entity", "position", "route"];

    /// The type that a file's word stands for.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().position(|known| *known == word).map(|at| Self::STORED[at])
    }

    /// Its word in a file.
    pub fn word(self) -> &'static str {
        Self::STORED.iter().position(|known| *known == self).map_or("list", |at| Self::WORDS[at])
    }

    /// Whether arithmetic works on it.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Int | Self::Duration)
    }

    /// What a key of this type holds before it is written.
    pub fn blank(self) -> Value {
        match self {
            Self::Number | Self::Int | Self::Duration => Value::Number(0.0),
            Self::Bool => Value::Bool(false),
            _ => Value::None,
        }
    }

    /// Whether a key of this type can hold `value`. No type holds a non-finite number.
    pub fn holds(self, value: Value) -> bool {
        match value {
            Value::None => self.blank() == Value::None,
            Value::Bool(_) => self == Self::Bool,
            Value::Number(number) if self == Self::Int => number.fract() == 0.0,
            Value::Number(number) => self.is_numeric() && number.is_finite(),
            Value::Name(_) => matches!(self, Self::Name | Self::Route),
            Value::Entity(_) => self == Self::Entity,
            Value::Position(point) => self == Self::Position && point.is_finite(),
        }
    }
}

/// With its article, for messages: `an entity`.
impl std::fmt::Display for Type {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "{} {}",
            if matches!(self, Self::Int | Self::Entity) { "an" } else { "a" },
            self.word()
        )
    }
}

/// A value of any [`Type`]. Ints and durations are numbers, and a route is a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Value {
    /// No entity, position, name or route.
    #[default]
    None,
    Bool(bool),
    Number(f64),
    Name(Name),
    Entity(EntityId),
    Position(Vec3),
}

macro_rules! getters {
    ($($method:ident: $variant:ident($type:ty);)*) => {$(
        #[doc = concat!("The contents of a [`Value::", stringify!($variant), "`].")]
        #[inline]
        pub fn $method(self) -> Option<$type> {
            if let Self::$variant(value) = self { Some(value) } else { None }
        }
    )*};
}

impl Value {
    getters! {
        bool: Bool(bool);
        number: Number(f64);
        name: Name(Name);
        entity: Entity(EntityId);
        position: Position(Vec3);
    }

    /// Whether it holds no infinity or NaN.
    pub fn is_finite(self) -> bool {
        self.number().is_none_or(f64::is_finite) && self.position().is_none_or(Vec3::is_finite)
    }

    /// The nearest value that can be stored: NaN becomes 0, and an infinity the largest number.
    #[inline]
    pub(crate) fn sanitized(self) -> Self {
        match self {
            Self::Number(number) if number.is_nan() => Self::Number(0.0),
            // Adding zero turns -0 into 0, so that equal values have equal bits.
            Self::Number(number) => Self::Number(number.clamp(f64::MIN, f64::MAX) + 0.0),
            Self::Position(point) if !point.is_finite() => Self::None,
            other => other,
        }
    }
}

macro_rules! conversions {
    ($($value:ident: $type:ty => $result:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($value: $type) -> Self {
                $result
            }
        }
    )*};
}

conversions! {
    flag: bool => Self::Bool(flag);
    number: f64 => Self::Number(number);
    number: f32 => Self::Number(number.into());
    number: i32 => Self::Number(number.into());
    number: u32 => Self::Number(number.into());
    point: Vec3 => Self::Position(point);
    name: Name => if name == Name::NONE { Self::None } else { Self::Name(name) };
    id: EntityId => if id.is_none() { Self::None } else { Self::Entity(id) };
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}
