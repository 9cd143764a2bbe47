//! Picks a random point that a body can walk to.

use glam::{Vec2, Vec3};

use super::Walkable;
use crate::base::{ground, lift};
use crate::navigate::Filter;

/// Draws from the whole circle, and then as many from smaller circles.
const TRIES: i32 = 12;

impl Walkable<'_> {
    /// A point of a circle at which the body can stand, and to which walls leave it a way from
    /// `here`. If it has a way to no such point, any at which it can stand; failing that, the center.
    /// `draw` gives random points of the disc of radius 1.
    pub fn random_point(
        &self,
        here: Vec3,
        (center, radius): (Vec3, f32),
        filter: &Filter,
        mut draw: impl FnMut() -> Vec2,
    ) -> Vec3 {
        let stand = |point| {
            let stand = self.nearest_on_paths(point, self.radius + self.size.skin())?;
            let is_inside = ground(stand - center).length() <= radius.abs();
            (is_inside && self.depth_in_props(stand) == 0.0).then_some(stand)
        };
        let here = self.nearest_on_paths(here, self.size.way_out());
        let has_way = |point: &Vec3| here.is_some_and(|here| self.has_way(here, *point, filter));
        let mut open = None;
        for point in (0..TRIES).filter_map(|_| stand(center + lift(draw() * radius, 0.0))) {
            if has_way(&point) {
                return point;
            }
            open.get_or_insert(point);
        }
        // The body's own room may be a small part of the circle.
        let Some(known) = stand(center).filter(has_way).or_else(|| stand(here?)) else {
            return open.unwrap_or(center);
        };
        let mut nearer =
            (1..=TRIES).map(|round| known + lift(draw() * radius / (1 << round) as f32, 0.0));
        nearer.find_map(|point| stand(point).filter(has_way)).unwrap_or(known)
    }
}
