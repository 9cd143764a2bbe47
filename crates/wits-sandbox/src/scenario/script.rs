//! A scenario's script: checked before the run, and played tick by tick.

use std::sync::Arc;

use wits::node::{Problems, Spec};
use wits::{Brain, EntityId, FileError, Level, MaterialId, Role, Tick, Value, Vec3, World, ground};

use crate::values;

/// The keys of a line that do something to its `agent`.
const TO_AGENT: [&str; 7] = ["event", "teleport", "facing", "faction", "stun", "noise", "despawn"];

pub(crate) struct Script {
    /// In the order of their ticks.
    actions: Vec<(Tick, Arc<Spec>, ScriptAction)>,
}

enum ScriptAction {
    Set(EntityId, String, Value),
    SetParam(String, String, Value),
    Send(EntityId, String, Vec<(String, Value)>),
    Teleport(EntityId, Vec3),
    Turn(EntityId, Vec3),
    Join(EntityId, String),
    Stun(EntityId, f32),
    KnockBack(EntityId, Vec3, f32),
    Noise(EntityId, f32),
    Despawn(EntityId),
    SetCell((i32, i32), MaterialId),
}

impl Script {
    pub fn new(
        lines: &Spec,
        world: &mut World,
        problems: &mut Problems,
        warnings: &mut Vec<String>,
    ) -> Self {
        let mut actions = Vec::new();
        for line in lines.items() {
            if problems.is_full() {
                break;
            }
            let tick = Tick(world.tick_rate().ticks(line["at"].seconds().unwrap_or_default()));
            match read_line(line, world, warnings) {
                Ok(read) if read.is_empty() => {
                    problems.add(line, "this line of the script does nothing")
                }
                Ok(read) => {
                    let line = Arc::new(line.clone());
                    actions.extend(read.into_iter().map(|action| (tick, line.clone(), action)));
                }
                Err(error) => problems.merge(error),
            }
        }
        actions.sort_by_key(|(tick, ..)| *tick);
        Self { actions }
    }

    /// The lines still to come, with their names looked up again in a world that was loaded.
    pub fn rebound(&self, world: &mut World) -> Result<Self, FileError> {
        let mut ahead: Vec<_> =
            self.actions.iter().filter(|(tick, ..)| *tick >= world.tick()).collect();
        ahead.dedup_by(|(_, line, _), (_, before, _)| Arc::ptr_eq(line, before));
        let lines = Spec::list(ahead.into_iter().map(|(_, line, _)| Spec::clone(line)));
        let mut problems = Problems::default();
        let script = Self::new(&lines, world, &mut problems, &mut Vec::new());
        problems.finish(script)
    }

    /// Does what is due before the world's next step.
    pub fn play(&self, world: &mut World) -> Result<(), FileError> {
        let now = world.tick();
        let first = self.actions.partition_point(|(tick, ..)| *tick < now);
        for (_, line, action) in self.actions[first..].iter().take_while(|(tick, ..)| *tick == now)
        {
            action.play(world).map_err(|error| FileError::at(line, error.to_string()))?;
        }
        Ok(())
    }
}

impl ScriptAction {
    fn play(&self, world: &mut World) -> Result<(), wits::Error> {
        let position =
            |id: EntityId| world.body(id).map(|body| body.position).ok_or(wits::Error::Dead(id));
        match self {
            Self::Set(id, key, value) => world.set(*id, key, *value),
            Self::SetParam(brain, key, value) => world.set_param(brain, key, *value),
            Self::Send(id, event, args) => world.send(
                *id,
                event,
                &args.iter().map(|(name, value)| (name.as_str(), *value)).collect::<Vec<_>>(),
            ),
            Self::Teleport(id, to) => world.teleport(*id, *to),
            Self::Turn(id, facing) => world.set_pose(*id, position(*id)?, *facing),
            Self::Join(id, faction) => world.set_faction(*id, faction),
            Self::Stun(id, seconds) => world.stun(*id, *seconds),
            Self::KnockBack(id, velocity, seconds) => world.knock_back(*id, *velocity, *seconds),
            Self::Noise(id, loudness) => world.noise(*id, position(*id)?, *loudness),
            Self::Despawn(id) => world.despawn(*id),
            Self::SetCell((x, z), material) => world.set_cell(*x, *z, *material),
        }
    }
}

