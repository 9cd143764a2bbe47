//! What a body can do: its top speed, and how fast its velocity and facing can change.

use glam::Vec2;

use super::Follower;
use crate::base::MinMax;

/// Limits on a body's movement. Infinity means no limit; a negative number or NaN counts as 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Units a second.
    pub speed: f32,
    /// Units a second squared, for speeding up, braking and swerving alike.
    pub acceleration: f32,
    /// Radians a second. It limits the facing, not the velocity.
    pub turn_rate: f32,
    /// How far the body may swing from a path at a corner, and how near counts as on a waypoint.
    /// [`Follower::TOLERANCE`] unless set, which suits a person in meters.
    pub tolerance: f32,
}

impl Limits {
    /// A top speed, and no other limit.
    pub const fn new(speed: f32) -> Self {
        Self {
            speed,
            acceleration: f32::INFINITY,
            turn_rate: f32::INFINITY,
            tolerance: Follower::TOLERANCE,
        }
    }

    /// The same, with this acceleration.
    pub const fn with_acceleration(self, acceleration: f32) -> Self {
        Self { acceleration, ..self }
    }

    /// The same, with this turn rate.
    pub const fn with_turn_rate(self, turn_rate: f32) -> Self {
        Self { turn_rate, ..self }
    }

    /// The same, with this tolerance.
    pub const fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// The velocity after `dt` seconds of trying for `desired`, within speed and acceleration.
    #[inline]
    pub fn apply(&self, velocity: Vec2, desired: Vec2, dt: f32) -> Vec2 {
        accelerate(velocity, shorten(desired, self.speed), self.acceleration, dt)
    }
}

/// Moves `velocity` toward `desired` by at most `acceleration * dt`.
#[inline]
pub fn accelerate(velocity: Vec2, desired: Vec2, acceleration: f32, dt: f32) -> Vec2 {
    let (velocity, desired) = (finite_or_zero(velocity), finite_or_zero(desired));
    let most = amount(acceleration) * amount(dt);
    // A bound on the gap spares the root where acceleration has no limit.
    if (desired - velocity).abs().element_sum() < most / 2.0 {
        return desired;
    }
    let (direction, gap) = heading(velocity, desired);
    if gap <= most { desired } else { velocity + direction * most }
}

/// Turns `facing` the short way toward the direction `toward`, by at most `turn_rate * dt`.
///
/// The result has length 1 unless both are zero. A zero `toward` keeps the facing, and a half turn
/// goes from +x toward +y.
pub fn turn(facing: Vec2, toward: Vec2, turn_rate: f32, dt: f32) -> Vec2 {
    let (to, most) = (heading(Vec2::ZERO, toward).0, amount(turn_rate) * amount(dt));
    if to != Vec2::ZERO && most >= std::f32::consts::PI {
        return to;
    }
    let from = heading(Vec2::ZERO, facing).0;
    if to == Vec2::ZERO {
        return from;
    }
    if from == Vec2::ZERO || from == to {
        return to;
    }
    let (sin, cos) = libm::sincosf(most);
    // Chords tell small angles apart, where cosines all round to 1.
    if from.distance_squared(to) <= Vec2::new(1.0 - cos, sin).length_squared() {
        return to;
    }
    from.rotate(Vec2::new(cos, if from.perp_dot(to) < 0.0 { -sin } else { sin }))
}

/// A rate or a duration made safe to multiply: finite, and 0 in place of a negative or NaN.
#[inline]
pub(super) fn amount(value: f32) -> f32 {
    if value > 0.0 { value.at_most(1e18) } else { 0.0 }
}

#[inline]
pub(super) fn finite_or_zero(vector: Vec2) -> Vec2 {
    if vector.is_finite() { vector } else { Vec2::ZERO }
}

/// The direction and distance between two points at any scale; zeros when there is no direction.
#[inline]
pub(super) fn heading(from: Vec2, to: Vec2) -> (Vec2, f32) {
    let offset = to.as_dvec2() - from.as_dvec2();
    let length = offset.length();
    if length > 0.0 && length.is_finite() {
        ((offset / length).as_vec2(), (length as f32).at_most(f32::MAX))
    } else {
        (Vec2::ZERO, 0.0)
    }
}

/// `vector`, cut to at most `length`.
#[inline]
pub(super) fn shorten(vector: Vec2, length: f32) -> Vec2 {
    let length = amount(length);
    if vector.length_squared() <= length * length {
        return vector;
    }
    heading(Vec2::ZERO, vector).0 * length
}

/// The highest speed for this step from which braking in whole steps ends within `distance`.
///
/// The continuous `sqrt(2 a d)` overshoots, since a body holds each speed for a whole step.
pub(crate) fn stopping_speed(distance: f32, acceleration: f32, dt: f32) -> f32 {
    let (distance, dt) = (f64::from(distance), f64::from(amount(dt)));
    let drop = f64::from(amount(acceleration)) * dt;
    if drop == 0.0 {
        return 0.0;
    }
    if distance <= drop * dt {
        return (distance / dt) as f32;
    }
    let steps = (((1.0 + 8.0 * distance / (drop * dt)).sqrt() - 1.0) / 2.0).floor();
    (distance / (dt * (steps + 1.0)) + drop * steps / 2.0) as f32
}
