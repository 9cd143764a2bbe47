//! The simulation: the scene, the minds, and the parts that act on them.
//!
//! A part is a folder. It owns its data and has a `run`, whose `&` arguments are what it reads and
//! whose `&mut` arguments are what it writes. To add one, implement [`Part`], list it in `parts!`
//! below, and call its `run` from the step. It is then copied, hashed and saved with the rest.

#![allow(clippy::too_many_arguments, reason = "a part's `run` names all that it reads and writes")]

pub(crate) mod avoidance;
pub(crate) mod check;
pub(crate) mod clock;
pub(crate) mod effects;
pub(crate) mod formations;
pub(crate) mod groups;
pub(crate) mod influence;
pub(crate) mod knockback;
mod lifecycle;
pub(crate) mod locomotion;
pub(crate) mod mobility;
mod part;
pub(crate) mod pathing;
pub(crate) mod perception;
mod places;
pub(crate) mod planning;
pub(crate) mod schedule;
pub(crate) mod settings;
mod spawn;
mod step;

#[cfg(test)]
mod tests;
pub(crate) mod think;

use serde::{Deserialize, Serialize};

pub(crate) use part::{Loading, NewEntity, Part, convert, saved};
pub use settings::{Answerer, Settings};
pub use spawn::Spawn;
pub(crate) use spawn::SpawnSettings;
pub(crate) use step::{GameData, Outbox, Outboxes, Step, View};

use self::avoidance::Avoidance;
use self::check::{LoadResult, require};
use self::locomotion::Movers;
use self::pathing::Pathing;
use self::perception::Senses;
use self::schedule::Schedule;
use self::think::{MindMut, Minds};
use crate::base::{Cache, EntityId, StateHasher, reusable};
use crate::brain::{Mind, Registry};
use crate::scene::Scene;

/// Declares [`Sim`], and the calls that go to each of its parts in turn.
macro_rules! parts {
    ($($name:ident: $part:ty,)*) => {
        reusable! {
            /// All that bears on what happens next. A snapshot is a clone of it, and the state hash
            /// is its `Serialize`.
            #[derive(Default, Serialize)]
            pub(crate) struct Sim {
                #[serde(serialize_with = "settings::serialize")]
                pub settings: Settings,
                pub clock: clock::Clock,
                pub scene: Scene,
                pub minds: Minds,
                pub avoidance: Cache<Avoidance>,
                $(pub $name: $part,)*
            }
        }

        /// A section for each part. A save from before a part existed has none for it. A section of an
        /// unknown part is refused, since skipping it would lose its data.
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct SavedParts {
            $(pub $name: Option<<$part as Part>::Saved>,)*
        }

        impl Sim {
            fn spawn_in_parts(&mut self, id: EntityId, is_agent: bool) {
                let new = NewEntity::of(id, is_agent, &self.scene, self.clock.tick);
                $(self.$name.spawn(&new);)*
            }

            fn despawn_in_parts(&mut self, id: EntityId) {
                $(self.$name.despawn(id);)*
            }

            fn brain_changed_in_parts(&mut self, index: usize, released_holds: bool) {
                let Some(mind): Option<&Mind> = self.minds.get(index) else { return };
                influence::brain_changed(mind, &mut self.scene, (self.clock.tick, self.settings.tick_rate));
                $(self.$name.brain_changed(mind, &self.scene, released_holds);)*
            }

            /// A hash of one entity, which tells where two runs part ways.
            pub fn entity_hash(&self, id: EntityId) -> u64 {
                let (index, parts) = (id.index(), [$(self.$name.entity_hash(id)),*]);
                let mind = self.minds.get(index).map(Mind::hash);
                StateHasher::of(&(&self.scene.bodies[index], self.scene.shown.get(index), mind, parts))
            }

            pub fn save_parts(&self) -> SavedParts {
                SavedParts { $($name: Some(self.$name.save()),)* }
            }

            /// Call it once the scene is loaded. `agents` are the entities that have a mind.
            pub fn load_parts(&mut self, saved: SavedParts, agents: &[EntityId]) -> LoadResult {
                let loading = Loading { scene: &self.scene, agents, now: self.clock.tick };
                $(self.$name = loading.part(saved.$name)?;)*
                Ok(())
            }
        }
    };
}

// Each name is also the key of its section in a save, so it never changes.
parts! {
    schedule: Schedule,
    perception: Senses,
    planning: planning::Planning,
    pathing: Pathing,
    locomotion: locomotion::Locomotion,
    knockback: knockback::Knockback,
}

/// Adds the nodes and functions that need a world.
pub(crate) fn register(registry: &mut Registry) {
    think::register(registry);
    groups::register(registry);
    locomotion::register(registry);
    places::register(registry);
    effects::register(registry);
    influence::register(registry);
    formations::register(registry);
}
