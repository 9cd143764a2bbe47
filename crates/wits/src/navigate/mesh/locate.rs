//! Finds points on a navmesh, and the height of the ground there.

use glam::{DVec2, Vec3};

use super::NavMesh;
use super::plane::{flat, height_in_triangle, nearest_on_segment, raised, side};
use crate::base::MinMax;

/// Polygons whose heights at a point differ by less than this are on one floor there.
const SAME_FLOOR: f32 = 0.01;

/// A point that lies exactly inside a polygon or on its rim.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct MeshPoint {
    pub point: DVec2,
    pub height: f32,
    pub polygon: u32,
}

impl MeshPoint {
    pub fn position(&self) -> Vec3 {
        raised(self.point, self.height)
    }
}

impl NavMesh {
    /// The height of the ground at a point's `x` and `z`, on the floor nearest to its `y`.
    /// `None` off the mesh.
    pub fn height_at(&self, point: Vec3) -> Option<f32> {
        self.locate(point).map(|spot| spot.height)
    }

    /// The nearest point of the mesh, if one is within `max_distance` in space.
    ///
    /// Each polygon offers the point that is nearest seen from above, so a point over a ramp
    /// drops straight down. A search always accepts the result as a start or a goal.
    pub fn nearest_point(&self, point: Vec3, max_distance: f32) -> Option<Vec3> {
        self.nearest_spot(point, max_distance).map(|spot| spot.position())
    }

    pub(super) fn nearest_spot(&self, point: Vec3, max_distance: f32) -> Option<MeshPoint> {
        let distance = |spot: &MeshPoint| spot.position().as_dvec3().distance(point.as_dvec3());
        // Widening by steps keeps a generous limit from costing a look at every polygon.
        let mut reach = 1f32;
        while point.is_finite() && max_distance >= 0.0 {
            let limit = f64::from(reach.at_most(max_distance));
            let best = self.best_spot(flat(point), limit, distance);
            let best = best.filter(|spot| distance(spot) <= limit);
            if best.is_some() || reach >= max_distance {
                return best;
            }
            reach *= 4.0;
        }
        None
    }

    /// The spot for a point on the mesh, or off it by no more than rounding explains.
    pub(super) fn locate(&self, point: Vec3) -> Option<MeshPoint> {
        if !point.is_finite() {
            return None;
        }
        let target = flat(point);
        let tolerance = 1e-4 + target.abs().max_element() * 2.5e-7;
        self.best_spot(target, tolerance, |spot| {
            let moved = spot.point.distance(target);
            let penalty = if moved > 0.0 { f64::from(SAME_FLOOR) + moved } else { 0.0 };
            (f64::from(spot.height) - f64::from(point.y)).abs() + penalty
        })
    }

    /// Of the spots that polygons offer within `reach`, the one with the least score.
    fn best_spot(
        &self,
        target: DVec2,
        reach: f64,
        score: impl Fn(&MeshPoint) -> f64,
    ) -> Option<MeshPoint> {
        let offers = self.tree.near(target, reach).filter_map(|polygon| {
            let point = self.nearest_inside(polygon, target, reach)?;
            let spot = MeshPoint { point, height: self.ground_height(polygon, point), polygon };
            Some((score(&spot), spot))
        });
        // Among equals it is the first, since the order of the offers does not depend on past edits.
        let source = |spot: &MeshPoint| self.polygon(spot.polygon).source;
        let best = offers.min_by(|a, b| a.0.total_cmp(&b.0).then(source(&a.1).cmp(&source(&b.1))));
        best.map(|(_, spot)| spot)
    }

    /// Every polygon that a spot touches: several when it is on an edge or a vertex.
    pub(super) fn polygons_at(&self, spot: MeshPoint) -> impl Iterator<Item = u32> + '_ {
        self.tree.near(spot.point, 0.0).filter(move |&polygon| self.holds(polygon, spot))
    }

    pub(super) fn holds(&self, polygon: u32, spot: MeshPoint) -> bool {
        let height = |polygon| self.corner_height(polygon, spot.point);
        polygon == spot.polygon
            || self.contains(polygon, spot.point)
                && (height(polygon) - height(spot.polygon)).abs() < SAME_FLOOR
    }

    pub(super) fn contains(&self, polygon: u32, point: DVec2) -> bool {
        self.sides(polygon).map(|edge| self.ends(edge)).all(|(a, b)| side(a, b, point) >= 0.0)
    }

    /// The point of a polygon nearest to `target`, if that is within `reach`.
    pub(super) fn nearest_inside(&self, polygon: u32, target: DVec2, reach: f64) -> Option<DVec2> {
        if self.contains(polygon, target) {
            return Some(target);
        }
        let rim = self.sides(polygon).map(|edge| self.ends(edge));
        let nearest = rim
            .map(|(from, to)| nearest_on_segment(from, to, target))
            .min_by(|a, b| a.distance_squared(target).total_cmp(&b.distance_squared(target)))
            .filter(|nearest| nearest.distance(target) <= reach)?;
        // A point computed on a slanted edge can land just outside it.
        let inward = self.center(polygon).0 - nearest;
        let nudged = [0.0, 1e-12, 1e-9, 1e-6, 1e-3, 1.0].map(|share| nearest + inward * share);
        nudged.into_iter().find(|&point| self.contains(polygon, point))
    }

    /// The mean of a polygon's corners, and of their heights.
    fn center(&self, polygon: u32) -> (DVec2, f32) {
        let corners = self.sides(polygon).map(|edge| self.position(edge).as_dvec3());
        let mean = corners.sum::<glam::DVec3>() / self.sides(polygon).len() as f64;
        (DVec2::new(mean.x, mean.z), mean.y as f32)
    }

    pub(super) fn ground_height(&self, polygon: u32, point: DVec2) -> f32 {
        let measured = self.height_detail.height(self.polygon(polygon).source, point);
        measured.unwrap_or_else(|| self.corner_height(polygon, point))
    }

    /// The height that a polygon's corners give. Neighbors agree on it along their shared edge.
    fn corner_height(&self, polygon: u32, point: DVec2) -> f32 {
        let first = self.position(self.polygon(polygon).first).y;
        if self.sides(polygon).all(|edge| self.position(edge).y == first) {
            return first;
        }
        let center = self.center(polygon);
        let corner = |edge| (self.point(edge), self.position(edge).y);
        let fan = self.sides(polygon).map(|edge| [center, corner(edge), corner(self.next(edge))]);
        let heights = fan.filter_map(|corners| height_in_triangle(corners, point));
        heights.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(center.1, |(height, _)| height)
    }
}
