//! Lets agents hear the noises of this tick.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::sight::signal;
use super::{CELL_SIZE, Sensing, find_passes, sensing, who_and_where};
use crate::base::{EntityId, MinMax, Tick, ground};
use crate::brain::{SenseEvent, Signal};
use crate::sense::{Relation, Sighting, clarity};
use crate::world::World;
use crate::world::agent::Agent;
use crate::world::lanes::Lane;
use crate::world::step::{Lent, frozen};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::world) struct Noise {
    pub maker: EntityId,
    pub position: Vec3,
    pub loudness: f32,
}

/// Keeps the cost of [`World::recent_noises`] small in a noisy crowd.
const MOST_RECENT: usize = 256;

impl World {
    /// Up to 256 noises of the last second, for drawing: when, where and how loud each was. They are
    /// not part of a save or a snapshot.
    #[doc(hidden)]
    pub fn recent_noises(&self) -> impl Iterator<Item = (Tick, Vec3, f32)> {
        self.recent_noises.iter().map(|(tick, noise)| (*tick, noise.position, noise.loudness))
    }

    /// How far an agent hears a noise of loudness 1 now, with nothing in between.
    #[doc(hidden)]
    pub fn hearing_range(&self, id: EntityId) -> Option<f32> {
        let hearing = self.mind(id).ok()?.brain.program().senses.as_ref()?.hearing.as_ref()?;
        self.read(id, |reader| hearing.range.op.number(reader) as f32).ok()
    }

    pub(super) fn retire_noises(&mut self) {
        let (now, second) = (self.state.tick, u64::from(self.tick_rate().per_second()));
        self.recent_noises.retain(|(tick, _)| now.since(*tick) < second);
        let room = MOST_RECENT - self.recent_noises.len();
        self.recent_noises.extend(self.state.noises.drain(..).take(room).map(|noise| (now, noise)));
    }

    pub(super) fn hear_noises(&mut self, game: Lent) {
        let noises = &self.state.noises;
        if noises.is_empty() {
            return;
        }
        self.noise_index
            .rebuild(CELL_SIZE, (0..).zip(noises.iter().map(|noise| ground(noise.position))));
        let loudest = noises.iter().map(|noise| noise.loudness).fold(0.0, f32::at_least);
        let sensing = sensing!(self, game);
        self.lanes.each_agent(
            &mut self.state.agents,
            |roster| roster.listeners,
            |agent, lane| {
                let Some((range, gain)) = sensing.prepare_ears(agent, lane) else { return };
                let ear = ground(sensing.frozen.scene.bodies[agent.mind.id.index()].position);
                self.noise_index.within(ear, range * loudest, |index, _| {
                    sensing.hear(agent, &noises[index as usize], range, gain, lane)
                });
            },
        );
    }
}

impl Sensing<'_> {
    /// The agent's hearing range and what a noise adds to its meter, if it can hear now.
    fn prepare_ears(&self, agent: &Agent, lane: &mut Lane) -> Option<(f32, f32)> {
        let rules = agent
            .mind
            .brain
            .program()
            .senses
            .as_ref()
            .filter(|_| agent.stunned_until <= self.frozen.now)?;
        let hearing = rules.hearing.as_ref()?;
        agent.mind.read(self.frozen.around(&agent.perception), self.frozen.game(), |reader| {
            if let Some(level) = &self.frozen.scene.level {
                find_passes(
                    level,
                    |material| material.sound,
                    hearing,
                    reader,
                    &mut lane.scratch.passes,
                );
            }
            Some((
                hearing.range.op.number(reader).clamp(0.0, 1e18) as f32,
                rules.noise.op.number(reader) as f32,
            ))
        })
    }

    fn hear(&self, agent: &mut Agent, noise: &Noise, range: f32, gain: f32, lane: &mut Lane) {
        let Agent { mind, perception, .. } = agent;
        let scene = self.frozen.scene;
        let (me, maker) = (&scene.bodies[mind.id.index()], scene.body(noise.maker));
        let relation = maker.map_or(Relation::Neutral, |maker| scene.relation(me, maker));
        let notices = mind.brain.program().senses.as_ref().map_or(&[][..], |rules| &rules.notices);
        // A noise that nobody made, such as a thrown stone's, reaches everyone.
        let is_ignored = noise.maker == me.id
            || (maker.is_some() && !notices.is_empty() && !notices.contains(&relation));
        let needs = me.position.distance(noise.position) / (range * noise.loudness);
        if is_ignored || !(0.0..=1.0).contains(&needs) {
            return;
        }
        let left = scene.level.as_ref().map_or(1.0, |level| {
            clarity(level, ground(me.position), ground(noise.position), needs, |material| {
                lane.scratch.passes[material.index()]
            })
        });
        if left == 0.0 {
            return;
        }
        let strength = 1.0 - needs / left;
        if maker.is_some() {
            let was_known =
                perception.contact(noise.maker).is_some_and(|contact| contact.relation == relation);
            let mut signals = if was_known { 0 } else { Signal::Contacts.bit() };
            let sighting = Sighting::new(noise.maker, noise.position, relation, gain * strength);
            perception
                .hear(&sighting, self.frozen.now, |change, _| signals |= signal(change).bit());
            mind.raise(signals);
        }
        let [who, at] = who_and_where(noise.maker, noise.position);
        self.tell(
            mind,
            &SenseEvent::HEARD,
            relation,
            &[who, at, (SenseEvent::STRENGTH, strength.into())],
            &mut lane.output,
        );
        self.trace(mind.id, "heard", noise.maker, &mut lane.output);
    }
}
