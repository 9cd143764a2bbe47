//! One agent's look: find who is in range, cast rays, and take in the result.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};

use super::{Sensing, find_passes, who_and_where};
use crate::base::{EntityId, MinMax, Tick, ground, prefetch};
use crate::brain::{SenseEvent, Signal};
use crate::sense::{Change, Cone, Contact, Relation, Sighting, clarity};
use crate::world::World;
use crate::world::agent::Agent;
use crate::world::lanes::{Lane, Scratch};

/// An entity that is seen unless something is in the way.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::world) struct Candidate {
    pub id: EntityId,
    pub position: glam::Vec3,
    pub relation: Relation,
    /// The least clarity at which it is seen, unless it needs no ray.
    pub needs: Option<f32>,
}

/// How far and how wide an agent sees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// How far it sees a target of visibility 1, with nothing in between.
    pub range: f32,
    /// The width of its cone from edge to edge, in degrees.
    pub cone: f32,
}

impl World {
    /// An agent's sight as it is now, if it has that sense.
    pub fn sight(&self, id: EntityId) -> Option<Sight> {
        let rules = self.mind(id).ok()?.brain.program().senses.as_ref()?;
        let sight = rules.sight.as_ref()?;
        self.read(id, |reader| Sight {
            range: sight.range.op.number(reader) as f32,
            cone: rules.cone.op.number(reader) as f32,
        })
        .ok()
    }
}

