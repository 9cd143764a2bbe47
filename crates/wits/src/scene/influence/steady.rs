//! Steady stamps, which move with their entities.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::cells::Cell;
use super::{Area, Brush, ChunkKey, Influence, Layer, Mark};
use crate::base::{EntityId, Invalidate, Level, MinMax, Name, Tick, TickRate, ground};
use crate::scene::{Body, Terrain};

/// The cosine of the turn after which a cone is stamped again: about 5 degrees.
const SAME_FACING: f32 = 0.996;

/// One steady stamp of an entity. Saves hold it as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Source {
    pub entity: EntityId,
    /// The game gave it, and not the entity's brain.
    pub is_games: bool,
    pub number: u8,
}

/// Saves hold it as it is.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Emitter {
    /// What the game gave.
    pub brush: Option<Brush>,
    pub placed: Option<Placed>,
}

/// A steady stamp as it lies on its map. Saves hold it as it is.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Placed {
    pub mark: Mark,
    cell: Option<Cell>,
    /// The ground under it has been edited.
    is_stale: bool,
    pub chunks: Arc<[ChunkKey]>,
}

#[derive(Default)]
pub(super) struct Unsettled(Vec<(Name, ChunkKey)>);

impl Invalidate for Unsettled {}

impl Influence {
    /// Of an entity's brain, and again of the game.
    pub const MOST_STEADY: usize = 16;

    pub fn add_emitter(&mut self, source: Source, brush: Option<Brush>) {
        if self.emitters.get(&source).is_none_or(|old| old.brush != brush) {
            Arc::make_mut(&mut self.emitters).entry(source).or_default().brush = brush;
        }
    }

    /// Call [`Self::settle`] afterward.
    pub fn remove_emitter(&mut self, source: Source, now: Tick) {
        if self.emitters.contains_key(&source) {
            self.lift(source, now);
            Arc::make_mut(&mut self.emitters).remove(&source);
        }
    }

    /// Moves a steady stamp to where its body is, if that would change it. Gives the work done. Call
    /// [`Self::settle`] afterward.
    pub fn place(
        &mut self,
        (source, brush): (Source, Brush),
        body: &Body,
        terrain: &Terrain,
        (now, rate): (Tick, TickRate),
    ) -> u32 {
        let (position, facing) = (body.position, ground(body.facing).normalize_or(Vec2::X));
        let size = self.map(brush.layer).map_or(Layer::default(), |map| map.layer).cell;
        let cell = || super::Cells::new(terrain.ground(), size).cell_at(position);
        let still_serves = |old: &Placed| {
            let has_turned = old.mark.facing.dot(facing) < SAME_FACING;
            !old.is_stale
                && old.mark.brush == brush
                && !(has_turned && brush.cone.is_some_and(|cone| cone < 360.0))
                && (old.mark.position == position || old.cell == cell())
        };
        if self.emitters.get(&source).is_none_or(|it| it.placed.as_ref().is_some_and(still_serves))
        {
            return 1;
        }
        self.lift(source, now);
        let mark = Mark { brush, position, facing };
        let spread = (brush.layer != Name::NONE).then(|| self.spread(&mark, terrain, rate));
        let Some((at, work)) = spread.flatten() else { return 1 };
        self.maps[at].hold(source, &self.footprint);
        let chunks: Arc<[_]> = self.footprint.chunks.iter().map(|it| it.0).collect();
        self.unsettled.0.extend(chunks.iter().map(|key| (brush.layer, *key)));
        if let Some(emitter) = Arc::make_mut(&mut self.emitters).get_mut(&source) {
            emitter.placed = Some(Placed { mark, cell: cell(), is_stale: false, chunks });
        }
        work
    }

    fn lift(&mut self, source: Source, now: Tick) {
        if self.emitters.get(&source).is_none_or(|it| it.placed.is_none()) {
            return;
        }
        let placed =
            Arc::make_mut(&mut self.emitters).get_mut(&source).and_then(|it| it.placed.take());
        let Some(Placed { mark: Mark { brush, .. }, chunks, .. }) = placed else { return };
        let Ok(at) = self.find(brush.layer) else { return };
        for &key in chunks.iter() {
            self.maps[at].release(source, key, now);
            self.unsettled.0.push((brush.layer, key));
            self.changed.push(Area::Chunk(brush.layer, key));
        }
    }

    pub(super) fn lift_all_on(&mut self, layer: Name, now: Tick) {
        for source in self.placed_where(|placed| placed.mark.brush.layer == layer) {
            self.lift(source, now);
        }
        self.settle(now);
    }

    /// Combines the steady stamps of each chunk once, however many of them have moved.
    pub fn settle(&mut self, now: Tick) {
        let mut unsettled = std::mem::take(&mut self.unsettled.0);
        unsettled.sort_unstable();
        unsettled.dedup();
        for chunks in unsettled.chunk_by(|one, other| one.0 == other.0) {
            let Ok(at) = self.find(chunks[0].0) else { continue };
            chunks.iter().for_each(|(_, key)| self.maps[at].settle(*key, now));
            if self.maps[at].make_room(now) {
                self.changed.push(Area::Everywhere);
            }
        }
        unsettled.clear();
        self.unsettled.0 = unsettled;
    }

    /// After edits to the terrain: has the steady stamps spread again that they may bear on.
    pub fn review(&mut self, terrain: &Terrain) {
        let edits = &terrain.edited_cells;
        // New geometry counts as a change of links.
        let is_affected = |Placed { mark, .. }: &Placed| {
            let middle = IVec2::from(Level::cell_at(ground(mark.position))).as_vec2();
            let reach = mark.brush.radius.at_most(Brush::MOST_CELLS) + 2.0;
            let is_near =
                |cell: &_| (IVec2::from(*cell).as_vec2() - middle).abs().max_element() <= reach;
            terrain.links_changed && mark.brush.cone.is_some()
                || edits.len() > Terrain::MOST_EDITS
                || edits.iter().any(is_near)
        };
        for source in self.placed_where(is_affected) {
            let emitter = Arc::make_mut(&mut self.emitters).get_mut(&source);
            emitter.and_then(|it| it.placed.as_mut()).into_iter().for_each(|it| it.is_stale = true);
        }
    }

    fn placed_where(&self, is_chosen: impl Fn(&Placed) -> bool) -> Vec<Source> {
        let chosen =
            self.emitters.iter().filter(|(_, it)| it.placed.as_ref().is_some_and(&is_chosen));
        chosen.map(|(source, _)| *source).collect()
    }
}