fn read_line(
    line: &Spec,
    world: &mut World,
    warnings: &mut Vec<String>,
) -> Result<Vec<ScriptAction>, FileError> {
    let needs = |key: &str, other: &str| match line[key].given() {
        Some(spec) if !line[other].is_given() => {
            Err(FileError::at(spec, format!("`{key}` needs `{other}` beside it")))
        }
        _ => Ok(()),
    };
    TO_AGENT.into_iter().try_for_each(|key| needs(key, "agent"))?;
    [
        ("with", "event"),
        ("cell", "material"),
        ("material", "cell"),
        ("brain", "set"),
        ("knock_back", "stun"),
    ]
    .into_iter()
    .try_for_each(|(key, other)| needs(key, other))?;
    let mut actions = Vec::new();
    if let Some(cell) = line["cell"].position() {
        actions.push(set_cell(cell, line, world.level())?);
    }
    if line["brain"].is_given() {
        actions.extend(set_params(line, world)?);
    } else {
        needs("set", "agent")?;
    }
    let Some(agent) = line["agent"].given() else { return Ok(actions) };
    let id = values::entity(agent, world)?;
    for (key, value) in line["set"].entries().iter().filter(|_| !line["brain"].is_given()) {
        actions.push(ScriptAction::Set(
            id,
            key.word().into(),
            values::for_entity(id, key, value, world)?,
        ));
    }
    actions.extend(line["teleport"].position().map(|to| ScriptAction::Teleport(id, to)));
    actions.extend(line["facing"].position().map(|facing| ScriptAction::Turn(id, facing)));
    actions.extend(line["faction"].text().map(|faction| ScriptAction::Join(id, faction.into())));
    if line["event"].is_given() {
        actions.push(send(id, line, world, warnings)?);
    }
    actions.extend(line["stun"].seconds().map(|seconds| match line["knock_back"].position() {
        Some(velocity) => ScriptAction::KnockBack(id, velocity, seconds as f32),
        None => ScriptAction::Stun(id, seconds as f32),
    }));
    actions.extend(line["noise"].number().map(|loudness| ScriptAction::Noise(id, loudness as f32)));
    actions.extend((line["despawn"].flag() == Some(true)).then_some(ScriptAction::Despawn(id)));
    Ok(actions)
}

fn set_cell(cell: Vec3, line: &Spec, level: Option<&Level>) -> Result<ScriptAction, FileError> {
    let level = level.ok_or_else(|| FileError::at(&line["cell"], "the scenario has no level"))?;
    let known = level.materials().iter().map(|material| material.name.as_str());
    let material = level
        .find(line["material"].word())
        .ok_or_else(|| values::unknown(&line["material"], "material", known))?;
    Ok(ScriptAction::SetCell(Level::cell_at(ground(cell)), material))
}

fn set_params(line: &Spec, world: &mut World) -> Result<Vec<ScriptAction>, FileError> {
    let brain = world
        .brain(line["brain"].word())
        .cloned()
        .ok_or_else(|| values::unknown(&line["brain"], "brain", []))?;
    let set = |(key, value): &(Spec, Spec)| match values::key(&brain, key)? {
        (Role::Param, ty) => Ok(ScriptAction::SetParam(
            brain.name().into(),
            key.word().into(),
            values::for_key(&brain, key.word(), ty, value, world)?,
        )),
        _ => Err(FileError::at(key, format!("`{key}` is not a param: set it on an `agent`"))),
    };
    line["set"].entries().iter().map(set).collect()
}

fn send(
    id: EntityId,
    line: &Spec,
    world: &mut World,
    warnings: &mut Vec<String>,
) -> Result<ScriptAction, FileError> {
    let event = line["event"].word();
    let brain: Brain = world
        .mind(id)
        .map_err(|_| FileError::at(&line["agent"], "only an agent with a brain gets events"))?
        .brain()
        .clone();
    let Some((_, takes)) = brain.events().find(|(known, _)| *known == event) else {
        if let Some(warning) = world.lint_event(id, event) {
            let placed = FileError::at(&line["event"], warning.message);
            warnings.extend(placed.problems().iter().map(|problem| problem.summary()));
        }
        return Ok(ScriptAction::Send(id, event.into(), Vec::new()));
    };
    let argument = |(name, value): &(Spec, Spec)| {
        let unknown =
            || values::unknown(name, "argument", takes.iter().map(|(known, _)| known.as_str()));
        let (_, ty) = takes.iter().find(|(known, _)| known == name.word()).ok_or_else(unknown)?;
        Ok((name.word().to_string(), values::read(value, *ty, world)?))
    };
    Ok(ScriptAction::Send(
        id,
        event.into(),
        line["with"].entries().iter().map(argument).collect::<Result<_, FileError>>()?,
    ))
}
