//! Converts between 3D space, with y up, and the ground plane.

use glam::{Vec2, Vec3};

/// Drops the height: `(x, y, z)` becomes `(x, z)`.
#[inline]
pub fn ground(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

/// Puts a point of the ground plane at `height`.
#[inline]
pub fn lift(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}
