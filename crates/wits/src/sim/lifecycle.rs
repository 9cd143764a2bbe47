//! The changes that reach every part: an entity comes or goes, or its brain is replaced.

use std::sync::Arc;

use glam::Vec3;

use super::check::{amount, direction, finite, living};
use super::think::furnish;
use super::{Sim, SpawnSettings};
use crate::base::{EntityId, Name, Rng};
use crate::brain::{Brain, Env, Error, Mapping, Mind, Report, SavedBrain, ValueOwner};
use crate::scene::{Body, Entities};

impl Sim {
    pub fn spawn(&mut self, brain: Option<&Brain>, new: SpawnSettings) -> Result<(), Error> {
        if self.scene.entities.is_full() {
            return Err(Error::Limit { what: "entities", limit: Entities::MOST });
        }
        let id = self.scene.entities.next();
        let body = Body {
            id,
            position: finite("a position", new.body.position)?,
            facing: direction(new.body.facing, Vec3::X)?,
            radius: amount("a radius", new.body.radius)?,
            visibility: amount("visibility", new.body.visibility)?,
            ..new.body
        };
        let body = match new.group_name {
            Some(_) => Body { is_solid: false, radius: 0.0, visibility: 0.0, ..body },
            None => body,
        };
        self.check_groups(&new)?;
        if new.values.iter().any(|(_, value)| !value.is_finite()) {
            return Err(Error::NotFinite("a value"));
        }
        let mind = brain.map(|brain| self.new_mind(brain, id, &new)).transpose()?;
        let (kind, faction) = (self.scene.name(&new.kind), self.scene.name(&new.faction));
        self.scene.add(Body { kind, faction, ..body }, new.label.clone());
        for (key, value) in new.values.iter().filter(|_| mind.is_none()) {
            let key = self.scene.name(key);
            self.scene.show(id, key, *value);
        }
        new.named_slots.iter().for_each(|(slot, size)| self.scene.set_slots(id, slot, *size));
        self.minds.brains.iter().for_each(|brain| furnish(id, brain, &mut self.scene));
        self.spawn_in_parts(id, mind.is_some());
        self.minds.set(id.index(), mind);
        self.brain_changed_in_parts(id.index(), false);
        self.spawn_in_groups(id, &new)
    }

    fn new_mind(
        &mut self,
        brain: &Brain,
        id: EntityId,
        new: &SpawnSettings,
    ) -> Result<Mind, Error> {
        let values = new.values.iter().map(|(name, value)| {
            let key = brain.key(name)?;
            brain.program().check_listed(ValueOwner::Slot(key.offset), *value)?;
            Ok((key, Error::check_value(name, key.ty(), *value)?))
        });
        let values = values.collect::<Result<Vec<_>, Error>>()?;
        let brain = self.minds.brains.add(brain, &mut self.scene)?;
        let rng = Rng::stream(self.settings.seed, self.scene.entities.spawned + 1);
        let mut mind = Mind::spawn(brain, id, rng, self.clock.tick, self.settings.tick_rate);
        values.into_iter().try_for_each(|(key, value)| mind.set(&key, value))?;
        Ok(mind)
    }

    pub fn despawn(&mut self, id: EntityId) -> Result<(), Error> {
        living(&self.scene, id)?;
        let (now, rate) = (self.clock.tick, self.settings.tick_rate);
        let perception = self.perception.contacts(id.index());
        self.minds.remove(
            id,
            Env {
                scene: Some(&self.scene),
                perception,
                now,
                rate,
                floor_gap: self.settings.avoidance.floor_gap,
            },
        );
        self.minds.settle_despawn(id, now, &mut self.scene);
        self.commit().remove(id);
        self.despawn_in_parts(id);
        self.scene.remove(id);
        self.settle_groups();
        Ok(())
    }

    /// Puts every agent of the brain with this name on this version of it.
    pub fn reload(&mut self, brain: &Brain, report: &mut Report) {
        Arc::make_mut(&mut self.scene.words).extend(&brain.program().words);
        self.minds.refurnish(brain, &mut self.scene);
        let Some(old) = self.minds.brains.get(brain.name()).cloned() else {
            return self.minds.brains.put(brain.clone());
        };
        let mut mapping = Mapping::new(SavedBrain::of(&old), brain);
        mapping.keep_own_tuning();
        self.minds.brains.put(mapping.brain.clone());
        for index in 0..self.scene.bodies.len() {
            let mind = self.minds.column.get_mut(index);
            let Some(mut mind) = mind.filter(|it| it.brain.has_program_of(&old)) else { continue };
            let (now, rate) = (self.clock.tick, self.settings.tick_rate);
            let (perception, held) = (self.perception.contacts(index), mind.holds().count());
            let around = Env {
                scene: Some(&self.scene),
                perception,
                now,
                rate,
                floor_gap: self.settings.avoidance.floor_gap,
            };
            mapping.swap(&mut mind, around, &mut self.minds.pending);
            let (id, released_holds) = (mind.id, mind.holds().count() != held);
            drop(mind);
            self.refit(id, &mapping, released_holds);
        }
        self.settle_groups_after_edit();
        mapping.report(report);
    }

    /// Fits the rest of an agent to a mind that was just loaded or reloaded. With an unchanged brain,
    /// nothing changes.
    pub fn refit(&mut self, id: EntityId, mapping: &Mapping, released_holds: bool) {
        let (program, radius) = (mapping.brain.program(), self.scene.bodies[id.index()].radius);
        if radius == mapping.old.radius && radius != program.body.radius {
            self.scene.body_mut(id).radius = program.body.radius;
            if self.scene.assign_surface(id.index())
                && let Some(mut mover) = self.locomotion.movers.get_mut(id.index())
            {
                mover.displace();
            }
        }
        let is_shown = |(key, _): &(Name, _)| program.shows.iter().any(|(name, _)| name == key);
        if !self.scene.shown_by(id).iter().all(is_shown) && !self.scene.is_group(id) {
            self.scene.edit_shown(id, |shown| shown.retain(is_shown));
        }
        self.brain_changed_in_parts(id.index(), released_holds);
    }
}
