//! One agent's sensing state, and all that it works with while it senses.

use glam::Vec3;
use serde::Serialize;

use super::sight::Candidate;
use crate::base::{EntityId, Material, Name, Row, RowMut, Tick, Value, reusable};
use crate::brain::{Mind, Output, Reach, Reader, SenseEvent, SenseRules, Warning};
use crate::scene::{Body, LineEnd, Scene};
use crate::sense::{Perception, Relation, Sighting};
use crate::sim::schedule::Timing;
use crate::sim::{MindMut, Outbox, Step, View};

reusable! {
    #[derive(Serialize)]
    pub(crate) struct Sensor {
        pub(super) contacts: Perception,
        /// On the agent's own clock.
        pub(super) looked_at: Tick,
        /// The agent is due to look, and has not looked yet.
        pub(super) is_owed: bool,
        /// The game has yet to answer its rays.
        pub(super) is_waiting: bool,
    }
}

impl Row for Sensor {
    type Summary = ();

    #[inline]
    fn prefetch_copy(from: &[Option<Self>], to: &[Option<Self>], index: usize) {
        let ahead = [from, to].into_iter().filter_map(|rows| rows.get(index + 16)?.as_ref());
        ahead.for_each(|sensor| crate::base::prefetch(sensor.contacts.contacts()));
    }
}

/// The memory that one thread reuses from one agent to the next.
#[derive(Default)]
pub(super) struct Scratch {
    /// The indices of the bodies within range of a look.
    pub near: Vec<u32>,
    pub candidates: Vec<Candidate>,
    pub sightings: Vec<Sighting>,
    /// The share of a sense that passes each material, for the agent at hand.
    pub passes: Vec<f32>,
}

/// One agent while it looks or listens.
pub(super) struct Perceiver<'a> {
    pub step: &'a Step<'a>,
    pub scene: &'a Scene,
    pub body: &'a Body,
    pub timing: &'a Timing,
    pub sensor: RowMut<'a, Sensor>,
    pub mind: MindMut<'a>,
    pub output: &'a mut Output,
    pub reports: &'a mut Vec<(Tick, super::Report)>,
    pub scratch: &'a mut Scratch,
}

impl<'a> Perceiver<'a> {
    #[inline]
    pub fn new(
        &View { step, scene, schedule }: &View<'a>,
        rows: Option<(RowMut<'a, Sensor>, MindMut<'a>)>,
        Outbox { output, reports, .. }: &'a mut Outbox,
        scratch: &'a mut Scratch,
    ) -> Option<Self> {
        let (sensor, mind) = rows?;
        let (body, timing) = (&scene.bodies[mind.id.index()], schedule.of(mind.id.index()));
        Some(Self { step, scene, body, timing, sensor, mind, output, reports, scratch })
    }

    pub fn may_look(&self) -> bool {
        self.sensor.is_owed
            && !self.sensor.is_waiting
            && !self.timing.is_stunned(self.step.now)
            && self.mind.brain.program().senses.is_some()
    }
}

/// Gives a mind the event for one relation and the event for all.
pub(super) fn tell(
    mind: &mut Mind,
    events: &[Name; 5],
    relation: Relation,
    args: &[(Name, Value)],
    output: &mut Output,
) {
    for event in [events[relation as usize], events[4]] {
        mind.borrow_inbox(event, output);
        if mind.deliver(event, args.iter().copied()).is_err() {
            output.warnings.push(Warning::full_inbox(mind.id));
        }
    }
}

pub(super) fn trace(
    (now, scene): (Tick, &Scene),
    observer: EntityId,
    event: &'static str,
    other: EntityId,
    output: &mut Output,
) {
    if let Some(entry) = output.note(now, observer, event, || None) {
        entry.name = scene.entities.describe(other);
    }
}

pub(super) fn who_and_where(who: EntityId, at: Vec3) -> [(Name, Value); 2] {
    [(SenseEvent::WHO, who.into()), (SenseEvent::AT, at.into())]
}

/// Where an agent's eyes and ears are.
pub(crate) fn head(scene: &Scene, body: &Body, rules: &SenseRules, reader: &Reader) -> LineEnd {
    let height = rules.height(reader).unwrap_or_else(|| body.sight_height());
    scene.terrain.line_end(body.position, height)
}

/// Fills `passes` with the share of a sense that gets through each material, for one agent.
pub(crate) fn find_passes(
    scene: &Scene,
    usual: fn(&Material) -> f32,
    reach: &Reach,
    reader: &Reader,
    passes: &mut Vec<f32>,
) {
    passes.clear();
    passes.extend(scene.terrain.sensed_materials().map(|material| {
        let own = reach.through.iter().find(|(name, _)| *name == material.name);
        own.map_or(usual(material), |(_, share)| (share.op.number(reader) as f32).clamp(0.0, 1.0))
    }));
}
