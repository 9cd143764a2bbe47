//! Turns the ids and names in the trace into text.

use crate::base::{Name, Value};
use crate::brain::{Detail, TraceEntry};
use crate::scene::Scene;

pub(crate) fn name_trace(scene: &Scene, entries: &mut [TraceEntry]) {
    for entry in entries.iter_mut().filter(|entry| entry.agent_name.is_empty()) {
        entry.agent_name = scene.entities.describe(entry.agent);
        if entry.action != Name::NONE {
            entry.name = scene.words.get(entry.action).unwrap_or_default().into();
        }
        entry.details.iter_mut().for_each(|(_, detail)| name_detail(scene, detail));
    }
}

pub(crate) fn name_detail(scene: &Scene, detail: &mut Detail) {
    *detail = Detail::Text(match *detail {
        Detail::Value(Value::Entity(id)) => scene.entities.describe(id),
        Detail::Value(Value::Name(name)) => scene.words.get(name).unwrap_or("?").into(),
        _ => return,
    });
}
