//! Turns walls and props into hard limits on a body's velocity.
//!
//! Each obstacle is convex, so any straight line between it and the body fences it off. The line
//! chosen is the one that hinders the desired velocity least.

use glam::Vec2;

use super::body::Body;
use super::solver::{HalfPlane, Solver};
use super::walls::Walls;
use crate::base::MinMax;

/// How much of a body's radius may brush an obstacle, so that it fits a door of its own width.
const SKIN: f32 = 4e-4;
/// Even a body with no width stays this far from a wall, or rounding could carry it across.
const MIN_RADIUS: f32 = 0.01;
/// The sine of the widest swerve around the end of a wall. Beyond it, the body slides instead,
/// since that end may be the inside of a corner.
const WIDEST_SWERVE: f32 = 0.5;

/// Keeps one body off fixed obstacles for the next `horizon` seconds.
pub(super) struct ObstacleLimits<'a> {
    pub body: &'a Body,
    pub horizon: f32,
}

impl ObstacleLimits<'_> {
    /// The farthest that an obstacle's surface can be from the body's center and still matter.
    pub fn reach(&self) -> f32 {
        self.body.radius.at_least(MIN_RADIUS) + self.body.speed * self.horizon
    }

    #[inline]
    pub fn walls(&self, walls: &(impl Walls + ?Sized), solver: &mut Solver) {
        let Body { position, height, radius, .. } = *self.body;
        let radius = (radius - walls.inset()).at_least(MIN_RADIUS);
        walls.near(position, height, radius + self.body.speed * self.horizon, &mut |start, end| {
            self.capsule([start - position, end - position], radius, WIDEST_SWERVE, solver);
        });
    }

    /// Returns whether the prop is near enough to matter.
    pub fn prop(&self, prop: &Body, solver: &mut Solver) -> bool {
        let (center, before) = (prop.position - self.body.position, solver.hard.len());
        self.capsule(
            [center; 2],
            (self.body.radius + prop.radius).at_least(MIN_RADIUS),
            1.0,
            solver,
        );
        solver.hard.len() > before
    }

    /// The velocity, at most 0, that uses up the room before an obstacle. A body that touches one has no
    /// room, or sliding would turn its creep into the wall into a creep into a neighbor.
    fn closing(&self, room: f32) -> f32 {
        if room > 1.5 * SKIN { -room / self.horizon } else { 0.0 }
    }

    /// Keeps the body's center, at the origin, `radius` away from the segment between `ends`.
    fn capsule(&self, ends: [Vec2; 2], radius: f32, widest_swerve: f32, solver: &mut Solver) {
        let Body { desired, speed, .. } = *self.body;
        let radius = radius - SKIN;
        let away = -closest(ends, Vec2::ZERO);
        let distance = away.length();
        if !distance.is_finite() || distance - radius >= speed * self.horizon {
            return;
        }
        let open_side = || (ends[1] - ends[0]).perp().normalize_or(Vec2::X);
        let outward = if distance > SKIN { away / distance } else { open_side() };
        let least = ((radius - distance) / self.horizon).at_most(speed / 2.0);
        let mut best = HalfPlane { normal: outward, least: self.closing(distance - radius) };
        if distance <= radius {
            solver.hard.push(best);
            solver.soft.push(HalfPlane { normal: outward, least }.into());
            return;
        }

        // Swerving for two distant obstacles, each to its own side, would leave no way forward. So
        // a body that is headed into one goes near it first.
        let most_shortfall = if distance < 2.0 * radius { f32::INFINITY } else { 0.0 };
        let mut consider = |normal: Vec2| {
            let room = -ends[0].dot(normal).at_least(ends[1].dot(normal)) - radius;
            let plane = HalfPlane { normal, least: self.closing(room) };
            let shortfall = plane.shortfall(desired);
            if room > -SKIN / 16.0 && shortfall < best.shortfall(desired).at_most(most_shortfall) {
                best = plane;
            }
        };
        let destination = desired * self.horizon;
        if let Some(normal) = (destination - closest(ends, destination)).try_normalize() {
            consider(normal);
        }
        let steepest = -widest_swerve * desired.length();
        for end in ends {
            let squared = end.length_squared();
            let leg = (squared - radius * radius).at_least(0.0).sqrt();
            for side in [-leg, leg] {
                let tangent = (end.perp() * side - end * radius) / squared;
                if tangent.dot(desired) >= steepest {
                    consider(tangent);
                }
            }
        }
        solver.hard.push(best);
    }
}

/// The point of a segment that is nearest to `point`.
pub(crate) fn closest([start, end]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared();
    if share > 0.0 { start + along * share.at_most(1.0) } else { start }
}
