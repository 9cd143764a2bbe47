//! One influence map: the chunks that stamps have touched, and how they fade.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::cells::{CHUNK_CELLS, Cell, Cells, ChunkKey};
use super::chunk::{Chunk, STEPS};
use super::{Combine, Footprint, Layer, Source};
use crate::base::{Name, Tick, TickRate, ground};
use crate::scene::Terrain;

/// With more chunks than this, a map forgets its faintest. They take about 600 bytes each.
/// Those under steady stamps come on top.
const MOST_CHUNKS: usize = 1 << 15;

/// A snapshot shares the chunks, and the list of them, until they change.
#[derive(Clone, Serialize)]
pub(crate) struct Map {
    pub name: Name,
    pub layer: Layer,
    /// The brain that declared it, [`Map::GAME`], or none.
    pub declared_by: Name,
    /// In ticks, and 0 if it never fades.
    half_life: u32,
    /// How many patches its chunks have.
    pub patches: usize,
    #[serde(serialize_with = "hash_all")]
    pub chunks: Arc<BTreeMap<ChunkKey, Arc<Chunk>>>,
}

fn hash_all<S: Serializer>(
    chunks: &Arc<BTreeMap<ChunkKey, Arc<Chunk>>>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(chunks.iter().map(|(key, chunk)| (key, chunk.hash())))
}

impl Map {
    pub const GAME: Name = Name::new("the game");

    pub fn new(name: Name, layer: Layer, declared_by: Name, rate: TickRate) -> Self {
        let half_life = layer.half_life.map_or(0, |seconds| rate.period(seconds.into()).max(1));
        Self { name, layer, declared_by, half_life, patches: 0, chunks: Arc::default() }
    }

