//! Reads the nodes that stand for objects, routes and links.

use std::collections::BTreeMap;

use wits::glam::{DAffine3, DVec3};
use wits::{Vec3, ground};

use super::scene::{Placed, Role};
use super::shapes::place;
use super::tags::property;
use crate::{Link, Object, Property};

fn position(placed: &Placed) -> Result<Vec3, String> {
    place(&placed.transform, DVec3::ZERO)
}

fn child_positions(placed: &Placed, all: &[Placed]) -> Result<Vec<Vec3>, String> {
    let children = placed.children.iter().map(|child| &all[*child]);
    children.filter(|child| child.role != Role::Ignored).map(position).collect()
}

pub(super) fn object(placed: &Placed, transform: &DAffine3) -> Result<Object, String> {
    let (tags, at) = (&placed.tags, place(transform, DVec3::ZERO)?);
    let class = tags.text("class").unwrap_or(tags.value_of("spawn"));
    let is_marking = |key: &str| ["class", "spawn"].iter().any(|it| it.eq_ignore_ascii_case(key));
    let extras = tags.extras.iter().filter(|(key, _)| !is_marking(key));
    let mut properties: Vec<_> =
        extras.filter_map(|(key, value)| Some((key.clone(), property(value)?))).collect();
    // The front of a glTF asset faces +z.
    let front = transform.transform_vector3(DVec3::Z).with_y(0.0).try_normalize();
    if let Some(front) = front.filter(|_| tags.get("facing").is_none()) {
        let parts = front.to_array().map(|part| Property::Number((part * 1e6).round() / 1e6 + 0.0));
        properties.push(("facing".into(), Property::List(parts.into())));
    }
    let (name, class) = (tags.name.into(), if class.is_empty() { "spawn" } else { class }.into());
    Ok(Object { name, class, position: ground(at), height: at.y, properties, ..Object::default() })
}

/// It leads through its children, in the order of the file.
pub(super) fn route(placed: &Placed, all: &[Placed]) -> Result<Object, String> {
    let (tags, stops) = (&placed.tags, child_positions(placed, all)?);
    let first = *stops.first().ok_or("a route needs a child for each of its stops")?;
    // Routes may differ only in their numbers, so those are kept.
    let name = match tags.name.find(tags.stem).filter(|_| !tags.stem.is_empty()) {
        Some(start) if tags.has_suffix("route") => {
            let after = &tags.name[start + tags.stem.len()..];
            let word = after.to_ascii_lowercase().find("route");
            let (before, after) = word.map_or((after, ""), |at| (&after[..at], &after[at + 5..]));
            [tags.stem, before.trim_end_matches(['-', '_', '$', ' ', '.']), after].concat()
        }
        _ => tags.name.into(),
    };
    Ok(Object {
        name,
        class: "route".into(),
        position: ground(first),
        height: first.y,
        points: stops.iter().copied().map(ground).collect(),
        point_heights: stops.iter().map(|stop| stop.y).collect(),
        ..Object::default()
    })
}

pub(super) fn link(
    placed: &Placed,
    all: &[Placed],
    by_name: &BTreeMap<&str, &Placed>,
) -> Result<Link, String> {
    let tags = &placed.tags;
    let [from, to] = match (tags.text("to"), &child_positions(placed, all)?[..]) {
        (Some(name), _) => {
            let end =
                by_name.get(name).ok_or(format!("it leads `to` `{name}`, which is no node"))?;
            [position(placed)?, position(end)?]
        }
        (None, &[to]) => [position(placed)?, to],
        (None, &[from, to]) => [from, to],
        _ => return Err("a link needs one or two children for its ends, or the extra `to`".into()),
    };
    let action = match tags.value_of("link") {
        "" => "link".into(),
        name if name == tags.stem => name.to_lowercase(),
        written => written.into(),
    };
    Ok(Link {
        action,
        from,
        to,
        cost: tags.number("cost")?,
        capacity: tags.number("capacity")?.map(|it| it as u32).filter(|it| *it > 0),
        locked: tags.flag("locked") == Some(true),
        both_ways: tags.flag("both_ways") == Some(true),
    })
}
