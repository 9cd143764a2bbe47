//! Reads LDtk entities as objects, and their fields as properties.

use std::collections::BTreeMap;

use wits::Vec2;

use super::{LayerTransform, point};
use crate::document::Node;
use crate::layout::{Content, Layout, corners};
use crate::limits::MAX_OBJECTS;
use crate::{Error, Object, Property};

/// Gives a number to each entity's `iid`, by which other entities refer to it.
#[derive(Default)]
pub(super) struct Entities {
    ids: BTreeMap<String, usize>,
}

impl Entities {
    pub fn read(
        &mut self,
        layer: Node,
        transform: &LayerTransform,
        into: &mut Layout,
    ) -> Result<Content, Error> {
        let first = into.object_count();
        for node in layer.items("entityInstances") {
            let object = self.entity(node, transform)?;
            into.add_object(node, self.id(&node.text("iid")), object, Vec::new())?;
        }
        Ok(Content::Objects(first..into.object_count()))
    }

    fn id(&mut self, iid: &str) -> usize {
        let next = self.ids.len();
        *self.ids.entry(iid.into()).or_insert(next)
    }

    fn entity(&mut self, node: Node, transform: &LayerTransform) -> Result<Object, Error> {
        let side = |key| Ok::<_, Error>(node.number(key)?.unwrap_or(transform.grid_size).abs());
        let size = Vec2::new(side("width")?, side("height")?) / transform.unit;
        let min =
            transform.corner + point(node, "px")? / transform.unit - point(node, "__pivot")? * size;
        let mut properties = Vec::new();
        for field in node.items("fieldInstances") {
            let Some(value) = field.get("__value") else { continue };
            let value = self.value(value, transform)?;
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
            ..Object::default()
        })
    }

    /// `None` for what has no meaning here, such as a tile's picture.
    fn value(&mut self, node: Node, transform: &LayerTransform) -> Result<Option<Property>, Error> {
        let text = node.value();
        Ok(if node.is_string() {
            Some(Property::Text(text.into_owned()))
        } else if node.is_flat_array() {
            if text.split(',').nth(MAX_OBJECTS).is_some() {
                return Err(node.error(format!("a list is limited to {MAX_OBJECTS} values")));
            }
            Some(Property::List(text.split(',').filter_map(bool_or_number).collect()))
        } else if !node.is_container() {
            bool_or_number(&text)
        } else if let (Some(x), Some(z)) = (node.number("cx")?, node.number("cy")?) {
            let center = (Vec2::new(x, z) + 0.5) * transform.grid_size / transform.unit;
            Some(Property::Point(transform.corner + center))
        } else if let Some(target) = node.get("entityIid") {
            Some(Property::Object(self.id(&target.value())))
        } else if node.children().all(|item| item.key().is_empty()) {
            let items = node.children().filter_map(|item| self.value(item, transform).transpose());
            Some(Property::List(items.collect::<Result<_, _>>()?))
        } else {
            None
        })
    }
}

fn bool_or_number(text: &str) -> Option<Property> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.map(Property::Number).or_else(|| text.trim().parse().ok().map(Property::Bool))
}
