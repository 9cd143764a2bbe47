//! Serializes named details as a map of plain values, in their order: `{"score": 0.5}`.

use std::fmt;

use glam::Vec3;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::explanation::text;
use super::{Detail, Value};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Plain {
    None,
    Bool(bool),
    Number(f64),
    Text(String),
    Position(Vec3),
    List(Vec<String>),
}

impl From<&Detail> for Plain {
    fn from(detail: &Detail) -> Self {
        match detail {
            Detail::Text(text) => Self::Text(text.clone()),
            Detail::List(items) => Self::List(items.clone()),
            Detail::Value(Value::None) => Self::None,
            Detail::Value(Value::Bool(flag)) => Self::Bool(*flag),
            Detail::Value(Value::Number(number)) if number.is_finite() => Self::Number(*number),
            Detail::Value(Value::Position(point)) if point.is_finite() => Self::Position(*point),
            other => Self::Text(text(other)),
        }
    }
}

impl From<Plain> for Detail {
    fn from(plain: Plain) -> Self {
        match plain {
            Plain::None => Value::None.into(),
            Plain::Bool(flag) => Value::Bool(flag).into(),
            Plain::Number(number) => Value::Number(number).into(),
            Plain::Position(point) => Value::Position(point).into(),
            Plain::Text(text) => Self::Text(text),
            Plain::List(items) => Self::List(items),
        }
    }
}

pub(crate) fn serialize<S: Serializer>(
    facts: &[(String, Detail)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|(key, detail)| (key, Plain::from(detail))))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<(String, Detail)>, D::Error> {
    deserializer.deserialize_map(InOrder)
}

struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = Vec<(String, Detail)>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a map of plain values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut facts = Vec::new();
        while let Some((key, plain)) = map.next_entry::<String, Plain>()? {
            facts.push((key, plain.into()));
        }
        Ok(facts)
    }
}
