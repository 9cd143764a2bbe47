//! What one walker pays for each material, and which links it leaves out.

use serde::{Deserialize, Serialize};

use super::LinkId;
use crate::base::{MaterialId, reusable};

reusable! {
    /// A walker's own costs, and the links that it may not take. The default changes nothing.
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Filter {
        /// By the index of the material. Sorted.
        costs: Vec<(u8, f32)>,
        /// Sorted.
        closed_links: Vec<LinkId>,
    }
}

impl Filter {
    /// The least and the greatest cost. Others are clamped to these.
    pub const COSTS: [f32; 2] = [0.01, 1e6];

    /// Replaces the cost of one unit of distance in a material that is not solid.
    pub fn set_cost(&mut self, material: MaterialId, cost: f32) {
        let [least, most] = Self::COSTS;
        let entry =
            (material.index() as u8, if cost.is_nan() { 1.0 } else { cost.clamp(least, most) });
        match self.costs.binary_search_by_key(&entry.0, |(index, _)| *index) {
            Ok(at) => self.costs[at] = entry,
            Err(at) => self.costs.insert(at, entry),
        }
    }

    /// Leaves a link out of paths.
    pub fn close_link(&mut self, id: LinkId) {
        if let Err(at) = self.closed_links.binary_search(&id) {
            self.closed_links.insert(at, id);
        }
    }

    /// The walker's own cost for a material, if it has one.
    #[inline]
    pub fn cost(&self, material: MaterialId) -> Option<f32> {
        let is_it = |(index, _): &&(u8, f32)| usize::from(*index) == material.index();
        self.costs.iter().find(is_it).map(|(_, cost)| *cost)
    }

    /// Whether one that was read from a file is in range.
    pub(crate) fn is_valid(&self) -> bool {
        self.costs.iter().all(|(_, cost)| (Self::COSTS[0]..=Self::COSTS[1]).contains(cost))
    }

    /// Whether paths may take a link.
    #[inline]
    pub fn allows(&self, link: LinkId) -> bool {
        self.closed_links.binary_search(&link).is_err()
    }
}
