//! Combines outlines on an integer lattice, and moves them in by a walker's radius.

use std::f64::consts::FRAC_PI_4;

use glam::{DVec2, Vec2, Vec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::check_radius;
use super::triangulate::convex_polygons;
use crate::base::{MinMax, lift};
use crate::navigate::mesh::clean::check_coordinates;
use crate::navigate::mesh::plane::{signed_area, triples};
use crate::navigate::mesh::{MeshError, NavMesh};

const MAX_OUTLINE_CORNERS: u64 = 1_000_000;
/// The most pairs of corners that may share a square as wide as the radius. Moved outlines cross
/// about once for each pair.
pub(super) const MAX_CROWDING: u64 = 2_000_000;

/// A ring of lattice points, with open ground on its left.
pub(super) type Outline = Vec<IntPoint<i32>>;

impl NavMesh {
    /// The ground inside any of `areas` and outside all `holes` that a walker of `radius` can
    /// stand on, at height 0. The outlines may be concave, overlap, and wind either way.
    pub fn from_outlines(
        areas: &[Vec<Vec2>],
        holes: &[Vec<Vec2>],
        radius: f32,
    ) -> Result<Self, MeshError> {
        check_radius(radius)?;
        let points = || areas.iter().chain(holes).flatten();
        check_outline_size(points().count())?;
        check_coordinates(points().map(|&point| lift(point, 0.0)))?;
        if let Some(polygon) = areas.iter().chain(holes).position(|ring| ring.len() < 3) {
            return Err(MeshError::TooFewCorners { polygon });
        }
        let lattice =
            Lattice::reaching(points().fold(1.0, |far, at| at.abs().max_element().at_least(far)));
        let snap = |ring: &Vec<Vec2>| {
            let mut outline: Outline = ring.iter().map(|&point| lattice.snap(point)).collect();
            if signed_area(&as_points(&outline)) < 0.0 {
                outline.reverse();
            }
            outline
        };
        let [areas, holes] = [areas, holes].map(|rings| rings.iter().map(snap).collect::<Vec<_>>());
        let mut overlay = Overlay::from_subj_and_clip(&areas, &holes);
        lattice.fill(overlay.overlay(OverlayRule::Difference, FillRule::NonZero).concat(), radius)
    }
}

pub(super) fn check_outline_size(corners: usize) -> Result<(), MeshError> {
    if corners as u64 > MAX_OUTLINE_CORNERS {
        return Err(MeshError::TooLarge { what: "wall corners", limit: MAX_OUTLINE_CORNERS });
    }
    Ok(())
}

/// A grid whose every point is an exact `f32`, so that what is convex on it stays convex.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    /// Steps in one unit: a power of two.
    pub scale: f64,
}

impl Lattice {
    /// Steps from the origin to the farthest point.
    const REACH: f64 = (1 << 24) as f64;

    /// The finest lattice for coordinates up to `extent`, which is 1 or more.
    pub fn reaching(extent: f32) -> Self {
        Self { scale: Self::REACH / f64::from((extent.ceil() as u32).next_power_of_two()) }
    }

    pub fn snap(self, point: Vec2) -> IntPoint<i32> {
        rounded(point.as_dvec2() * self.scale)
    }

    pub fn position(self, point: DVec2) -> Vec3 {
        lift((point / self.scale).as_vec2(), 0.0)
    }

    /// How far to move walls in for a radius.
    pub fn steps(self, radius: f32) -> f64 {
        // One step less leaves a way through a gap that is exactly as wide as the walker.
        ((f64::from(radius) * self.scale).floor() - 1.0).at_least(0.0)
    }

    /// The mesh of the ground that is at least `radius` inside outlines that do not cross.
    fn fill(self, mut outlines: Vec<Outline>, radius: f32) -> Result<NavMesh, MeshError> {
        let steps = self.steps(radius);
        if steps > 0.0 {
            outlines = shrink(&outlines, steps)?;
        }
        check_outline_size(outlines.iter().map(Vec::len).sum())?;
        let rings: Vec<_> = outlines.iter().map(as_points).collect();
        let (points, polygons) = convex_polygons(&rings)?;
        let vertices: Vec<_> = points.iter().map(|&point| self.position(point)).collect();
        NavMesh::new(&vertices, polygons)
    }
}

fn rounded(point: DVec2) -> IntPoint<i32> {
    IntPoint::new(point.x.round() as i32, point.y.round() as i32)
}

pub(super) fn as_points(outline: &Outline) -> Vec<DVec2> {
    outline.iter().map(|point| DVec2::new(point.x.into(), point.y.into())).collect()
}

fn shrink(outlines: &[Outline], radius: f64) -> Result<Vec<Outline>, MeshError> {
    let rings: Vec<_> = outlines.iter().map(as_points).collect();
    let points = || rings.iter().flatten().copied();
    let size = points().fold(DVec2::MIN, DVec2::max) - points().fold(DVec2::MAX, DVec2::min);
    if size.min_element() <= 2.0 * radius {
        return Ok(Vec::new());
    }
    if crowding(&rings, radius) > MAX_CROWDING {
        return Err(MeshError::RadiusTooLarge);
    }
    let moved: Vec<_> = rings.iter().map(|ring| move_in(ring, radius)).collect();
    Ok(Overlay::from_subj(&moved).overlay(OverlayRule::Subject, FillRule::Positive).concat())
}

/// The pairs of corners that share a square as wide as the radius.
pub(super) fn crowding(rings: &[Vec<DVec2>], radius: f64) -> u64 {
    let square = |point: &DVec2| (point / radius).floor().as_ivec2().to_array();
    let mut squares: Vec<_> = rings.iter().flatten().map(square).collect();
    squares.sort_unstable();
    let crowds = squares.chunk_by(|a, b| a == b).map(|crowd| crowd.len() as u64);
    crowds.map(|crowd| crowd * (crowd - 1) / 2).sum()
}

/// The ring with each edge moved to its left. The result winds once less around a point for each
/// wall within `radius` of it, so the ground that is left is where the winding is positive.
pub(super) fn move_in(ring: &[DVec2], radius: f64) -> Outline {
    let mut moved = Vec::with_capacity(ring.len() * 3);
    for (before, corner, after) in triples(ring) {
        let [inward, next_inward] =
            [corner - before, after - corner].map(|along| along.normalize_or_zero().perp());
        let turn = libm::atan2(inward.perp_dot(next_inward), inward.dot(next_inward));
        if turn > 0.0 {
            moved.extend(
                [inward, DVec2::ZERO, next_inward].map(|way| rounded(corner + way * radius)),
            );
            continue;
        }
        // Around a jutting corner, follow tangents to the circle, so as never to cut into it.
        let count = (-turn / FRAC_PI_4 - 1e-9).ceil().at_least(1.0);
        let step = turn / count;
        let distance = radius / libm::cos(step / 2.0);
        moved.extend((0..count as u32).map(|index| {
            let (sin, cos) = libm::sincos(step * (f64::from(index) + 0.5));
            rounded(corner + inward.rotate(DVec2::new(cos, sin)) * distance)
        }));
    }
    moved
}
