//! Why a node does what it does, as plain data.

use std::fmt;

use super::{Detail, Value};

/// Labeled facts, and rows that have the same form: a utility node's options, say, and under each
/// its considerations. [`Behavior::explain`](super::Behavior::explain) fills it in.
///
/// Printing it gives a line for each row, indented by depth.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// What it is about. For a whole node, that is its path.
    pub label: String,
    /// Named values. A world turns entities and names into text.
    pub facts: Vec<(&'static str, Detail)>,
    /// Its parts.
    pub rows: Vec<Explanation>,
}

impl Explanation {
    /// Adds a fact.
    pub fn add(&mut self, key: &'static str, detail: impl Into<Detail>) -> &mut Self {
        self.facts.push((key, detail.into()));
        self
    }

    /// Adds a row, and gives it to be filled in.
    pub fn add_row(&mut self, label: &str) -> &mut Self {
        let index = self.rows.len();
        self.rows.push(Self { label: label.into(), ..Self::default() });
        &mut self.rows[index]
    }

    /// The first fact with this key.
    pub fn fact(&self, key: &str) -> Option<&Detail> {
        self.facts.iter().find(|(known, _)| *known == key).map(|(_, detail)| detail)
    }

    /// Visits every fact, those of the rows too.
    pub(crate) fn each_detail(&mut self, visit: &mut impl FnMut(&mut Detail)) {
        self.facts.iter_mut().for_each(|(_, detail)| visit(detail));
        self.rows.iter_mut().for_each(|row| row.each_detail(visit));
    }

    fn write(&self, depth: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:1$}{2}", "", depth * 2, printable(&self.label))?;
        for (index, (key, detail)) in self.facts.iter().enumerate() {
            write!(out, "{} {key} {}", if index == 0 { ':' } else { ',' }, describe(detail))?;
        }
        writeln!(out)?;
        self.rows.iter().try_for_each(|row| row.write(depth + 1, out))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(0, out)
    }
}

fn describe(detail: &Detail) -> String {
    match detail {
        Detail::Text(text) => printable(text),
        Detail::List(items) => format!("[{}]", printable(&items.join(", "))),
        Detail::Value(Value::None) => "none".into(),
        Detail::Value(Value::Bool(flag)) => flag.to_string(),
        Detail::Value(Value::Number(number)) => {
            format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').into()
        }
        Detail::Value(Value::Name(name)) => format!("{name:?}"),
        Detail::Value(Value::Entity(id)) => id.to_string(),
        Detail::Value(Value::Position(point)) => format!("{point:.2}"),
    }
}

/// Labels come from files, and must neither break the line nor drive a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
