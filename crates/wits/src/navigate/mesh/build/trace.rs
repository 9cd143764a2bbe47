//! Cuts one tile of a level into convex polygons, each of one material.
//!
//! Every outline runs along an axis or a diagonal, so all crossings are lattice points and nothing is
//! rounded. That is why tiles that are cut apart from each other agree along their seams.

use glam::{DVec2, IVec2, Vec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;

use super::outline::{Lattice, Outline, as_points, move_in};
use super::triangulate::convex_polygons;
use crate::base::{Level, MaterialId};
use crate::navigate::mesh::MeshError;
use crate::navigate::mesh::clean::Ring;
use crate::navigate::mesh::plane::pairs;

/// The cells from `low` up to, and not including, `end`.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub low: IVec2,
    pub end: IVec2,
}

impl Cells {
    fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.low).all() && cell.cmplt(self.end).all()
    }

    fn iter(self) -> impl Iterator<Item = IVec2> {
        let Self { low, end } = self;
        (low.y..end.y).flat_map(move |z| (low.x..end.x).map(move |x| IVec2::new(x, z)))
    }

    /// The number of cells at whose low corner a wall or a border between materials turns or branches.
    pub fn corner_count(self, level: &Level) -> u32 {
        let mut count = 0;
        for z in self.low.y..self.end.y {
            let column = |x| [z - 1, z].map(|z| level.get(x, z));
            let mut before = column(self.low.x - 1);
            for here in (self.low.x..self.end.x).map(column) {
                count +=
                    u32::from(before != here && (before[0] != before[1] || here[0] != here[1]));
                before = here;
            }
        }
        count
    }

    /// The outlines of the cells that `is_inside` accepts, with those cells on the left.
    fn outlines(self, lattice: Lattice, is_inside: impl Fn(IVec2) -> bool) -> Vec<Outline> {
        let is_inside = |cell| self.contains(cell) && is_inside(cell);
        let size = self.end - self.low;
        let index = |cell: IVec2| (cell - self.low).dot(IVec2::new(1, size.x)) as usize;
        // Whether the low-z side of each cell is part of an outline yet.
        let mut traced = vec![false; size.element_product() as usize];
        let mut outlines = Vec::new();
        for start in self.iter().filter(|&cell| !is_inside(cell - IVec2::Y) && is_inside(cell)) {
            let (mut cell, mut heading, mut outline) = (start, IVec2::X, Outline::new());
            while heading != IVec2::X || !std::mem::replace(&mut traced[index(cell)], true) {
                let right = -heading.perp();
                let corner = || lattice.snap((cell + (IVec2::ONE + heading + right) / 2).as_vec2());
                if !is_inside(cell + heading) {
                    outline.push(corner());
                    heading = -right;
                } else if is_inside(cell + heading + right) {
                    outline.push(corner());
                    (cell, heading) = (cell + heading + right, right);
                } else {
                    cell += heading;
                }
            }
            outlines.extend((!outline.is_empty()).then_some(outline));
        }
        outlines
    }

    /// The outlines of the open cells, on the lattice.
    pub fn walls(self, level: &Level, lattice: Lattice) -> Vec<Vec<DVec2>> {
        let outlines = self.outlines(lattice, |cell| !level.is_solid(cell.x, cell.y));
        outlines.iter().map(as_points).collect()
    }

    /// The vertices and polygons of the ground in these cells that is `steps` away from `walls`.
    pub fn cut(
        self,
        level: &Level,
        lattice: Lattice,
        walls: &[Vec<DVec2>],
        steps: f64,
    ) -> Result<(Vec<Vec3>, Vec<Ring>), MeshError> {
        let moved = Vec::from_iter(walls.iter().map(|wall| move_in(wall, steps)));
        let mut materials = Vec::from_iter(self.iter().map(|cell| level.get(cell.x, cell.y)));
        materials.dedup();
        materials.retain(|material| !level.materials()[material.index()].solid);
        materials.sort_unstable();
        materials.dedup();
        let (mut points, mut polygons) = (Vec::new(), Vec::new());
        for &material in &materials {
            let area = match materials.len() {
                1 => vec![self.frame(lattice)],
                _ => self.outlines(lattice, |cell| level.get(cell.x, cell.y) == material),
            };
            let ground = Overlay::from_subj_and_clip(&moved, &area)
                .overlay(OverlayRule::Intersect, FillRule::Positive);
            let rings = ground.iter().flatten().map(|ring| meet_neighbors(level, lattice, ring));
            let (own_points, own) = convex_polygons(&Vec::from_iter(rings))?;
            polygons.extend(own.into_iter().map(|polygon| (material, points.len(), polygon)));
            points.extend(own_points);
        }
        // Polygons of two materials are joined only if they use the same vertices.
        let key = |point: &DVec2| point.as_ivec2().to_array();
        let mut welded = points.clone();
        welded.sort_unstable_by_key(key);
        welded.dedup();
        let place = |point| welded.partition_point(|other| key(other) < key(point)) as u32;
        let places = Vec::from_iter(points.iter().map(place));
        let rings = polygons.into_iter().enumerate().map(|(source, (material, first, polygon))| {
            let corners = polygon.iter().map(|&at| (places[first + at as usize], false)).collect();
            Ring { source, material, corners }
        });
        Ok((welded.iter().map(|&point| lattice.position(point)).collect(), rings.collect()))
    }

    fn frame(self, lattice: Lattice) -> Outline {
        let Self { low, end } = self;
        let corners = [low, IVec2::new(end.x, low.y), end, IVec2::new(low.x, end.y)];
        corners.map(|corner| lattice.snap(corner.as_vec2())).to_vec()
    }
}

/// Adds a corner to a ring wherever the material on its right changes, since the polygons over there
/// have one.
fn meet_neighbors(level: &Level, lattice: Lattice, ring: &Outline) -> Vec<DVec2> {
    let open = |cell: IVec2| -> Option<MaterialId> {
        (!level.is_solid(cell.x, cell.y)).then(|| level.get(cell.x, cell.y))
    };
    let mut points = Vec::with_capacity(ring.len());
    for (from, to) in pairs(&as_points(ring)) {
        points.push(from);
        let (from, to) = (from / lattice.scale, to / lattice.scale);
        let across = usize::from(from.y == to.y);
        if from[across] != to[across] || from[across] != f64::from(from[across] as i32) {
            continue;
        }
        let heading = (to - from).normalize().round().as_ivec2();
        let right = -heading.perp();
        let mut at = if heading.max_element() > 0 { from.floor() } else { from.ceil() }.as_ivec2();
        loop {
            at += heading;
            if (to - at.as_dvec2()).dot(heading.as_dvec2()) <= 0.0 {
                break;
            }
            let ahead = at + (heading + right - 1) / 2;
            if open(ahead) != open(ahead - heading) {
                points.push(at.as_dvec2() * lattice.scale);
            }
        }
    }
    points
}
