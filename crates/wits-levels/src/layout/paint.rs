//! Paints the tiles and objects of each layer onto the level.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use wits::glam::IVec2;
use wits::{Level, MaterialId, Vec2};

use super::outline::{Rasterizer, Run, centers_within};
use super::rules::{LayerRule, Rules};
use super::{Chunk, Content, Layer, Layout, MaterialHints, Outline, TileTable};
use crate::limits::Budget;
use crate::{Object, materials};

/// Looking up one name or tile takes about as long as painting this many cells.
const LOOKUP_COST: u64 = 64;

pub(super) struct Painter<'a> {
    pub level: Level,
    /// For each cell, one more than the index of the top layer with a tile there.
    pub top_layers: Vec<u16>,
    /// How many materials the level had before any built-in one was added on use.
    given_materials: usize,
    origin: Vec2,
    rules: Rules<'a>,
    budget: Budget,
}

/// One layer of tiles, and what has been worked out about its tiles so far.
struct TileLayer<'a, 'p> {
    index: usize,
    rule: LayerRule<'a>,
    table: &'p dyn TileTable,
    /// The materials of a tile's cell and of its collision shapes. All tiles that nothing
    /// describes share the key `None`.
    materials: BTreeMap<Option<u32>, [MaterialId; 2]>,
    /// The cells that a tile's collision shapes cover, relative to its own. The second part of the
    /// key is the layer's offset within a cell.
    collision: BTreeMap<(u32, [u32; 2]), Vec<Run>>,
}

impl<'a> Painter<'a> {
    pub fn new(level: Level, origin: Vec2, rules: Rules<'a>) -> Self {
        let top_layers = vec![0; level.width() as usize * level.depth() as usize];
        let given_materials = level.materials().len();
        Self { level, top_layers, given_materials, origin, rules, budget: Budget::painting() }
    }

    pub fn layer(&mut self, index: usize, layer: &Layer, layout: &Layout) -> Result<(), String> {
        let rule = self.rules.layer(layer);
        match &layer.content {
            Content::Cells { chunks, table } => {
                let (materials, collision) = Default::default();
                let mut layer = TileLayer { index, rule, table: &**table, materials, collision };
                chunks.iter().try_for_each(|chunk| self.chunk(chunk, &mut layer))
            }
            Content::Objects(indices) => indices.clone().try_for_each(|index| {
                self.object(rule, &layout.objects[index], &layout.collision_shapes[index])
            }),
        }
    }

    fn object(
        &mut self,
        rule: LayerRule<'a>,
        object: &Object,
        collision_shapes: &[Outline],
    ) -> Result<(), String> {
        if object.points.is_empty() {
            return Ok(());
        }
        let mut hints = MaterialHints::new([object.class.clone()], &object.properties);
        hints.has_collision_shapes = !collision_shapes.is_empty();
        let own = [Outline { points: object.points.clone(), closed: object.closed }];
        let parts = [(&own[..], Vec2::ZERO), (collision_shapes, -self.origin)];
        for ((outlines, shift), name) in
            parts.into_iter().zip(self.rules.object(rule, &object.class, &hints))
        {
            let Some(name) = name else { continue };
            let material = materials::require(&mut self.level, name)?;
            let runs = self.rasterize(outlines, shift, 0)?;
            self.stamp(&runs, IVec2::ZERO, material)?;
        }
        Ok(())
    }

