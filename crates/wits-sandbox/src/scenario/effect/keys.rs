//! The effects that write keys and send events.

use wits::node::Spec;
use wits::{Brain, FileError, Type, Value, World};

use super::{Effects, Target};
use crate::{Stage, values};

impl Effects<'_> {
    /// The type of a target's key. An entity with no brain takes new keys, of any type.
    fn key_type(&self, target: &Target, key: &Spec) -> Result<Option<Type>, FileError> {
        if let Some(brain) = &target.brain {
            return values::own_key(brain, key).map(Some);
        }
        let known = self.stage.formulas.scope.keys(target.label.as_deref());
        let ty = known.iter().find(|(name, _)| *name == key.word()).map(|(_, ty)| *ty);
        if ty.is_none() && target.label.is_none() {
            return Err(values::unknown(key, "key", known.iter().map(|(name, _)| *name)));
        }
        Ok(ty.filter(|_| target.label.is_none()))
    }

    /// Writes each key in turn, so a later expression sees the earlier writes.
    pub(super) fn set(&mut self, target: &Target, entries: &Spec) -> Result<(), FileError> {
        for (key, spec) in entries.entries() {
            let ty = self.key_type(target, key)?;
            if ty == Some(Type::List) {
                let mut list = Vec::new();
                if spec.text().is_some() {
                    list = self.evaluate_list(spec)?;
                } else {
                    for name in values::names(spec)? {
                        list.extend(self.evaluate(name, Some(Type::Entity))?.entity());
                    }
                }
                self.change(|world| world.set_list(target.id, key.word(), &list))?;
                continue;
            }
            let literal = |world: &mut World| match target.brain.as_ref().zip(ty) {
                Some((brain, ty)) => values::for_key(brain, key.word(), ty, spec, world),
                None => values::guess(spec, world),
            };
            let value = match self.value(spec, ty, literal) {
                // With no type to go by, a word that is no name in expressions stands for itself.
                Err(_) if ty.is_none() && spec.word().chars().all(char::is_alphabetic) => {
                    values::guess(spec, &mut self.stage.world)?
                }
                value => value?,
            };
            let listed = target.brain.as_ref().map(|it| it.values(key.word())).unwrap_or_default();
            if self.is_check && !listed.is_empty() && self.stands_for_itself(spec) {
                target.brain.iter().try_for_each(|brain| {
                    values::for_key(brain, key.word(), Type::Name, spec, &mut self.stage.world)
                        .map(drop)
                })?;
            }
            self.change(|world| world.set(target.id, key.word(), value))?;
        }
        Ok(())
    }

    fn stands_for_itself(&self, spec: &Spec) -> bool {
        let word = spec.word();
        let mut keys = self.reader.brain.iter().flat_map(Brain::keys).map(|(name, ..)| name);
        word.chars().all(char::is_alphabetic)
            && !keys.any(|name| name == word)
            && !self.signature.1.iter().any(|(name, _)| name == word)
    }

    pub(super) fn add(&mut self, target: &Target) -> Result<(), FileError> {
        for (key, spec) in self.line["add"].entries() {
            let ty = self.key_type(target, key)?.unwrap_or(Type::Number);
            if !ty.is_numeric() {
                return Err(FileError::at(key, format!("`{key}` is {ty}, so nothing adds to it")));
            }
            let amount = self.evaluate(spec, Some(Type::Number))?.number().unwrap_or_default();
            let sum = (self.stage.number(target.id, key.word()) + amount).clamp(f64::MIN, f64::MAX);
            let sum = if ty == Type::Int { sum.round() } else { sum };
            self.change(|world| world.set(target.id, key.word(), sum))?;
        }
        Ok(())
    }

    pub(super) fn send(&mut self, target: &Target) -> Result<(), FileError> {
        let line = self.line;
        let Some(event) = line["event"].given().or(line["send"].given()) else { return Ok(()) };
        let brains = match (&target.brain, &target.label) {
            (Some(brain), _) => vec![brain.clone()],
            (None, None) => self.stage.brains.clone(),
            // A shot may hit a barrel.
            (None, _) if !self.is_check => return Ok(()),
            (None, _) => {
                return Err(FileError::at(
                    &line["agent"],
                    "only an agent with a brain gets events",
                ));
            }
        };
        let events = || brains.iter().flat_map(Brain::events);
        let Some((_, takes)) = events().find(|(known, _)| *known == event.word()) else {
            if self.is_check && !self.is_script() {
                return Err(values::unknown(event, "event", events().map(|(known, _)| known)));
            }
            let Stage { world, warnings, .. } = &mut *self.stage;
            let id = world.find(line["agent"].word()).filter(|_| self.is_check);
            if let Some(warning) = id.and_then(|id| world.lint_event(id, event.word())) {
                let placed = FileError::at(event, warning.message);
                warnings.extend(placed.problems().iter().map(|problem| problem.summary()));
            }
            let is_script = self.is_script();
            return self.change(|world| {
                if is_script { world.send(target.id, event.word(), &[]) } else { Ok(()) }
            });
        };
        let mut arguments: Vec<(&str, Value)> = Vec::new();
        for (name, spec) in line["with"].entries() {
            let known = takes.iter().map(|(known, _)| known.as_str());
            let found = takes.iter().find(|(known, _)| known == name.word());
            let (_, ty) = found.ok_or_else(|| values::unknown(name, "argument", known))?;
            let value = self.value(spec, Some(*ty), |world| values::read(spec, *ty, world))?;
            arguments.push((name.word(), value));
        }
        self.change(|world| world.send(target.id, event.word(), &arguments))
    }
}
