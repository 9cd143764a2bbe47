//! Bounds the lengths of the paths from one point to many, with one search.

use super::super::frontier::{Cone, Place};
use super::super::{NONE, NavMesh};
use super::MeshSearch;
use crate::navigate::{Filter, Flood};

/// Covers rounding, as a share of a length.
const ROUNDING: f32 = 1e-4;
/// Beside solid ground, a search may miss the shortest way by this share.
const MIXED_ERROR: f32 = 0.02;

impl MeshSearch {
    /// Writes the least and the greatest length for each end, and gives the work done. It searches by
    /// length alone and heads for no end, so where all ground costs the same the two are equal.
    pub(crate) fn flood(
        &mut self,
        mesh: &NavMesh,
        flood: &Flood,
        lengths: &mut Vec<[f32; 2]>,
    ) -> u32 {
        let first = lengths.len();
        lengths.extend(flood.ends.iter().map(|_| [f32::INFINITY; 2]));
        let Some(start) = mesh.locate(flood.from) else { return 0 };
        self.goal.costs.set(mesh, flood.filter);
        let is_plain = !self.goal.costs.are_mixed && mesh.links.is_empty();
        let mut by_length: Filter = flood.filter.clone();
        mesh.extents().iter().for_each(|(material, _)| by_length.set_cost(*material, 1.0));
        self.goal.costs.set(mesh, &by_length);
        (self.query, self.outcome, self.filter) = (None, None, by_length);

        let mut places = Vec::with_capacity(flood.ends.len());
        self.goal.ends.clear();
        for (at, end) in (first..).zip(flood.ends) {
            if let Some(end) = mesh.locate(*end).filter(|end| mesh.share_island(start, *end)) {
                self.goal.ends.push(end);
                places.push(at);
            }
        }
        // With a shortcut that costs nothing, no estimate counts the way that is left.
        (self.goal.point, self.goal.by_shortcut) = (start.point, 0.0);
        self.goal.counts_link_lengths = true;
        self.set_out(mesh, start);

        let error = if self.goal.costs.are_mixed { MIXED_ERROR } else { ROUNDING };
        let (mut left, mut work, mut covered) = (places.len(), 0, 0.0);
        while left > 0 && work < flood.limit {
            let Some(cone) = self.frontier.pop() else { return work };
            let root = self.frontier.roots[cone.root as usize];
            work += 1;
            match (root.place, cone) {
                (Place::End(end), Cone { edge: NONE, .. }) if !root.is_beaten => {
                    (left, covered) = (left - 1, root.cost as f32);
                    let most = if is_plain { covered * (1.0 + error) } else { f32::INFINITY };
                    lengths[places[end as usize]] = [covered * (1.0 - error), most];
                }
                _ if self.goal.costs.are_mixed => self.follow::<true>(mesh, cone),
                _ => self.follow::<false>(mesh, cone),
            }
        }
        for at in places {
            if lengths[at][0].is_infinite() {
                lengths[at][0] = covered * (1.0 - error);
            }
        }
        work
    }
}
