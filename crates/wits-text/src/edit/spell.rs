//! Writes new values as YAML or JSON.

use wits::format::parse_yaml;

use super::draft::indented;
use crate::Value;

/// In bytes. A map or a list that is no longer than this stays on one line.
const SHORT: usize = 60;

/// The syntax that holds at a place in a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Block,
    Flow,
    Json,
}

/// Text in the quotes of `like`, where those can hold it. Otherwise as plain as it can be.
pub(super) fn scalar(text: &str, like: &str, syntax: Syntax) -> String {
    let is_printable = !text.contains(needs_escape);
    match syntax {
        _ if like.starts_with('"') => quoted(text),
        _ if like.starts_with('\'') && is_printable => format!("'{}'", text.replace('\'', "''")),
        Syntax::Json if is_json_literal(text) => text.into(),
        Syntax::Block | Syntax::Flow if is_printable && is_plain(text, syntax) => text.into(),
        _ => quoted(text),
    }
}

pub(super) fn key(text: &str, like: &str, syntax: Syntax) -> String {
    if syntax == Syntax::Json || text == "<<" {
        quoted(text)
    } else {
        scalar(text, like, Syntax::Flow)
    }
}

fn needs_escape(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// In a form that YAML and JSON both read.
fn quoted(text: &str) -> String {
    let escape =
        |it: char| if needs_escape(it) { format!("\\u{:04x}", it as u32) } else { it.into() };
    serde_json::Value::from(text).to_string().chars().map(escape).collect()
}

fn is_json_literal(text: &str) -> bool {
    matches!(text, "true" | "false")
        || text == text.trim() && text.parse::<serde_json::Number>().is_ok()
}

/// Whether Wits reads it back unchanged. What other readers might take for syntax is quoted too.
fn is_plain(text: &str, syntax: Syntax) -> bool {
    let is_risky = text.starts_with(['?', ':', '\u{a0}', '\u{3000}'])
        || text.starts_with("---")
        || text.starts_with("...")
        || text == "<<"
        || syntax == Syntax::Flow && text.contains([',', '[', ']', '{', '}']);
    let read = || parse_yaml("", &format!("key: {text}"));
    !is_risky && read().is_ok_and(|file| file["key"].text() == Some(text))
}

/// On one line.
pub(super) fn inline(value: &Value, syntax: Syntax) -> String {
    let inner = if syntax == Syntax::Json { syntax } else { Syntax::Flow };
    let is_point =
        || value.children().all(|it| matches!(it, Value::Text(it) if is_json_literal(it)));
    let (open, parts, close) = match value {
        Value::Empty if syntax == Syntax::Block => return String::new(),
        Value::Empty => return "null".into(),
        Value::Text(text) => return scalar(text, "", syntax),
        Value::Alias(name) => return format!("*{name}"),
        Value::List(items) => ("[", items.iter().map(|it| inline(it, inner)).collect(), "]"),
        Value::Map(entries) => {
            let entry = |(name, it): &(String, Value)| {
                format!("{}: {}", key_of(name, it, inner), inline(it, inner))
            };
            ("{", entries.iter().map(entry).collect::<Vec<_>>(), "}")
        }
    };
    let is_tight = parts.is_empty() || syntax == Syntax::Json || open == "[" && is_point();
    let space = if is_tight { "" } else { " " };
    format!("{open}{space}{}{space}{close}", parts.join(", "))
}

/// An alias under `<<` is a merge.
fn key_of(name: &str, value: &Value, syntax: Syntax) -> String {
    let is_alias = |it: &Value| matches!(it, Value::Alias(_));
    let merges = name == "<<" && (is_alias(value) || value.children().any(is_alias));
    if merges { name.into() } else { key(name, "", syntax) }
}

/// Whether it reads best on one line: it is short, and holds no list of maps and no gap to fill.
pub(super) fn is_short(value: &Value) -> bool {
    fn lists_maps(value: &Value) -> bool {
        let is_list = matches!(value, Value::List(_));
        value.children().any(|it| is_list && matches!(it, Value::Map(_)) || lists_maps(it))
    }
    fn has_gap(value: &Value) -> bool {
        *value == Value::Empty || value.children().any(has_gap)
    }
    value.count() == 0
        || !lists_maps(value) && !has_gap(value) && inline(value, Syntax::Json).len() <= SHORT
}

/// A map or a list with a line for each item. `is_inline` picks the parts that take one line.
pub(super) fn block(value: &Value, is_inline: fn(&Value) -> bool) -> String {
    let lines: Vec<_> = match value {
        Value::List(items) if !items.is_empty() => {
            let item = |it: &Value| match it {
                Value::List(_) if is_inline(it) => inline(it, Syntax::Block),
                _ => block(it, is_inline),
            };
            items
                .iter()
                .map(|it| format!("- {}", indented(&item(it), 2)).trim_end().into())
                .collect()
        }
        Value::Map(entries) if !entries.is_empty() => {
            let entry = |(name, it): &(String, Value)| match key_of(name, it, Syntax::Block) {
                key if *it == Value::Empty => format!("{key}:"),
                key if it.count() == 0 || is_inline(it) => {
                    format!("{key}: {}", inline(it, Syntax::Block))
                }
                key => indented(&format!("{key}:\n{}", block(it, is_inline)), 2),
            };
            entries.iter().map(entry).collect()
        }
        _ => return inline(value, Syntax::Block),
    };
    lines.join("\n")
}

/// JSON with a line for each item of what is not short.
pub(super) fn json(value: &Value) -> String {
    let (open, parts, close): (_, Vec<_>, _) = match value {
        Value::List(items) if !is_short(value) => ("[", items.iter().map(json).collect(), "]"),
        Value::Map(entries) if !is_short(value) => (
            "{",
            entries.iter().map(|(name, it)| format!("{}: {}", quoted(name), json(it))).collect(),
            "}",
        ),
        _ => return inline(value, Syntax::Json),
    };
    indented(&format!("{open}\n{}", parts.join(",\n")), 2) + "\n" + close
}
