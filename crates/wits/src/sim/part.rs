//! The questions that every part answers, and helpers for its section of a save.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{LoadResult, require};
use crate::base::{Column, EntityId, Row, Tick};
use crate::brain::Mind;
use crate::scene::{Body, Scene};

/// A part of the simulation. `Clone` makes its snapshot and `Serialize` its hash, so wrap each field
/// that is not state in a [`Cache`](crate::base::Cache).
pub(crate) trait Part: Clone + Default + Serialize {
    /// Its section of a save: an enum with a variant for each version. The names in it are the file
    /// format, so a released variant never changes. Add `V2` beside it, and load both.
    type Saved: Serialize + DeserializeOwned;

    /// Called for every entity, with or without a brain.
    fn spawn(&mut self, _new: &NewEntity) {}

    fn despawn(&mut self, _id: EntityId) {}

    /// Called after an agent is spawned, loaded or reloaded. `released_holds` says that an edit to its
    /// brain has freed some of its holds.
    fn brain_changed(&mut self, _mind: &Mind, _scene: &Scene, _released_holds: bool) {}

    /// A hash of what it holds for one entity, by which a replay names the entity that differs.
    fn entity_hash(&self, _id: EntityId) -> u64 {
        0
    }

    fn save(&self) -> Self::Saved;

    /// A save may be forged, so refuse all that could make a step panic.
    fn load(saved: Self::Saved, loading: &Loading) -> LoadResult<Self>;
}

pub(crate) struct NewEntity<'a> {
    pub index: usize,
    /// None for an entity with no brain.
    pub agent: Option<&'a Body>,
    pub scene: &'a Scene,
    pub now: Tick,
}

impl<'a> NewEntity<'a> {
    pub(super) fn of(id: EntityId, is_agent: bool, scene: &'a Scene, now: Tick) -> Self {
        Self { index: id.index(), agent: scene.body(id).filter(|_| is_agent), scene, now }
    }
}

/// What a part may check its section against.
pub(crate) struct Loading<'a> {
    pub scene: &'a Scene,
    /// The entities that have a mind, in order.
    pub agents: &'a [EntityId],
    pub now: Tick,
}

impl Loading<'_> {
    pub(super) fn part<P: Part>(&self, saved: Option<P::Saved>) -> LoadResult<P> {
        let Some(saved) = saved else {
            let mut part = P::default();
            for id in self.scene.entities.slots() {
                let is_agent = self.agents.binary_search(id).is_ok();
                part.spawn(&NewEntity::of(*id, is_agent, self.scene, self.now));
                if self.scene.body(*id).is_none() {
                    part.despawn(*id);
                }
            }
            return Ok(part);
        };
        P::load(saved, self)
    }

    pub fn has_slot(&self, id: EntityId) -> bool {
        id.index() < self.scene.bodies.len()
    }

    /// Makes a column from one saved row for each agent.
    pub fn column<T: Row>(&self, rows: impl ExactSizeIterator<Item = T>) -> LoadResult<Column<T>> {
        require(rows.len() == self.agents.len(), "a section has the wrong number of agents")?;
        let mut column = Column::default();
        column.reach(self.scene.bodies.len());
        self.agents.iter().zip(rows).for_each(|(id, row)| column.set(id.index(), Some(row)));
        Ok(column)
    }
}

/// Declares the saved form of a working struct, with `From` both ways. A field that the saved form
/// lacks fails to compile. After a rename, write `saved_name = working_name: Type`. Fields listed
/// after `without` are not saved, and load as their defaults. A field that older saves lack takes
/// `#[serde(default)]`.
macro_rules! saved {
    (struct $saved:ident for $working:ident { $($(#[$meta:meta])* $name:ident $(= $field:ident)?: $type:ty),* $(,)? }
     $(without $($unsaved:ident),*)?) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) struct $saved { $($(#[$meta])* pub $name: $type),* }

        $crate::sim::saved!(@from $saved $working [$($($unsaved)*)?] $($name ($($field)? $name))*);
    };
    (@from $saved:ident $working:ident [$($unsaved:ident)*]
     $($name:ident ($field:ident $($_same:ident)?))*) => {
        impl From<$working> for $saved {
            fn from(working: $working) -> Self {
                Self { $($name: working.$field.into()),* }
            }
        }

        impl From<$saved> for $working {
            fn from(saved: $saved) -> Self {
                Self { $($field: saved.$name.into(),)* $($unsaved: Default::default()),* }
            }
        }
    };
}
pub(crate) use saved;

/// Turns working items into saved ones, or back.
pub(crate) fn convert<A: Into<B>, B, List: FromIterator<B>>(
    items: impl IntoIterator<Item = A>,
) -> List {
    items.into_iter().map(Into::into).collect()
}
