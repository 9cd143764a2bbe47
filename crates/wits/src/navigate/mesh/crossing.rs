//! Tells whether a line in space passes through a navmesh.

use glam::{DVec2, Vec3};

use super::NavMesh;
use super::plane::flat;
use crate::base::MinMax;

impl NavMesh {
    /// Whether a line passes through the ground. The ground counts as reaching `margin` past its
    /// rim, since a mesh stops short of the walls and drops of the real floor.
    pub(crate) fn is_crossed(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let (start, along, margin) = (flat(from), flat(to) - flat(from), f64::from(margin));
        let reach = along.abs().max_element() / 2.0 + margin;
        self.tree.near(start + along / 2.0, reach).any(|polygon| {
            let Some(shares) = self.clip(polygon, start, along, margin) else { return false };
            let [enters, leaves] = shares.map(|share| {
                from.y + (to.y - from.y) * share as f32
                    > self.ground_height(polygon, start + along * share)
            });
            enters != leaves
        })
    }

    /// The shares of a line at which it enters and leaves a polygon, seen from above.
    fn clip(&self, polygon: u32, start: DVec2, along: DVec2, margin: f64) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0f64, 1f64);
        let mut keep_inside = |point: DVec2, inward: DVec2, margin: f64| {
            let (depth, rate) = ((start - point).dot(inward) + margin, along.dot(inward));
            if rate > 0.0 {
                enters = enters.at_least(-depth / rate);
            } else if rate < 0.0 {
                leaves = leaves.at_most(-depth / rate);
            }
            enters <= leaves && (rate != 0.0 || depth >= 0.0)
        };
        let (mut min, mut max) = (DVec2::MAX, DVec2::MIN);
        for edge in self.sides(polygon) {
            let (from, to) = self.ends(edge);
            (min, max) = (min.min(from), max.max(from));
            let margin = if self.beyond(edge).is_none() { margin } else { 1e-6 };
            keep_inside(from, (to - from).perp().normalize_or_zero(), margin).then_some(())?;
        }
        // The margin would turn a sharp corner into a long spike.
        let sides = [(min, DVec2::X), (min, DVec2::Y), (max, DVec2::NEG_X), (max, DVec2::NEG_Y)];
        let is_inside = sides.into_iter().all(|(point, inward)| keep_inside(point, inward, margin));
        is_inside.then_some([enters, leaves])
    }
}
