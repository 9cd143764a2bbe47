//! The effects that move, stun, spawn and despawn.

use wits::node::Spec;
use wits::{Brain, EntityId, FileError, Type, Vec3, World};

use super::{Effects, Target};
use crate::scenario::{cast, groups, populate};
use crate::values;

impl Effects<'_> {
    /// All of the line that comes after `set` and `add`.
    pub(super) fn affect(&mut self, target: &Target) -> Result<(), FileError> {
        let (line, id) = (self.line, target.id);
        let position =
            |world: &World| world.body(id).map(|it| it.position).ok_or(wits::Error::Dead(id));
        if let Some(to) = self.position(&line["teleport"])? {
            self.change(|world| world.teleport(id, to))?;
        }
        if let Some(facing) = self.position(&line["facing"])? {
            self.change(|world| world.set_pose(id, position(world)?, facing))?;
        }
        if let Some(faction) = line["faction"].text() {
            self.change(|world| world.set_faction(id, faction))?;
        }
        self.change(|world| groups::change(id, line, world))?;
        self.send(target)?;
        if let Some(seconds) = line["stun"].seconds() {
            let velocity = self.position(&line["knock_back"])?;
            self.change(|world| match velocity {
                Some(velocity) => world.knock_back(id, velocity, seconds as f32),
                None => world.stun(id, seconds as f32),
            })?;
        }
        if let Some(loudness) = line["noise"].number() {
            self.change(|world| world.noise(id, position(world)?, loudness as f32))?;
        }
        let beside = position(&self.stage.world).unwrap_or_default();
        for entry in cast::spawned_by(line) {
            self.spawn(entry, beside)?;
        }
        if line["despawn"].flag() == Some(true) {
            self.change(|world| world.despawn(id))?;
        }
        Ok(())
    }

    fn position(&mut self, spec: &Spec) -> Result<Option<Vec3>, FileError> {
        if !spec.is_given() || spec.position().is_some() {
            return Ok(spec.position());
        }
        Ok(self.evaluate(spec, Some(Type::Position))?.position())
    }

    /// `beside` is where it starts without an `at`. With an `at` that is none, nothing is spawned.
    fn spawn(&mut self, entry: &Spec, beside: Vec3) -> Result<(), FileError> {
        let name = entry["at"].text();
        let on_level = self.stage.objects.iter().find(|object| Some(&*object.name) == name);
        let at = match on_level.map(|object| object.place()) {
            None if entry["at"].is_given() => self.position(&entry["at"])?,
            place => Some(place.unwrap_or(beside)),
        };
        let stage = &mut *self.stage;
        let brain = stage.world.brain(entry["brain"].word()).cloned();
        if entry["brain"].is_given() && brain.is_none() {
            let known = stage.brains.iter().map(Brain::name);
            return Err(values::unknown(&entry["brain"], "brain", known));
        }
        let mut id = EntityId::NONE;
        if !self.is_check {
            let Some(at) = at else { return Ok(()) };
            let label = stage.spawn_counts.give(entry, &stage.world);
            id = populate::spawn(entry, entry["faction"].is_given(), &label, at, stage)?;
        }
        self.change(|world| groups::change(id, entry, world))?;
        let new = Target { id, label: Some(entry["name"].word().into()), brain };
        ["stats", "memory"].into_iter().try_for_each(|key| self.set(&new, &entry[key]))?;
        if self.is_check {
            return Ok(());
        }
        let applied = self.stage.overrides.apply(id, &mut self.stage.world);
        applied.map_err(|error| FileError::at(entry, error.to_string().replacen("error: ", "", 1)))
    }
}
