//! A copy of a navmesh's polygons that can be cut along lines.
//!
//! An edge is split on both of its sides at once, so faces stay joined whatever rounding does.

use glam::{DVec2, Vec3};

use super::plane::flat;
use super::{MeshError, NONE, NavMesh};
use crate::base::{MaterialId, MinMax};

/// The most edges that one change to a mesh may look at.
const MAX_WORK: u64 = 300_000_000;

/// One side of a face, with the face on its left.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub vertex: u32,
    pub next: u32,
    pub previous: u32,
    /// `NONE` at a wall.
    pub twin: u32,
    /// `NONE` once the side is gone.
    pub face: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    /// Any of its sides.
    pub side: u32,
    /// The polygon of the mesh that it is a part of.
    pub polygon: u32,
    /// `None` once the face is gone.
    pub material: Option<MaterialId>,
}

/// A line, as the signed distance from it. The inside is where that is negative.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub point: DVec2,
    /// Of length 1, pointing out.
    pub normal: DVec2,
}

impl Line {
    /// The line with its inside on the left of `direction`.
    pub fn along(point: DVec2, direction: DVec2) -> Self {
        Self { point, normal: -direction.normalize().perp() }
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        self.normal.dot(point - self.point)
    }
}

pub(super) struct Faces<'a> {
    pub mesh: &'a NavMesh,
    /// The mesh's own vertices come first.
    pub points: Vec<DVec2>,
    /// For each vertex that was added, a polygon that holds it.
    holders: Vec<u32>,
    pub sides: Vec<Side>,
    pub faces: Vec<Face>,
    /// A cut that passes this near to a vertex goes through it. It is about two steps of an `f32`.
    pub tolerance: f64,
    work: u64,
}

impl<'a> Faces<'a> {
    /// One face for each polygon of a mesh in one tile. Until they are cut, sides have the indices of the
    /// mesh's edges.
    pub fn of(mesh: &'a NavMesh) -> Self {
        let gone = Side { vertex: 0, next: 0, previous: 0, twin: NONE, face: NONE };
        let (mut sides, mut faces) = (vec![gone; mesh.edges.len()], Vec::new());
        for (polygon, index) in mesh.polygons.iter().zip(0..) {
            for at in mesh.sides(index) {
                let (edge, face) = (mesh.edge(at), faces.len() as u32);
                let (next, previous) = (mesh.next(at), mesh.previous(at));
                sides[at as usize] =
                    Side { vertex: edge.vertex, next, previous, twin: edge.twin, face };
            }
            let material = Some(polygon.material);
            faces.push(Face { side: polygon.first, polygon: index, material });
        }
        let extent = mesh.bounds().map_or(0.0, |[min, max]| max.max(-min).max_element());
        let tolerance = f64::from(extent * f32::EPSILON) * 1.5;
        let points = mesh.vertices.iter().map(|vertex| flat(vertex.position)).collect();
        Self { mesh, points, holders: Vec::new(), sides, faces, tolerance, work: 0 }
    }

    /// Counts work, so that input that would take minutes gets an error.
    pub fn spend(&mut self, work: usize) -> Result<(), MeshError> {
        self.work += work as u64;
        if self.work > MAX_WORK {
            return Err(MeshError::TooLarge { what: "steps to cut its polygons", limit: MAX_WORK });
        }
        Ok(())
    }

    pub fn side(&self, side: u32) -> Side {
        self.sides[side as usize]
    }

    pub fn face(&self, face: u32) -> Face {
        self.faces[face as usize]
    }

    /// Where a side starts.
    pub fn point(&self, side: u32) -> DVec2 {
        self.points[self.side(side).vertex as usize]
    }

    /// Each vertex, with those that were added at the height of the ground.
    pub fn positions(&self) -> Vec<Vec3> {
        let added = self.points[self.mesh.vertices.len()..].iter().zip(&self.holders);
        let added = added.map(|(&point, &polygon)| {
            super::plane::raised(point, self.mesh.ground_height(polygon, point))
        });
        self.mesh.vertices.iter().map(|vertex| vertex.position).chain(added).collect()
    }

    /// The sides of a face, counterclockwise from `first`.
    pub fn ring_from(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        let next = move |&side: &u32| Some(self.side(side).next).filter(|&next| next != first);
        std::iter::successors(Some(first), next)
    }

    pub fn ring(&self, face: u32) -> impl Iterator<Item = u32> + Clone {
        self.ring_from(self.face(face).side)
    }

    pub fn corners(&self, face: u32) -> impl Iterator<Item = DVec2> + Clone {
        self.ring(face).map(|side| self.point(side))
    }

    pub fn center(&self, face: u32) -> DVec2 {
        self.corners(face).sum::<DVec2>() / self.ring(face).count() as f64
    }

