//! Mixes several pulls into one, and keeps neighbors apart.

use glam::{DVec2, Vec2};

use super::limits::{amount, heading};
use crate::base::Rng;

/// A weighted mix of velocities or directions.
///
/// ```
/// use wits::{Vec2, steer::Blend};
///
/// let torn: Blend = [(Vec2::X, 1.0), (Vec2::NEG_X, 1.0)].into_iter().collect();
/// assert_eq!(torn.average(), Vec2::ZERO);
/// assert_eq!(torn.direction(), Vec2::X);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blend {
    sum: DVec2,
    weights: f64,
    /// The length that `sum` would have if all pulls agreed.
    effort: f64,
    strongest: DVec2,
}

impl Blend {
    /// Adds a pull. A negative weight pushes the other way. What is not finite is left out.
    pub fn add(&mut self, pull: Vec2, weight: f32) {
        let weighted = pull.as_dvec2() * f64::from(weight);
        if !weighted.is_finite() {
            return;
        }
        self.sum += weighted;
        self.weights += f64::from(weight.abs());
        self.effort += weighted.length();
        // The margin keeps rounding from passing the lead back and forth between equal pulls.
        if weighted.length_squared() > self.strongest.length_squared() * (1.0 + 1e-5) {
            self.strongest = weighted;
        }
    }

    /// The weighted average, or zero when there is no weight.
    pub fn average(&self) -> Vec2 {
        if self.weights > 0.0 { (self.sum / self.weights).as_vec2() } else { Vec2::ZERO }
    }

    /// The direction of the average, with length 1; zero only when nothing pulls.
    ///
    /// When more than half of the pulling cancels out, it is the direction of the strongest pull,
    /// or of the first among equals. So a body between two goals goes to one of them.
    pub fn direction(&self) -> Vec2 {
        let is_torn = self.sum.length() < self.effort / 2.0;
        if is_torn { self.strongest } else { self.sum }.normalize_or_zero().as_vec2()
    }
}

impl FromIterator<(Vec2, f32)> for Blend {
    fn from_iter<I: IntoIterator<Item = (Vec2, f32)>>(pulls: I) -> Self {
        let mut blend = Self::default();
        for (pull, weight) in pulls {
            blend.add(pull, weight);
        }
        blend
    }
}

/// A push of length up to 1, away from the neighbors within `range` and strongest from the nearest.
///
/// Bodies come as a key and a position, as from a [`SpatialIndex`](crate::SpatialIndex). The keys
/// leave out the body itself, and send bodies on one point in opposite directions.
pub fn separation(
    (own, position): (u32, Vec2),
    neighbors: impl IntoIterator<Item = (u32, Vec2)>,
    range: f32,
) -> Vec2 {
    let range = amount(range);
    let mut push = Vec2::ZERO;
    for (key, neighbor) in neighbors {
        let (away, distance) = heading(neighbor, position);
        if key != own && distance < range && (distance > 0.0 || neighbor == position) {
            let away = if distance > 0.0 { away } else { parting(own, key) };
            push += away * (1.0 - distance / range);
        }
    }
    push.clamp_length_max(1.0)
}

/// The way that body `own` goes to leave `other` when both stand on one point.
///
/// Each key has a direction of its own, so any two agree on how they part, and a pile fans out.
#[cold]
pub(super) fn parting(own: u32, other: u32) -> Vec2 {
    let direction = |key: u32| Rng::new(key.into()).in_disc().normalize_or_zero();
    let fallback = if own < other { Vec2::X } else { Vec2::NEG_X };
    (direction(own) - direction(other)).normalize_or(fallback)
}
