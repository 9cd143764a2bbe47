//! What one walker pays for each material of a level.

use super::terrain::{Cell, Terrain};
use crate::base::{MaterialId, MinMax};
use crate::navigate::Filter;

#[derive(Clone, Debug, Default)]
pub(super) struct Costs {
    /// For each material: the cost of one unit of distance.
    by_material: Vec<f64>,
    /// The lowest cost of any open cell.
    pub cheapest: f64,
    /// Whether all open cells cost the same.
    pub uniform: bool,
}

impl Costs {
    pub fn set(&mut self, terrain: &Terrain, filter: &Filter) {
        self.by_material.clear();
        self.by_material.extend(terrain.materials().map(|it| terrain.material_cost(it, filter)));
        let mut in_use = terrain.open_materials().map(|it| self.by_material[it.index()]);
        self.cheapest = in_use.clone().reduce(f64::at_most).unwrap_or(1.0);
        self.uniform = in_use.all(|cost| cost == self.cheapest);
    }

    /// The cost of one unit of distance into an open cell.
    #[inline]
    pub fn of(&self, terrain: &Terrain, cell: Cell) -> f64 {
        self.of_material(terrain.material(cell))
    }

    #[inline]
    pub fn of_material(&self, material: MaterialId) -> f64 {
        // A finished search may be smoothed on a level that has since gained a material.
        self.by_material.get(material.index()).copied().unwrap_or(f64::INFINITY)
    }
}
