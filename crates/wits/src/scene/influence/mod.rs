//! Influence maps: named layers of numbers over the ground, which stamps raise and time fades.
//!
//! A map stores only the chunks that were stamped. It keeps what fades apart from what steady stamps
//! hold up, and fades a value as it is read. So a map costs no work while nothing moves.

mod cells;
mod chunk;
mod layer;
mod map;
mod spread;
mod steady;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use cells::Cells;
pub(crate) use cells::ChunkKey;
pub(crate) use chunk::Chunk;
pub use layer::{Combine, Layer};
pub(crate) use map::Map;
use spread::Footprint;
pub(crate) use spread::{Brush, Mark, Values};
pub(crate) use steady::{Emitter, Source};

use super::{Scene, Terrain, Topic};
use crate::base::{Cache, Name, StateHasher, Tick, TickRate, reusable};

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Influence {
        /// Sorted by name.
        pub maps: Vec<Map>,
        /// The steady stamps. Snapshots share them.
        pub emitters: Arc<BTreeMap<Source, Emitter>>,
        /// The emitter whose turn is next, while a round is under way.
        pub next: Option<Source>,
        /// What brains have asked for, and the budget has not yet paid for.
        pub orders: VecDeque<Order>,
        /// Those whose watchers must wake. Not hashed, since sleep is not.
        #[serde(skip)]
        pub changed: Vec<Area>,
        footprint: Cache<Footprint>,
        /// The chunks whose steady stamps have changed.
        unsettled: Cache<steady::Unsettled>,
    }
}

/// What a node asks of a layer. Saves hold it as it is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Order {
    Stamp(Mark),
    Clear(Name),
}

/// What a reader of influence watches.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Area {
    /// Changes when a layer is declared, cleared or first stamped, and when the ground is replaced.
    Everywhere,
    Chunk(Name, ChunkKey),
}

impl Area {
    #[inline]
    pub fn topic(self) -> Topic {
        match self {
            Self::Everywhere => const { Topic::new("influence", Name::NONE) },
            Self::Chunk(layer, key) => Topic::new("", Name(StateHasher::of(&(layer, key)))),
        }
    }
}

impl Influence {
    pub const MOST_LAYERS: usize = 256;

    #[inline]
    pub fn map(&self, name: Name) -> Option<&Map> {
        self.find(name).ok().map(|at| &self.maps[at])
    }

    #[inline]
    fn find(&self, name: Name) -> Result<usize, usize> {
        self.maps.binary_search_by_key(&name, |map| map.name)
    }

    /// The place of a map, which is made if it is new. None if there are too many.
    pub fn open(&mut self, name: Name, rate: TickRate) -> Option<usize> {
        self.find(name).map(Some).unwrap_or_else(|at| {
            (self.maps.len() < Self::MOST_LAYERS).then(|| {
                self.maps.insert(at, Map::new(name, Layer::default(), Name::NONE, rate));
                at
            })
        })
    }

    /// Gives a layer its settings. The game's stand against any brain's, and a brain's against those
    /// of other brains.
    pub fn declare(
        &mut self,
        (name, layer): (Name, Layer),
        by: Name,
        terrain: &Terrain,
        (now, rate): (Tick, TickRate),
    ) {
        let Some(at) = self.open(name, rate) else { return };
        let map = &mut self.maps[at];
        if by == Map::GAME || [Name::NONE, by].contains(&map.declared_by) {
            map.declared_by = by;
            if map.layer != layer {
                self.remake(at, layer, [terrain; 2], (now, rate));
            }
        }
    }

    /// Carries what fades over to new settings or new ground. Steady stamps are put down again in their
    /// turn.
    fn remake(
        &mut self,
        at: usize,
        layer: Layer,
        [former, terrain]: [&Terrain; 2],
        (now, rate): (Tick, TickRate),
    ) {
        let Map { name, declared_by, .. } = self.maps[at];
        self.lift_all_on(name, now);
        let old = std::mem::replace(&mut self.maps[at], Map::new(name, layer, declared_by, rate));
        let (old_cells, cells) = (old.cells(former), self.maps[at].cells(terrain));
        if cells.size == old_cells.size {
            self.maps[at].copy_from(&cells, (&old, &old_cells), now);
        }
        self.changed.push(Area::Everywhere);
    }

    /// Stamps once, and gives the work done. None if there is no room for its layer.
    pub fn stamp(
        &mut self,
        mark: &Mark,
        terrain: &Terrain,
        (now, rate): (Tick, TickRate),
    ) -> Option<u32> {
        let (at, work) = self.spread(mark, terrain, rate)?;
        self.maps[at].stamp(&self.footprint, now);
        if self.maps[at].make_room(now) {
            self.changed.push(Area::Everywhere);
        }
        Some(work)
    }

    /// Fills the footprint, and notes that its chunks are about to change. Gives the place of its map,
    /// and the work done.
    fn spread(&mut self, mark: &Mark, terrain: &Terrain, rate: TickRate) -> Option<(usize, u32)> {
        let at = self.open(mark.brush.layer, rate)?;
        let map = &self.maps[at];
        let work = self.footprint.fill(mark, &map.cells(terrain), terrain);
        if map.chunks.is_empty() && !self.footprint.chunks.is_empty() {
            self.changed.push(Area::Everywhere);
        }
        self.changed.extend(self.footprint.chunks.iter().map(|it| Area::Chunk(map.name, it.0)));
        Some((at, work))
    }

    /// Forgets all that fades on a layer, and gives the work done.
    pub fn clear(&mut self, name: Name) -> u32 {
        let Ok(at) = self.find(name) else { return 1 };
        let work = self.maps[at].chunks.len() as u32 + 1;
        self.maps[at].clear();
        self.changed.push(Area::Everywhere);
        work
    }

    /// Frees what has faded, and the empty layers that nobody declared.
    pub fn sweep(&mut self, now: Tick) {
        self.maps.iter_mut().for_each(|map| map.sweep(now));
        self.maps.retain(|map| map.declared_by != Name::NONE || !map.chunks.is_empty());
    }
}

impl Scene {
    /// The value of a layer of influence at a point, on the tick `now`.
    pub fn influence(&self, layer: Name, point: Vec3, now: Tick) -> f32 {
        let read = |map: &Map| Some(map.read(map.cells(&self.terrain).cell_at(point)?, now).0);
        self.influence.map(layer).and_then(read).unwrap_or(0.0)
    }

    /// Replaces the level or the navmesh, and brings all that rests on them up to date.
    pub(crate) fn replace_ground(
        &mut self,
        time: (Tick, TickRate),
        replace: impl FnOnce(&mut Terrain),
    ) {
        let former = self.terrain.clone();
        replace(&mut self.terrain);
        self.renew_surfaces();
        for at in 0..self.influence.maps.len() {
            let layer = self.influence.maps[at].layer;
            self.influence.remake(at, layer, [&former, &self.terrain], time);
        }
    }
}
