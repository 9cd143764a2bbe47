//! Steers a body around props and along walls, for games with no path finding.

use glam::Vec2;

use super::avoidance::MIN_STEP;
use super::body::Body;
use super::fence::{ObstacleLimits, closest};
use super::limits::amount;
use super::solver::Solver;
use super::walls::Walls;
use crate::base::MinMax;

/// The outward push at contact, as a share of the desired speed. It is weaker than the desire, so
/// a body can still reach what lies against an obstacle.
const PUSH: f32 = 0.25;

/// Bends a desired velocity away from obstacles, and never lets the body enter one.
///
/// It holds only reusable memory, so one serves any number of bodies.
///
/// ```
/// use wits::Vec2;
/// use wits::steer::{Body, NoWalls, Repulsion, seek};
///
/// let (rock, goal) = ((Vec2::new(5.0, 0.0), 1.0), Vec2::new(10.0, 0.0));
/// let mut body = Body::new(Vec2::ZERO, 0.5, 2.0);
/// let mut repulsion = Repulsion::new(1.0);
/// while body.position.distance(goal) > 0.2 {
///     body.desired = seek(body.position, goal, body.speed);
///     body.position += repulsion.velocity(&body, [rock], &NoWalls, 0.1) * 0.1;
///     assert!(body.position.distance(rock.0) > 1.499);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Repulsion {
    pub(crate) margin: f32,
    solver: Solver,
}

impl Repulsion {
    /// Obstacles begin to repel when the gap to them is under `margin`.
    pub fn new(margin: f32) -> Self {
        Self { margin: amount(margin), solver: Solver::default() }
    }

    /// The velocity for `body` to hold for `dt` seconds. Each prop is a center and a radius.
    ///
    /// A body that starts inside a prop walks out of it.
    pub fn velocity(
        &mut self,
        body: &Body,
        props: impl IntoIterator<Item = (Vec2, f32)>,
        walls: &(impl Walls + ?Sized),
        dt: f32,
    ) -> Vec2 {
        if !body.position.is_finite() {
            return Vec2::ZERO;
        }
        let body = &body.sanitized();
        let Body { position, radius, desired, .. } = *body;
        let fence = ObstacleLimits { body, horizon: amount(dt).at_least(MIN_STEP) };
        let margin = self.margin.at_most(body.stops_in);
        let closeness =
            |gap: f32| if gap < margin { 1.0 - gap.at_least(0.0) / margin } else { 0.0 };
        let (mut swerve, mut push) = (Vec2::ZERO, Vec2::ZERO);

        self.solver.clear();
        for (center, prop_radius) in props {
            fence.prop(&Body::prop(center, amount(prop_radius)), &mut self.solver);
            let near = closeness(position.distance(center) - amount(prop_radius) - radius);
            if near > 0.0 {
                // Motion into the prop turns into motion around it, on the side it leans to.
                let outward = (position - center).normalize_or_zero();
                let side = if outward.perp_dot(desired) > 0.0 { 1.0 } else { -1.0 };
                let inward_speed = (-desired.dot(outward)).at_least(0.0);
                swerve += (outward + outward.perp() * side) * inward_speed * near;
                push += outward * near * near;
            }
        }
        fence.walls(walls, &mut self.solver);
        walls.near(position, body.height, radius + margin, &mut |start, end| {
            let away = position - closest([start, end], position);
            let near = closeness(away.length() + walls.inset() - radius);
            push += away.normalize_or_zero() * near * near;
        });

        let speed = desired.length();
        let wish = desired + swerve + push.clamp_length_max(1.0) * PUSH * speed;
        self.solver.solve(wish.normalize_or_zero() * speed, body.speed)
    }
}