    #[inline]
    pub fn cells<'a>(&self, terrain: &'a Terrain) -> Cells<'a> {
        Cells::new(terrain.ground(), self.layer.cell)
    }

    /// How many steps of fading there have been since the first tick.
    #[inline]
    fn step(&self, now: Tick) -> u64 {
        now.0.saturating_mul(STEPS).checked_div(self.half_life.into()).unwrap_or(0)
    }

    /// A cell's value, and the tick on which fading changes it.
    #[inline]
    pub fn read(&self, cell: Cell, now: Tick) -> (f32, Tick) {
        let (key, place) = cell.split();
        let Some(chunk) = self.chunks.get(&key) else { return (0.0, Tick::NEVER) };
        let step = self.step(now);
        let (value, fades) = chunk.read(place, step, self.layer.combine);
        let next = || step.saturating_add(1).saturating_mul(self.half_life.into()).div_ceil(STEPS);
        (value, if fades && self.half_life > 0 { Tick(next()) } else { Tick::NEVER })
    }

    /// The cells of the chosen chunks whose values are not 0.
    pub fn values(
        &self,
        now: Tick,
        is_chosen: impl Fn(ChunkKey) -> bool,
    ) -> impl Iterator<Item = (Cell, f32)> {
        let (step, combine) = (self.step(now), self.layer.combine);
        let chosen = self.chunks.iter().filter(move |(key, _)| is_chosen(**key));
        let cells = chosen.flat_map(move |(key, chunk)| {
            (0..CHUNK_CELLS).map(move |at| (key.cell(at), chunk.read(at, step, combine).0))
        });
        cells.filter(|(_, value)| *value != 0.0)
    }

    fn edit(&mut self, key: ChunkKey) -> &mut Chunk {
        Chunk::edit(Arc::make_mut(&mut self.chunks).entry(key).or_default())
    }

    /// Stamps once.
    pub fn stamp(&mut self, footprint: &Footprint, now: Tick) {
        let (step, combine) = (self.step(now), self.layer.combine);
        for (key, values) in &footprint.chunks {
            let chunk = self.edit(*key);
            chunk.fade_to(step);
            combine.all(&mut chunk.fading, values);
        }
    }

    /// Puts a steady stamp down. Call [`Self::settle`] on its chunks afterward.
    pub fn hold(&mut self, source: Source, footprint: &Footprint) {
        for (key, values) in &footprint.chunks {
            let patches = &mut self.edit(*key).patches;
            let at = patches.partition_point(|(other, _)| *other < source);
            patches.insert(at, (source, Arc::new(*values)));
        }
        self.patches += footprint.chunks.len();
    }

    /// Lifts a steady stamp off a chunk. Where the strongest counts, its trail stays and fades.
    pub fn release(&mut self, source: Source, key: ChunkKey, now: Tick) {
        let (step, combine) = (self.step(now), self.layer.combine);
        let chunk = self.edit(key);
        let Ok(at) = chunk.patches.binary_search_by_key(&source, |it| it.0) else { return };
        let (_, patch) = chunk.patches.remove(at);
        if combine == Combine::Max {
            chunk.fade_to(step);
            combine.all(&mut chunk.fading, &patch);
        }
        self.patches -= 1;
    }

    /// Brings a chunk up to date with its steady stamps.
    pub fn settle(&mut self, key: ChunkKey, now: Tick) {
        let (step, combine) = (self.step(now), self.layer.combine);
        let chunk = self.edit(key);
        chunk.combine_patches(combine);
        if chunk.patches.is_empty() && chunk.strongest(step) == 0.0 {
            Arc::make_mut(&mut self.chunks).remove(&key);
        }
    }

    /// Forgets all that fades, and keeps the steady stamps.
    pub fn clear(&mut self) {
        let chunks = Arc::make_mut(&mut self.chunks);
        chunks.retain(|_, chunk| !chunk.patches.is_empty());
        chunks.values_mut().for_each(|chunk| Chunk::edit(chunk).fading.fill(0.0));
    }

    /// Once in each half-life, frees the chunks that have faded. No value changes.
    pub fn sweep(&mut self, now: Tick) {
        let step = self.step(now);
        let is_spent = |chunk: &Chunk| chunk.patches.is_empty() && chunk.strongest(step) == 0.0;
        if self.half_life > 0
            && now.phase(self.half_life.max(64), 0) == 0
            && self.chunks.values().any(|chunk| is_spent(chunk))
        {
            Arc::make_mut(&mut self.chunks).retain(|_, chunk| !is_spent(chunk));
        }
    }

    /// Keeps it within its memory, and says whether that changed any value.
    pub fn make_room(&mut self, now: Tick) -> bool {
        if self.chunks.len() <= MOST_CHUNKS + self.patches {
            return false;
        }
        let free = self.chunks.iter().filter(|(_, chunk)| chunk.patches.is_empty());
        let strength = |chunk: &Chunk| chunk.strongest(self.step(now)).to_bits();
        let mut free = Vec::from_iter(free.map(|(key, chunk)| (strength(chunk), *key)));
        free.sort_unstable();
        free.truncate(free.len().saturating_sub(MOST_CHUNKS / 4 * 3));
        let chunks = Arc::make_mut(&mut self.chunks);
        free.iter().for_each(|(_, key)| _ = chunks.remove(key));
        true
    }

    /// Fills an empty map with what fades in another, whose cells are as wide.
    pub fn copy_from(&mut self, cells: &Cells, (old, old_cells): (&Self, &Cells), now: Tick) {
        let (step, old_step) = (self.step(now), old.step(now));
        let is_same_ground = match (cells.mesh, old_cells.mesh) {
            (Some((mesh, _)), Some((old, _))) => std::ptr::eq(mesh, old),
            (mesh, old) => mesh.is_none() && old.is_none(),
        };
        for (key, chunk) in old.chunks.iter().filter(|(_, it)| it.strongest(old_step) > 0.0) {
            let mut faded = Chunk::clone(chunk);
            faded.fade_to(old_step);
            for (from, value) in (0..CHUNK_CELLS).map(|at| key.cell(at)).zip(faded.fading) {
                let mut put = |cell: Cell| {
                    let chunk = self.edit(cell.split().0);
                    (chunk.fading[cell.split().1], chunk.step) = (value, step);
                };
                if value == 0.0 {
                    continue;
                } else if is_same_ground {
                    put(from);
                } else if let Some(point) = old_cells.point(from) {
                    let polygons = cells.polygons_near(ground(point), 2.0 * cells.size);
                    let is_there = |cell: &Cell| {
                        let old = cells.point(*cell).and_then(|it| old_cells.cell_at(it));
                        old.is_some_and(|old| old.polygon == from.polygon)
                    };
                    polygons.map(|polygon| Cell { polygon, ..from }).filter(is_there).for_each(put);
                }
            }
        }
    }
}
