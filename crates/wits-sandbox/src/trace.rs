//! Writes trace entries as JSON lines and as text.

use serde_json::Value as Json;
pub use wits::format::printable;
use wits::{Detail, TickRate, TraceEntry, Value};

/// The kinds of event that the built-in nodes and the world put in the trace.
pub const EVENTS: &[&str] = &[
    "enter",
    "exit",
    "request",
    "cancel",
    "done",
    "choose",
    "plan",
    "no_plan",
    "phase",
    "job",
    "job_failed",
    "seen",
    "lost",
    "heard",
    "cue",
    "stun",
    "move_failed",
    "warning",
];

/// One line of JSON, without its newline.
pub fn json_line(entry: &TraceEntry, rate: TickRate) -> String {
    let time = Json::from((rate.seconds(entry.tick.0) * 1e6).round() / 1e6);
    let [agent, event, name] = [&entry.agent_name, entry.event, &entry.name].map(Json::from);
    let details: String = entry
        .details
        .iter()
        .map(|(key, detail)| format!(",{}:{}", Json::from(*key), json(detail)))
        .collect();
    format!(
        r#"{{"tick":{},"time":{time},"agent":{agent},"event":{event},"name":{name}{details}}}"#,
        entry.tick.0
    )
}

fn json(detail: &Detail) -> Json {
    match detail {
        Detail::Text(text) => text.as_str().into(),
        Detail::List(items) => items.as_slice().into(),
        Detail::Value(Value::Bool(flag)) => (*flag).into(),
        Detail::Value(Value::Number(number)) => (*number).into(),
        Detail::Value(Value::Position(point)) => point.to_array().as_slice().into(),
        _ => Json::Null,
    }
}

/// A detail as a person would write it.
pub fn text(detail: &Detail) -> String {
    match detail {
        Detail::Text(text) => text.clone(),
        Detail::List(items) => items.join(" > "),
        Detail::Value(Value::Number(number)) => ((number * 1000.0).round() / 1000.0).to_string(),
        Detail::Value(Value::None) => "none".into(),
        other => json(other).to_string(),
    }
}
