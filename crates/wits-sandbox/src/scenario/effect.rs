//! What a line of the script, or an effect of a stand-in, does.
//!
//! Before the run, the same code goes through each line and leaves out the changes to the world.

mod entities;
mod keys;

use std::sync::Arc;

use wits::node::Spec;
use wits::{
    Brain, EntityId, Expression, FileError, Level, Reading, Rng, Role, Subject, Type, Value, World,
    ground,
};

use crate::formulas::{self, Signature};
use crate::outcome::check_agent;
use crate::{Action, Stage, values};

/// The keys of a line that do something to its `agent`, beside `set`.
const TO_AGENT: [&str; 11] = [
    "add", "event", "send", "teleport", "facing", "faction", "group", "role", "stun", "noise",
    "despawn",
];

/// Each key with another that it needs.
const PAIRS: [(&str, &str); 4] =
    [("cell", "material"), ("material", "cell"), ("brain", "set"), ("knock_back", "stun")];

pub(crate) struct Effects<'a> {
    stage: &'a mut Stage,
    line: &'a Spec,
    is_check: bool,
    /// Who reads the expressions: the one who acts, or in the script the line's `agent`.
    reader: Target,
    signature: Signature<'a>,
    action: Option<&'a Action>,
}

/// The entity that a line happens to.
#[derive(Clone, Default)]
struct Target {
    /// None in a check.
    id: EntityId,
    /// None in a check where it may be anyone, and for no entity at all.
    label: Option<String>,
    brain: Option<Brain>,
}

impl Target {
    fn of(id: EntityId, world: &World) -> Self {
        let brain = world.mind(id).ok().map(|mind| mind.brain().clone());
        Self { id, label: Some(world.label(id).unwrap_or_default().into()), brain }
    }
}

impl<'a> Effects<'a> {
    /// Finds the mistakes in a line. An effect comes with a brain that has its action.
    pub fn check(
        line: &Spec,
        action: Option<(&Brain, &str)>,
        stage: &mut Stage,
    ) -> Result<(), FileError> {
        check_keys(line, action.is_some())?;
        let (brain, name) = action.unzip();
        let signature = (name.unwrap_or_default(), takes(brain, name));
        let reader = Target { brain: brain.cloned(), ..Target::default() };
        Effects { stage, line, is_check: true, reader, signature, action: None }.run()
    }

    /// Carries a line out. An effect comes with its action, and the action's name.
    pub fn play(
        line: &Spec,
        action: Option<(&Action, &str)>,
        stage: &mut Stage,
    ) -> Result<(), FileError> {
        let (action, name) = action.unzip();
        let reader = action.map(|it| Target::of(it.agent(), &stage.world)).unwrap_or_default();
        let brain = reader.brain.clone();
        let signature = (name.unwrap_or_default(), takes(brain.as_ref(), name));
        Effects { stage, line, is_check: false, reader, signature, action }.run()
    }

    fn is_script(&self) -> bool {
        self.signature.0.is_empty()
    }

    fn run(&mut self) -> Result<(), FileError> {
        let line = self.line;
        let Some(target) = self.target()? else { return Ok(()) };
        if self.is_script() {
            self.reader = target.clone();
        }
        if let Some(when) = line["when"].given()
            && self.evaluate(when, Some(Type::Bool))? != true.into()
            && !self.is_check
        {
            return Ok(());
        }
        if let Some(cell) = line["cell"].position() {
            let level = self.stage.world.level();
            let level =
                level.ok_or_else(|| FileError::at(&line["cell"], "the scenario has no level"))?;
            let known = level.materials().iter().map(|material| material.name.as_str());
            let unknown = || values::unknown(&line["material"], "material", known);
            let material = level.find(line["material"].word()).ok_or_else(unknown)?;
            let (x, z) = Level::cell_at(ground(cell));
            self.change(|world| world.set_cell(x, z, material))?;
        }
        if line["brain"].is_given() {
            self.set_params()?;
        } else {
            self.set(&target, &line["set"])?;
        }
        self.stamp(&target)?;
        self.add(&target)?;
        self.affect(&target)
    }

