//! Writes trace entries as text.

pub use wits::format::printable;
use wits::{Detail, Value};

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
    "stamp",
    "clear_layer",
    "formation",
    "pick",
    "no_pick",
    "phase",
    "job",
    "job_failed",
    "job_merged",
    "seen",
    "lost",
    "heard",
    "told",
    "join",
    "leave",
    "role",
    "cue",
    "stun",
    "move_failed",
    "claim_waiting",
    "claim_granted",
    "claim_failed",
    "together_asked",
    "together",
    "together_done",
    "together_failed",
    "warning",
];

/// A detail as a person would write it.
pub fn text(detail: &Detail) -> String {
    match detail {
        Detail::Text(text) => text.clone(),
        Detail::List(items) => items.join(" > "),
        Detail::Value(Value::Number(number)) => ((number * 1000.0).round() / 1000.0).to_string(),
        Detail::Value(Value::None) => "none".into(),
        Detail::Value(Value::Bool(flag)) => flag.to_string(),
        Detail::Value(Value::Position(point)) => {
            serde_json::Value::from(point.to_array().as_slice()).to_string()
        }
        _ => "null".into(),
    }
}
