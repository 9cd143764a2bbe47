//! Lays a scenario's `settings`, and `--set game.KEY`, over a game's defaults.

use serde_json::Value as Json;
use wits::FileError;
use wits::node::Spec;

use crate::values::unknown;

/// Merges a map into the settings. Below the top, a map may gain keys: a new species, say.
pub(crate) fn merge(settings: &mut Json, spec: &Spec, is_top: bool) -> Result<(), FileError> {
    let (Json::Object(map), true) = (&mut *settings, spec.is_map()) else {
        *settings = convert(spec, settings)?;
        return Ok(());
    };
    for (key, value) in spec.entries() {
        if is_top && !map.contains_key(key.word()) {
            return Err(unknown(key, "setting", map.keys().map(String::as_str)));
        }
        merge(map.entry(key.word()).or_insert(Json::Null), value, false)?;
    }
    Ok(())
}

/// Changes the setting at a dotted path, which must exist.
pub(crate) fn set(mut settings: &mut Json, path: &str, value: &Spec) -> Result<(), FileError> {
    for key in path.split('.') {
        if settings.get(key).is_none() {
            let known = settings.as_object().into_iter().flat_map(|map| map.keys());
            return Err(unknown(&key.into(), "setting", known.map(String::as_str)));
        }
        settings = &mut settings[key];
    }
    merge(settings, value, false)
}

/// Reads `spec` as a value of the same type as `like`, or by its spelling where that is null.
fn convert(spec: &Spec, like: &Json) -> Result<Json, FileError> {
    let number = || {
        let number = spec.number().or(spec.seconds())?;
        Some(if number == number as i64 as f64 {
            Json::from(number as i64)
        } else {
            Json::from(number)
        })
    };
    let (value, expected) = match like {
        Json::Bool(_) => (spec.flag().map(Json::from), "`true` or `false`"),
        Json::Number(_) => (number(), "a number"),
        Json::String(_) => (spec.text().map(Json::from), "a word"),
        Json::Object(_) => (None, "a map"),
        _ if spec.is_map() => {
            let entries = spec
                .entries()
                .iter()
                .map(|(key, value)| Ok((key.word().to_string(), convert(value, &Json::Null)?)));
            return entries.collect::<Result<_, _>>().map(Json::Object);
        }
        _ if spec.text().is_none() => {
            return spec.items().iter().map(|item| convert(item, &Json::Null)).collect();
        }
        _ => (spec.flag().map(Json::from).or_else(number).or(Some(spec.word().into())), "a value"),
    };
    value.ok_or_else(|| FileError::at(spec, format!("expected {expected}, found `{spec}`")))
}
