//! The section for the influence maps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Name, TickRate, is_finite};
use crate::scene::{
    Brush, Chunk, ChunkKey, Emitter, Influence, Layer, Map, Order, Source, Terrain, Values,
};
use crate::sim::check::{Invalid, LoadResult, is_increasing, require};
use crate::sim::influence::MOST_ORDERS;

type SavedChunk = (ChunkKey, u64, Vec<f32>, Vec<(Source, Vec<f32>)>);

#[derive(Serialize, Deserialize)]
pub(super) enum Saved {
    V1 {
        maps: Vec<SavedMap>,
        emitters: Vec<(Source, Emitter)>,
        next: Option<Source>,
        orders: Vec<Order>,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedMap {
    name: Name,
    layer: Layer,
    declared_by: Name,
    /// Each as its key, its step, what fades, and its patches.
    chunks: Vec<SavedChunk>,
}

impl Saved {
    /// None for a world that has no influence.
    pub fn of(influence: &Influence) -> Option<Self> {
        let Influence { maps, emitters, next, orders, .. } = influence;
        let chunk = |(key, chunk): (&ChunkKey, &Arc<Chunk>)| {
            let patches = chunk.patches.iter().map(|(source, patch)| (*source, patch.to_vec()));
            (*key, chunk.step, chunk.fading.into(), patches.collect())
        };
        let map = |&Map { name, layer, declared_by, ref chunks, .. }| SavedMap {
            name,
            layer,
            declared_by,
            chunks: chunks.iter().map(chunk).collect(),
        };
        let is_empty =
            maps.is_empty() && emitters.is_empty() && orders.is_empty() && next.is_none();
        (!is_empty).then(|| Self::V1 {
            maps: maps.iter().map(map).collect(),
            emitters: emitters.iter().map(|(source, it)| (*source, it.clone())).collect(),
            next: *next,
            orders: orders.iter().copied().collect(),
        })
    }

    pub fn load(self, terrain: &Terrain, rate: TickRate) -> LoadResult<Influence> {
        let Self::V1 { maps, emitters, next, orders } = self;
        let marks = orders
            .iter()
            .filter_map(|it| if let Order::Stamp(mark) = it { Some(mark) } else { None });
        let mut brushes =
            marks.map(|mark| mark.brush).chain(emitters.iter().filter_map(|it| it.1.brush));
        let is_valid = maps.len() <= Influence::MOST_LAYERS
            && orders.len() <= MOST_ORDERS
            && is_increasing(maps.iter().map(|map| map.name))
            && is_finite(&(&maps, &emitters, &orders))
            && brushes.all(|brush: Brush| brush.bounded() == brush);
        require(is_valid, FAULT)?;
        let mut influence = Influence::default();
        (influence.next, influence.orders) = (next, orders.into());
        influence.emitters = Arc::new(emitters.into_iter().collect());
        for saved in maps {
            influence.maps.push(saved.load(terrain, rate)?);
        }
        Ok(influence)
    }
}

const FAULT: &str = "an influence map is out of range";

impl SavedMap {
    fn load(self, terrain: &Terrain, rate: TickRate) -> LoadResult<Map> {
        require(self.layer.fault().is_none(), FAULT)?;
        let mut map = Map::new(self.name, self.layer, self.declared_by, rate);
        let values = |saved: Vec<f32>| {
            let fits = saved.iter().all(|value| value.abs() < 1e30);
            Values::try_from(saved).ok().filter(|_| fits).ok_or(Invalid(FAULT.into()))
        };
        for (key, step, fading, patches) in self.chunks {
            let is_sorted = is_increasing(patches.iter().map(|it| it.0));
            require(is_sorted && key.is_valid(&map.cells(terrain)), FAULT)?;
            let mut chunk = Chunk::default();
            (chunk.step, chunk.fading) = (step, values(fading)?);
            for (source, patch) in patches {
                chunk.patches.push((source, Arc::new(values(patch)?)));
            }
            chunk.combine_patches(self.layer.combine);
            map.patches += chunk.patches.len();
            Arc::make_mut(&mut map.chunks).insert(key, Arc::new(chunk));
        }
        Ok(map)
    }
}
