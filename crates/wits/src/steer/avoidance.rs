//! Lets each agent of a frozen scene pick a velocity that avoids the other bodies and the walls.

use glam::Vec2;

use super::body::{Body, Role};
use super::fence::Fence;
use super::limits::{amount, shorten};
use super::orca::{Contact, Orca};
use super::solver::Solver;
use super::walls::Walls;
use crate::base::{Nearest, SpatialIndex};

/// The shortest step, in seconds, that avoidance plans for.
pub(super) const MIN_STEP: f32 = 1e-4;

/// Under this share of its desired speed, an agent steps aside to break the deadlock.
const STALLED: f32 = 0.3;

/// How far agents look, in space and in time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AvoidanceSettings {
    /// The distance between centers within which bodies are neighbors; 5 by default. A body too
    /// large or too fast for it looks farther.
    pub range: f32,
    /// How many of the nearest neighbors an agent heeds; 10 by default. Props and bodies with a
    /// radius above a quarter of the range are heeded besides.
    pub neighbors: usize,
    /// Seconds ahead for which agents keep clear of each other; 2 by default.
    pub horizon: f32,
    /// Seconds ahead for which they keep clear of walls and props; 0.25 by default.
    pub wall_horizon: f32,
    /// Bodies whose heights differ by more than this ignore each other; 1.5 by default.
    pub floor_gap: f32,
}

impl Default for AvoidanceSettings {
    fn default() -> Self {
        Self { range: 5.0, neighbors: 10, horizon: 2.0, wall_horizon: 0.25, floor_gap: 1.5 }
    }
}

/// Reusable memory for [`Avoidance::velocity`]: one for each thread. It never affects a result.
#[derive(Clone, Debug, Default)]
pub struct AvoidanceScratch {
    nearest: Nearest,
    solver: Solver,
}

/// A frozen scene of bodies, in which any agent's velocity can be found, on any thread.
///
/// [`Crowd`](super::Crowd) is simpler when every agent avoids on every step.
///
/// ```
/// use wits::Vec2;
/// use wits::steer::{Avoidance, AvoidanceScratch, AvoidanceSettings, Body, NoWalls};
///
/// let mut walker = Body::new(Vec2::ZERO, 0.5, 2.0);
/// walker.desired = Vec2::new(2.0, 0.0);
/// let barrel = Body::prop(Vec2::new(1.1, -0.1), 0.5);
///
/// let mut scene = Avoidance::default();
/// scene.rebuild(&AvoidanceSettings::default(), [walker, barrel]);
/// let velocity = scene.velocity(0, &NoWalls, 0.1, &mut AvoidanceScratch::default());
/// assert!(velocity.y > 0.0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Avoidance {
    settings: AvoidanceSettings,
    bodies: Vec<Body>,
    small: SpatialIndex,
    /// Props and large bodies, which the nearest centers could crowd out of view.
    large: SpatialIndex,
    largest_radius: Option<f32>,
    is_one_floor: bool,
}

impl Avoidance {
    /// Replaces the scene. Bodies are numbered in the order given.
    pub fn rebuild(
        &mut self,
        settings: &AvoidanceSettings,
        bodies: impl IntoIterator<Item = Body>,
    ) {
        let range = amount(settings.range);
        self.settings =
            AvoidanceSettings { range, floor_gap: amount(settings.floor_gap), ..*settings };
        let is_large = |body: &Body| body.role == Role::Prop || body.radius > range / 4.0;
        let (mut lowest, mut highest) = (f32::INFINITY, f32::NEG_INFINITY);
        self.largest_radius = None;
        self.bodies.clear();
        self.bodies.extend(bodies.into_iter().map(|body| {
            let body = body.sanitized();
            (lowest, highest) = (lowest.min(body.height), highest.max(body.height));
            if is_large(&body) {
                self.largest_radius = Some(body.radius.max(self.largest_radius.unwrap_or(0.0)));
            }
            body
        }));
        self.is_one_floor = highest - lowest <= self.settings.floor_gap;
        let points = |large: bool| {
            let chosen = (0..).zip(&self.bodies).filter(move |(_, body)| is_large(body) == large);
            chosen.map(|(key, body)| (key, body.position))
        };
        // The cap keeps the search local when the range is set to be no limit.
        self.small.rebuild((range / 2.0).min(8.0), points(false));
        if let Some(radius) = self.largest_radius {
            self.large.rebuild(range.min(8.0).max(radius), points(true));
        }
    }

