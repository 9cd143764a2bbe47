//! Makes a world's state from a save that has been checked.

use std::sync::Arc;

use super::error::quotable;
use super::shape::{SavedAgent, SavedSlot, SavedWorld};
use super::{Report, SaveError};
use crate::base::{EntityId, Stamped, Words};
use crate::brain::{Around, Mapping, SavedBrain};
use crate::world::agent::Agent;
use crate::world::entities::Slot;
use crate::world::movement::Mover;
use crate::world::state::State;

impl SavedWorld {
    /// `present` gives the brains, and the settings that a save leaves alone.
    pub fn revive(self, present: &State) -> Result<(State, Report), SaveError> {
        let Self {
            settings,
            tick,
            leftover,
            posed_at,
            words,
            brains,
            terrain,
            slots,
            free_slots,
            spawned,
            departed,
            claims,
            effects,
            routes,
            relations,
            noises,
            looks,
            paths,
            flows,
            knocks,
            work,
            lod,
            pending,
        } = self;
        let mut state = State {
            tick,
            leftover,
            posed_at,
            noises,
            looks,
            paths,
            flows,
            knocks,
            work,
            bands: lod,
            pending: pending.revive(),
            ..State::new(settings.revive(&present.settings))
        };
        state.pending.is_tracing = present.pending.is_tracing;
        let (scene, entities) = (&mut state.scene, &mut state.entities);
        (scene.claims, scene.effects) = (claims, effects);
        (scene.routes, scene.relations) = (Arc::new(routes), relations);
        (entities.free, entities.spawned, entities.departed) =
            (free_slots, spawned, departed.into());
        terrain.revive(&mut state).map_err(SaveError::invalid)?;

        let mut agents = Vec::new();
        for SavedSlot { id, label, former_position, body, shown, agent } in slots {
            state.entities.slots.push(Slot { id, former_position });
            state.entities.give_label(id, label.filter(|_| body.is_some()));
            state.scene.bodies.push(body.unwrap_or_default());
            state.scene.shown.push(shown);
            agents.extend(agent.map(|agent| (id, agent)));
        }
        state.agents.resize_with(state.scene.bodies.len(), || None);
        let mut mappings = state.take_brains(brains, &words, present);
        for (id, agent) in agents {
            let mapping = mappings[agent.brain].as_mut();
            let mapping = mapping.map_err(|name| SaveError::MissingBrain(quotable(name)))?;
            mapping.check(&agent.mind).map_err(SaveError::invalid)?;
            state.revive_agent(id, *agent, mapping);
        }
        let mut report = Report::default();
        mappings.iter().flatten().for_each(|mapping| mapping.report(&mut report));
        Ok((state, report))
    }
}

impl State {
    /// Takes the brains of `present`. For each saved one it gives the way into its namesake, or its
    /// name if there is none.
    fn take_brains(
        &mut self,
        saved: Vec<SavedBrain>,
        words: &[String],
        present: &State,
    ) -> Vec<Result<Mapping, String>> {
        let mut known = Words::default();
        words.iter().for_each(|word| _ = known.add(word));
        present.brains.iter().for_each(|brain| known.extend(&brain.program().words));
        (self.words, self.brains) = (Arc::new(known), present.brains.clone());
        let mapping = |old: SavedBrain| {
            let Some(brain) = self.brains.iter_mut().find(|brain| brain.name() == old.name) else {
                return Err(old.name);
            };
            let mapping = Mapping::from_save(old, brain);
            *brain = mapping.brain.clone();
            Ok(mapping)
        };
        saved.into_iter().map(mapping).collect()
    }

    fn revive_agent(&mut self, id: EntityId, saved: SavedAgent, mapping: &mut Mapping) {
        let every = saved.periods();
        let SavedAgent {
            mind,
            contacts: perception,
            eyes,
            mut mover,
            think_every: _,
            sense_every: _,
            avoid_every: _,
            is_lod_pinned,
            stunned_until,
            brain: _,
        } = saved;
        let (now, rate) = (self.tick, self.settings.tick_rate);
        let around = Around { scene: Some(&self.scene), perception: &perception, now, rate };
        let revived = mapping.revive(&mind, id, around, &mut self.pending);
        let is_lost = !mover.is_finite();
        if is_lost {
            mover = Mover::new(self.scene.bodies[id.index()].facing);
        }
        let has_let_go = is_lost || revived.holds().count() != mind.hold_count();
        let mut agent = Agent {
            mind: Stamped::new(revived),
            perception,
            eyes,
            mover,
            every,
            is_lod_pinned,
            stunned_until,
        };
        self.refit(&mut agent, mapping, has_let_go);
        self.agents[id.index()] = Some(agent);
    }
}
