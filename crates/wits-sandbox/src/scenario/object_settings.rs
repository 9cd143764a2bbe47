//! Reads the properties of a level's object that a scenario's agents and objects take as keys.

use wits::node::Spec;
use wits::{Brain, Spawn, Vec3, lift};
use wits_levels::{Object, Property};

use crate::values;

/// The properties that describe an entity's body.
pub(super) const BODY_KEYS: [&str; 7] =
    ["faction", "kind", "facing", "radius", "visibility", "solid", "slots"];

/// Whether a property is one of `keys`. A brain's own key of that name comes first.
pub(super) fn setting<'k>(name: &str, keys: &[&'k str], brain: Option<&Brain>) -> Option<&'k str> {
    let key = *keys.iter().find(|key| key.eq_ignore_ascii_case(name))?;
    let mut own = brain.into_iter().flat_map(Brain::keys);
    (key == "faction" || !own.any(|(own, ..)| own.eq_ignore_ascii_case(key))).then_some(key)
}

/// A plain value as a scenario would hold it.
pub(super) fn as_spec(property: &Property) -> Spec {
    match property {
        Property::Bool(flag) => (*flag).into(),
        Property::Number(number) => (*number).into(),
        Property::Text(text) => values::typed(text).unwrap_or_else(|_| text.as_str().into()),
        Property::List(items) => Spec::list(items.iter().map(as_spec)),
        _ => Spec::default(),
    }
}

/// Applies one of [`BODY_KEYS`] of `object`, which is one of `objects`.
pub(super) fn apply(
    spawn: Spawn,
    key: &str,
    property: &Property,
    object: &Object,
    objects: &[Object],
) -> Result<Spawn, String> {
    // Editors write a text property that was never filled in as empty.
    if matches!(property, Property::Text(text) if text.trim().is_empty()) {
        return Ok(spawn);
    }
    let spec = as_spec(property);
    let amount = spec.number().map(|number| number as f32).filter(|n| (0.0..=f32::MAX).contains(n));
    let (applied, expected) = match key {
        "faction" => (spec.text().map(|name| spawn.faction(name)), "a name"),
        "kind" => (spec.text().map(|name| spawn.kind(name)), "a name"),
        "radius" => (amount.map(|radius| spawn.radius(radius)), "a number from 0, such as `0.5`"),
        "visibility" => {
            (amount.map(|scale| spawn.visibility(scale)), "a number from 0, such as `0.5`")
        }
        "solid" => (property.flag().map(|is_solid| spawn.solid(is_solid)), "`true` or `false`"),
        "slots" => {
            let slots = spec.count().map(|slots| slots.try_into().unwrap_or(u16::MAX));
            (slots.map(|slots| spawn.slots(slots)), "a whole number")
        }
        _ => {
            let facing = match property {
                Property::Point(target) => Some(lift(*target - object.position, 0.0)),
                Property::Object(other) => {
                    Some(lift(objects[*other].position - object.position, 0.0))
                }
                _ => spec.position().or_else(|| direction(spec.word())),
            };
            let expected = "a direction such as `[0,1]`, `north` or `left`, a point or an object";
            (facing.map(|facing| spawn.facing(facing)), expected)
        }
    };
    applied.ok_or_else(|| match spec.text() {
        Some(found) => format!("expected {expected}, found `{found}`"),
        None => format!("expected {expected}"),
    })
}

fn direction(word: &str) -> Option<Vec3> {
    Some(match word.to_ascii_lowercase().as_str() {
        "north" | "up" => Vec3::NEG_Z,
        "south" | "down" => Vec3::Z,
        "west" | "left" => Vec3::NEG_X,
        "east" | "right" => Vec3::X,
        _ => return None,
    })
}
