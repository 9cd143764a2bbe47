//! The classic steering behaviors. Each gives a desired velocity, for [`Limits::apply`].

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::limits::{Limits, amount, heading, stopping_speed};
use crate::base::{MinMax, Rng};

/// Full speed toward `target`, or zero when on it.
#[inline]
pub fn seek(position: Vec2, target: Vec2, speed: f32) -> Vec2 {
    heading(position, target).0 * amount(speed)
}

/// Full speed away from `threat`, or along +x when on top of it.
#[inline]
pub fn flee(position: Vec2, threat: Vec2, speed: f32) -> Vec2 {
    let (away, distance) = heading(threat, position);
    amount(speed) * if distance > 0.0 { away } else { Vec2::X }
}

/// Toward `target`, as fast as still lets the body stop on it, in steps of `dt` seconds.
///
/// ```
/// use wits::{Vec2, steer::{Limits, arrive}};
///
/// let limits = Limits::new(4.0).with_acceleration(8.0);
/// let (mut position, mut velocity) = (Vec2::ZERO, Vec2::ZERO);
/// for _ in 0..30 {
///     let desired = arrive(position, Vec2::new(5.0, 0.0), &limits, 0.1);
///     velocity = limits.apply(velocity, desired, 0.1);
///     position += velocity * 0.1;
/// }
/// assert!((position.x - 5.0).abs() < 1e-4);
/// ```
pub fn arrive(position: Vec2, target: Vec2, limits: &Limits, dt: f32) -> Vec2 {
    let (direction, distance) = heading(position, target);
    direction * stopping_speed(distance, limits.acceleration, dt).at_most(amount(limits.speed))
}

/// An aimless walk: a direction that drifts at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Wander {
    direction: Vec2,
}

impl Wander {
    /// Sets out along `direction`. With zero, as by default, the first step picks one at random.
    pub fn new(direction: Vec2) -> Self {
        Self { direction: heading(Vec2::ZERO, direction).0 }
    }

    /// The desired velocity for the next `dt` seconds.
    ///
    /// `drift` is the standard deviation of the direction after one second, at any tick rate.
    pub fn steer(&mut self, speed: f32, drift: f32, dt: f32, rng: &mut Rng) -> Vec2 {
        let (mut direction, length) = heading(Vec2::ZERO, self.direction);
        // An even spread over ±√3 has a standard deviation of 1.
        let mut spread = amount(drift) * (3.0 * amount(dt)).sqrt();
        if length == 0.0 {
            (direction, spread) = (Vec2::X, std::f32::consts::PI);
        }
        let (sin, cos) = libm::sincosf(rng.between(-spread, spread));
        self.direction = direction.rotate(Vec2::new(cos, sin));
        self.direction * amount(speed)
    }
}
