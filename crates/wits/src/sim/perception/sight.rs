//! One agent's look: find who is in range, cast rays, and update its contacts.

use std::cell::LazyCell;

use glam::Vec3;
use serde::Serialize;

use super::sensor::{Perceiver, Scratch, find_passes, head, tell, trace, who_and_where};
use super::sharing::Teller;
use crate::base::{EntityId, MinMax, Tick, ground, prefetch};
use crate::brain::{Expr, SenseEvent, Signal};
use crate::scene::Body;
use crate::sense::{Change, Cone, Contact, Relation, Sighting};

/// An entity that is seen unless something is in the way.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Candidate {
    pub id: EntityId,
    pub position: Vec3,
    pub relation: Relation,
    /// The lowest ray clarity at which the candidate is seen. None if no ray is needed.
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

impl Perceiver<'_> {
    /// Fills the scratch's candidates, sorted by id.
    pub fn find_candidates(&mut self) {
        self.sensor.is_owed = false;
        let (scene, me, contacts) = (self.scene, self.body, &self.sensor.contacts);
        let Scratch { near, candidates, .. } = self.scratch;
        candidates.clear();
        // Only a group is an object with a brain. It knows what it is told, and senses nothing.
        let rules = self.mind.brain.program().senses.as_ref().filter(|_| !me.is_object);
        let Some(rules) = rules else { return };
        let (range, degrees, sphere) = self.step.read(&self.mind, scene, contacts, |reader| {
            let number = |expr: &Expr| expr.op.number(reader) as f32;
            let range =
                rules.sight.as_ref().map_or(0.0, |sight| number(&sight.range).at_least(0.0));
            let sphere =
                rules.sphere.as_ref().map(|(range, margin)| (number(range), number(margin)));
            (range, number(&rules.cone), sphere)
        });
        let (inner, outer) = sphere.map_or((-1.0, -1.0), |(range, margin)| {
            (range, range + if margin < 0.0 { range / 10.0 } else { margin })
        });
        // Often there is no one to see.
        let cone = LazyCell::new(|| Cone::new(me.facing, degrees));
        // Neighbors are mostly of one side, so the last answer is worth keeping.
        let mut last = ((me.faction, me.is_object), scene.relation(me, me));
        // The bodies are listed first, so that the waits for their memory overlap.
        let index = scene.bodies.index();
        near.clear();
        index.points.within(
            ground(me.position),
            outer.at_least(range * index.most_visible),
            |index, _| {
                prefetch(&scene.bodies[index as usize]);
                near.push(index);
            },
        );
        for other in near.iter().map(|index| &scene.bodies[*index as usize]) {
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
            let was_seen = || contacts.contact(other.id).is_some_and(|contact| contact.is_visible);
            let needs = if distance <= inner || (distance <= outer && was_seen()) {
                None
            } else if distance <= reach && reach > 0.0 && cone.covers(sight_line(me, offset)) {
                Some((distance / reach).at_least(f32::MIN_POSITIVE))
            } else {
                continue;
            };
            candidates.push(Candidate { id: other.id, position: other.position, relation, needs });
        }
        candidates.sort_unstable_by_key(|candidate| candidate.id);
    }

    /// Drops the candidates that the level hides.
    pub fn cast_rays(&mut self) {
        let Scratch { candidates, passes, .. } = self.scratch;
        let (scene, terrain) = (self.scene, &self.scene.terrain);
        let Some(rules) = &self.mind.brain.program().senses else { return };
        let can_hide = !candidates.is_empty() && (terrain.level.is_some() || terrain.has_floors());
        let Some(sight) = rules.sight.as_ref().filter(|_| can_hide) else { return };
        let eye = self.step.read(&self.mind, scene, &self.sensor.contacts, |reader| {
            find_passes(scene, |material| material.sight, sight, reader, passes);
            head(scene, self.body, rules, reader)
        });
        candidates.retain(|&Candidate { id, position, needs, .. }| {
            needs.is_none_or(|needs| {
                let target = terrain.line_end(position, scene.bodies[id.index()].sight_height());
                terrain.clarity(eye, target, needs, |material| passes[material]) >= needs
            })
        });
    }

    /// Turns the candidates into the agent's visible contacts, and tells its mind what changed.
    pub fn update_contacts(&mut self) {
        let Self { step, scene, sensor, mind, output, reports, .. } = self;
        let (Scratch { candidates, sightings, .. }, now, rate) =
            (&mut *self.scratch, step.now, step.rate);
        let clock = Tick(now.0.saturating_sub(mind.paused));
        let ticks = clock.since(std::mem::replace(&mut sensor.looked_at, clock));
        let elapsed = rate.seconds(ticks);
        let Some(rules) = &mind.brain.program().senses else { return };
        if candidates.is_empty() && sensor.contacts.contacts().is_empty() {
            return;
        }
        // Cap the time, since a target was not in view for all of a long wait between looks.
        let period = rules.every.at_least(rate.seconds(self.timing.every.sense.into()));
        let watched = elapsed.at_most(period.at_least(0.25));
        sightings.clear();
        let (drain, memory) = step.read(mind, scene, &sensor.contacts, |reader| {
            sightings.extend(candidates.iter().map(
                |&Candidate { id, position, relation, .. }| {
                    let fill = reader.with_it(0, id, || rules.fill.op.number(reader));
                    Sighting::new(id, position, relation, (fill * watched) as f32)
                },
            ));
            let drain = rules.drain.op.number(reader) * elapsed;
            (drain as f32, rate.ticks(rules.forget.op.number(reader)))
        });
        let remembers = |contact: &Contact| {
            now.since(contact.sensed_at) < memory && scene.body(contact.id).is_some()
        };
        let (mut signals, teller) = (0, Teller::of(mind, &sensor.contacts, scene, step));
        sensor.contacts.look(sightings, now, drain, remembers, |change, contact| {
            signals |= signal(change).bit();
            let (events, traced) = match change {
                Change::Seen => (&SenseEvent::SEEN, Some("seen")),
                Change::Lost => (&SenseEvent::LOST, Some("lost")),
                Change::Forgotten => (&SenseEvent::FORGOT, None),
                _ => return,
            };
            if let Some(teller) = teller.filter(|_| change != Change::Forgotten) {
                reports.extend(teller.report(contact, change == Change::Seen, scene));
            }
            tell(
                mind,
                events,
                contact.relation,
                &who_and_where(contact.id, contact.position),
                output,
            );
            traced
                .into_iter()
                .for_each(|word| trace((now, scene), mind.id, word, contact.id, output));
        });
        if signals != 0 {
            mind.raise(signals);
        }
        if let Some(teller) = teller {
            self.report_visible(teller, ticks);
        }
    }
}

/// The offset at which a cone must cover a target. Bodies are tall, so one that is a little higher or
/// lower is still straight ahead, however near it is.
#[inline]
fn sight_line(me: &Body, offset: Vec3) -> Vec3 {
    if offset.y == 0.0 {
        return offset;
    }
    offset.with_y((offset.y.abs() - me.sight_height()).at_least(0.0).copysign(offset.y))
}

pub(super) fn signal(change: Change) -> Signal {
    match change {
        Change::Meter => Signal::Meters,
        Change::Moved => Signal::Places,
        _ => Signal::Contacts,
    }
}
