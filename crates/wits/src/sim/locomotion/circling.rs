//! Takes an agent round a crowd at its goal, to a side that is still free.

use std::f32::consts::PI;

use glam::Vec2;

use super::walker::Walker;
use crate::base::{ground, lift};
use crate::sim::pathing::{Goal, Measure};

/// The most places that it looks at to each side.
const MOST_PLACES: f32 = 16.0;

impl Walker<'_> {
    /// The direction round the goal toward the nearest free place on its rim, if there is one.
    #[cold]
    pub fn way_round_crowd(&self, goal: &Goal) -> Option<Vec2> {
        let (Self { body, walkable, .. }, center) = (self, ground(goal.center));
        let (outward, distance) = (ground(body.position) - center).normalize_and_length();
        let rim = distance - goal.distance_left(body.position) - self.limits.tolerance / 2.0;
        if goal.measure == Measure::On || rim <= 0.0 {
            return None;
        }
        let is_free = |spoke: Vec2| {
            let [inner, outer] =
                [rim, distance].map(|by| lift(center + spoke * by, body.position.y));
            walkable.is_clear(outer, inner)
                && goal.holds(inner, walkable.floor_gap, &self.around.scene.terrain)
                && [inner, inner.midpoint(outer), outer]
                    .into_iter()
                    .all(|it| self.is_vacant(ground(it)))
        };
        let count = (PI * rim / body.radius).clamp(6.0, MOST_PLACES).ceil();
        let (sin, cos) = libm::sincosf(PI / count);
        let mut spokes = [outward; 2];
        // It looks first to the side that it is already going to.
        let first = 1.0_f32.copysign(outward.perp_dot(self.mover.velocity));
        let sides = (0..count as u32).flat_map(|_| [(0, first), (1, -first)]);
        let mut free = sides.filter(|&(which, side)| {
            spokes[which] = spokes[which].rotate(Vec2::new(cos, sin * side));
            is_free(spokes[which])
        });
        free.find_map(|(_, side)| {
            let way = (outward.perp() * side + outward * 0.3).normalize();
            walkable
                .is_clear(body.position, body.position + lift(way * body.radius, 0.0))
                .then_some(way)
        })
    }

    /// Whether the body would overlap no other character at a point.
    fn is_vacant(&self, point: Vec2) -> bool {
        let (body, bodies, mut is_vacant) = (self.body, &self.around.scene.bodies, true);
        bodies.index().points.within(point, 3.0 * body.radius, |index, there| {
            let other = &bodies[index as usize];
            is_vacant &= other.id == body.id
                || other.id == self.mover.target_entity()
                || !other.is_solid
                || (other.position.y - body.position.y).abs() > self.walkable.floor_gap
                || there.distance(point) >= body.radius + other.radius;
        });
        is_vacant
    }
}
