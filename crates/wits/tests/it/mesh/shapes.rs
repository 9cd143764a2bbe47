//! Random ground for the tests of areas and widths.

use wits::glam::{Affine3A, DVec2, Mat3};
use wits::navigate::NavMesh;
use wits::{Material, MaterialId, Rng, Vec2, Vec3, ground, lift};

use super::{at, mesh_of};

/// How many random cases a test tries.
pub const SEEDS: u64 = 300;

/// The side of the square that a [`field`] covers.
pub const SIZE: f32 = 10.0;

/// Triangles and squares of a grid with some missing, and the way in which the grid was then moved.
/// The grid may be bent, turned, and far from the origin.
pub fn field(rng: &mut Rng) -> (NavMesh, Affine3A) {
    let (count, holes) = (1 + rng.below(8), rng.between(0.0, 0.25));
    let (step, bend) = (SIZE / count as f32, [0.0, 0.0, 0.3][rng.below(3)]);
    let way = if rng.chance(0.4) { Vec2::X } else { rng.in_disc().normalize() };
    let turn = Mat3::from_cols(lift(way, 0.0), Vec3::Y, lift(way.perp(), 0.0));
    let moved = Affine3A::from_mat3_translation(turn, Vec3::X * [0.0, 0.0, 300.0][rng.below(3)]);
    let point = |index: usize| {
        let place = at((index % (count + 1)) as f32, (index / (count + 1)) as f32);
        moved.transform_point3((place + lift(rng.in_disc() * bend, 0.0)) * step)
    };
    let points = Vec::from_iter((0..(count + 1) * (count + 1)).map(point));
    let mut rings = Vec::new();
    for first in (0..count).flat_map(|z| (0..count).map(move |x| z * (count + 1) + x)) {
        let [a, b, c, d] = [0, 1, count + 2, count + 1].map(|offset| points[first + offset]);
        let is_whole = bend == 0.0 && rng.chance(0.5);
        let parts =
            if is_whole { vec![vec![a, b, c, d]] } else { vec![vec![a, b, c], vec![a, c, d]] };
        rings.extend(parts.into_iter().filter(|_| first == 0 || !rng.chance(holes)));
    }
    (mesh_of(&rings), moved)
}

/// A point of a field's square, often on a lattice.
pub fn point_in(moved: Affine3A, rng: &mut Rng) -> Vec3 {
    let point = at(rng.between(0.0, SIZE), rng.between(0.0, SIZE));
    moved.transform_point3(if rng.chance(0.3) { (point / 1.25).round() * 1.25 } else { point })
}

/// A concave outline, or a box along the lines of the grid.
pub fn outline_in(moved: Affine3A, rng: &mut Rng) -> Vec<Vec2> {
    let (center, count) = (point_in(Affine3A::IDENTITY, rng), 3 + rng.below(8));
    let corners = if rng.chance(0.3) {
        let far =
            center + at(1.25, 1.25) * at(1.0 + rng.below(5) as f32, 1.0 + rng.below(3) as f32);
        vec![center, at(center.x, far.z), far, at(far.x, center.z)]
    } else {
        let way = |index| Vec2::from_angle(std::f32::consts::TAU * index as f32 / count as f32);
        (0..count).map(|index| center + lift(way(index) * rng.between(0.5, 5.0), 0.0)).collect()
    };
    corners.into_iter().map(|corner| ground(moved.transform_point3(corner))).collect()
}

/// A stair of `turns` around the origin, which rises by 3 in each, between two radii.
pub fn spiral(inner: f32, outer: f32, turns: u32) -> NavMesh {
    let ring = |step| [(step, inner), (step, outer), (step + 1, outer), (step + 1, inner)];
    let corner = |(step, radius): (u32, f32)| on_spiral(step as f32 / 16.0, radius);
    mesh_of(&Vec::from_iter((0..16 * turns).map(|step| ring(step).map(corner))))
}

/// A point of a spiral. One with no inner radius has a single point for its post.
pub fn on_spiral(turns: f32, radius: f32) -> Vec3 {
    let height = if radius == 0.0 { 0.0 } else { 3.0 * turns };
    lift(Vec2::from_angle(turns.fract() * std::f32::consts::TAU) * radius, height)
}

pub fn define(mesh: &mut NavMesh, name: &str, cost: f32) -> MaterialId {
    let mut material = Material::new(name);
    material.cost = cost;
    mesh.define(material).unwrap()
}

pub fn distance_to_segment([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let [from, to, point] = [from, to, point].map(|it| it.as_dvec2());
    let share = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    point.distance(DVec2::lerp(from, to, share)) as f32
}

/// The distance to the nearest wall, on any floor.
pub fn room(mesh: &NavMesh, point: Vec3) -> f32 {
    let distance = |wall: [Vec3; 2]| distance_to_segment(wall.map(ground), ground(point));
    mesh.walls().map(distance).fold(f32::MAX, f32::min)
}
