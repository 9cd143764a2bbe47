//! Measures the way from one point to all that is near it on a navmesh, round walls and up stairs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::{DVec2, Vec2, Vec3};

use super::NavMesh;
use super::plane::raised;
use crate::base::MinMax;

/// A spread ends after this much work, which only a mesh of countless slivers comes near.
const MOST_WORK: u32 = 1 << 20;

/// A point at which a spread enters a polygon, and the length of the way there. Polygons are convex,
/// so the way goes straight on from one of these.
pub(crate) type Entry = (Vec2, f32);

impl NavMesh {
    /// The polygon that a point is on. It is quick for a point within `rise` of the ground, and looks
    /// `reach` around any other.
    #[inline]
    pub(crate) fn polygon_under(&self, point: Vec3, rise: f32, reach: f32) -> Option<u32> {
        let spot = self.locate(point);
        let is_near = spot.is_some_and(|spot| (spot.height - point.y).abs() <= rise);
        let nearest = || self.nearest_spot(point, reach).or(spot);
        if is_near { spot } else { nearest() }.map(|spot| spot.polygon)
    }

    pub(crate) fn has_polygon(&self, polygon: u32) -> bool {
        (polygon as usize) < self.polygons.len()
    }

    /// The polygons, on all floors, that may come within `reach` of a point along both axes.
    pub(crate) fn polygons_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = u32> {
        self.tree.near(point.as_dvec2(), reach.into())
    }

    /// The least and the greatest corner of a polygon's box.
    pub(crate) fn box_of(&self, polygon: u32) -> [Vec2; 2] {
        let corners = self.sides(polygon).map(|edge| self.edge(edge).point);
        corners.fold([Vec2::MAX, Vec2::MIN], |[low, high], it| [low.min(it), high.max(it)])
    }

    /// The point of a polygon that is nearest to `target`, if that is within `reach`.
    pub(crate) fn point_in(&self, polygon: u32, target: Vec2, reach: f32) -> Option<Vec3> {
        let point = self.nearest_inside(polygon, target.as_dvec2(), reach.into())?;
        Some(raised(point, self.ground_height(polygon, point)))
    }

    /// The entries of each polygon that is within `radius` on foot, and the work that it took. Ways
    /// cross edges at points that lie `spacing` apart, so they are a little longer than the shortest.
    pub(crate) fn spread(
        &self,
        (polygon, origin): (u32, Vec2),
        radius: f32,
        spacing: f32,
    ) -> (BTreeMap<u32, Vec<Entry>>, u32) {
        let (mut entries, mut work) = (BTreeMap::<u32, Vec<Entry>>::new(), 0);
        let mut shortest = BTreeMap::<(u32, usize), f32>::new();
        let bits = |point: Vec2| point.to_array().map(f32::to_bits);
        // Floats that are not negative sort as their bits do.
        let mut open = BinaryHeap::from([Reverse((0, polygon, bits(origin)))]);
        while let Some(Reverse((length, polygon, point))) = open.pop().filter(|_| work < MOST_WORK)
        {
            let (length, point) = (f32::from_bits(length), Vec2::from(point.map(f32::from_bits)));
            let known = entries.entry(polygon).or_default();
            work += 1;
            if known.iter().any(|(from, way)| way + from.distance(point) <= length + spacing / 64.0)
            {
                continue;
            }
            known.push((point, length));
            for edge in self.sides(polygon) {
                let Some(next) = self.beyond(edge).filter(|it| !self.is_solid(*it)) else {
                    continue;
                };
                for (number, to) in self.crossings(edge, origin, radius, spacing).enumerate() {
                    let length = length + point.distance(to);
                    let shortest = shortest.entry((edge, number)).or_insert(radius);
                    work += 1;
                    if length < *shortest {
                        *shortest = length;
                        open.push(Reverse((length.to_bits(), next, bits(to))));
                    }
                }
            }
        }
        (entries, work)
    }

    /// Evenly spaced points of the part of an edge that is within `radius` of `origin`.
    fn crossings(
        &self,
        edge: u32,
        origin: Vec2,
        radius: f32,
        spacing: f32,
    ) -> impl Iterator<Item = Vec2> {
        let (start, end) = self.ends(edge);
        let ((along, length), offset) =
            ((end - start).normalize_and_length(), origin.as_dvec2() - start);
        let (foot, gap) = (offset.dot(along), offset.perp_dot(along));
        let half = (f64::from(radius) * f64::from(radius) - gap * gap).at_least(0.0).sqrt();
        let (first, last) = ((foot - half).at_least(0.0), (foot + half).at_most(length));
        let parts = (((last - first) / f64::from(spacing)).ceil() as u32).max(4);
        let point = move |at: u32| -> DVec2 {
            start + along * (first + (last - first) * f64::from(at) / f64::from(parts))
        };
        (0..if first < last { parts + 1 } else { 0 }).map(move |at| point(at).as_vec2())
    }
}