    /// Cuts the pieces that a segment passes through, and adds the new ones.
    pub fn cut_along(
        &mut self,
        pieces: &mut Vec<u32>,
        from: DVec2,
        to: DVec2,
    ) -> Result<(), MeshError> {
        if from == to {
            return Ok(());
        }
        let line = Line::along(from, to - from);
        for index in 0..pieces.len() {
            let [least, most] =
                self.span(pieces[index], |point| (point - from).dot(line.normal.perp()));
            if most > -self.tolerance && least < from.distance(to) + self.tolerance {
                pieces.extend(self.cut(pieces[index], |point| line.distance(point)));
            }
        }
        self.spend(pieces.len())
    }

    /// The least and the greatest distance of a face's corners.
    pub fn span(&mut self, face: u32, distance: impl Fn(DVec2) -> f64) -> [f64; 2] {
        let (mut least, mut most, mut count) = (f64::INFINITY, f64::NEG_INFINITY, 0);
        for distance in self.corners(face).map(distance) {
            (least, most, count) = (least.at_most(distance), most.at_least(distance), count + 1);
        }
        self.work += count;
        [least, most]
    }

    /// Cuts a convex face where `distance` is zero, if it reaches to both sides. The face keeps the
    /// inside, and the new face for the outside is returned.
    pub fn cut(&mut self, face: u32, distance: impl Fn(DVec2) -> f64) -> Option<u32> {
        let [least, most] = self.span(face, &distance);
        if least >= -self.tolerance || most <= self.tolerance {
            return None;
        }
        let at = |side| distance(self.point(side));
        let is_in = |&side: &u32| at(side) <= self.tolerance;
        let top = self.ring(face).find(|&side| at(side) == most)?;
        let enters = self.ring_from(top).find(is_in)?;
        let leaves = self.ring_from(top).filter(is_in).last()?;
        let (before, after) = (self.side(enters).previous, self.side(leaves).next);
        let [from, to] = [(before, enters), (leaves, after)].map(|(from, to)| [at(from), at(to)]);
        // Each split leaves the other's side as it is.
        let last = if to[0] < -self.tolerance { self.split(leaves, to) } else { leaves };
        let first = if from[1] < -self.tolerance { self.split(before, from) } else { enters };
        (first != last).then(|| self.divide(last, first))
    }

    /// Adds a vertex where the distances of a side's ends pass zero. Returns the side that leaves it.
    fn split(&mut self, side: u32, [from, to]: [f64; 2]) -> u32 {
        let Side { next, twin, face, .. } = self.side(side);
        let vertex = self.points.len() as u32;
        self.points.push(self.point(side).lerp(self.point(next), from / (from - to)));
        self.holders.push(self.face(face).polygon);
        let onward = self.add_after(side, vertex);
        if twin != NONE {
            let back = self.add_after(twin, vertex);
            self.pair(side, back);
            self.pair(onward, twin);
        }
        onward
    }

    fn add_after(&mut self, side: u32, vertex: u32) -> u32 {
        let (added, Side { next, face, .. }) = (self.sides.len() as u32, self.side(side));
        self.sides.push(Side { vertex, next, previous: side, twin: NONE, face });
        self.chain(side, added);
        self.chain(added, next);
        added
    }

    /// Makes a new face of the sides from `first` up to, but not including, `end`.
    pub fn divide(&mut self, first: u32, end: u32) -> u32 {
        let [before_first, before_end] = [first, end].map(|side| self.side(side).previous);
        let closing = self.add_after(before_end, self.side(end).vertex);
        let opening = self.add_after(before_first, self.side(first).vertex);
        self.chain(closing, first);
        self.chain(opening, end);
        self.pair(closing, opening);
        let (old, new) = (self.side(end).face, self.faces.len() as u32);
        self.faces[old as usize].side = end;
        self.faces.push(Face { side: first, ..self.face(old) });
        self.assign(first, new);
        new
    }

    /// Gives the whole ring of a side to a face.
    pub fn assign(&mut self, first: u32, face: u32) {
        let mut side = first;
        loop {
            self.sides[side as usize].face = face;
            side = self.side(side).next;
            self.work += 1;
            if side == first {
                return;
            }
        }
    }

    pub fn chain(&mut self, side: u32, next: u32) {
        (self.sides[side as usize].next, self.sides[next as usize].previous) = (next, side);
    }

    /// Makes two sides twins. Either may be `NONE`, which makes the other a wall.
    pub fn pair(&mut self, one: u32, other: u32) {
        for (side, twin) in [(one, other), (other, one)] {
            if side != NONE {
                self.sides[side as usize].twin = twin;
            }
        }
    }

    /// Takes a face away, which leaves walls around it.
    pub fn remove(&mut self, face: u32) {
        self.faces[face as usize].material = None;
        let mut side = self.face(face).side;
        while self.side(side).face != NONE {
            self.pair(self.side(side).twin, NONE);
            self.pair(side, NONE);
            self.sides[side as usize].face = NONE;
            side = self.side(side).next;
        }
    }
}
