//! The world as a resource, and which entity each of its ids is.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::{Deref, DerefMut};

use bevy_ecs::name::NameOrEntityItem;
use bevy_ecs::prelude::*;
use wits::save::{Report, SaveError};
use wits::{EntityId, PathRequest, Settings, Snapshot};

use crate::{Cancel, Request, Space};

/// What tells a saved body from the others: its label, its brain's name or else its kind, and
/// whether it is a group.
pub(crate) type BodyIdentity = (Option<String>, wits::Name, bool);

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
    unclaimed: BTreeMap<BodyIdentity, BTreeSet<EntityId>>,
    /// Those bodies are to be despawned in the next step.
    drops_unclaimed: bool,
    /// A load has made every [`WitsId`](crate::WitsId) stale.
    pub(crate) is_replaced: bool,
    /// Of requests that a load ended.
    pub(crate) cancels: Vec<Cancel>,
    /// Those that were open in a save, of agents that have just been found again.
    pub(crate) resumed: Vec<Request>,
    paths: Vec<PathRequest>,
}

impl Wits {
    pub(crate) fn new(settings: Settings, space: Space) -> Self {
        Self {
            world: wits::World::new(settings),
            space,
            entities: BTreeMap::new(),
            refused: HashSet::new(),
            unclaimed: BTreeMap::new(),
            drops_unclaimed: false,
            is_replaced: false,
            cancels: Vec::new(),
            resumed: Vec::new(),
            paths: Vec::new(),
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

    /// [The paths that the last step asked for](wits::World::path_requests). After the first step
    /// since a load, they include those that the save was waiting for.
    pub fn path_requests(&self) -> &[PathRequest] {
        &self.paths
    }

    pub(crate) fn note_paths(&mut self) {
        self.paths.clear();
        self.paths.extend(self.world.path_requests());
    }

    /// [Loads a save](wits::World::load), whose brains must have loaded as assets.
    ///
    /// By the next frame, each entity takes the saved body that has its [`Name`] and its brain or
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

    /// Has the next step despawn the saved bodies that no entity has taken by then, which agents
    /// would otherwise go on sensing. It may be called straight after [`Wits::load`]. A group with no
    /// brain stays if it still has members, since a brain may have founded it.
    pub fn despawn_unclaimed(&mut self) {
        self.drops_unclaimed = true;
    }

    pub(crate) fn drop_unclaimed_if_asked(&mut self) {
        if std::mem::take(&mut self.drops_unclaimed) {
            let mut ids: Vec<_> = self.unclaimed.values().flatten().copied().collect();
            ids.sort_unstable_by_key(|id| (self.world.is_group(*id), *id));
            for id in ids {
                if self.world.mind(id).is_ok() || self.world.members(id).is_empty() {
                    // The game may have despawned it already.
                    _ = self.world.despawn(id);
                }
            }
        }
    }

    /// Leaves out the requests of a save that observers have yet to be told of.
    pub(crate) fn cancels_of<'a>(
        &self,
        requests: impl Iterator<Item = wits::Request<'a>>,
    ) -> Vec<Cancel> {
        let cancel = |open: wits::Request| {
            Some(Cancel::new(self, self.entity(open.ticket.agent())?, open.ticket, open.action))
        };
        let is_told =
            |open: &wits::Request| self.resumed.iter().all(|new| new.ticket != open.ticket);
        requests.filter(is_told).filter_map(cancel).collect()
    }

    fn forget_entities(&mut self, cancels: Vec<Cancel>) {
        self.cancels.extend(cancels);
        self.entities.clear();
        self.resumed.clear();
        self.paths.clear();
        self.unclaimed.clear();
        self.drops_unclaimed = false;
        self.is_replaced = true;
        let groups = self.world.groups().filter_map(|id| self.world.body(id));
        for body in self.world.bodies().chain(groups) {
            let kind =
                self.world.mind(body.id).map_or(body.kind, |mind| mind.brain().name().into());
            let label = self.world.label(body.id).map(String::from);
            let identity = (label, kind, self.world.is_group(body.id));
            self.unclaimed.entry(identity).or_default().insert(body.id);
        }
    }

    /// Takes a saved body of this likeness: `only` that one if given, or else the first.
    pub(crate) fn claim(
        &mut self,
        identity: &BodyIdentity,
        only: Option<EntityId>,
    ) -> Option<EntityId> {
        let ids = self.unclaimed.get_mut(identity)?;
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