impl Sensing<'_> {
    /// Fills the lane's candidates, sorted by id.
    pub(super) fn find_candidates(&self, agent: &mut Agent, lane: &mut Lane) {
        agent.eyes.is_owed = false;
        lane.scratch.candidates.clear();
        let (scene, Some(rules)) = (self.frozen.scene, &agent.mind.brain.program().senses) else {
            return;
        };
        let me = &scene.bodies[agent.mind.id.index()];
        let (range, degrees, sphere) =
            agent.mind.read(self.frozen.around(&agent.perception), self.frozen.game(), |reader| {
                let number = |expr: &crate::brain::Expr| expr.op.number(reader) as f32;
                let sphere =
                    rules.sphere.as_ref().map(|(range, margin)| (number(range), number(margin)));
                (
                    rules.sight.as_ref().map_or(0.0, |sight| number(&sight.range).at_least(0.0)),
                    number(&rules.cone),
                    sphere,
                )
            });
        let (inner, outer) = sphere.map_or((-1.0, -1.0), |(range, margin)| {
            (range, range + if margin < 0.0 { range / 10.0 } else { margin })
        });
        // Often there is no one to see.
        let cone = LazyCell::new(|| Cone::new(me.facing, degrees));
        // Neighbors are mostly of one side, so the last answer is worth keeping.
        let mut last = ((me.faction, me.is_object), scene.relation(me, me));
        // They are listed first, so that the waits for their memory overlap.
        let Scratch { near, candidates, .. } = &mut *lane.scratch;
        near.clear();
        self.index.within(
            ground(me.position),
            outer.at_least(range * self.most_visible),
            |index, _| {
                prefetch(&scene.bodies[index as usize]);
                near.push(index);
            },
        );
        for &index in &*near {
            let other = &scene.bodies[index as usize];
            if last.0 != (other.faction, other.is_object) {
                last = ((other.faction, other.is_object), scene.relation(me, other));
            }
            let relation = last.1;
            if other.id == me.id
                || other.visibility == 0.0
                || !(rules.notices.is_empty() || rules.notices.contains(&relation))
            {
                continue;
            }
            let offset = other.position - me.position;
            let (distance, reach) = (offset.length(), range * other.visibility);
            let was_seen =
                || agent.perception.contact(other.id).is_some_and(|contact| contact.is_visible);
            let needs = if distance <= inner || (distance <= outer && was_seen()) {
                None
            } else if distance <= reach && reach > 0.0 && cone.covers(offset) {
                Some((distance / reach).at_least(f32::MIN_POSITIVE))
            } else {
                continue;
            };
            candidates.push(Candidate { id: other.id, position: other.position, relation, needs });
        }
        candidates.sort_unstable_by_key(|candidate| candidate.id);
    }

    /// Drops the candidates that the level hides.
    pub(super) fn cast_rays(&self, agent: &Agent, lane: &mut Lane) {
        let sight =
            agent.mind.brain.program().senses.as_ref().and_then(|rules| rules.sight.as_ref());
        let (Some(level), Some(sight), false) =
            (&self.frozen.scene.level, sight, lane.scratch.candidates.is_empty())
        else {
            return;
        };
        agent.mind.read(self.frozen.around(&agent.perception), self.frozen.game(), |reader| {
            find_passes(level, |material| material.sight, sight, reader, &mut lane.scratch.passes);
        });
        let eye = ground(self.frozen.scene.bodies[agent.mind.id.index()].position);
        let Scratch { candidates, passes, .. } = &mut *lane.scratch;
        candidates.retain(|candidate| {
            let passes = |material: crate::base::MaterialId| passes[material.index()];
            candidate.needs.is_none_or(|needs| {
                clarity(level, eye, ground(candidate.position), needs, passes) >= needs
            })
        });
    }

    /// Makes the lane's candidates all that the agent sees, and tells its mind what changed.
    pub(super) fn take_in(&self, agent: &mut Agent, lane: &mut Lane) {
        let Agent { mind, perception, eyes, every, .. } = agent;
        let (scene, now, rate) = (self.frozen.scene, self.frozen.now, self.frozen.rate);
        let clock = Tick(now.0.saturating_sub(mind.paused));
        let elapsed = rate.seconds(clock.since(std::mem::replace(&mut eyes.looked_at, clock)));
        let Some(rules) = &mind.brain.program().senses else { return };
        if lane.scratch.candidates.is_empty() && perception.contacts().is_empty() {
            return;
        }
        // An observer that waited long for its turn has not had its target in view all that time.
        let watched =
            elapsed.at_most(rules.every.at_least(rate.seconds(every.sense.into())).at_least(0.25));
        lane.scratch.sightings.clear();
        let (drain, memory) =
            mind.read(self.frozen.around(perception), self.frozen.game(), |reader| {
                lane.scratch.sightings.extend(lane.scratch.candidates.iter().map(
                    |&Candidate { id, position, relation, .. }| {
                        let fill = reader.with_it(0, id, || rules.fill.op.number(reader));
                        Sighting::new(id, position, relation, (fill * watched) as f32)
                    },
                ));
                (
                    (rules.drain.op.number(reader) * elapsed) as f32,
                    rate.ticks(rules.forget.op.number(reader)),
                )
            });
        let remembers = |contact: &Contact| {
            now.since(contact.sensed_at) < memory && scene.body(contact.id).is_some()
        };
        let mut signals = 0;
        perception.look(&lane.scratch.sightings, now, drain, remembers, |change, contact| {
            signals |= signal(change).bit();
            let (events, traced) = match change {
                Change::Seen => (&SenseEvent::SEEN, Some("seen")),
                Change::Lost => (&SenseEvent::LOST, Some("lost")),
                Change::Forgotten => (&SenseEvent::FORGOT, None),
                _ => return,
            };
            self.tell(
                mind,
                events,
                contact.relation,
                &who_and_where(contact.id, contact.position),
                &mut lane.output,
            );
            traced
                .into_iter()
                .for_each(|event| self.trace(mind.id, event, contact.id, &mut lane.output));
        });
        if signals != 0 {
            mind.raise(signals);
        }
    }
}

pub(super) fn signal(change: Change) -> Signal {
    match change {
        Change::Meter => Signal::Meters,
        Change::Moved => Signal::Places,
        _ => Signal::Contacts,
    }
}
