//! How the senses follow spawns, reloads and saves.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::rays::Rays;
use super::sensor::Sensor;
use super::sight::Candidate;
use super::{Noise, Ray, Report, Senses};
use crate::base::{EntityId, PAGE, StateHasher, Tick};
use crate::brain::Mind;
use crate::scene::Scene;
use crate::sense::{Contact, Perception, Relation};
use crate::sim::check::{LoadResult, is_increasing, positions, require};
use crate::sim::{Loading, NewEntity, Part, convert, saved};

saved!(struct SavedSensor for Sensor {
    contacts: Perception, looked_at: Tick, is_owed: bool, is_waiting: bool,
});
saved!(struct SavedReport for Report {
    group: EntityId, teller: EntityId, contact: Contact, is_news: bool,
});
saved!(struct SavedNoise for Noise { maker: EntityId, position: Vec3, loudness: f32 });
saved!(struct SavedCandidate for Candidate {
    id: EntityId, position: Vec3, relation: Relation, needs: Option<f32>,
});

#[derive(Serialize, Deserialize)]
pub(crate) enum Saved {
    V1 {
        agents: Vec<SavedSensor>,
        noises: Vec<SavedNoise>,
        next: u32,
        debt: u32,
        waiting: Vec<(EntityId, u32)>,
        candidates: Vec<SavedCandidate>,
        rays: Vec<Ray>,
        answers: Vec<Option<f32>>,
        /// Each with the tick on which it arrives.
        #[serde(default)]
        reports: Vec<(Tick, SavedReport)>,
    },
}

impl Part for Senses {
    type Saved = Saved;

    fn spawn(&mut self, new: &NewEntity) {
        let (contacts, looked_at) = (Perception::new(), new.now);
        let sensor = Sensor { contacts, looked_at, is_owed: true, is_waiting: false };
        self.sensors.set(new.index, new.agent.and(Some(sensor)));
    }

    fn despawn(&mut self, id: EntityId) {
        self.sensors.set(id.index(), None);
    }

    fn brain_changed(&mut self, mind: &Mind, _: &Scene, _: bool) {
        let (index, has_senses) = (mind.id.index(), mind.brain.program().senses.is_some());
        if let Some(mut sensor) = self.sensors.get_mut(index).filter(|_| !has_senses) {
            sensor.contacts.clone_from(&Perception::new());
        }
        self.cache
            .pages
            .get_mut(index / PAGE)
            .into_iter()
            .for_each(|it| it.schedule_version = None);
    }

    fn entity_hash(&self, id: EntityId) -> u64 {
        StateHasher::of(&self.sensors.get(id.index()))
    }

    fn save(&self) -> Saved {
        let Self { sensors, noises, rays, reports, cache: _ } = self;
        let reports =
            reports.iter().flat_map(|(due, all)| all.iter().map(|it| (*due, (*it).into())));
        let Rays { next, debt, waiting, candidates, asked: rays, answers } = rays.clone();
        let (agents, noises) = (convert(sensors.iter().cloned()), convert(noises.clone()));
        Saved::V1 {
            agents,
            noises,
            next,
            debt,
            waiting,
            candidates: convert(candidates),
            rays,
            answers,
            reports: reports.collect(),
        }
    }

    fn load(saved: Saved, loading: &Loading) -> LoadResult<Self> {
        let Saved::V1 { agents, noises, next, debt, waiting, candidates, rays, answers, reports } =
            saved;
        for contacts in agents.iter().map(|agent| agent.contacts.contacts()) {
            require(is_increasing(contacts.iter().map(|it| it.id)), "contacts are out of order")?;
            let has_meters = contacts.iter().all(|it| (0.0..=1.0).contains(&it.meter));
            require(has_meters, "a meter is out of range")?;
            positions(contacts.iter().map(|it| it.position))?;
        }
        positions(candidates.iter().map(|it| it.position))?;
        let is_valid =
            waiting.iter().all(|(id, _)| loading.has_slot(*id)) && answers.len() == rays.len();
        require(is_valid, "the rays are out of range")?;
        let rays =
            Rays { next, debt, waiting, candidates: convert(candidates), asked: rays, answers };
        let sensors = loading.column(agents.into_iter().map(Sensor::from))?;
        let mut senses = Self { sensors, rays, ..Self::default() };
        noises.into_iter().try_for_each(|noise| senses.add_noise(noise.into()))?;
        for (due, report) in reports {
            require((0.0..=1.0).contains(&report.contact.meter), "a meter is out of range")?;
            positions([report.contact.position])?;
            senses.reports.entry(due).or_default().push(report.into());
        }
        Ok(senses)
    }
}
