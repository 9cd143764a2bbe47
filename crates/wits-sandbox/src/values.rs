//! Reads the values that scenarios, levels and the command line give to keys.

use wits::format::parse_yaml;
use wits::node::{Problems, Spec};
use wits::{Brain, EntityId, FileError, Role, Type, Value, World};

use crate::Error;

/// Reads `spec` as a value of `ty`. An entity is written as its name.
pub(crate) fn read(spec: &Spec, ty: Type, world: &mut World) -> Result<Value, FileError> {
    let value = match ty {
        _ if spec.word() == "none" && ty.blank() == Value::None => Some(Value::None),
        Type::Bool => spec.flag().map(Value::from),
        Type::Number | Type::Int => spec.number().map(Value::from),
        Type::Duration => spec.seconds().map(Value::from),
        Type::Position => spec.position().map(Value::from),
        Type::List => return names(spec).map(|_| Value::None),
        Type::Entity => return entity(spec, world).map(Value::from),
        Type::Route if world.route(spec.word()).is_empty() => {
            return Err(FileError::at(spec, format!("there is no route named `{spec}`")));
        }
        _ => spec.text().map(|word| world.name(word).into()),
    };
    value.filter(|value| ty.holds(*value)).ok_or_else(|| {
        let is_decimal = ty.is_numeric() && spec.word().contains(',');
        let fix = if is_decimal {
            format!("; write `{}`", spec.word().replace(',', "."))
        } else {
            String::new()
        };
        FileError::at(spec, format!("expected {ty}, found `{spec}`{fix}"))
    })
}

/// Reads a value for an entity with no brain, where only its spelling tells its type.
pub(crate) fn guess(spec: &Spec, world: &mut World) -> Result<Value, FileError> {
    let types = [Type::Bool, Type::Number, Type::Duration, Type::Position];
    types
        .into_iter()
        .find_map(|ty| read(spec, ty, world).ok())
        .or_else(|| world.find(spec.word()).map(Value::from))
        .map_or_else(|| read(spec, Type::Name, world), Ok)
}

/// The living entity that `spec` names.
pub(crate) fn entity(spec: &Spec, world: &World) -> Result<EntityId, FileError> {
    world.find(spec.word()).ok_or_else(|| {
        let everyone = world.bodies().map(|body| body.id).chain(world.groups());
        unknown(spec, "agent or object", everyone.filter_map(|id| world.label(id)))
    })
}

pub(crate) fn unknown<'a>(
    spec: &Spec,
    what: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> FileError {
    let mut problems = Problems::default();
    problems.unknown(spec, what, known);
    problems.finish(()).err().unwrap_or_else(|| FileError::at(spec, format!("unknown {what}")))
}

/// The role and type of one of a brain's keys.
pub(crate) fn key(brain: &Brain, name: &Spec) -> Result<(Role, Type), FileError> {
    let found =
        brain.keys().find(|(known, ..)| *known == name.word()).map(|(_, role, ty)| (role, ty));
    found.ok_or_else(|| {
        unknown(name, &format!("`{}` key", brain.name()), brain.keys().map(|(known, ..)| known))
    })
}

/// Reads a value for one of a brain's keys, and refuses one outside its bounds or its `values`.
pub(crate) fn for_key(
    brain: &Brain,
    key: &str,
    ty: Type,
    spec: &Spec,
    world: &mut World,
) -> Result<Value, FileError> {
    let value = read(spec, ty, world)?;
    let listed = brain.values(key);
    if value != Value::None && !listed.is_empty() && !listed.contains(&spec.word()) {
        return Err(unknown(spec, &format!("`{key}` value"), listed));
    }
    let limit = match (value.number(), brain.bounds(key)) {
        (Some(number), Ok(bounds)) if number < *bounds.start() => {
            format!("at least {}", bounds.start())
        }
        (Some(number), Ok(bounds)) if number > *bounds.end() => format!("at most {}", bounds.end()),
        _ => return Ok(value),
    };
    Err(FileError::at(spec, format!("`{key}` must be {limit}, and is given {spec}")))
}

/// Gives one entity's key the value that `spec` writes.
pub(crate) fn set(
    id: EntityId,
    name: &Spec,
    spec: &Spec,
    world: &mut World,
) -> Result<(), FileError> {
    let set = match world.mind(id).map(|mind| mind.brain().clone()) {
        Ok(brain) if own_key(&brain, name)? == Type::List => {
            let list = names(spec)?.iter().map(|name| entity(name, world));
            world.set_list(id, name.word(), &list.collect::<Result<Vec<_>, _>>()?)
        }
        Ok(brain) => {
            let value = for_key(&brain, name.word(), own_key(&brain, name)?, spec, world)?;
            world.set(id, name.word(), value)
        }
        Err(_) => {
            let value = guess(spec, world)?;
            world.set(id, name.word(), value)
        }
    };
    set.map_err(|error| FileError::at(name, error.to_string()))
}

/// The items of a value for a key of type `list`.
pub(crate) fn names(spec: &Spec) -> Result<&[Spec], FileError> {
    match spec.text().is_some() || spec.is_map() {
        true => {
            Err(FileError::at(spec, format!("expected a list such as `[ann, bo]`, found `{spec}`")))
        }
        false => Ok(spec.items()),
    }
}

/// The type of a key that each agent has for itself.
pub(crate) fn own_key(brain: &Brain, name: &Spec) -> Result<Type, FileError> {
    let (role, ty) = key(brain, name)?;
    if role != Role::Param {
        return Ok(ty);
    }
    let help = format!("set it on the brain `{}`", brain.name());
    Err(FileError::at(name, format!("`{name}` is a param, which all agents share: {help}")))
}

/// A value as it is typed on the command line.
pub(crate) fn typed(text: &str) -> Result<Spec, Error> {
    Ok(if text.trim_start().starts_with(['[', '{']) {
        parse_yaml("--set", text)?
    } else {
        text.trim().into()
    })
}