    /// The velocity nearest to what body `index` desires that is safe to hold for `dt` seconds.
    ///
    /// An agent that avoids only now and then should pass the time until it next does. A heedless
    /// body gets what it desires; a prop, or an index out of range, gets zero.
    pub fn velocity(
        &self,
        index: usize,
        walls: &(impl Walls + ?Sized),
        dt: f32,
        scratch: &mut AvoidanceScratch,
    ) -> Vec2 {
        let body = match self.bodies.get(index).filter(|body| body.position.is_finite()) {
            Some(body) if body.role == Role::Agent => body,
            Some(body) if body.role == Role::Heedless => return body.desired,
            _ => return Vec2::ZERO,
        };
        let dt = amount(dt).max(MIN_STEP);
        let fence = Fence { body, horizon: body.looks_ahead(self.settings.wall_horizon, dt) };
        scratch.solver.clear();
        let contact = self.constrain_by_bodies(index as u32, &fence, dt, scratch);
        let solver = &mut scratch.solver;
        // Asked before the walls are added, since nobody should sidestep along a wall.
        let is_hindered = !solver.allows(body.desired);
        fence.walls(walls, solver);
        if !is_hindered {
            return solver.solve(body.desired, body.speed);
        }
        let velocity =
            solver.solve(shorten(keep_right(body) + contact.escape, body.speed), body.speed);
        let stall = 1.0 - velocity.length() / (STALLED * body.desired.length());
        if contact.is_crowded && stall > 0.0 {
            // Giving ground as well loosens a jam from the front, so that lanes have room to form.
            let sidestep = (body.desired.perp() - body.desired) * stall;
            return solver.solve(shorten(velocity + sidestep, body.speed), body.speed);
        }
        velocity
    }

    fn constrain_by_bodies(
        &self,
        own: u32,
        fence: &Fence,
        dt: f32,
        scratch: &mut AvoidanceScratch,
    ) -> Contact {
        let AvoidanceSettings { range, neighbors, horizon, floor_gap, .. } = self.settings;
        let AvoidanceScratch { nearest, solver } = scratch;
        let body = fence.body;
        let orca = Orca { bodies: &self.bodies, own, horizon: body.looks_ahead(horizon, dt), dt };
        let is_level =
            |key: u32| (self.bodies[key as usize].height - body.height).abs() <= floor_gap;
        let reach = range.max(body.radius + range / 4.0 + 2.0 * body.speed * dt);
        let keys = if self.is_one_floor {
            self.small.nearest(body.position, reach, neighbors, |key| key != own, nearest)
        } else {
            let keep = |key| key != own && is_level(key);
            self.small.nearest(body.position, reach, neighbors, keep, nearest)
        };
        let mut contact = Contact::default();
        orca.constrain(keys, solver, &mut contact);
        if contact.is_overlapping {
            // A pile can spread only by shoving those who stand around it.
            solver.hard.clear();
        }

        let Some(largest) = self.largest_radius else { return contact };
        self.large.within(body.position, reach.max(fence.reach()) + largest, |key, position| {
            let other = &self.bodies[key as usize];
            if key == own || !is_level(key) {
                return;
            }
            if other.role == Role::Prop {
                contact.is_crowded |= fence.prop(other, solver);
            } else if position.distance(body.position) <= reach + other.radius {
                orca.constrain(&[key], solver, &mut contact);
            }
        });
        contact
    }
}

/// The desired velocity, turned further to one side the more the body is being held up.
///
/// Everyone turns the same way, so a standoff becomes a pass, a ring a roundabout, and opposing
/// streams form lanes.
fn keep_right(body: &Body) -> Vec2 {
    let progress = body.velocity.dot(body.desired) / body.desired.length_squared();
    let turn = if progress < 1.0 { (1.0 - progress).min(1.0) } else { 0.0 };
    (body.desired + body.desired.perp() * turn) / (1.0 + turn * turn).sqrt()
}
