//! The section for the minds, which are carried into brains that may have been edited since.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Report, SaveError, quotable};
use crate::base::EntityId;
use crate::brain::{Brain, Env, Mapping, SavedBrain, SavedMind, SavedOutput};
use crate::scene::Scene;
use crate::sim::Sim;
use crate::sim::check::{LoadResult, is_increasing, require};
use crate::sim::think::Minds;

#[derive(Serialize, Deserialize)]
pub(super) enum Saved {
    V1 {
        brains: Vec<SavedBrain>,
        /// Each agent with the place of its brain among `brains`.
        agents: Vec<(EntityId, usize, SavedMind)>,
        pending: SavedOutput,
    },
}

impl Saved {
    pub fn of(minds: &Minds) -> Result<Self, SaveError> {
        let mut fault = None;
        let agents = minds.iter().map(|mind| {
            let brain =
                minds.brains.iter().take_while(|it| !it.has_program_of(&mind.brain)).count();
            (mind.id, brain, SavedMind::of(mind, &mut fault))
        });
        let (agents, brains) =
            (agents.collect(), minds.brains.iter().map(SavedBrain::of).collect());
        let saved = Self::V1 { brains, agents, pending: SavedOutput::of(&minds.pending) };
        fault.map_or(Ok(saved), |fault| Err(SaveError::Unsavable(fault)))
    }

    /// The entities that have a mind.
    pub fn agents(&self, scene: &Scene) -> LoadResult<Vec<EntityId>> {
        let Self::V1 { brains, agents, pending } = self;
        let names = BTreeSet::from_iter(brains.iter().map(|brain| &brain.name));
        require(names.len() == brains.len(), "two brains have one name")?;
        require(agents.iter().all(|it| it.1 < brains.len()), "an agent's brain is not listed")?;
        let has_slots =
            pending.released.iter().all(|(_, holder)| holder.index() < scene.bodies.len());
        require(has_slots, "a claim's holder is out of range")?;
        let ids: Vec<_> = agents.iter().map(|(id, ..)| *id).collect();
        let have_bodies = ids.iter().all(|id| scene.body(*id).is_some());
        require(have_bodies && is_increasing(&ids), "a mind has no body of its own")?;
        Ok(ids)
    }

    /// Call it last. Each agent gets the one of `present` that has its brain's name.
    pub fn load(
        self,
        present: &[Brain],
        is_tracing: bool,
        sim: &mut Sim,
    ) -> Result<Report, SaveError> {
        let Self::V1 { brains, agents, pending } = self;
        sim.minds.pending = pending.restore();
        sim.minds.pending.is_tracing = is_tracing;
        for brain in present {
            Arc::make_mut(&mut sim.scene.words).extend(&brain.program().words);
            sim.minds.brains.put(brain.clone());
        }
        let mapping = |old: SavedBrain| {
            let brain = sim.minds.brains.get(&old.name).ok_or_else(|| quotable(&old.name))?;
            let mapping = Mapping::from_save(old, brain);
            sim.minds.brains.put(mapping.brain.clone());
            Ok(mapping)
        };
        let mut mappings: Vec<Result<Mapping, String>> = brains.into_iter().map(mapping).collect();
        sim.minds.column.reach(sim.scene.bodies.len());
        for (id, brain, saved) in agents {
            let mapping =
                mappings[brain].as_mut().map_err(|it| SaveError::MissingBrain(it.clone()))?;
            mapping.check(&saved).map_err(SaveError::invalid)?;
            let is_in_range = saved.stunned_ticks <= sim.schedule.of(id.index()).stunned_until.0;
            require(is_in_range, "an agent's times are out of range")?;
            let (now, rate) = (sim.clock.tick, sim.settings.tick_rate);
            let perception = sim.perception.contacts(id.index());
            let around = Env {
                scene: Some(&sim.scene),
                perception,
                now,
                rate,
                floor_gap: sim.settings.avoidance.floor_gap,
            };
            let mind = mapping.restore(&saved, id, around, &mut sim.minds.pending);
            let released_holds = mind.holds().count() != saved.holds.len();
            sim.minds.set(id.index(), Some(mind));
            sim.refit(id, mapping, released_holds);
        }
        let mut report = Report::default();
        mappings.iter().flatten().for_each(|mapping| mapping.report(&mut report));
        Ok(report)
    }
}
