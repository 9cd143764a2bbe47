//! Turns a level's objects into routes, agents, props and things.

use std::collections::BTreeMap;

use wits::node::Spec;
use wits::{EntityId, Role, Spawn, Type, Value, Vec2, Vec3, World, lift};
use wits_levels::{Object, Property};

use super::labels::Labels;
use super::lod;
use super::object_settings::{BODY_KEYS, apply, as_spec, setting};
use crate::{Error, Stage, values};

/// Adds the level's routes, and an agent for each object whose class names a brain. With
/// `and_things`, the other objects become props and inert things. It gives the agents that have a
/// `group`, each with that and its `role`.
pub(super) fn add_objects(
    stage: &mut Stage,
    and_things: bool,
    labels: &mut Labels,
) -> Result<Vec<(EntityId, Spec)>, Error> {
    let mut members = Vec::new();
    let objects = stage.objects.clone();
    let named = objects.iter().rev().filter(|object| !object.name.is_empty());
    let by_name = named.map(|object| (object.name.as_str(), object)).collect();
    let mut placed = Placed { objects: &objects, by_name, ids: Vec::new() };
    // Routes come first, as each new one wakes every agent.
    placed.add_routes(&mut stage.world)?;
    let brains: BTreeMap<_, _> =
        stage.brains.iter().map(|brain| (brain.name().to_lowercase(), brain.clone())).collect();
    for object in &objects {
        let brain = brains.get(&object.class.to_lowercase());
        let spawn = match brain {
            _ if is_route(object) => None,
            Some(brain) => Some(Spawn::agent(brain)),
            None => thing(object, &stage.world).filter(|_| and_things),
        };
        let Some(mut spawn) = spawn else {
            placed.ids.push(None);
            continue;
        };
        spawn = spawn.label(&labels.give(&object.name, &object.class));
        for (name, property) in &object.properties {
            match setting(name, &BODY_KEYS, brain) {
                // A solid shape has become cells of the level, so it is no prop as well.
                Some("solid")
                    if brain.is_none()
                        && !object.points.is_empty()
                        && property.flag() == Some(true) => {}
                Some(key) => match apply(spawn.clone(), key, property, object, &objects) {
                    Ok(applied) => spawn = applied,
                    Err(cause) => stage.warnings.push(ignored(object, name, &cause)),
                },
                None => {}
            }
        }
        let id = stage.spawn(spawn.at(object.place()))?;
        for (name, property) in &object.properties {
            if brain.is_some() && setting(name, &["lod"], brain).is_some() {
                let refusal = pin_lod(id, property, &mut stage.world).err();
                stage.warnings.extend(refusal.map(|cause| ignored(object, name, &cause)));
            }
        }
        let given = |key| {
            let value = property(object, key).filter(|_| setting(key, &[key], brain).is_some());
            value.map(as_spec).filter(|value| !value.word().is_empty())
        };
        if let Some(group) = given("group").filter(|_| brain.is_some()) {
            let role = given("role").unwrap_or("none".into());
            members.push((id, Spec::map().with("group", group).with("role", role)));
        }
        placed.ids.push(Some(id));
    }
    for (index, object) in objects.iter().enumerate() {
        let others = object.properties.iter();
        for (key, property) in others.filter(|(key, _)| !key.eq_ignore_ascii_case("faction")) {
            let set = placed.set_property(index, key, property, &mut stage.world);
            set.map_err(|cause| property_error(object, key, &cause))?;
        }
    }
    Ok(members)
}

fn property_error(object: &Object, key: &str, cause: &str) -> Error {
    let (class, Vec2 { x, y }) = (&object.class, object.position);
    Error::Other(format!("the level's `{class}` at {x}, {y}, property `{key}`: {cause}"))
}

/// A level may use a setting's name for a property of its own, so a value that does not fit is no error.
fn ignored(object: &Object, key: &str, cause: &str) -> String {
    format!("{}, so it is ignored", property_error(object, key, cause))
}

fn pin_lod(id: EntityId, property: &Property, world: &mut World) -> Result<(), String> {
    let spec = as_spec(property);
    match spec.seconds() {
        Some(_) => lod::pin(id, &spec, world).map_err(|error| error.problems()[0].message().into()),
        None if spec.text().is_some_and(str::is_empty) => Ok(()),
        None => Err(format!("expected a duration such as `0.5s`, found `{spec}`")),
    }
}

