//! Turns the outlined patches of voxel ground into one navmesh.
//!
//! The polygon stage of `rerecast` is not used: it cannot fill a patch that has a hole in it.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use rerecast::{CompactHeightfield, Contour, RegionId};

use super::outline::{Outline, as_points};
use super::triangulate::convex_polygons;
use crate::base::lift;
use crate::navigate::mesh::height_detail::HeightDetail;
use crate::navigate::mesh::plane::{flat, pairs};
use crate::navigate::mesh::{MeshError, NavMesh};

/// Lattice steps in a cell, for the points where simplified outlines cross.
const STEPS: i32 = 16;

/// `origin` is the least corner of the voxels.
pub(super) fn assemble(
    ground: &CompactHeightfield,
    mut contours: Vec<Contour>,
    origin: Vec3,
) -> Result<NavMesh, MeshError> {
    let mut patchwork = PatchMerger {
        height_detail: height_detail(ground, origin),
        step_height: f32::from(ground.walkable_climb.max(2)) * ground.cell_height * 1.01,
        ..PatchMerger::default()
    };
    contours.sort_by_key(|contour| contour.region.bits());
    for patch in contours.chunk_by(|a, b| a.region == b.region) {
        let corners = patch.iter().flat_map(|contour| &contour.vertices);
        let heights = corners.map(|(corner, _)| {
            ([corner.x, corner.z].map(|at| i32::from(at) * STEPS), height(ground, origin, corner.y))
        });
        patchwork.add(patch, &heights.collect())?;
    }
    let PatchMerger { vertices, polygons, height_detail, .. } = patchwork;
    Ok(NavMesh { height_detail, ..NavMesh::new(&vertices, polygons)? })
}

/// The surface is somewhere in the voxel below `level`. Its bottom is exact for the lowest floor.
fn height(ground: &CompactHeightfield, origin: Vec3, level: u16) -> f32 {
    origin.y + (f32::from(level) - 1.0) * ground.cell_height
}

fn height_detail(ground: &CompactHeightfield, origin: Vec3) -> HeightDetail {
    let mut cells = Vec::new();
    for (x, z) in (0..ground.height).flat_map(|z| (0..ground.width).map(move |x| (x, z))) {
        let spans = ground.spans[ground.cell_at(x, z).index_range()].iter();
        let walkable = spans.filter(|span| span.region != RegionId::NONE);
        cells.extend(walkable.map(|span| [span.region.bits(), z, x, span.y]));
    }
    cells.sort_unstable();
    let rows = cells.chunk_by(|&[patch, z, x, level], next| *next == [patch, z, x + 1, level]);
    let runs = rows.map(|run| {
        let [patch, z, x, level] = run[0];
        ([patch, z, x, run[run.len() - 1][2]], height(ground, origin, level))
    });
    let cell = ground.cell_size.into();
    HeightDetail { origin: flat(origin), cell, patches: Vec::new(), runs: runs.collect() }
}

#[derive(Default)]
struct PatchMerger {
    height_detail: HeightDetail,
    /// Corners at the same point become one vertex if their heights differ by less than this.
    step_height: f32,
    vertices: Vec<Vec3>,
    polygons: Vec<Vec<u32>>,
    /// The vertices at each lattice point.
    stacks: BTreeMap<[i32; 2], Vec<u32>>,
    edges: BTreeSet<(u32, u32)>,
}

impl PatchMerger {
    /// Fills one patch. `heights` has the height of each corner of the outlines.
    fn add(
        &mut self,
        patch: &[Contour],
        heights: &BTreeMap<[i32; 2], f32>,
    ) -> Result<(), MeshError> {
        let outline = |contour: &Contour| -> Outline {
            let corners = contour.vertices.iter().rev();
            corners
                .map(|(at, _)| IntPoint::new(i32::from(at.x) * STEPS, i32::from(at.z) * STEPS))
                .collect()
        };
        let outlines: Vec<_> = patch.iter().map(outline).collect();
        // A collinear corner is where the neighboring patch changes, so it has to stay.
        let options = IntOverlayOptions::keep_all_points();
        let shapes = Overlay::from_subj_custom(&outlines, options, Default::default())
            .overlay(OverlayRule::Subject, FillRule::Positive);
        let rings: Vec<_> = shapes.iter().flatten().map(as_points).collect();
        let (points, polygons) = convex_polygons(&rings)?;

        let name = patch[0].region.bits();
        let vertices: Vec<_> =
            points.iter().map(|point| self.vertex(name, point.as_ivec2(), heights)).collect();
        for mut polygon in polygons {
            polygon.iter_mut().for_each(|corner| *corner = vertices[*corner as usize]);
            // Simplified outlines can fold over a neighbor. Such scraps are left out.
            if pairs(&polygon).all(|edge| !self.edges.contains(&edge)) {
                self.edges.extend(pairs(&polygon));
                self.polygons.push(polygon);
                self.height_detail.patches.push(name);
            }
        }
        Ok(())
    }

    fn vertex(&mut self, patch: u16, at: IVec2, heights: &BTreeMap<[i32; 2], f32>) -> u32 {
        let point =
            self.height_detail.origin + at.as_dvec2() * self.height_detail.cell / f64::from(STEPS);
        let known = heights.get(&at.to_array()).copied();
        let height =
            known.or_else(|| self.height_detail.height_in(patch, point)).unwrap_or_default();
        let stack = self.stacks.entry(at.to_array()).or_default();
        let is_level =
            |&vertex: &u32| (self.vertices[vertex as usize].y - height).abs() < self.step_height;
        stack.iter().copied().find(is_level).unwrap_or_else(|| {
            stack.push(self.vertices.len() as u32);
            self.vertices.push(lift(point.as_vec2(), height));
            self.vertices.len() as u32 - 1
        })
    }
}
