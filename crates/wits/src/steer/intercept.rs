//! Finds where to aim to meet a moving target, and smooths that aim.

use glam::{DVec3, Vec2, Vec3};

use crate::base::MinMax;

/// A position or velocity in 2D or 3D: [`Vec2`] or [`Vec3`].
pub trait Point: sealed::Widen {}

impl Point for Vec2 {}
impl Point for Vec3 {}

mod sealed {
    use super::{DVec3, Vec2, Vec3};

    /// In `f64`, the fourth power of any `f32` neither overflows nor vanishes.
    pub trait Widen: Copy {
        fn widen(self) -> DVec3;
        fn narrow(wide: DVec3) -> Self;
    }

    impl Widen for Vec2 {
        fn widen(self) -> DVec3 {
            self.as_dvec2().extend(0.0)
        }

        fn narrow(wide: DVec3) -> Self {
            wide.truncate().as_vec2()
        }
    }

    impl Widen for Vec3 {
        fn widen(self) -> DVec3 {
            self.as_dvec3()
        }

        fn narrow(wide: DVec3) -> Self {
            wide.as_vec3()
        }
    }
}

/// The earliest time at which a hunter of this `speed` can meet a target that keeps its `velocity`.
pub fn intercept_time<P: Point>(hunter: P, speed: f32, target: P, velocity: P) -> Option<f32> {
    let time = meeting(target.widen() - hunter.widen(), velocity.widen(), speed)? as f32;
    time.is_finite().then_some(time)
}

/// Where a hunter should aim to meet a moving target; the target itself when they cannot meet.
///
/// The target's velocity counts `weight` times: under 1 leads less, and over 1 overshoots. The aim
/// is at most `max_time` seconds ahead. A hunter that walks should pass points of the ground plane,
/// so that it aims at its own height.
///
/// ```
/// use wits::{Vec2, steer::lead};
///
/// let aim = lead(Vec2::ZERO, 5.0, Vec2::new(10.0, 0.0), Vec2::new(0.0, 3.0), 1.0, 10.0);
/// assert_eq!(aim, Vec2::new(10.0, 7.5));
/// ```
pub fn lead<P: Point>(
    hunter: P,
    speed: f32,
    target: P,
    velocity: P,
    weight: f32,
    max_time: f32,
) -> P {
    let velocity = velocity.widen() * f64::from(weight);
    meeting(target.widen() - hunter.widen(), velocity, speed)
        .map(|time| {
            P::narrow(target.widen() + velocity * time.at_most(max_time.at_least(0.0).into()))
        })
        .filter(|aim| aim.widen().is_finite())
        .unwrap_or(target)
}

fn meeting(offset: DVec3, velocity: DVec3, speed: f32) -> Option<f64> {
    let speed = f64::from(speed.at_least(0.0));
    let a = velocity.length_squared() - speed * speed;
    let b = 2.0 * offset.dot(velocity);
    let c = offset.length_squared();
    if c == 0.0 {
        return Some(0.0);
    }
    // This form of the root needs no special case for equal speeds, where `a` is 0. A negative
    // discriminant gives NaN, which fails the comparison.
    let denominator = (b * b - 4.0 * a * c).sqrt() - b;
    (denominator > 0.0).then(|| 2.0 * c / denominator)
}

/// The share of a gap to close in a step of `dt`, so that `share` of it is closed in `seconds`.
///
/// ```
/// assert!((wits::steer::smoothing(0.95, 1.0, 1.0 / 50.0) - 0.058155).abs() < 1e-6);
/// ```
pub fn smoothing(share: f32, seconds: f32, dt: f32) -> f32 {
    if !(dt > 0.0 && share > 0.0) {
        return 0.0;
    }
    if !(seconds > 0.0 && share < 1.0) {
        return 1.0;
    }
    let steps = f64::from(dt.at_most(f32::MAX)) / f64::from(seconds);
    -libm::expm1(libm::log1p(-f64::from(share)) * steps) as f32
}

/// Moves `aim` toward `wanted` for `dt`, closing `share` of the gap in `seconds` at any tick rate.
///
/// If one of the points is not finite, the result is the other.
pub fn smooth_aim<P: Point>(aim: P, wanted: P, share: f32, seconds: f32, dt: f32) -> P {
    let (from, to) = (aim.widen(), wanted.widen());
    match (from.is_finite(), to.is_finite()) {
        (true, true) => P::narrow(from.lerp(to, smoothing(share, seconds, dt).into())),
        (_, false) => aim,
        (false, true) => wanted,
    }
}
