//! A disc on the ground, as avoidance and repulsion see it.

use glam::Vec2;

use super::limits::{amount, finite_or_zero, shorten};
use crate::base::MinMax;

/// What others may expect of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It gives way, and takes half of each dodge.
    #[default]
    Agent,
    /// It moves as it likes, as a player or a stunned agent does. Agents take the whole dodge.
    Heedless,
    /// It never moves, and is as solid as a wall.
    Prop,
}

/// A disc on the ground plane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Its center. A body whose position is not finite is left out, and stands still.
    pub position: Vec2,
    /// The height of its feet, which tells floors apart.
    pub height: f32,
    /// Its radius.
    pub radius: f32,
    /// Its velocity in the last step.
    pub velocity: Vec2,
    /// The velocity that it would take if nothing were in its way.
    pub desired: Vec2,
    /// The highest speed that it may take, to dodge too.
    pub speed: f32,
    /// How far it means to go before it stops; infinite unless set. It does not swerve for what
    /// lies beyond, so it can walk straight up to another body.
    pub stops_in: f32,
    /// What others may expect of it.
    pub role: Role,
}

impl Body {
    /// An agent at rest, with a top speed.
    pub fn new(position: Vec2, radius: f32, speed: f32) -> Self {
        Self {
            position,
            height: 0.0,
            radius,
            velocity: Vec2::ZERO,
            desired: Vec2::ZERO,
            speed,
            stops_in: f32::INFINITY,
            role: Role::Agent,
        }
    }

    /// A round prop.
    pub fn prop(position: Vec2, radius: f32) -> Self {
        Self { role: Role::Prop, ..Self::new(position, radius, 0.0) }
    }

    /// The same body with every number fit for arithmetic, so that no NaN spreads to a neighbor.
    #[inline]
    pub(super) fn sanitized(&self) -> Self {
        let speed = amount(self.speed);
        Self {
            height: if self.height.is_finite() { self.height } else { 0.0 },
            radius: amount(self.radius),
            velocity: finite_or_zero(self.velocity),
            desired: shorten(self.desired, speed),
            speed,
            ..*self
        }
    }

    /// `horizon`, cut to the time at which the body stops, but no shorter than a step.
    #[inline]
    pub(super) fn looks_ahead(&self, horizon: f32, dt: f32) -> f32 {
        amount(horizon).at_most(self.stops_in / self.desired.length()).at_least(dt)
    }
}
