//! Refuses a save whose checksum is right, but which no world could have written.

use std::collections::BTreeSet;

use glam::Vec3;

use super::shape::{SavedAgent, SavedSlot, SavedWorld};
use crate::base::is_finite;
use crate::world::entities::Entities;
use crate::world::inputs::{amount, finite};

type Verdict = Result<(), &'static str>;

fn need(holds: bool, otherwise: &'static str) -> Verdict {
    holds.then_some(()).ok_or(otherwise)
}

/// Whether the game could have passed these in.
fn are_places(points: impl IntoIterator<Item = Vec3>) -> bool {
    points.into_iter().all(|point| finite("", point).is_ok())
}

fn are_amounts(amounts: impl IntoIterator<Item = f32>) -> bool {
    amounts.into_iter().all(|number| amount("", number).is_ok())
}

fn rises<K: Ord>(keys: impl Iterator<Item = K>) -> bool {
    keys.is_sorted_by(|one, next| one < next)
}

impl SavedWorld {
    pub fn check(&self) -> Verdict {
        let count = self.slots.len();
        need(
            count <= Entities::MOST && self.spawned < u64::MAX / 2,
            "there are too many entities",
        )?;
        need((0.0..=1.0).contains(&self.leftover), "the time left over is not part of a tick")?;
        let names: BTreeSet<_> = self.brains.iter().map(|brain| &brain.name).collect();
        need(names.len() == self.brains.len(), "two brains have one name")?;
        self.slots.iter().enumerate().try_for_each(|(index, slot)| self.check_slot(index, slot))?;

        let free: BTreeSet<_> = self.free_slots.iter().collect();
        let is_free = |index: &u32| {
            let slot = self.slots.get(*index as usize);
            slot.is_some_and(|slot| slot.body.is_none() && slot.id.generation() < u32::MAX)
        };
        need(
            free.len() == self.free_slots.len() && free.into_iter().all(is_free),
            "a slot that is listed as free is not",
        )?;
        need(
            rises(self.claims.iter())
                && rises(self.relations.iter().map(|(pair, _)| pair))
                && rises(self.effects.iter().map(|effect| (effect.target, effect.name))),
            "claims, relations or effects are out of order",
        )?;
        need(
            is_finite(&self.effects)
                && self.effects.iter().all(|effect| effect.unreported_ticks < u32::MAX),
            "an effect is out of range",
        )?;
        need(self.lod.are_sound(), "the bands of detail are out of order or out of range")?;
        need(are_places(self.routes.values().flatten().copied()), "a route is out of range")?;
        need(
            self.noises
                .iter()
                .all(|noise| are_places([noise.position]) && are_amounts([noise.loudness])),
            "a noise is out of range",
        )?;
        need(
            self.looks.is_sound(count)
                && self.paths.is_sound(count)
                && self.flows.is_sound()
                && self.knocks.is_sound(count)
                && self.pending.releasers().all(|holder| holder.index() < count),
            "work under way is out of range",
        )
    }

    fn check_slot(&self, index: usize, slot: &SavedSlot) -> Verdict {
        let SavedSlot { id, former_position, body, shown, agent, label: _ } = slot;
        need(
            id.index() == index
                && !id.is_none()
                && body.map_or(agent.is_none(), |body| body.id == *id),
            "an entity is not in its own slot",
        )?;
        let is_in_range = body.is_none_or(|body| {
            are_places([body.position, body.facing]) && are_amounts([body.radius, body.visibility])
        });
        need(
            is_in_range && are_places([*former_position]) && is_finite(&(body, shown)),
            "a body is out of range",
        )?;
        agent.as_deref().map_or(Ok(()), |agent| self.check_agent(agent))
    }

    fn check_agent(&self, agent: &SavedAgent) -> Verdict {
        need(agent.brain < self.brains.len(), "an agent's brain is not listed")?;
        need(
            agent.periods().are_sound() && agent.mind.stunned_ticks <= agent.stunned_until.0,
            "an agent's times are out of range",
        )?;
        let contacts = agent.contacts.contacts();
        need(
            rises(contacts.iter().map(|contact| contact.id))
                && are_places(contacts.iter().map(|contact| contact.position))
                && contacts.iter().all(|contact| (0.0..=1.0).contains(&contact.meter)),
            "an agent's contacts are out of order or out of range",
        )
    }
}
