//! Observers take turns when rays are rationed, or when the game answers them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Senses;
use super::sensor::Perceiver;
use super::sight::Candidate;
use crate::base::{EntityId, reusable};
use crate::brain::Error;
use crate::scene::Scene;
use crate::sim::{Answerer, Minds, Outboxes, Schedule, Step, View};

/// A question for the game: how clear is the line between two entities? Both ends are their
/// positions, so add the height of the eyes yourself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ray {
    /// Who looks.
    pub observer: EntityId,
    /// Who is in its range and cone.
    pub target: EntityId,
    /// The observer's position.
    pub from: Vec3,
    /// The target's position.
    pub to: Vec3,
}

reusable! {
    #[derive(Default, Serialize)]
    pub(super) struct Rays {
        /// The entity index at which the next turn begins.
        pub next: u32,
        /// Rays cast beyond the budget by an observer that needed more than all of it.
        pub debt: u32,
        /// The observers that wait for the game, each with the number of its candidates.
        pub waiting: Vec<(EntityId, u32)>,
        pub candidates: Vec<Candidate>,
        /// A ray for each candidate that needs a sight check.
        pub asked: Vec<Ray>,
        pub answers: Vec<Option<f32>>,
    }
}

impl Senses {
    pub fn rays(&self) -> &[Ray] {
        &self.rays.asked
    }

    pub fn answer_ray(&mut self, index: usize, clarity: f32) -> Result<(), Error> {
        if !(0.0..=1.0).contains(&clarity) {
            return Err(Error::OutOfRange { what: "a ray's clarity", range: "from 0 to 1" });
        }
        let unknown =
            Error::OutOfRange { what: "a ray's index", range: "below the number of rays" };
        *self.rays.answers.get_mut(index).ok_or(unknown)? = Some(clarity);
        Ok(())
    }

    /// Lets agents look until the budget is spent, and counts them.
    pub(super) fn look_in_turn(
        &mut self,
        view: &View,
        minds: &mut Minds,
        outboxes: &mut Outboxes,
    ) -> u64 {
        let (rays, scratch, settings) =
            (&mut self.rays, self.cache.threads.own(), view.step.settings);
        let budget = settings.ray_budget.map_or(u32::MAX, |budget| budget.max(1));
        let (mut spent, mut looks, count) = (rays.debt, 0, view.scene.bodies.len());
        let first = (rays.next as usize).min(count);
        for index in (first..count).chain(0..first) {
            let rows = self.sensors.get_mut(index).zip(minds.column.get_mut(index));
            let agent = Perceiver::new(view, rows, outboxes.of(index), scratch);
            let Some(mut agent) = agent.filter(Perceiver::may_look) else { continue };
            agent.find_candidates();
            let aimed = agent.scratch.candidates.iter().filter(|it| it.needs.is_some());
            let total = spent.saturating_add(aimed.clone().count() as u32);
            if total > budget && spent > 0 {
                (agent.sensor.is_owed, rays.next) = (true, index as u32);
                break;
            }
            if settings.rays == Answerer::Game && total > spent {
                let (observer, from) = (agent.body.id, agent.body.position);
                rays.asked.extend(aimed.map(|it| Ray {
                    observer,
                    target: it.id,
                    from,
                    to: it.position,
                }));
                rays.waiting.push((observer, agent.scratch.candidates.len() as u32));
                rays.candidates.append(&mut agent.scratch.candidates);
                agent.sensor.is_waiting = true;
            } else {
                agent.cast_rays();
                agent.update_contacts();
            }
            (spent, looks) = (total, looks + 1);
        }
        rays.debt = spent.saturating_sub(budget);
        rays.answers.resize(rays.asked.len(), None);
        looks
    }

    /// Finishes the looks that waited for the game. It runs once at the start of a frame.
    pub fn take_ray_answers(
        &mut self,
        step: &Step,
        scene: &Scene,
        schedule: &Schedule,
        minds: &mut Minds,
        outboxes: &mut Outboxes,
    ) {
        let (rays, view) = (&mut self.rays, View { step, scene, schedule });
        let (mut candidates, mut answers) = (rays.candidates.drain(..), rays.answers.drain(..));
        for (observer, count) in rays.waiting.drain(..) {
            let (index, scratch) = (observer.index(), self.cache.threads.own());
            let rows = self.sensors.get_mut(index).zip(minds.column.get_mut(index));
            let rows = rows.filter(|(_, mind)| mind.id == observer);
            scratch.candidates.clear();
            scratch.candidates.extend(candidates.by_ref().take(count as usize).filter(|it| {
                let contact = rows.as_ref().and_then(|(sensor, _)| sensor.contacts.contact(it.id));
                let was_seen = contact.is_some_and(|contact| contact.is_visible);
                let is_clear =
                    |needs| answers.next().flatten().map_or(was_seen, |left| left >= needs);
                it.needs.is_none_or(is_clear) && scene.body(it.id).is_some()
            }));
            let Some(mut agent) = Perceiver::new(&view, rows, outboxes.of(index), scratch) else {
                continue;
            };
            agent.sensor.is_waiting = false;
            if !agent.timing.is_stunned(step.now) {
                agent.update_contacts();
            }
        }
        rays.asked.clear();
    }
}
