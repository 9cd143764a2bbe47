//! Reads the facts of explanations, and puts them into short text.

use egui::Color32;
use wits::debug::NodeInfo;
use wits::{Detail, Explanation, Tick, Value, Why};

use crate::theme::{ACCENT, BAD, GOOD, MUTED, WARNING};

/// With at most so many decimals.
pub fn rounded(number: f64, decimals: usize) -> String {
    if number.abs() >= 1e9 {
        return format!("{number:.2e}");
    }
    match format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        digits => digits.into(),
    }
}

pub fn text(detail: &Detail) -> String {
    match detail {
        Detail::Text(text) => text.clone(),
        Detail::List(items) => items.join(", "),
        Detail::Value(Value::Bool(flag)) => flag.to_string(),
        Detail::Value(Value::Number(number)) => rounded(*number, 3),
        Detail::Value(Value::Entity(id)) => id.to_string(),
        Detail::Value(Value::Position(point)) => {
            format!("[{}]", point.to_array().map(|part| rounded(part.into(), 1)).join(", "))
        }
        Detail::Value(Value::None) => "none".into(),
        _ => "a name".into(),
    }
}

/// The text of a fact.
pub fn fact(said: &Explanation, key: &str) -> Option<String> {
    said.fact(key).map(text)
}

pub fn number(said: &Explanation, key: &str) -> Option<f64> {
    let Detail::Value(value) = said.fact(key)? else { return None };
    value.number()
}

/// The facts, less those that are shown in another way.
pub fn facts(said: &Explanation, except: &[&str]) -> String {
    let kept = said.facts.iter().filter(|(key, _)| !except.contains(&key.as_str()));
    Vec::from_iter(kept.map(|(key, detail)| format!("{key} {}", text(detail)))).join(", ")
}

/// What an expression read, or the arguments of a request.
pub fn values(said: &Explanation) -> String {
    pairs(said.values.iter())
}

/// The values that a condition names directly, without the parts of its derived values.
pub fn named_values(said: &Explanation) -> String {
    let Some(condition) = fact(said, "when") else { return values(said) };
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_named = |key: &str| {
        condition.match_indices(key).any(|(at, _)| {
            !condition[..at].ends_with(is_letter)
                && !condition[at + key.len()..].starts_with(is_letter)
        })
    };
    pairs(said.values.iter().filter(|(key, _)| is_named(key)))
}

fn pairs<'a>(values: impl Iterator<Item = &'a (String, Detail)>) -> String {
    Vec::from_iter(values.map(|(key, detail)| format!("{key} = {}", text(detail)))).join(", ")
}

/// Joins the non-empty pieces on one line.
pub fn line(pieces: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(pieces.into_iter().filter(|piece| !piece.is_empty())).join(" · ")
}

/// Seconds from a tick until the moment of an explanation.
pub fn age(why: &Why, tick: Tick) -> f64 {
    why.tick_rate.seconds(why.tick.0.saturating_sub(tick.0))
}

pub fn ago(why: &Why, tick: Tick) -> String {
    format!("{:.1}s ago", age(why, tick))
}

/// What a node is called, and its settings. One with branches has too many for a line.
pub fn title(node: &NodeInfo) -> (String, &str) {
    let name =
        node.name.as_ref().map_or(node.kind.clone(), |name| format!("{name}: {}", node.kind));
    (name, if node.branches.is_empty() { &node.summary } else { "" })
}

/// The status of an option, a goal or a job in plain words, with its color.
pub fn status(said: &Explanation) -> (String, Color32) {
    let status = fact(said, "status").unwrap_or_default();
    let color = match status.as_str() {
        "running" => ACCENT,
        "met" | "done" => GOOD,
        "failed" | "no_plan" => BAD,
        "searching" | "claiming" | "starting" => WARNING,
        _ => MUTED,
    };
    (status.replace('_', " "), color)
}

/// Why an option or a goal is out of the running, if it is.
pub fn hindrance(said: &Explanation) -> Option<String> {
    let unmet = fact(said, "unmet").map(|when| format!("only when {when}"));
    let empty = || fact(said, "empty").map(|list| format!("nothing in {list}"));
    unmet.or_else(empty).or_else(|| fact(said, "reason"))
}

/// What a transition waits for, worded as the label of its arrow is.
pub fn trigger(said: &Explanation) -> String {
    let keys = [("on event", "event"), ("when", "when"), ("after", "after"), ("done", "done")];
    let given = keys.iter().filter_map(|(key, word)| Some(format!("{word} {}", fact(said, key)?)));
    Vec::from_iter(given).join(", ")
}