fn property<'a>(object: &'a Object, name: &str) -> Option<&'a Property> {
    object.properties.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

/// A prop or an inert thing, unless the object is a shape that has become cells of the level.
fn thing(object: &Object, world: &World) -> Option<Spawn> {
    let is_true = |name| property(object, name).and_then(Property::flag) == Some(true);
    let (class, is_shape) = (object.class.to_lowercase(), !object.points.is_empty());
    let is_material = world.level().is_some_and(|level| level.find(&class).is_some());
    if is_shape && (is_material || class.is_empty() && object.name.is_empty()) {
        return None;
    }
    let is_prop = class == "prop" || is_true("prop");
    let radius = object.size.max_element().max(0.6) / 2.0;
    Some(Spawn::object(&object.class).solid(is_prop).radius(radius))
}

fn is_route(object: &Object) -> bool {
    !object.points.is_empty() && (!object.closed || object.class.eq_ignore_ascii_case("route"))
}

/// The level's objects, and the entity that each became.
struct Placed<'a> {
    objects: &'a [Object],
    by_name: BTreeMap<&'a str, &'a Object>,
    ids: Vec<Option<EntityId>>,
}

impl Placed<'_> {
    fn route_name(&self, index: usize) -> String {
        let name = &self.objects[index].name;
        if name.is_empty() { format!("route{index}") } else { name.clone() }
    }

    /// The points and the objects in a list.
    fn stops(&self, items: &[Property]) -> Vec<Vec3> {
        let stop = |item: &Property| match item {
            Property::Point(point) => Some(lift(*point, 0.0)),
            Property::Object(other) => Some(self.objects[*other].place()),
            _ => None,
        };
        items.iter().filter_map(stop).collect()
    }

    fn add_routes(&self, world: &mut World) -> Result<(), Error> {
        for (index, object) in self.objects.iter().enumerate() {
            if is_route(object) {
                let points: Vec<_> = object.places().collect();
                world.set_route(&self.route_name(index), &points)?;
            }
            for (key, property) in &object.properties {
                if let Property::List(items) = property
                    && let stops @ [_, ..] = &self.stops(items)[..]
                {
                    world.set_route(&format!("{key}#{index}"), stops)?;
                }
            }
        }
        Ok(())
    }

    /// A property that the brain has no key for is left to the game, or to the level's artist.
    fn set_property(
        &self,
        index: usize,
        written: &str,
        property: &Property,
        world: &mut World,
    ) -> Result<(), String> {
        let Some(id) = self.ids[index] else { return Ok(()) };
        let brain = world.mind(id).ok().map(|mind| mind.brain().clone());
        let (key, ty) = match &brain {
            None => (written, None),
            Some(brain) => {
                let alike = brain.keys().filter(|(name, role, _)| {
                    name.eq_ignore_ascii_case(written) && *role != Role::Param
                });
                match alike.max_by_key(|(name, ..)| *name == written) {
                    Some((name, _, ty)) => (name, Some(ty)),
                    None => return Ok(()),
                }
            }
        };
        let place = || match property {
            Property::Text(name) => self.by_name.get(name.as_str()).map(|it| it.place()),
            _ => as_spec(property).position(),
        };
        let value: Value = match property {
            _ if ty == Some(Type::Position) && place().is_some() => {
                place().unwrap_or_default().into()
            }
            // Blender writes a flag as 0 or 1.
            Property::Number(0.0 | 1.0) if ty == Some(Type::Bool) => {
                (property.flag() == Some(true)).into()
            }
            Property::Bool(flag) => (*flag).into(),
            Property::Number(number) => (*number).into(),
            Property::Point(point) => lift(*point, 0.0).into(),
            Property::Text(text) if !text.is_empty() => {
                let spec = text.as_str().into();
                let value = match ty {
                    Some(ty) => values::read(&spec, ty, world),
                    None => values::guess(&spec, world),
                };
                value.map_err(|error| error.problems()[0].message().to_string())?
            }
            Property::Object(other) if is_route(&self.objects[*other]) => {
                world.name(&self.route_name(*other)).into()
            }
            Property::Object(other) if ty == Some(Type::Position) => {
                self.objects[*other].place().into()
            }
            Property::Object(other) => self.ids[*other].into(),
            Property::List(items) if !self.stops(items).is_empty() => {
                world.name(&format!("{written}#{index}")).into()
            }
            _ => return Ok(()),
        };
        world.set(id, key, value).map_err(|error| error.to_string())
    }
}