    /// Nothing if the line's entity is gone and the line is to be passed over.
    fn target(&mut self) -> Result<Option<Target>, FileError> {
        let Some(agent) =
            self.line["agent"].given().filter(|it| self.is_script() || it.word() != "self")
        else {
            return Ok(Some(self.reader.clone()));
        };
        let is_own = self.signature.1.iter().any(|(name, _)| name == agent.word());
        let scope = &self.stage.formulas.scope;
        if self.is_check && (self.is_script() || !is_own && scope.has(agent.word())) {
            check_agent(agent, &self.stage.formulas)?;
            let (label, brain) = (Some(agent.word().into()), scope.brain(agent.word()).cloned());
            return Ok(Some(Target { id: EntityId::NONE, label, brain }));
        }
        let id = match self.stage.world.find(agent.word()) {
            None if self.is_script() && !self.line["when"].is_given() => {
                let help = "give the line `when: true` to pass over it then";
                return Err(FileError::at(
                    agent,
                    format!("`{agent}` is gone or not yet there; {help}"),
                ));
            }
            found if self.is_script() || !is_own && scope.has(agent.word()) => found,
            _ => self.evaluate(agent, Some(Type::Entity))?.entity(),
        };
        let living = id.filter(|id| self.stage.world.body(*id).is_some());
        let target = living.map(|id| Target::of(id, &self.stage.world));
        Ok(if self.is_check { Some(Target::default()) } else { target })
    }

    fn compile(&mut self, spec: &Spec, ty: Option<Type>) -> Result<Arc<Expression>, FileError> {
        let Stage { formulas, warnings, .. } = &mut *self.stage;
        let subject = match &self.reader {
            Target { brain: Some(brain), .. } => Subject::Agent(brain),
            Target { label: Some(label), .. } => Subject::Entity(label),
            _ => Subject::Nobody,
        };
        let expression = formulas.get((spec, ty), subject, self.signature)?;
        if self.is_check {
            warnings.extend(formulas::clashes(spec, &expression));
        }
        Ok(expression)
    }

    /// In a check, an empty list.
    fn evaluate_list(&mut self, spec: &Spec) -> Result<Vec<EntityId>, FileError> {
        let expression = self.compile(spec, Some(Type::List))?;
        if self.is_check {
            return Ok(Vec::new());
        }
        let Stage { world, rng, .. } = &mut *self.stage;
        let reading = reading(self.reader.id, self.action, rng);
        Ok(world.evaluate_list(&expression, reading).unwrap_or_default())
    }

    /// In a check, the blank of the expression's type.
    fn evaluate(&mut self, spec: &Spec, ty: Option<Type>) -> Result<Value, FileError> {
        let expression = self.compile(spec, ty)?;
        if self.is_check {
            return Ok(expression.ty().blank());
        }
        let Stage { world, rng, .. } = &mut *self.stage;
        let reading = reading(self.reader.id, self.action, rng);
        let value = world.evaluate(&expression, reading).unwrap_or(expression.ty().blank());
        let is_given = |word: &&str| value == wits::Name::new(word).into();
        if let Some(word) = value.name().and_then(|_| expression.words().find(is_given)) {
            world.name(word);
        }
        Ok(value)
    }

    /// A value that `literal` has tried to read as it stands. The script takes that reading first,
    /// so a word in it means what it does under `agents`.
    fn value(
        &mut self,
        spec: &Spec,
        ty: Option<Type>,
        literal: impl FnOnce(&mut World) -> Result<Value, FileError>,
    ) -> Result<Value, FileError> {
        let is_fixed = spec.number().or(spec.seconds()).is_some() || spec.position().is_some();
        let is_word =
            spec.text().is_some_and(|text| !text.contains(['(', ' ', '.', '+', '*', '/']));
        if !is_fixed && !(self.is_script() && (is_word || ty.is_none_or(|ty| ty == Type::Name))) {
            return self.evaluate(spec, ty);
        }
        let is_later = ty == Some(Type::Entity) && self.stage.formulas.scope.has(spec.word());
        let is_key =
            self.reader.brain.as_ref().is_some_and(|it| it.keys().any(|key| key.0 == spec.word()));
        match literal(&mut self.stage.world) {
            Err(_) if is_later || is_key => self.evaluate(spec, ty),
            // Such as `now`, `self` or `n-1`. Any word at all would pass for a name.
            Err(error) if !is_fixed && !matches!(ty, None | Some(Type::Name | Type::Route)) => {
                self.evaluate(spec, ty).map_err(|_| error)
            }
            read => read,
        }
    }

