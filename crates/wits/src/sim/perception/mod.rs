//! The sense phase: who looks and listens on this tick, and what their minds are told.

mod hearing;
mod rays;
mod save;
mod sensor;
mod sharing;
mod sight;

use serde::Serialize;

pub(crate) use hearing::Noise;
pub use rays::Ray;
pub(crate) use save::{Saved, SavedCandidate, SavedNoise, SavedSensor};
pub(crate) use sensor::{find_passes, head};
pub(crate) use sharing::Report;
pub use sight::Sight;

use self::rays::Rays;
use self::sensor::{Perceiver, Scratch, Sensor};
use super::think::{Minds, prefetch_memory};
use super::{Answerer, Outboxes, Schedule, Step, View};
use crate::base::{
    AgentMask, Cache, Column, Invalidate, PAGE, PerThread, SpatialIndex, Tick, Timetable, ground,
    prefetch, reusable,
};
use crate::brain::Output;
use crate::scene::Scene;
use crate::sense::Perception;

/// Half a common sight range, which suits a spatial index best.
pub(crate) const CELL_SIZE: f32 = 6.0;

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Senses {
        sensors: Column<Sensor>,
        /// For the next tick.
        noises: Vec<Noise>,
        rays: Rays,
        reports: sharing::Reports,
        cache: Cache<Caches>,
    }
}

#[derive(Default)]
struct Caches {
    pages: Vec<Turns>,
    threads: PerThread<Scratch>,
    noise_index: SpatialIndex,
    recent_noises: Vec<(Tick, Noise)>,
}

impl Invalidate for Caches {
    fn invalidate(&mut self) {
        self.pages.iter_mut().for_each(|turns| turns.schedule_version = None);
        self.recent_noises.clear();
    }
}

/// When the agents of a page look, and which of them hear.
#[derive(Default)]
struct Turns {
    /// That of the schedule's page when these were worked out.
    schedule_version: Option<u64>,
    looks: Timetable,
    listeners: AgentMask,
}

impl Senses {
    /// Gives the number of looks.
    pub fn run(
        &mut self,
        step: &Step,
        scene: &Scene,
        schedule: &Schedule,
        minds: &mut Minds,
        outboxes: &mut Outboxes,
        output: &mut Output,
    ) -> u64 {
        let mut looks = 0;
        if minds.brains.any(|brain| brain.senses.is_some()) {
            scene.bodies.index_with(step.workers);
            let view = View { step, scene, schedule };
            let is_rationed =
                step.settings.ray_budget.is_some() || step.settings.rays == Answerer::Game;
            looks = self.look(&view, is_rationed, minds, outboxes);
            if is_rationed {
                looks += self.look_in_turn(&view, minds, outboxes);
            }
            self.hear(&view, minds, outboxes);
            self.share(step, scene, minds, outboxes);
            outboxes.gather(output);
        }
        self.retire_noises(step);
        looks
    }

    /// What the agent at an index sees and remembers.
    #[inline]
    pub fn contacts(&self, index: usize) -> &Perception {
        static NOTHING: Perception = Perception::new();
        self.sensors.get(index).map_or(&NOTHING, |sensor| &sensor.contacts)
    }

    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.sensors.rows()[index]);
    }

    /// Marks the agents whose turn has come. Unless rays are rationed, they look at once.
    fn look(
        &mut self,
        view: &View,
        is_rationed: bool,
        minds: &mut Minds,
        outboxes: &mut Outboxes,
    ) -> u64 {
        let View { step, scene, schedule } = *view;
        let (Caches { pages: turns, threads, .. }, now) = (&mut *self.cache, step.now);
        turns.resize_with(self.sensors.pages().len(), Turns::default);
        for (turns, page) in turns.iter_mut().zip(schedule.timings().pages()) {
            if turns.schedule_version != Some(page.version) {
                *turns = Turns { schedule_version: Some(page.version), ..Turns::default() };
                page.occupied.for_each(|slot| turns.looks.book(slot, Tick(0)));
            }
        }
        let pages = self.sensors.chunks_mut(1).zip(minds.column.chunks_mut(1));
        let pages = pages.zip(turns.iter_mut().zip(&mut outboxes.pages)).enumerate();
        let pages = pages.filter(|(_, (_, (turns, _)))| turns.looks.is_due(now));
        step.workers.run_with(threads, pages, |(page, (rows, (turns, outbox))), scratch| {
            let ((mut sensors, mut minds), bodies) = (rows, &scene.bodies[page * PAGE..]);
            let (due, index) =
                (turns.looks.take_due(now, sensors.page().occupied), scene.bodies.index());
            due.for_each(|slot| prefetch(&bodies[slot]));
            due.for_each(|slot| sensors.prefetch(slot));
            due.for_each(|slot| index.points.prefetch(ground(bodies[slot].position), CELL_SIZE));
            prefetch_memory(&minds, due, Minds::RULE_WORDS);
            due.filter_map(|slot| sensors.get(slot)?.contacts.contacts().first())
                .for_each(prefetch);
            let mut looks = 0;
            for slot in due {
                let rows = sensors.get_mut(slot).zip(minds.get_mut(slot));
                let Some(mut agent) = Perceiver::new(view, rows, outbox, scratch) else { continue };
                let rules = agent.mind.brain.program().senses.as_ref();
                turns.listeners.set(slot, rules.is_some_and(|rules| rules.hearing.is_some()));
                let Some(every) = rules.map(|rules| step.rate.period(rules.every)) else {
                    turns.looks.book(slot, Tick::NEVER);
                    continue;
                };
                let (every, index) = (every.max(agent.timing.every.sense), page * PAGE + slot);
                agent.sensor.is_owed |= now.next_turn(every, index) == now;
                if !is_rationed && agent.may_look() {
                    looks += 1;
                    agent.find_candidates();
                    agent.cast_rays();
                    agent.update_contacts();
                }
                let every = if agent.sensor.is_owed && !is_rationed { 1 } else { every };
                turns.looks.book(slot, now.plus(1).next_turn(every, index));
            }
            looks
        })
    }
}
