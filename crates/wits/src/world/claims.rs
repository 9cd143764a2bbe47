//! Grants and frees the slots of objects.

use super::World;
use super::state::State;
use crate::base::EntityId;
use crate::brain::Failure;

impl World {
    /// The agents that hold a slot of an object.
    pub fn holders(&self, object: EntityId) -> impl Iterator<Item = EntityId> {
        self.state.scene.holders(object)
    }

    /// A holder that let go and asked again within one think keeps its slot. The rest go to those
    /// who ask, in the order of their ids.
    pub(super) fn settle_claims(&mut self) {
        let state = &mut self.state;
        for (object, holder) in self.output.released.drain(..) {
            let asks_again =
                |&(asker, _, wanted): &(EntityId, _, EntityId)| (asker, wanted) == (holder, object);
            if !self.lanes.of(holder.index()).claims.iter().any(asks_again) {
                state.free_claim(object, holder);
            }
        }
        for lane in self.lanes.all.iter_mut().filter(|lane| !lane.claims.is_empty()) {
            let mut asked = std::mem::take(&mut lane.claims);
            for (holder, hold, object) in asked.drain(..) {
                let outcome = state.grant_claim(object, holder);
                if let Some(agent) = &mut state.agents[holder.index()] {
                    agent.mind.resolve(hold, outcome);
                    lane.note(agent);
                }
            }
            lane.claims = asked;
        }
    }
}

impl State {
    fn grant_claim(&mut self, object: EntityId, holder: EntityId) -> Result<(), Failure> {
        self.scene.body(object).ok_or(Failure::Gone)?;
        if !self.scene.is_free(object, holder) {
            return Err(Failure::Taken);
        }
        if let Err(at) = self.scene.claims.binary_search(&(object, holder)) {
            self.scene.claims.insert(at, (object, holder));
            self.changed.push(object.index() as u32);
        }
        Ok(())
    }

    fn free_claim(&mut self, object: EntityId, holder: EntityId) {
        if let Ok(at) = self.scene.claims.binary_search(&(object, holder)) {
            self.scene.claims.remove(at);
            self.changed.push(object.index() as u32);
        }
    }

    /// Frees what a despawned entity held, and forgets who held it.
    pub(super) fn free_claims_after_despawn(&mut self, id: EntityId) {
        while let Some((object, holder)) = self.pending.released.pop() {
            self.free_claim(object, holder);
        }
        let claims = &mut self.scene.claims;
        claims.drain(
            claims.partition_point(|(object, _)| *object < id)
                ..claims.partition_point(|(object, _)| *object <= id),
        );
    }
}
