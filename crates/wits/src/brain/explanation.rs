//! Why a node does what it does, as plain data.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Detail, Value, facts};

/// Labeled facts, and rows that have the same form: a utility node's options, say, and under each
/// its considerations. [`Behavior::explain`](super::Behavior::explain) fills it in.
///
/// Printing it gives a line for each row, indented by depth.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Explanation {
    /// What it is about. For a whole node, that is its path.
    pub label: String,
    /// Named values. A world turns entities and names into text.
    #[serde(with = "facts", skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<(String, Detail)>,
    /// What an expression read, as it was written, or the arguments of an event or a request.
    #[serde(with = "facts", skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<(String, Detail)>,
    /// Its parts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Explanation>,
}

impl Explanation {
    pub(crate) fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// Adds a fact.
    pub fn add(&mut self, key: &str, detail: impl Into<Detail>) -> &mut Self {
        self.facts.push((key.into(), detail.into()));
        self
    }

    /// Adds a row, and gives it to be filled in.
    pub fn add_row(&mut self, label: &str) -> &mut Self {
        let index = self.rows.len();
        self.rows.push(Self::new(label));
        &mut self.rows[index]
    }

    /// The first fact with this key.
    pub fn fact(&self, key: &str) -> Option<&Detail> {
        self.facts.iter().find(|(known, _)| known == key).map(|(_, detail)| detail)
    }

    /// Visits every fact and value, those of the rows too.
    pub(crate) fn each_detail(&mut self, visit: &mut impl FnMut(&mut Detail)) {
        self.facts.iter_mut().chain(&mut self.values).for_each(|(_, detail)| visit(detail));
        self.rows.iter_mut().for_each(|row| row.each_detail(visit));
    }

    /// Its facts and values, to follow a label on one line.
    pub(crate) fn tail(&self) -> String {
        let facts = if self.facts.is_empty() { "" } else { ": " };
        let line = format!("{facts}{}", joined(&self.facts, " "));
        if self.values.is_empty() {
            line
        } else {
            format!("{line} ({})", joined(&self.values, " = "))
        }
    }

    /// Writes a line for it and each row, all starting with `margin`.
    pub(crate) fn write(&self, margin: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{margin}{}{}", printable(&self.label), self.tail())?;
        self.rows.iter().try_for_each(|row| row.write(&format!("{margin}  "), out))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write("", out)
    }
}

/// Pairs between commas.
pub(super) fn joined(pairs: &[(String, Detail)], between: &str) -> String {
    let pair = |(key, detail): &(String, _)| format!("{}{between}{}", printable(key), text(detail));
    pairs.iter().map(pair).collect::<Vec<_>>().join(", ")
}

/// A detail as a person would write it.
pub(super) fn text(detail: &Detail) -> String {
    match detail {
        Detail::Text(text) => printable(text),
        Detail::List(items) => format!("[{}]", printable(&items.join(", "))),
        Detail::Value(Value::None) => "none".into(),
        Detail::Value(Value::Bool(flag)) => flag.to_string(),
        Detail::Value(Value::Number(number)) => rounded(*number, 3),
        Detail::Value(Value::Name(name)) => format!("{name:?}"),
        Detail::Value(Value::Entity(id)) => id.to_string(),
        Detail::Value(Value::Position(point)) => {
            format!("[{}]", point.to_array().map(|part| rounded(part.into(), 2)).join(", "))
        }
    }
}

/// With at most so many decimals.
pub(super) fn rounded(number: f64, decimals: usize) -> String {
    if number.abs() >= 1e15 {
        return format!("{number:.2e}");
    }
    match format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        digits => digits.into(),
    }
}

/// Labels come from files, and must neither break the line nor drive a terminal.
pub(super) fn printable(text: &str) -> String {
    crate::base::printable(&text.replace(char::is_control, " "))
}
