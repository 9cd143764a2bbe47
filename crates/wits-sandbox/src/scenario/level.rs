//! Loads a scenario's level, and turns the level's objects into routes, agents and things.

use std::path::Path;

use wits::format::{Problems, Spec};
use wits::{Brain, EntityId, Level, Material, Role, Spawn, Type, Value, Vec2, Vec3, lift};
use wits_levels::{Map, Object, Options, Property};

use crate::{Error, Files, Stage, values};

pub(super) fn load(
    path: &Path,
    files: Files,
    spec: &Spec,
    problems: &mut Problems,
) -> Result<Map, wits_levels::Error> {
    let pairs = |key| {
        spec[key]
            .entries()
            .iter()
            .map(|(name, material): &(Spec, Spec)| (name, material.word().to_string()))
    };
    let named =
        |key| pairs(key).map(|(name, material)| (name.word().to_string(), material)).collect();
    let mut options = Options::default();
    options.name = spec["name"].text().map(Into::into);
    (options.layers, options.classes) = (named("layers"), named("classes"));
    for (value, material) in pairs("values") {
        match value.count() {
            Some(number) => options.values.push((number, material)),
            None => problems.add(value, "expected an IntGrid value or a tile id"),
        }
    }
    options.materials = spec["materials"]
        .entries()
        .iter()
        .map(|(name, spec)| material(name.word(), spec))
        .collect();
    wits_levels::load_from(path, &options, |path| files.read(path))
}

fn material(name: &str, spec: &Spec) -> Material {
    let built_in = Level::new(1, 1)
        .ok()
        .and_then(|level| Some(level.materials()[level.find(name)?.index()].clone()));
    let mut material = built_in.unwrap_or_else(|| Material::new(name));
    material.solid = spec["solid"].flag().unwrap_or(material.solid);
    for (key, share) in [
        ("cost", &mut material.cost),
        ("sight", &mut material.sight),
        ("sound", &mut material.sound),
    ] {
        *share = spec[key].number().map_or(*share, |number| number as f32);
    }
    material
}

fn is_route(object: &Object) -> bool {
    !object.points.is_empty() && (!object.closed || object.class.eq_ignore_ascii_case("route"))
}

fn route_name(index: usize, object: &Object) -> String {
    if object.name.is_empty() { format!("route{index}") } else { object.name.clone() }
}

fn on_ground(points: impl IntoIterator<Item = Vec2>) -> Vec<Vec3> {
    points.into_iter().map(|point| lift(point, 0.0)).collect()
}

/// Adds the level's routes, and an agent for each object whose class names a brain. With
/// `and_things`, every other point becomes an inert object.
pub(super) fn add_objects(stage: &mut Stage, and_things: bool) -> Result<(), Error> {
    let objects = stage.objects.clone();
    let mut ids = Vec::new();
    for (index, object) in objects.iter().enumerate() {
        let brain = stage
            .brains
            .iter()
            .find(|brain| brain.name().to_lowercase() == object.class.to_lowercase());
        let mut spawn = match brain {
            _ if is_route(object) => {
                stage.world.set_route(
                    &route_name(index, object),
                    &on_ground(object.points.iter().copied()),
                )?;
                None
            }
            Some(brain) => Some(Spawn::agent(brain)),
            None => and_things.then(|| {
                Spawn::object(&object.class).radius(object.size.max_element().max(0.6) / 2.0)
            }),
        };
        if let Some(Property::Text(faction)) = object.property("faction") {
            spawn = spawn.map(|spawn| spawn.faction(faction));
        }
        if !object.name.is_empty() {
            spawn = spawn.map(|spawn| spawn.label(&object.name));
        }
        ids.push(spawn.map(|spawn| stage.spawn(spawn.at(lift(object.position, 0.0)))).transpose()?);
    }
    for (object, id) in objects.iter().zip(&ids) {
        let Some(id) = *id else { continue };
        for (key, property) in object.properties.iter().filter(|(key, _)| key != "faction") {
            let placed = Placed { objects: &objects, ids: &ids };
            placed.set_property(id, key, property, stage).map_err(|cause| {
                let Vec2 { x, y } = object.position;
                Error::Other(format!(
                    "the level's `{}` at {x}, {y}, property `{key}`: {cause}",
                    object.class
                ))
            })?;
        }
    }
    Ok(())
}

/// The level's objects, and the entity that each became.
struct Placed<'a> {
    objects: &'a [Object],
    ids: &'a [Option<EntityId>],
}

impl Placed<'_> {
    /// A property that the brain has no key for is left to the game, or to the level's artist.
    fn set_property(
        &self,
        id: EntityId,
        key: &str,
        property: &Property,
        stage: &mut Stage,
    ) -> Result<(), String> {
        let world = &mut stage.world;
        let type_in = |brain: &Brain| {
            brain
                .keys()
                .find(|(name, role, _)| *name == key && *role != Role::Param)
                .map(|(.., ty)| ty)
        };
        let ty = match world.mind(id).map(|mind| type_in(mind.brain())) {
            Ok(None) => return Ok(()),
            found => found.ok().flatten(),
        };
        let value: Value = match property {
            Property::Bool(flag) => (*flag).into(),
            Property::Number(number) => (*number).into(),
            Property::Point(point) => lift(*point, 0.0).into(),
            Property::Text(text) if text.is_empty() => return Ok(()),
            Property::Text(text) => {
                let spec = text.as_str().into();
                let value = if let Some(ty) = ty {
                    values::read(&spec, ty, world)
                } else {
                    values::guess(&spec, world)
                };
                value.map_err(|error| error.problems()[0].message().to_string())?
            }
            Property::Object(other) if is_route(&self.objects[*other]) => {
                world.name(&route_name(*other, &self.objects[*other])).into()
            }
            Property::Object(other) if ty == Some(Type::Position) => {
                lift(self.objects[*other].position, 0.0).into()
            }
            Property::Object(other) => self.ids[*other].into(),
            Property::List(items) => {
                let points = items.iter().filter_map(|item| {
                    if let Property::Point(point) = item { Some(*point) } else { None }
                });
                world
                    .set_route(&format!("{id}.{key}"), &on_ground(points))
                    .map_err(|error| error.to_string())?
                    .into()
            }
            _ => return Ok(()),
        };
        world.set(id, key, value).map_err(|error| error.to_string())
    }
}
