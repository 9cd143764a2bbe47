//! The half-planes that keep a body clear of moving neighbors.
//!
//! The method is optimal reciprocal collision avoidance, from "Reciprocal n-Body Collision
//! Avoidance" by van den Berg, Guy, Lin and Manocha.

use glam::{Vec2, Vec4};

use super::blend::parting;
use super::body::{Body, Role};
use super::solver::{HalfPlane, Solver};

/// Bodies nearer than this stand on one point.
const COINCIDENT: f32 = 1e-6;

/// The share by which bodies count as wider, so that rounding in a long jam adds up to no overlap.
const PADDING: f32 = 0.004;

/// How a body stands among neighbors that it touches already.
#[derive(Default)]
pub(super) struct Contact {
    /// The velocity that would part it from them.
    pub escape: Vec2,
    /// Whether it overlaps one by more than the padding can explain.
    pub is_overlapping: bool,
}

/// One body's view of its neighbors.
pub(super) struct Orca<'a> {
    pub bodies: &'a [Body],
    pub own: u32,
    pub horizon: f32,
    pub dt: f32,
}

impl Orca<'_> {
    /// Adds a soft half-plane for each neighbor, and a hard one for each within a step's reach.
    pub fn constrain(&self, neighbors: &[u32], solver: &mut Solver, contact: &mut Contact) {
        for group in neighbors.chunks(4) {
            self.constrain_four(group, solver, contact);
        }
    }

    /// Works on four neighbors at once, one in each lane. Lanes round as plain floats do.
    #[inline]
    fn constrain_four(&self, group: &[u32], solver: &mut Solver, contact: &mut Contact) {
        let body = &self.bodies[self.own as usize];
        let key = |lane: usize| group[lane.min(group.len() - 1)];
        let others = [0, 1, 2, 3].map(|lane| &self.bodies[key(lane) as usize]);
        let lanes = |read: fn(&Body) -> f32| Vec4::from_array(others.map(read));
        let mut x = lanes(|other| other.position.x) - body.position.x;
        let mut y = lanes(|other| other.position.y) - body.position.y;
        if (x.abs() + y.abs()).cmplt(Vec4::splat(COINCIDENT)).any() {
            for lane in 0..4 {
                if x[lane].abs() + y[lane].abs() < COINCIDENT {
                    (x[lane], y[lane]) = (parting(key(lane), self.own) * COINCIDENT).into();
                }
            }
        }
        let closing_x = body.velocity.x - lanes(|other| other.velocity.x);
        let closing_y = body.velocity.y - lanes(|other| other.velocity.y);
        let radius = (lanes(|other| other.radius) + body.radius) * (1.0 + PADDING);
        let share = lanes(|other| if other.role == Role::Agent { 0.5 } else { 1.0 });

        // The relative velocities that collide within the horizon form a cone with a round tip.
        // Find the outward normal at the point of its rim that is nearest the present one.
        let squared = x * x + y * y;
        let leg_squared = squared - radius * radius;
        let is_apart = leg_squared.cmpgt(Vec4::ZERO);
        let rate =
            Vec4::select(is_apart, Vec4::splat(1.0 / self.horizon), Vec4::splat(1.0 / self.dt));
        let (from_tip_x, from_tip_y) = (closing_x - x * rate, closing_y - y * rate);
        let depth = from_tip_x * x + from_tip_y * y;
        let from_tip_squared = from_tip_x * from_tip_x + from_tip_y * from_tip_y;
        let is_at_tip = is_apart
            & depth.cmplt(Vec4::ZERO)
            & (depth * depth).cmpgt(radius * radius * from_tip_squared);
        let leg = Vec4::select(is_apart, leg_squared, Vec4::ZERO).sqrt();
        let leg = Vec4::select((x * closing_y).cmpgt(y * closing_x), leg, -leg);
        let normal_x = Vec4::select(is_at_tip, from_tip_x, -(radius * x + leg * y));
        let normal_y = Vec4::select(is_at_tip, from_tip_y, leg * x - radius * y);
        let length = (normal_x * normal_x + normal_y * normal_y).sqrt();
        let (normal_x, normal_y) = (normal_x / length, normal_y / length);

        let change = (radius + x * normal_x + y * normal_y) * rate
            - (closing_x * normal_x + closing_y * normal_y);
        let least = normal_x * body.velocity.x + normal_y * body.velocity.y + share * change;
        let kept = solver.soft.len() + group.len();
        solver.soft.extend([0, 1, 2, 3].map(|lane| HalfPlane {
            normal: Vec2::new(normal_x[lane], normal_y[lane]),
            least: least[lane],
        }));
        solver.soft.truncate(kept);

        // When a crush breaks the soft half-planes, these still keep two agents from overlapping:
        // they split the gap between them for this step, and the one that follows gets more.
        let distance = squared.sqrt();
        let gap_rate = (distance - radius) / self.dt;

        if gap_rate.cmplt(Vec4::splat(4.0 * body.speed)).any() {
            for lane in 0..group.len() {
                let (other, whole) = (others[lane], gap_rate[lane].max(0.0));
                let toward = Vec2::new(x[lane], y[lane]) / distance[lane];
                let drift = (body.velocity + other.velocity).dot(toward);
                // The other may hold its course for now, and have taken its part already.
                let left = whole + other.velocity.dot(toward).min(0.0);
                let most = ((whole + drift) / 2.0).min(left).max(0.0);
                if most < body.speed {
                    solver.hard.push(HalfPlane { normal: -toward, least: -most });
                }
                contact.escape += toward * gap_rate[lane].min(0.0);
                contact.is_overlapping |= distance[lane] < radius[lane] * (1.0 - 2.0 * PADDING);
            }
        }
    }
}
