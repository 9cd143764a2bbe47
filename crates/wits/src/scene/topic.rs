//! What a sleeping agent can watch beside its keys, its senses and single entities.

use super::{Entities, Scene};
use crate::base::Name;

/// Something in the scene that changes now and then, such as which entities are of a kind. Topics are
/// numbered after all entities. Two may share a number, which costs only an early wake.
#[derive(Clone, Copy)]
pub(crate) struct Topic(pub u32);

impl Topic {
    /// Every change to an entity or a topic.
    pub const ANY: Self = Self(Entities::MOST as u32);
    /// The game has set the time of day.
    pub const CALENDAR: Self = Self::new("calendar", Name::NONE);

    /// One subject of a family of topics.
    pub const fn new(family: &str, subject: Name) -> Self {
        Self(Self::ANY.0 + 1 + ((Name::new(family).0 ^ subject.0) % (1 << 31)) as u32)
    }

    /// An entity of this kind comes or goes.
    pub fn kind(kind: Name) -> Self {
        Self::new("kind", kind)
    }
}

impl Scene {
    /// Wakes the agents that watch a topic.
    pub(crate) fn mark_topic(&mut self, topic: Topic) {
        self.changed.push(topic.0);
    }
}
