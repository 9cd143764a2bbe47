//! What a brain was made from, so that a recording can make it again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Brain, Form, Spec};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Origin {
    /// Names and texts, in the order that they were read.
    pub files: Vec<(String, String)>,
    /// The game's own nodes and functions that it uses.
    pub own: BTreeSet<String>,
}

impl Brain {
    /// The name and text of each file that it was read from, its own first. A brain that was built
    /// in Rust has one file of JSON, which gives the same brain.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.program().origin.files.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }
}

impl Spec {
    /// A merged brain file as JSON that names no other file.
    pub(crate) fn to_definition(&self) -> String {
        let own = self.entries().iter().filter(|(key, value)| {
            value.is_given() && !["extends", "import"].contains(&key.word())
        });
        let entries: Vec<_> =
            own.map(|(key, value)| key.to_json() + ": " + &value.to_json()).collect();
        format!("{{{}}}", entries.join(", "))
    }

    /// It keeps the order of maps, and all scalars stay text.
    pub(crate) fn to_json(&self) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match &self.form {
            Form::Missing | Form::Empty => "null".into(),
            Form::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
            Form::List(items) => format!("[{}]", joined(items.iter().map(Self::to_json).collect())),
            Form::Map(entries) => {
                let given = entries.iter().filter(|(_, value)| value.is_given());
                let entry = |(key, value): &(Self, Self)| key.to_json() + ": " + &value.to_json();
                format!("{{{}}}", joined(given.map(entry).collect()))
            }
        }
    }
}
