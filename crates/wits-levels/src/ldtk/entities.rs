//! Reads LDtk entities as objects, and their fields as properties.

use std::collections::BTreeMap;

use wits::Vec2;

use super::{Frame, point};
use crate::document::Node;
use crate::layout::{Content, Layout, corners};
use crate::limits::MAX_OBJECTS;
use crate::{Error, Object, Property};

/// Numbers the ids by which the entities of a level refer to each other.
#[derive(Default)]
pub(super) struct Entities {
    ids: BTreeMap<String, usize>,
}

impl Entities {
    pub fn read(
        &mut self,
        layer: Node,
        frame: &Frame,
        into: &mut Layout,
    ) -> Result<Content, Error> {
        let first = into.object_count();
        for node in layer.items("entityInstances") {
            let object = self.entity(node, frame)?;
            into.add_object(node, self.id(&node.text("iid")), object, Vec::new())?;
        }
        Ok(Content::Objects(first..into.object_count()))
    }

    fn id(&mut self, iid: &str) -> usize {
        let next = self.ids.len();
        *self.ids.entry(iid.into()).or_insert(next)
    }

    fn entity(&mut self, node: Node, frame: &Frame) -> Result<Object, Error> {
        let side = |key| Ok::<_, Error>(node.number(key)?.unwrap_or(frame.grid_size).abs());
        let size = Vec2::new(side("width")?, side("height")?) / frame.unit;
        let min = frame.corner + point(node, "px")? / frame.unit - point(node, "__pivot")? * size;
        let mut properties = Vec::new();
        for field in node.items("fieldInstances") {
            let Some(value) = field.get("__value") else { continue };
            let value = self.value(value, frame)?;
            properties.extend(value.map(|value| (field.text("__identifier").into_owned(), value)));
        }
        let name = properties.iter().find_map(|(key, value)| match value {
            Property::Text(name) if key.eq_ignore_ascii_case("name") => Some(name.clone()),
            _ => None,
        });
        Ok(Object {
            name: name.unwrap_or_default(),
            class: node.text("__identifier").into_owned(),
            position: min + size / 2.0,
            size,
            points: corners(min, size),
            closed: true,
            properties,
        })
    }

    /// `None` for what has no meaning here, such as a tile's picture.
    fn value(&mut self, node: Node, frame: &Frame) -> Result<Option<Property>, Error> {
        let text = node.value();
        Ok(if node.is_string() {
            Some(Property::Text(text.into_owned()))
        } else if node.is_flat() {
            if text.split(',').nth(MAX_OBJECTS).is_some() {
                return Err(node.error(format!("a list is limited to {MAX_OBJECTS} values")));
            }
            Some(Property::List(text.split(',').filter_map(plain).collect()))
        } else if !node.is_branch() {
            plain(&text)
        } else if let (Some(x), Some(z)) = (node.number("cx")?, node.number("cy")?) {
            let center = (Vec2::new(x, z) + 0.5) * frame.grid_size / frame.unit;
            Some(Property::Point(frame.corner + center))
        } else if let Some(target) = node.get("entityIid") {
            Some(Property::Object(self.id(&target.value())))
        } else if node.children().all(|item| item.key().is_empty()) {
            let items = node.children().filter_map(|item| self.value(item, frame).transpose());
            Some(Property::List(items.collect::<Result<_, _>>()?))
        } else {
            None
        })
    }
}

fn plain(text: &str) -> Option<Property> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.map(Property::Number).or_else(|| text.trim().parse().ok().map(Property::Bool))
}