    /// Changes the world, unless this is a check.
    fn change(
        &mut self,
        change: impl FnOnce(&mut World) -> Result<(), wits::Error>,
    ) -> Result<(), FileError> {
        let changed = if self.is_check { Ok(()) } else { change(&mut self.stage.world) };
        changed.map_err(|error| FileError::at(self.line, error.to_string()))
    }

    fn stamp(&mut self, target: &Target) -> Result<(), FileError> {
        let Some(spec) = self.line["stamp"].given() else { return Ok(()) };
        let at = match spec["at"].given() {
            Some(at) => self.evaluate(at, Some(Type::Position))?.position(),
            None if self.is_script() && !self.line["agent"].is_given() => {
                return Err(FileError::at(spec, "a stamp needs `at`, or an `agent` beside it"));
            }
            None => self.stage.world.body(target.id).map(|body| body.position),
        };
        self.change(|world| at.map_or(Ok(()), |at| world.stamp(at, super::influence::stamp(spec))))
    }

    fn set_params(&mut self) -> Result<(), FileError> {
        let line = self.line;
        let brain = self.stage.world.brain(line["brain"].word()).cloned();
        let brain = brain.ok_or_else(|| values::unknown(&line["brain"], "brain", []))?;
        for (key, spec) in line["set"].entries() {
            let (Role::Param, ty) = values::key(&brain, key)? else {
                let message = format!("`{key}` is not a param: set it on an `agent`");
                return Err(FileError::at(key, message));
            };
            let literal = |world: &mut World| values::for_key(&brain, key.word(), ty, spec, world);
            let value = self.value(spec, Some(ty), literal)?;
            self.change(|world| world.set_param(brain.name(), key.word(), value))?;
        }
        Ok(())
    }
}

fn reading<'a>(reader: EntityId, action: Option<&'a Action>, rng: &'a mut Rng) -> Reading<'a> {
    let mut reading = Reading::by(reader);
    (reading.arguments, reading.rng) = (action.map_or(&[][..], Action::args), Some(rng));
    reading
}

fn takes<'a>(brain: Option<&'a Brain>, action: Option<&str>) -> &'a [(String, Type)] {
    brain.zip(action).and_then(|(brain, action)| brain.arguments(action)).unwrap_or_default()
}

fn check_keys(line: &Spec, has_actor: bool) -> Result<(), FileError> {
    let needs = |key: &str, other: &str| match line[key].given() {
        Some(spec) if !line[other].is_given() => {
            Err(FileError::at(spec, format!("`{key}` needs `{other}` beside it")))
        }
        _ => Ok(()),
    };
    let set = ["set"].into_iter().filter(|_| !line["brain"].is_given());
    TO_AGENT
        .into_iter()
        .chain(set)
        .filter(|_| !has_actor)
        .try_for_each(|key| needs(key, "agent"))?;
    PAIRS.into_iter().try_for_each(|(key, other)| needs(key, other))?;
    if !line["send"].is_given() {
        needs("with", "event")?;
    } else if line["event"].is_given() {
        return Err(FileError::at(&line["send"], "`send` and `event` mean the same: give one"));
    }
    let acts = |(key, value): &(Spec, Spec)| match key.word() {
        "at" | "agent" | "brain" | "when" => false,
        "set" | "add" => !value.entries().is_empty(),
        "despawn" => value.flag() == Some(true),
        _ => true,
    };
    let what = if has_actor { "this effect" } else { "this line of the script" };
    let is_idle = !line.entries().iter().any(acts);
    if is_idle { Err(FileError::at(line, format!("{what} does nothing"))) } else { Ok(()) }
}
