//! Geometry on the ground plane, with x to the right and z upward on the page.

use glam::{DVec2, Vec3};

use crate::base::MinMax;

/// Positive when `point` is left of the line from `from` to `to`, negative when it is right, and
/// zero only when it is on the line. The sign is exact, which is why no search needs a tolerance.
#[inline]
pub(super) fn side(from: DVec2, to: DVec2, point: DVec2) -> f64 {
    let coord = |point: DVec2| robust::Coord { x: point.x, y: point.y };
    robust::orient2d(coord(from), coord(to), coord(point))
}

/// A point without its height.
#[inline]
pub(super) fn flat(point: Vec3) -> DVec2 {
    DVec2::new(point.x.into(), point.z.into())
}

/// A point of the plane at `height`.
#[inline]
pub(super) fn raised(point: DVec2, height: f32) -> Vec3 {
    Vec3::new(point.x as f32, height, point.y as f32)
}

/// The point of a segment that is nearest to `point`.
#[inline]
pub(super) fn nearest_on_segment(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_squared();
    if share >= 1.0 {
        to
    } else if share > 0.0 {
        from + along * share
    } else {
        from
    }
}

/// The height of a triangle's plane at `point`, and the least barycentric weight there, which is
/// negative outside the triangle. `None` for a triangle with no area.
pub(super) fn height_in_triangle(corners: [(DVec2, f32); 3], point: DVec2) -> Option<(f32, f64)> {
    let [(a, height_a), (b, height_b), (c, height_c)] = corners;
    let area = (b - a).perp_dot(c - a);
    let weight_b = (point - a).perp_dot(c - a) / area;
    let weight_c = (b - a).perp_dot(point - a) / area;
    let rise =
        weight_b * f64::from(height_b - height_a) + weight_c * f64::from(height_c - height_a);
    let least = weight_b.at_most(weight_c).at_most(1.0 - weight_b - weight_c);
    rise.is_finite().then_some((height_a + rise as f32, least))
}

/// Each item of a ring with the one after it.
pub(super) fn pairs<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Each item of a ring with the two after it.
pub(super) fn triples<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T, T)> + '_ {
    pairs(ring).zip(ring.iter().copied().cycle().skip(2)).map(|((a, b), c)| (a, b, c))
}

/// Twice the area of a ring, positive when it runs counterclockwise.
pub(super) fn signed_area(ring: &[DVec2]) -> f64 {
    pairs(ring).map(|(a, b)| (a - ring[0]).perp_dot(b - ring[0])).sum()
}
