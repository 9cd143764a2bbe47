//! Turns cut faces back into a navmesh: few polygons, each exactly convex in `f32`.

use std::iter::successors;

use glam::DVec2;

use super::clean::{Ring, check_count, is_convex};
use super::faces::{Faces, Side};
use super::plane::{nearest_on_segment, side};
use super::{MeshError, NONE, NavMesh};
use crate::base::MinMax;

/// The most times that slivers are handed to their neighbors. Any that are left then are dropped.
const MAX_ROUNDS: usize = 32;

impl Faces<'_> {
    /// A mesh with the heights and materials of the one that was cut, and no links.
    pub fn into_mesh(mut self) -> Result<NavMesh, MeshError> {
        // Cuts run across whole faces, so most of their length parts nothing.
        for side in 0..self.sides.len() as u32 {
            if self.is_seam(side) {
                self.join(side);
            }
            self.spend(0)?;
        }
        (0..self.sides.len() as u32).for_each(|side| self.straighten(side));
        self.points.iter_mut().for_each(|point| *point = point.as_vec2().as_dvec2());
        for side in 0..self.sides.len() as u32 {
            if self.side(side).face != NONE && self.length(side) == 0.0 {
                self.collapse(side);
            }
        }
        self.triangulate()?;
        self.merge();

        let mut faces = Vec::from_iter(self.faces.iter().zip(0..));
        faces.sort_by_key(|(face, _)| face.polygon);
        let mut rings = Vec::new();
        for (face, index) in faces {
            let Some(material) = face.material else { continue };
            let sides = self.ring(index).map(|side| self.side(side));
            let corners = sides.map(|side| (side.vertex, side.twin == NONE)).collect();
            let source = self.mesh.polygon(face.polygon).source as usize;
            rings.push(Ring { source, material, corners });
        }
        check_count(rings.iter().map(|ring| ring.corners.len()).sum())?;
        let mut mesh = NavMesh::of_rings(&self.positions(), &rings)?;
        mesh.height_detail = self.mesh.height_detail.clone();
        Ok(mesh.with_materials(self.mesh.materials.clone()))
    }

    /// Whether a side parts two faces of one polygon and one material.
    fn is_seam(&self, side: u32) -> bool {
        let Side { face, twin, .. } = self.side(side);
        if face == NONE || twin == NONE || self.side(twin).face == face {
            return false;
        }
        let [one, other] = [face, self.side(twin).face].map(|face| self.face(face));
        (one.polygon, one.material) == (other.polygon, other.material)
    }

    /// Makes the face of a side a part of the face beyond it.
    fn join(&mut self, side: u32) {
        let Side { face, twin, .. } = self.side(side);
        self.faces[face as usize].material = None;
        self.assign(side, self.side(twin).face);
        let ends = [side, twin].map(|side| self.side(side).previous);
        self.erase(side);
        // Where the two shared more edges, those now jut into the face.
        for mut side in ends {
            while self.side(side).face != NONE && self.side(side).next == self.side(side).twin {
                let before = self.side(side).previous;
                self.erase(side);
                side = before;
            }
        }
    }

    /// Takes out an edge that has the same face on both sides.
    fn erase(&mut self, side: u32) {
        let (one, other) = (self.side(side), self.side(self.side(side).twin));
        self.chain(one.previous, other.next);
        self.chain(other.previous, one.next);
        (self.sides[side as usize].face, self.sides[one.twin as usize].face) = (NONE, NONE);
        let left = [one.previous, one.next].into_iter().find(|&it| self.side(it).face != NONE);
        match left {
            Some(left) => self.faces[one.face as usize].side = left,
            None => self.faces[one.face as usize].material = None,
        }
    }

    /// Takes a side out of its ring, so that the side before it leads to where it ended.
    fn skip(&mut self, side: u32) {
        let Side { previous, next, face, .. } = self.side(side);
        self.chain(previous, next);
        self.sides[side as usize].face = NONE;
        self.faces[face as usize].side = next;
    }

    /// Drops the vertex that a side starts at, if a cut left it in the middle of a straight edge.
    fn straighten(&mut self, side: u32) {
        let Side { vertex, previous, next, twin, face } = self.side(side);
        if face == NONE || (vertex as usize) < self.mesh.vertices.len() {
            return;
        }
        let back = self.side(previous).twin;
        let is_alone = back == if twin == NONE { NONE } else { self.side(twin).next };
        let has_spare = |side| side == NONE || self.ring_from(side).nth(3).is_some();
        let point = self.point(side);
        let offset = nearest_on_segment(self.point(previous), self.point(next), point) - point;
        if is_alone && offset.length() < self.tolerance / 16.0 && has_spare(side) && has_spare(back)
        {
            self.skip(side);
            if back != NONE {
                self.skip(back);
                self.pair(previous, twin);
            }
        }
    }

    /// Makes one vertex of the two ends of a side. Returns the faces that were around them.
    fn collapse(&mut self, side: u32) -> Vec<u32> {
        let Side { vertex, next, twin, .. } = self.side(side);
        let kept = vertex.min(self.side(next).vertex);
        let around = [self.fan(side), self.fan(next)].concat();
        let faces = around.iter().map(|&side| self.side(side).face).collect();
        around.iter().for_each(|&side| self.sides[side as usize].vertex = kept);
        self.pair(side, NONE);
        self.pair(twin, NONE);
        for side in [side, twin] {
            if side == NONE || self.side(side).face == NONE {
                continue;
            }
            let Side { previous, next, face, .. } = self.side(side);
            self.skip(side);
            if self.side(next).next == previous {
                let [one, other] = [previous, next].map(|side| self.side(side).twin);
                self.remove(face);
                self.pair(one, other);
            }
        }
        faces
    }

    /// The sides that leave the same vertex as `first`, as far as walls on either hand.
    fn fan(&self, first: u32) -> Vec<u32> {
        let is_new = move |&side: &u32| side != NONE && side != first;
        let left = |&at: &u32| Some(self.side(self.side(at).previous).twin).filter(is_new);
        let right = |&at: &u32| {
            self.sides.get(self.side(at).twin as usize).map(|it| it.next).filter(is_new)
        };
        successors(Some(first), left).chain(successors(right(&first), right)).collect()
    }

    /// Cuts every face that is not convex into triangles. Those that rounding has flattened or
    /// turned over are dissolved, and their neighbors are looked at again.
    fn triangulate(&mut self) -> Result<(), MeshError> {
        let mut waiting = Vec::from_iter(0..self.faces.len() as u32);
        let mut points = Vec::new();
        for round in 0..=MAX_ROUNDS {
            for face in std::mem::take(&mut waiting) {
                let mut round = round;
                while self.face(face).material.is_some() {
                    points.clear();
                    points.extend(self.corners(face));
                    if is_convex(&points) {
                        break;
                    }
                    self.spend(points.len())?;
                    let (ear, is_sound) = self.find_ear(face, points.len())?;
                    let Side { previous, next, .. } = self.side(ear);
                    let triangle =
                        if points.len() > 3 { self.divide(previous, next) } else { face };
                    if !is_sound {
                        let changed = self.dissolve(triangle, round);
                        // A face that takes back its own sliver is no further.
                        round += usize::from(changed == [face]);
                        waiting.extend(changed);
                    }
                }
            }
        }
        Ok(())
    }

    /// A side that starts at the corner to cut off next, and whether that makes a sound triangle.
    fn find_ear(&mut self, face: u32, count: usize) -> Result<(u32, bool), MeshError> {
        let mut work = 0;
        let corners =
            |at: u32| [self.side(at).previous, at, self.side(at).next].map(|it| self.point(it));
        // The tip of a spike that rounding turned over would pass for the inside of a bend.
        let is_spike = |&at: &u32| {
            let [a, b, c] = corners(at);
            let thin = -self.tolerance * a.distance(b).at_least(b.distance(c));
            (a - b).dot(c - b) > 0.0 && (thin..=0.0).contains(&side(a, b, c))
        };
        if let Some(spike) = self.ring(face).find(is_spike) {
            return Ok((spike, false));
        }
        let mut is_ear = |at: u32, least_width: f64| {
            let [a, b, c] = corners(at);
            let is_inside = |point: DVec2| {
                work += 1;
                ![a, b, c].contains(&point)
                    && [(c, a), (a, b), (b, c)]
                        .iter()
                        .all(|&(from, to)| side(from, to, point) >= 0.0)
            };
            // Rounding can put a corner just outside, with its edges still passing through.
            let crosses = |edge| {
                let (from, to) = (self.point(edge), self.point(self.side(edge).next));
                side(a, c, from) * side(a, c, to) < 0.0
                    && side(from, to, a) * side(from, to, c) < 0.0
            };
            side(a, b, c) > least_width * (a.distance_squared(b) + b.distance_squared(c))
                && is_convex(&[a, b, c])
                && !self.corners(face).any(is_inside)
                && !self.ring(face).any(crosses)
        };
        // Thin triangles are the last choice. Starting past the latest cut avoids a fan of them.
        let first = self.side(self.face(face).side).next;
        let ear = [1e-2, 1e-5, 0.0]
            .into_iter()
            .find_map(|width| self.ring_from(first).find(|&at| is_ear(at, width)));
        let sharpness = |&at: &u32| {
            let [a, b, c] = corners(at);
            (a - b).normalize_or_zero().dot((c - b).normalize_or_zero())
        };
        let sharpest = || self.ring(face).max_by(|a, b| sharpness(a).total_cmp(&sharpness(b)));
        let found = (ear.or_else(sharpest).unwrap_or(first), ear.is_some() && count > 3);
        self.spend(work)?;
        Ok(found)
    }

    /// Gets rid of a sliver, and returns the faces that this changes. A needle loses its short edge,
    /// which may be longer in each round. Otherwise the face across its longest edge takes it in.
    fn dissolve(&mut self, face: u32, round: usize) -> Vec<u32> {
        let mut sides = Vec::from_iter(self.ring(face));
        sides.sort_by(|&a, &b| self.length(a).total_cmp(&self.length(b)));
        let (shortest, longest) = (sides[0], sides[sides.len() - 1]);
        if round < MAX_ROUNDS
            && self.length(shortest) <= self.tolerance * (1 + round * round / 4) as f64
        {
            return self.collapse(shortest);
        }
        let beyond = self.sides.get(self.side(longest).twin as usize).map(|twin| twin.face);
        let heir = beyond.filter(|&heir| round < MAX_ROUNDS && heir != face);
        match heir {
            Some(_) => self.join(longest),
            None => self.remove(face),
        }
        Vec::from_iter(heir)
    }

    fn length(&self, side: u32) -> f64 {
        self.point(side).distance(self.point(self.side(side).next))
    }

    /// Removes seams, the longest first, wherever both ends stay convex.
    fn merge(&mut self) {
        let is_first = |&side: &u32| self.is_seam(side) && side < self.side(side).twin;
        let mut seams = Vec::from_iter((0..self.sides.len() as u32).filter(is_first));
        seams.sort_by(|&a, &b| self.length(b).total_cmp(&self.length(a)));
        for seam in seams {
            let stays_convex = |at: u32| {
                let out = self.side(self.side(at).twin).next;
                let [a, b, c] =
                    [self.side(at).previous, at, self.side(out).next].map(|it| self.point(it));
                side(a, b, c) > 0.0 || side(a, b, c) == 0.0 && (b - a).dot(c - b) > 0.0
            };
            if self.is_seam(seam) && stays_convex(seam) && stays_convex(self.side(seam).twin) {
                self.join(seam);
            }
        }
    }
}
