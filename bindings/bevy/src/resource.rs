//! The world as a resource, and which entity each of its ids is.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::{Deref, DerefMut};

use bevy_ecs::name::NameOrEntityItem;
use bevy_ecs::prelude::*;
use wits::save::{Report, SaveError};
use wits::{EntityId, Settings, Snapshot};

use crate::{Cancel, Request, Space};

/// What tells a saved body from the others: its label, and its brain's name or else its kind.
pub(crate) type Likeness = (Option<String>, wits::Name);

/// The [`wits::World`], to which it derefs. Positions in that world's calls are in the coordinates
/// of Wits: see [`Wits::space`]. The plugin spawns, poses, steps and despawns.
#[derive(Resource)]
pub struct Wits {
    pub(crate) world: wits::World,
    space: Space,
    pub(crate) entities: BTreeMap<EntityId, Entity>,
    /// Entities whose fault has been logged, so that it is not logged on every step.
    pub(crate) refused: HashSet<Entity>,
    /// Bodies from a save that no entity has taken yet.
    unclaimed: BTreeMap<Likeness, BTreeSet<EntityId>>,
    /// A load has made every [`WitsId`](crate::WitsId) stale.
    pub(crate) is_replaced: bool,
    /// Of requests that a load ended.
    pub(crate) cancels: Vec<Cancel>,
    /// Those that were open in a save, of agents that have just been found again.
    pub(crate) resumed: Vec<Request>,
}

impl Wits {
    pub(crate) fn new(settings: Settings, space: Space) -> Self {
        Self {
            world: wits::World::new(settings),
            space,
            entities: BTreeMap::new(),
            refused: HashSet::new(),
            unclaimed: BTreeMap::new(),
            is_replaced: false,
            cancels: Vec::new(),
            resumed: Vec::new(),
        }
    }

    /// Converts between the game's coordinates and those of Wits.
    pub fn space(&self) -> Space {
        self.space
    }

    /// The entity that has this id.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// [Loads a save](wits::World::load), whose brains must have loaded as assets.
    ///
    /// From the next step, each entity takes the saved body that has its [`Name`] and its brain or
    /// kind, and is put where that was. The requests that were open before are cancelled, and those
    /// of the save are made again. A saved body with no entity waits for one to be spawned.
    pub fn load(&mut self, save: &[u8]) -> Result<Report, SaveError> {
        let cancels = self.cancels_of(self.world.open_requests());
        let report = self.world.load(save)?;
        self.forget_entities(cancels);
        Ok(report)
    }

    /// [Goes back to a snapshot](wits::World::restore). Entities follow as after [`Wits::load`].
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let cancels = self.cancels_of(self.world.open_requests());
        self.world.restore(snapshot);
        self.forget_entities(cancels);
    }

    pub(crate) fn cancels_of<'a>(
        &self,
        requests: impl Iterator<Item = wits::Request<'a>>,
    ) -> Vec<Cancel> {
        let cancel = |open: wits::Request| {
            Some(Cancel::new(self, self.entity(open.ticket.agent())?, open.ticket, open.action))
        };
        requests.filter_map(cancel).collect()
    }

    fn forget_entities(&mut self, cancels: Vec<Cancel>) {
        self.cancels.extend(cancels);
        self.entities.clear();
        self.unclaimed.clear();
        self.is_replaced = true;
        for body in self.world.bodies() {
            let kind =
                self.world.mind(body.id).map_or(body.kind, |mind| mind.brain().name().into());
            let likeness = (self.world.label(body.id).map(String::from), kind);
            self.unclaimed.entry(likeness).or_default().insert(body.id);
        }
    }

    /// Takes a saved body of this likeness: `only` that one if given, or else the first.
    pub(crate) fn claim(
        &mut self,
        likeness: &Likeness,
        only: Option<EntityId>,
    ) -> Option<EntityId> {
        let ids = self.unclaimed.get_mut(likeness)?;
        let is_alive = |id: &EntityId| self.world.body(*id).is_some();
        match only {
            Some(id) => ids.take(&id).filter(is_alive),
            None => std::iter::from_fn(|| ids.pop_first()).find(is_alive),
        }
    }

    /// Logs an entity's fault, once.
    pub(crate) fn refuse(&mut self, who: &NameOrEntityItem, error: &wits::Error) {
        if self.refused.insert(who.entity) {
            log::error!("{who}: {error}");
        }
    }
}

impl Deref for Wits {
    type Target = wits::World;

    fn deref(&self) -> &wits::World {
        &self.world
    }
}

impl DerefMut for Wits {
    fn deref_mut(&mut self) -> &mut wits::World {
        &mut self.world
    }
}