    fn chunk(&mut self, chunk: &Chunk, layer: &mut TileLayer<'a, '_>) -> Result<(), String> {
        let min = chunk.corner - self.origin;
        let within_cell = min - min.floor();
        // Neighbors are mostly the same tile, so the last lookup is kept.
        let mut last = (0, [MaterialId::GROUND; 2]);
        for (cell, value) in chunk.tiles() {
            if value != last.0 {
                last = (value, self.tile_materials(layer, value)?);
            }
            let [material, shape_material] = last.1;
            let [from, to] = [cell, cell + 1.0].map(|corner| min + corner * chunk.step);
            let columns = centers_within(from.x, to.x, 0..self.level.width() as i32);
            let rows = centers_within(from.y, to.y, 0..self.level.depth() as i32);
            self.budget.spend((columns.len() * rows.len()) as u64)?;
            for z in rows {
                for x in columns.clone() {
                    let at = z as usize * self.level.width() as usize + x as usize;
                    self.top_layers[at] = layer.index as u16 + 1;
                    self.set_cell(x, z, material);
                }
            }
            if shape_material != MaterialId::GROUND {
                let key = (value, within_cell.to_array().map(f32::to_bits));
                let runs = match layer.collision.entry(key) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        self.budget.spend(LOOKUP_COST)?;
                        let shapes = layer.table.collision_shapes(value);
                        new.insert(self.rasterize(&shapes, within_cell, Level::MAX_SIDE)?)
                    }
                };
                self.stamp(runs, (min.floor() + cell).as_ivec2(), shape_material)?;
            }
        }
        Ok(())
    }

    /// The materials of a tile's cell and of its collision shapes.
    fn tile_materials(
        &mut self,
        layer: &mut TileLayer<'a, '_>,
        value: u32,
    ) -> Result<[MaterialId; 2], String> {
        let id = layer.table.id(value);
        let (chosen, hints) = (self.rules.value(layer.rule, id), layer.table.hints(id));
        let key = (chosen.is_some() || hints.is_some()).then_some(id);
        if let Some(&known) = layer.materials.get(&key) {
            return Ok(known);
        }
        let plain = MaterialHints::default();
        let hints = hints.unwrap_or(&plain);
        self.budget.spend(LOOKUP_COST * hints.names.len() as u64)?;
        let [own, shapes] = (self.rules.tile(layer.rule, chosen, hints))
            .map(|name| materials::require(&mut self.level, name.unwrap_or("ground")));
        Ok(*layer.materials.entry(key).or_insert([own?, shapes?]))
    }

    /// The cells that outlines cover, on the level and up to `margin` cells around it.
    fn rasterize(
        &mut self,
        outlines: &[Outline],
        shift: Vec2,
        margin: u32,
    ) -> Result<Vec<Run>, String> {
        let size = IVec2::new(self.level.width() as i32, self.level.depth() as i32);
        let bounds = IVec2::splat(-(margin as i32))..size + margin as i32;
        let mut rasterizer = Rasterizer { bounds, budget: &mut self.budget, runs: Vec::new() };
        outlines.iter().try_for_each(|outline| rasterizer.add(outline, shift))?;
        Ok(rasterizer.into_runs())
    }

    fn stamp(&mut self, runs: &[Run], at: IVec2, material: MaterialId) -> Result<(), String> {
        let width = self.level.width() as i32;
        for Run { columns, row } in runs {
            let [first, end] =
                [columns.start, columns.end].map(|x| x.saturating_add(at.x).clamp(0, width));
            self.budget.spend((end - first).max(1) as u64)?;
            (first..end).for_each(|x| self.set_cell(x, row.saturating_add(at.y), material));
        }
        Ok(())
    }

    /// Art on a higher layer must not open what is closed: ground replaces nothing, nothing
    /// replaces a wall, and only a bridge or another solid replaces a solid. The built-in ladder
    /// and platform replace only ground, and a ladder a platform.
    fn set_cell(&mut self, x: i32, z: i32, material: MaterialId) {
        if material == MaterialId::GROUND || self.level.get(x, z) == MaterialId::WALL {
            return;
        }
        let new = &self.level.materials()[material.index()];
        if material.index() >= self.given_materials
            && matches!(&*new.name, "ladder" | "platform")
            && !matches!(&*self.level.material(x, z).name, "ground" | "platform")
        {
            return;
        }
        if !self.level.is_solid(x, z) || new.solid || new.name == "bridge" {
            // Cannot fail: outside the level is wall, and the material is this level's.
            let _ = self.level.set(x, z, material);
        }
    }
}
