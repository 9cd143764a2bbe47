//! The sense phase: who looks and listens on this tick, and what comes of it.

mod hearing;
mod outline;
mod rays;
mod sight;

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

pub(super) use hearing::Noise;
#[cfg(feature = "inspect")]
pub use outline::Cone;
pub(super) use rays::Looks;
pub use rays::Ray;
pub(super) use sight::Candidate;
pub use sight::Sight;

use super::agent::Agent;
use super::entities::Entities;
use super::lanes::{Lane, PAGE};
use super::roster::MEMORY_WORDS;
use super::step::{Frozen, Lent, frozen};
use super::{Answerer, World};
use crate::base::{EntityId, Level, Material, MinMax, Name, SpatialIndex, Tick, ground, prefetch};
use crate::brain::{Mind, Output, Reach, Reader, SenseEvent, Value, Warning};
use crate::sense::Relation;

/// Half a common sight range, which suits the index best.
const CELL_SIZE: f32 = 6.0;
/// With smaller cells, a look would cross too many rows of them.
const LEAST_CELL_SIZE: f32 = 2.0;

/// When an agent looks.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Eyes {
    /// On the agent's own clock.
    looked_at: Tick,
    /// Its turn has come, and it has not looked yet.
    is_owed: bool,
    /// The game has yet to answer its rays.
    is_waiting: bool,
}

impl Eyes {
    pub fn new(now: Tick) -> Self {
        Self { looked_at: now, is_owed: true, is_waiting: false }
    }
}

/// What the sense phase reads.
struct Sensing<'a> {
    frozen: Frozen<'a>,
    index: &'a SpatialIndex,
    most_visible: f32,
    entities: &'a Entities,
}

macro_rules! sensing {
    ($world:expr, $game:expr) => {
        Sensing {
            frozen: frozen!($world.state, $game),
            index: &$world.index,
            most_visible: $world.most_visible,
            entities: &$world.state.entities,
        }
    };
}
use sensing;

impl World {
    pub(super) fn sense(&mut self, game: Lent) {
        if self.state.brains.iter().any(|brain| brain.program().senses.is_some()) {
            self.refresh_index();
            self.look(game);
            self.hear_noises(game);
            self.lanes.gather(&mut self.output);
        }
        self.retire_noises();
    }

    pub(super) fn refresh_index(&mut self) {
        if std::mem::take(&mut self.index_is_stale) {
            let state = &self.state;
            let avoids = state.brains.iter().any(|brain| brain.program().body.avoid.is_some());
            // Avoidance asks most often, and about the shortest distance.
            let cell_size = state.settings.avoidance.cell_size().at_least(LEAST_CELL_SIZE);
            let cell_size = if avoids { cell_size } else { CELL_SIZE };
            // The bits of positive numbers rise as they do.
            let most = AtomicU32::new(0);
            self.index.rebuild_with(&self.lanes.team, cell_size, &state.scene.bodies, |body| {
                (!body.id.is_none()).then(|| {
                    if body.visibility > f32::from_bits(most.load(Relaxed)) {
                        most.fetch_max(body.visibility.to_bits(), Relaxed);
                    }
                    ground(body.position)
                })
            });
            self.most_visible = f32::from_bits(most.into_inner());
        }
    }

    fn look(&mut self, game: Lent) {
        let takes_turns =
            self.state.settings.ray_budget.is_some() || self.state.settings.rays == Answerer::Game;
        let sensing = sensing!(self, game);
        let Frozen { now, rate, .. } = sensing.frozen;
        let look = |agent: &mut Agent, lane: &mut Lane| {
            let (at, every) = (agent.mind.id.index() % PAGE, agent.looks_every(rate));
            let rules = agent.mind.brain.program().senses.as_ref();
            lane.roster.listeners.set(at, rules.is_some_and(|rules| rules.hearing.is_some()));
            let Some(every) = every else { return lane.roster.looks.book(at, Tick::NEVER) };
            agent.eyes.is_owed |= agent.has_turn(every, now);
            if !takes_turns && agent.may_look(now) {
                lane.counted += 1;
                sensing.find_candidates(agent, lane);
                sensing.cast_rays(agent, lane);
                sensing.take_in(agent, lane);
            }
            let every = if agent.eyes.is_owed && !takes_turns { 1 } else { every };
            lane.roster.looks.book(at, agent.next_turn(every, now.plus(1)));
        };
        self.lanes.each(
            self.state.agents.chunks_mut(PAGE).zip(sensing.frozen.scene.bodies.chunks(PAGE)),
            |lane| lane.roster.looks.is_due(now),
            |(page, bodies), lane| {
                let due = lane.roster.looks.take_due(now, lane.roster.agents);
                due.for_each(|at| prefetch(&bodies[at]));
                lane.roster.prefetch(due);
                due.for_each(|at| sensing.index.prefetch(ground(bodies[at].position), CELL_SIZE));
                due.prefetch(page, MEMORY_WORDS);
                lane.visit(page, due, look);
            },
        );
        if takes_turns {
            self.look_in_turn(game);
        }
    }
}

impl Agent {
    fn may_look(&self, now: Tick) -> bool {
        self.eyes.is_owed
            && !self.eyes.is_waiting
            && self.stunned_until <= now
            && self.mind.brain.program().senses.is_some()
    }
}

/// Fills `passes` with the share of a sense that gets through each material, for one agent.
fn find_passes(
    level: &Level,
    usual: fn(&Material) -> f32,
    reach: &Reach,
    reader: &Reader,
    passes: &mut Vec<f32>,
) {
    passes.clear();
    passes.extend(level.materials().iter().map(|material| {
        let own = reach.through.iter().find(|(name, _)| *name == material.name);
        own.map_or(usual(material), |(_, share)| (share.op.number(reader) as f32).clamp(0.0, 1.0))
    }));
}

impl Sensing<'_> {
    /// Gives a mind the event for one relation and the event for all.
    fn tell(
        &self,
        mind: &mut Mind,
        events: &[Name; 5],
        relation: Relation,
        args: &[(Name, Value)],
        output: &mut Output,
    ) {
        for event in [events[relation as usize], events[4]] {
            if mind.deliver(event, args.iter().copied()).is_err() {
                output.warnings.push(Warning::full_inbox(mind.id));
            }
        }
    }

    fn trace(&self, observer: EntityId, event: &'static str, other: EntityId, output: &mut Output) {
        if let Some(entry) = output.note(self.frozen.now, observer, event, || None) {
            entry.name = self.entities.describe(other);
        }
    }
}

fn who_and_where(who: EntityId, at: glam::Vec3) -> [(Name, Value); 2] {
    [(SenseEvent::WHO, who.into()), (SenseEvent::AT, at.into())]
}
