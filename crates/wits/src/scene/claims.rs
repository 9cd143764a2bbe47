//! Who holds the slots of each object.

use super::Scene;
use crate::base::EntityId;

impl Scene {
    /// The agents that hold a slot of an object.
    pub fn holders(&self, object: EntityId) -> impl Iterator<Item = EntityId> {
        self.claims[self.claims_on(object)].iter().map(|(_, holder)| *holder)
    }

    /// Whether `asker` holds a claim on `object`, or one of its slots is free.
    pub fn is_free(&self, object: EntityId, asker: EntityId) -> bool {
        let others = self.holders(object).filter(|holder| *holder != asker).count();
        self.body(object).is_some_and(|body| others < usize::from(body.slots))
    }

    pub(crate) fn set_claim(&mut self, object: EntityId, holder: EntityId, is_held: bool) {
        match (self.claims.binary_search(&(object, holder)), is_held) {
            (Err(at), true) => self.claims.insert(at, (object, holder)),
            (Ok(at), false) => _ = self.claims.remove(at),
            _ => return,
        }
        self.mark_changed(object);
    }

    pub(super) fn drop_claims_on(&mut self, object: EntityId) {
        self.claims.drain(self.claims_on(object));
    }

    fn claims_on(&self, object: EntityId) -> std::ops::Range<usize> {
        let first = self.claims.partition_point(|(claimed, _)| *claimed < object);
        first..first + self.claims[first..].iter().take_while(|it| it.0 == object).count()
    }
}
