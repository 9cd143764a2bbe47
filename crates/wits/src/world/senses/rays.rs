//! Observers take turns when rays are rationed, or when the game answers them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Candidate, Sensing, sensing};
use crate::base::EntityId;
use crate::base::reusable;
use crate::brain::Error;
use crate::world::record::{Input, record};
use crate::world::step::{Lent, frozen};
use crate::world::{Answerer, World};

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
    #[derive(Default, Serialize, Deserialize)]
    pub(in crate::world) struct Looks {
        /// The entity index at which the next turn begins.
        next: u32,
        /// Rays cast beyond the budget by an observer that needed more than all of it.
        debt: u32,
        /// The observers that wait for the game, each with the number of its candidates.
        waiting: Vec<(EntityId, u32)>,
        candidates: Vec<Candidate>,
        /// One for each candidate that needs one.
        rays: Vec<Ray>,
        answers: Vec<Option<f32>>,
    }
}

impl Looks {
    /// Whether a world with this many entity slots can take it from a save.
    pub fn is_sound(&self, slots: usize) -> bool {
        self.waiting.iter().all(|(observer, _)| observer.index() < slots)
            && self.candidates.iter().all(|candidate| candidate.position.is_finite())
            && self.answers.len() == self.rays.len()
    }
}

impl World {
    /// The rays to answer before the next step, when [`Settings::rays`](crate::Settings::rays) is
    /// the game's. A target whose ray gets no answer stays as seen or unseen as it was.
    pub fn rays(&self) -> &[Ray] {
        &self.state.looks.rays
    }

    /// Answers one of [`World::rays`] with the share of sight range left along it: 1 when it is
    /// clear, 0 when it is blocked.
    pub fn answer_ray(&mut self, index: usize, clarity: f32) -> Result<(), Error> {
        record!(self.answer_ray(index, clarity), Input::AnswerRay(index, clarity));
        if !(0.0..=1.0).contains(&clarity) {
            return Err(Error::OutOfRange { what: "a ray's clarity", range: "from 0 to 1" });
        }
        let answer = self.state.looks.answers.get_mut(index);
        *answer.ok_or(Error::OutOfRange {
            what: "a ray's index",
            range: "below the number of rays",
        })? = Some(clarity);
        Ok(())
    }

    pub(super) fn look_in_turn(&mut self, game: Lent) {
        let sensing = sensing!(self, game);
        let (looks, agents, settings) =
            (&mut self.state.looks, &mut self.state.agents, &self.state.settings);
        let budget = settings.ray_budget.map_or(u32::MAX, |budget| budget.max(1));
        let mut spent = looks.debt;
        let first = (looks.next as usize).min(agents.len());
        for index in (first..agents.len()).chain(0..first) {
            let Some(agent) =
                agents[index].as_mut().filter(|agent| agent.may_look(sensing.frozen.now))
            else {
                continue;
            };
            let lane = self.lanes.of(index);
            sensing.find_candidates(agent, lane);
            let aimed =
                lane.scratch.candidates.iter().filter(|candidate| candidate.needs.is_some());
            let total = spent.saturating_add(aimed.clone().count() as u32);
            if total > budget && spent > 0 {
                agent.eyes.is_owed = true;
                looks.next = index as u32;
                break;
            }
            if settings.rays == Answerer::Game && total > spent {
                let (observer, from) = (agent.mind.id, sensing.frozen.scene.bodies[index].position);
                looks.rays.extend(aimed.map(|candidate| Ray {
                    observer,
                    target: candidate.id,
                    from,
                    to: candidate.position,
                }));
                looks.waiting.push((observer, lane.scratch.candidates.len() as u32));
                looks.candidates.append(&mut lane.scratch.candidates);
                agent.eyes.is_waiting = true;
            } else {
                sensing.cast_rays(agent, lane);
                sensing.take_in(agent, lane);
                lane.note(agent);
            }
            spent = total;
            self.lanes.counted += 1;
        }
        looks.debt = spent.saturating_sub(budget);
        looks.answers.resize(looks.rays.len(), None);
    }

    pub(in crate::world) fn take_ray_answers(&mut self, game: Lent) {
        let sensing = sensing!(self, game);
        let looks = &mut self.state.looks;
        let (mut candidates, mut answers) = (looks.candidates.drain(..), looks.answers.drain(..));
        for (observer, count) in looks.waiting.drain(..) {
            let agent = self.state.agents[observer.index()]
                .as_mut()
                .filter(|agent| agent.mind.id == observer);
            let lane = self.lanes.of(observer.index());
            lane.scratch.candidates.clear();
            lane.scratch.candidates.extend(candidates.by_ref().take(count as usize).filter(
                |candidate| {
                    let before = || {
                        agent
                            .as_ref()
                            .and_then(|agent| agent.perception.contact(candidate.id))
                            .is_some_and(|contact| contact.is_visible)
                    };
                    let is_clear = candidate.needs.is_none_or(|needs| {
                        answers.next().flatten().map_or_else(before, |left| left >= needs)
                    });
                    is_clear && sensing.frozen.scene.body(candidate.id).is_some()
                },
            ));
            let Some(agent) = agent else { continue };
            agent.eyes.is_waiting = false;
            if agent.stunned_until <= sensing.frozen.now {
                sensing.take_in(agent, lane);
                lane.note(agent);
            }
        }
        looks.rays.clear();
    }
}
