//! Reads Tiled's custom properties. The members of a class become `name.member`.

use std::collections::BTreeSet;

use crate::document::Node;
use crate::limits::MAX_PROPERTIES;
use crate::{Error, Property};

pub(super) type Properties = Vec<(String, Property)>;

/// The longest name of a property that has members, since each member repeats it.
const MAX_PREFIX_BYTES: usize = 200;

/// The properties of a map, layer, tile or object.
pub(super) fn of(owner: Node) -> Result<Properties, Error> {
    owner.get("properties").map_or(Ok(Vec::new()), listed_in)
}

pub(super) fn listed_in(list: Node) -> Result<Properties, Error> {
    let mut properties = Vec::new();
    collect(list, "", &mut properties)?;
    Ok(properties)
}

/// The properties of both lists. Where both have a name, the one in `over` wins.
pub(super) fn merge(under: &[(String, Property)], over: Properties) -> Properties {
    let replaced: BTreeSet<&str> = over.iter().map(|(key, _)| &**key).collect();
    let kept = under.iter().filter(|(key, _)| !replaced.contains(key.as_str()));
    let mut merged: Properties = kept.cloned().collect();
    merged.extend(over);
    merged
}

fn collect(list: Node, prefix: &str, properties: &mut Properties) -> Result<(), Error> {
    if prefix.len() > MAX_PREFIX_BYTES {
        return Err(list.error(format!("a class's name is limited to {MAX_PREFIX_BYTES} bytes")));
    }
    for node in list.children() {
        if properties.len() == MAX_PROPERTIES {
            return Err(
                node.error(format!("this is past the limit of {MAX_PROPERTIES} properties"))
            );
        }
        // JSON writes a class's members, and before Tiled 1.2 all properties, as a plain map.
        let is_untyped = !node.is_xml() && !node.key().is_empty();
        let (name, members) = match (is_untyped, node.is_xml()) {
            (true, _) => (node.key().into(), Some(node)),
            (_, true) => (node.text("name"), node.get("properties")),
            _ => (node.text("name"), node.get("value")),
        };
        let is_class = |members: &Node| {
            members.is_container() && members.children().all(|member| !member.key().is_empty())
        };
        if let Some(members) = members.filter(is_class) {
            collect(members, &format!("{prefix}{name}."), properties)?;
        } else if let Some(value) = if is_untyped { untyped(node)? } else { typed(node)? } {
            properties.push((format!("{prefix}{name}"), value));
        }
    }
    Ok(())
}

/// A property or list item that states its type. `None` for a class.
fn typed(node: Node) -> Result<Option<Property>, Error> {
    let kind = node.text("type");
    if !node.is_container() || kind == "class" {
        return Ok(None);
    }
    // TMX puts text of several lines inside the element.
    let source = node.get("value").unwrap_or(node);
    let text = source.value();
    Ok(Some(match &*kind {
        "list" => list(if node.is_xml() { node } else { source })?,
        "bool" => Property::Bool(matches!(text.trim(), "true" | "1")),
        "object" => Property::Object(source.parse_uint(&text)? as usize),
        "int" | "float" => number(&text).ok_or_else(|| {
            let name = node.text("name");
            node.error(format!("`{name}` must be a number with a decimal point, not `{text}`"))
        })?,
        "" if !node.is_xml() => return untyped(source),
        _ => Property::Text(text.into_owned()),
    }))
}

/// A JSON value with no stated type.
fn untyped(node: Node) -> Result<Option<Property>, Error> {
    let text = node.value();
    Ok(if node.is_string() {
        Some(Property::Text(text.into_owned()))
    } else if node.is_container() || node.is_flat_array() {
        Some(list(node)?)
    } else {
        text.parse().ok().map(Property::Bool).or_else(|| number(&text))
    })
}

fn list(items: Node) -> Result<Property, Error> {
    let items = items.children().filter_map(|item| typed(item).transpose());
    Ok(Property::List(items.collect::<Result<_, _>>()?))
}

fn number(text: &str) -> Option<Property> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Property::Number)
}
