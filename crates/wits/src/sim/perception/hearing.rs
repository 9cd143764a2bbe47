//! Lets agents hear the noises of this tick.

use glam::Vec3;
use serde::Serialize;

use super::sensor::{Perceiver, find_passes, head, tell, trace, who_and_where};
use super::sharing::Teller;
use super::sight::signal;
use super::{CELL_SIZE, Caches, Senses};
use crate::base::{EntityId, MinMax, Tick, ground};
use crate::brain::{Error, SenseEvent, Signal};
use crate::scene::{Body, LineEnd};
use crate::sense::{Relation, Sighting};
use crate::sim::check::{amount, finite};
use crate::sim::think::{Minds, prefetch_memory};
use crate::sim::{Outboxes, Step, View};

/// Keeps the list of recent noises short in a noisy crowd.
const MOST_RECENT: usize = 256;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Noise {
    pub maker: EntityId,
    pub position: Vec3,
    pub loudness: f32,
}

impl Senses {
    pub fn add_noise(&mut self, noise: Noise) -> Result<(), Error> {
        finite("a position", noise.position)?;
        amount("loudness", noise.loudness)?;
        self.noises.push(noise);
        Ok(())
    }

    /// Noises of the last second with their ticks, for drawing.
    pub fn recent_noises(&self) -> &[(Tick, Noise)] {
        &self.cache.recent_noises
    }

    pub(super) fn retire_noises(&mut self, &Step { now, rate, .. }: &Step) {
        let recent = &mut self.cache.recent_noises;
        recent.retain(|(tick, _)| now.since(*tick) < rate.per_second().into());
        let room = MOST_RECENT - recent.len();
        recent.extend(self.noises.drain(..).take(room).map(|noise| (now, noise)));
    }

    pub(super) fn hear(&mut self, view: &View, minds: &mut Minds, outboxes: &mut Outboxes) {
        let (noises, Caches { pages: turns, threads, noise_index, .. }) =
            (&self.noises, &mut *self.cache);
        if noises.is_empty() {
            return;
        }
        noise_index.rebuild(CELL_SIZE, (0..).zip(noises.iter().map(|it| ground(it.position))));
        let loudest = noises.iter().map(|noise| noise.loudness).fold(0.0, f32::at_least);
        let pages = self.sensors.chunks_mut(1).zip(minds.column.chunks_mut(1));
        let pages = pages.zip(turns.iter().map(|turns| turns.listeners).zip(&mut outboxes.pages));
        let pages = pages.filter(|(_, (listeners, _))| !listeners.is_empty());
        view.step.workers.run_with(threads, pages, |(rows, (listeners, outbox)), scratch| {
            let (mut sensors, mut minds) = rows;
            prefetch_memory(&minds, listeners, 0);
            for slot in listeners {
                let rows = sensors.get_mut(slot).zip(minds.get_mut(slot));
                let Some(mut agent) = Perceiver::new(view, rows, outbox, scratch) else { continue };
                let Some((ear, range, gain)) = agent.prepare_to_hear() else { continue };
                noise_index.within(ground(agent.body.position), range * loudest, |index, _| {
                    agent.hear(&noises[index as usize], ear, range, gain)
                });
            }
            0
        });
    }
}

impl Perceiver<'_> {
    /// The agent's ear, its hearing range and what a noise adds to its meter, if it can hear now.
    fn prepare_to_hear(&mut self) -> Option<(LineEnd, f32, f32)> {
        let rules = self.mind.brain.program().senses.as_ref().filter(|_| !self.body.is_object)?;
        let hearing = rules.hearing.as_ref().filter(|_| !self.timing.is_stunned(self.step.now))?;
        self.step.read(&self.mind, self.scene, &self.sensor.contacts, |reader| {
            find_passes(self.scene, |it| it.sound, hearing, reader, &mut self.scratch.passes);
            let ear = head(self.scene, self.body, rules, reader);
            let range = hearing.range.op.number(reader).clamp(0.0, 1e18);
            Some((ear, range as f32, rules.noise.op.number(reader) as f32))
        })
    }

    fn hear(&mut self, noise: &Noise, ear: LineEnd, range: f32, gain: f32) {
        let Self { scene, body: me, sensor, mind, output, reports, .. } = self;
        let (maker, now) = (scene.body(noise.maker), self.step.now);
        let relation = maker.map_or(Relation::Neutral, |maker| scene.relation(me, maker));
        let notices = mind.brain.program().senses.as_ref().map_or(&[][..], |rules| &rules.notices);
        // A noise that nobody made, such as a thrown stone's, reaches everyone.
        let is_ignored = noise.maker == me.id
            || (maker.is_some() && !notices.is_empty() && !notices.contains(&relation));
        let needs = me.position.distance(noise.position) / (range * noise.loudness);
        if is_ignored || !(0.0..=1.0).contains(&needs) {
            return;
        }
        // A noise on the floor is lifted clear of it, and one in the air stays under the ceiling.
        let height = maker.map_or(me.sight_height(), Body::sight_height);
        let source = scene.terrain.line_end(noise.position, height);
        let left = scene.terrain.clarity(ear, source, needs, |it| self.scratch.passes[it]);
        if left == 0.0 {
            return;
        }
        let strength = 1.0 - needs / left;
        if maker.is_some() {
            let was_known =
                sensor.contacts.contact(noise.maker).is_some_and(|it| it.relation == relation);
            // Even a noise from the same place renews the contact's age.
            let mut signals =
                Signal::Places.bit() | if was_known { 0 } else { Signal::Contacts.bit() };
            let sighting = Sighting::new(noise.maker, noise.position, relation, gain * strength);
            sensor.contacts.hear(&sighting, now, |change, _| signals |= signal(change).bit());
            mind.raise(signals);
            let told = Teller::of(mind, &sensor.contacts, scene, self.step);
            let told = told.zip(sensor.contacts.contact(noise.maker));
            reports.extend(told.and_then(|(teller, contact)| teller.report(contact, true, scene)));
        }
        let [who, at] = who_and_where(noise.maker, noise.position);
        let args = [who, at, (SenseEvent::STRENGTH, strength.into())];
        tell(mind, &SenseEvent::HEARD, relation, &args, output);
        trace((now, scene), mind.id, "heard", noise.maker, output);
    }
}
