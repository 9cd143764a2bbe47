//! Lays the cells and object shapes of each layer on the level.

use std::collections::BTreeMap;
use std::ops::Range;

use wits::{Level, MaterialId, Vec2};

use super::rules::{LayerRule, Rules};
use super::{Content, Layer, Palette, Patch, Traits};
use crate::limits::Budget;
use crate::{Object, materials};

pub(super) struct Painter<'a> {
    pub level: Level,
    /// For each cell, one more than the place of the top layer with a tile there.
    pub cover: Vec<u16>,
    origin: Vec2,
    rules: Rules<'a>,
    budget: Budget,
}

impl<'a> Painter<'a> {
    pub fn new(level: Level, origin: Vec2, rules: Rules<'a>) -> Self {
        let cover = vec![0; level.width() as usize * level.depth() as usize];
        Self { level, cover, origin, rules, budget: Budget::painting() }
    }

    pub fn layer(&mut self, place: usize, layer: &Layer, objects: &[Object]) -> Result<(), String> {
        let rule = self.rules.layer(layer);
        match &layer.content {
            Content::Cells { patches, palette } => {
                let mut known = BTreeMap::new();
                for patch in patches {
                    self.patch(patch, place, |painter, value| {
                        painter.tile(rule, value, &**palette, &mut known)
                    })?;
                }
            }
            Content::Objects(places) => {
                for object in objects[places.clone()].iter().filter(|o| !o.points.is_empty()) {
                    let traits = Traits::new([object.class.clone()], &object.properties);
                    if let Some(name) = self.rules.object(rule, &traits) {
                        let material = materials::require(&mut self.level, name)?;
                        self.shape(object, material)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The material of a cell's value. `known` has it for each tile with traits, and under `None`
    /// for all the rest.
    fn tile(
        &mut self,
        rule: LayerRule<'a>,
        value: u32,
        palette: &dyn Palette,
        known: &mut BTreeMap<Option<u32>, MaterialId>,
    ) -> Result<MaterialId, String> {
        /// Reading names takes about as long as painting this many cells.
        const LOOKUP: u64 = 64;
        let (chosen, traits) = (self.rules.value(rule, value), palette.traits(value));
        let key = (chosen.is_some() || traits.is_some()).then_some(value);
        if let Some(&material) = known.get(&key) {
            return Ok(material);
        }
        let plain = Traits::default();
        let traits = traits.unwrap_or(&plain);
        self.budget.spend(LOOKUP * traits.names.len() as u64)?;
        let name = chosen.or_else(|| self.rules.material(rule, traits)).unwrap_or("ground");
        let material = materials::require(&mut self.level, name)?;
        known.insert(key, material);
        Ok(material)
    }

    /// Each cell of the level takes the patch's value at its center.
    fn patch(
        &mut self,
        patch: &Patch,
        place: usize,
        mut material_of: impl FnMut(&mut Self, u32) -> Result<MaterialId, String>,
    ) -> Result<(), String> {
        let min = patch.corner - self.origin;
        let height = patch.values.len() / patch.width;
        let max = min + Vec2::new(patch.width as f32, height as f32) * patch.step;
        let columns = centers_within(min.x, max.x, self.level.width());
        let rows = centers_within(min.y, max.y, self.level.depth());
        self.budget.spend((columns.len() * rows.len()) as u64)?;
        let mut last = (0, MaterialId::GROUND);
        for z in rows {
            let row = (((z as f32 + 0.5 - min.y) / patch.step) as usize).min(height - 1);
            for x in columns.clone() {
                let column =
                    (((x as f32 + 0.5 - min.x) / patch.step) as usize).min(patch.width - 1);
                let value = patch.values[row * patch.width + column];
                if value == 0 {
                    continue;
                }
                if value != last.0 {
                    last = (value, material_of(self, value)?);
                }
                self.cover[z as usize * self.level.width() as usize + x as usize] =
                    place as u16 + 1;
                self.put(x, z, last.1);
            }
        }
        Ok(())
    }

    /// Covers the cells whose centers are inside an outline. A line, or a shape thin enough to
    /// slip between centers, covers the cells that it runs through.
    fn shape(&mut self, object: &Object, material: MaterialId) -> Result<(), String> {
        let points = &object.points;
        let closing = points.last().zip(points.first()).filter(|_| object.closed);
        let edges = points.iter().zip(&points[1..]).chain(closing).map(|(&from, &to)| (from, to));
        if object.closed {
            self.fill(edges.clone(), points.len(), material)?;
        }
        if !object.closed || object.size.min_element() < 1.0 {
            // Drawn slightly inward, an edge on a cell's border stays out of the neighbor.
            let inward = |point: Vec2| match object.closed {
                true => point + (object.position - point).signum() * 0.01,
                false => point,
            };
            for (from, to) in edges.map(|(from, to)| (inward(from), inward(to))) {
                let steps = (from.distance(to) * 4.0).ceil().max(1.0);
                self.budget.spend(steps as u64)?;
                for step in 0..=steps as u32 {
                    let (x, z) = Level::cell_at(from + (to - from) * (step as f32 / steps));
                    self.put(x, z, material);
                }
            }
        }
        Ok(())
    }

    fn fill(
        &mut self,
        edges: impl Iterator<Item = (Vec2, Vec2)> + Clone,
        count: usize,
        material: MaterialId,
    ) -> Result<(), String> {
        let heights = edges.clone().map(|(from, _)| from.y);
        let (top, bottom) = (heights.clone().fold(f32::MAX, f32::min), heights.fold(0.0, f32::max));
        let mut crossings = Vec::new();
        for z in centers_within(top, bottom, self.level.depth()) {
            self.budget.spend(count as u64)?;
            let y = z as f32 + 0.5;
            let crossing = edges.clone().filter(|(from, to)| (from.y <= y) != (to.y <= y));
            crossings.clear();
            crossings.extend(crossing.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)));
            crossings.sort_unstable_by(f32::total_cmp);
            for &[left, right] in crossings.as_chunks().0 {
                let columns = centers_within(left, right, self.level.width());
                self.budget.spend(columns.len() as u64 + 8)?;
                columns.for_each(|x| self.put(x, z, material));
            }
        }
        Ok(())
    }

    /// Art on a higher layer must not open what is closed: ground replaces nothing, nothing
    /// replaces a wall, and only a bridge or another solid replaces a solid.
    fn put(&mut self, x: i32, z: i32, material: MaterialId) {
        if material == MaterialId::GROUND || self.level.get(x, z) == MaterialId::WALL {
            return;
        }
        let new = &self.level.materials()[material.index()];
        if !self.level.is_solid(x, z) || new.solid || new.name == "bridge" {
            // Cannot fail: outside the level is wall, and the material is this level's.
            let _ = self.level.set(x, z, material);
        }
    }
}

/// The cells, of `count` along an axis, whose centers are from `from` up to `to`.
fn centers_within(from: f32, to: f32, count: u32) -> Range<i32> {
    let [first, end] = [from, to].map(|edge| (edge - 0.5).ceil().clamp(0.0, count as f32) as i32);
    first..end
}
