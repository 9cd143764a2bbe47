//! Moves the walls of a navmesh in, for a wider body.
//!
//! Each wall takes away a strip, and each corner that juts out takes away a fan of triangles. These
//! margins are swept across the mesh like beams of light, so they stay on their own floor.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::DVec2;

use super::faces::{Faces, Line};
use super::navmesh::Vertex;
use super::plane::{flat, nearest_on_segment};
use super::{MeshError, NONE, NavMesh};
use crate::base::{Material, MaterialId, MinMax};

/// How far the corners of a margin stand from the corner that they go around, in radii.
const OVERSHOOT: f64 = 1.083;

impl NavMesh {
    /// The mesh as one kind of body finds it: without the ground of closed materials, and moved in
    /// by `extra_radius` from its walls and from that ground.
    ///
    /// A gap that is exactly twice `extra_radius` wide stays open. Materials and heights are kept,
    /// except that a material that is not closed is no longer solid. Links are dropped.
    pub fn for_walker(
        &self,
        is_closed: impl Fn(MaterialId) -> bool,
        extra_radius: f32,
    ) -> Result<Self, MeshError> {
        if !(extra_radius.is_finite() && extra_radius >= 0.0) {
            return Err(MeshError::Setting { name: "radius", range: "a finite number, 0 or more" });
        }
        let whole = self.in_one_tile();
        let mut faces = Faces::of(&whole);
        for face in 0..faces.faces.len() as u32 {
            if faces.face(face).material.is_some_and(&is_closed) {
                faces.remove(face);
            }
        }
        // The room that cuts and rounding need, to leave a way through a gap that just fits.
        let radius = f64::from(extra_radius) - 3.0 * faces.tolerance;
        let mut mesh = faces.into_mesh()?;
        if radius > 0.0 {
            mesh = Erosion::of(&mesh, radius).run()?;
        }
        for id in self.materials.ids().filter(|&id| !is_closed(id)) {
            mesh.define(Material { solid: false, ..self.materials[id.index()].clone() })?;
        }
        Ok(mesh)
    }
}

/// Ground that is too near to a wall: what is swept by rays that run from `base` to `top`.
struct Margin {
    /// The left end and the right end, seen along the rays. At a corner they are one point.
    base: [DVec2; 2],
    /// The directions of the first ray and of the last.
    rays: [DVec2; 2],
    top: Line,
}

impl Margin {
    /// The ray at a share of the way from left to right. Its inside is to its left.
    fn ray(&self, share: f64) -> Line {
        Line::along(self.base[0].lerp(self.base[1], share), self.rays[0].lerp(self.rays[1], share))
    }

    /// The share of the ray through a point.
    fn share(&self, point: DVec2) -> f64 {
        let [left, right] = [0, 1].map(|end| (point - self.base[end]).perp_dot(self.rays[end]));
        left / (left - right)
    }

    /// The lines around the part that is swept between two shares.
    fn outline(&self, [left, right]: [f64; 2]) -> [Line; 4] {
        let left = self.ray(left);
        let base = Line { point: self.base[0], normal: -self.top.normal };
        [self.top, Line { normal: -left.normal, ..left }, self.ray(right), base]
    }

    /// The part of a beam that leaves a polygon by the edge between two points.
    fn through(
        &self,
        beam: [f64; 2],
        outline: &[Line],
        (from, to): (DVec2, DVec2),
    ) -> Option<[f64; 2]> {
        if self.base[0] == self.base[1] && [from, to].contains(&self.base[0]) {
            return None;
        }
        let (mut first, mut last) = (0.0, 1.0);
        for line in &outline[..3] {
            match (line.distance(from), line.distance(to)) {
                (a, b) if a > 0.0 && b > 0.0 => return None,
                (a, b) if a > 0.0 => first = (a / (a - b)).at_least(first),
                (a, b) if b > 0.0 => last = (a / (a - b)).at_most(last),
                _ => {}
            }
        }
        let [right, left] = [first, last].map(|at| self.share(from.lerp(to, at)));
        let (left, right) = (left.at_least(beam[0]), right.at_most(beam[1]));
        // The shares of a very thin margin are noise, which could send it round a vertex forever.
        let leads_out =
            self.rays[0].lerp(self.rays[1], left.midpoint(right)).perp_dot(to - from) > 0.0;
        (first < last && right - left > 1e-9 && leads_out).then_some([left, right])
    }
}

struct Erosion<'a> {
    mesh: &'a NavMesh,
    radius: f64,
    faces: Faces<'a>,
    /// The faces that are left of each polygon.
    pieces: Vec<Vec<u32>>,
    /// The polygons of the last sweep, each with the shares of its first ray and its last.
    reached: Vec<(u32, [f64; 2])>,
}

impl<'a> Erosion<'a> {
    fn of(mesh: &'a NavMesh, radius: f64) -> Self {
        let pieces = (0..mesh.polygons.len() as u32).map(|polygon| vec![polygon]).collect();
        // No point is farther from a wall than this.
        let radius =
            radius.at_most(mesh.bounds().map_or(0.0, |[min, max]| min.distance(max).into()));
        Self { mesh, radius, faces: Faces::of(mesh), pieces, reached: Vec::new() }
    }

    fn run(mut self) -> Result<NavMesh, MeshError> {
        let mesh = self.mesh;
        let walls = || (0..mesh.edges.len() as u32).filter(|&edge| mesh.edge(edge).twin == NONE);
        for wall in walls() {
            let (from, to) = mesh.ends(wall);
            let normal = (to - from).normalize().perp();
            let top = Line { point: from + normal * self.radius, normal };
            let margin = Margin { base: [from, to], rays: [normal; 2], top };
            self.take_away(&margin, [mesh.edge(wall).polygon])?;
        }
        for wall in walls().filter(|&wall| mesh.edge(wall).at_corner) {
            self.round_corner(&mesh.vertices[mesh.edge(wall).vertex as usize])?;
        }
        self.faces.into_mesh()
    }

    /// Takes away the ground between the strips of a corner's two walls, out to tangents of the circle.
    fn round_corner(&mut self, vertex: &Vertex) -> Result<(), MeshError> {
        let (mesh, corner) = (self.mesh, flat(vertex.position));
        // Angles are counterclockwise from the first wall. Around a post they can pass a whole turn.
        let (mut fan, mut total) = (Vec::new(), 0.0);
        for edge in mesh.fan(vertex.first) {
            let [from, to] =
                [mesh.next(edge), mesh.previous(edge)].map(|it| mesh.point(it) - corner);
            let start = total;
            total += libm::atan2(from.perp_dot(to).abs(), from.dot(to));
            fan.push((mesh.edge(edge).polygon, start, total));
        }
        if total - PI < 1e-10 {
            return Ok(());
        }
        let wall = (vertex.walls[0].as_dvec2() - corner).normalize();
        let direction = |angle: f64| wall.rotate(DVec2::new(libm::cos(angle), libm::sin(angle)));
        let count = ((total - PI) / FRAC_PI_4 - 1e-6).ceil().at_least(1.0);
        let evenly = |index: u32| FRAC_PI_2 + (total - PI) * f64::from(index) / count;
        let mut tangents = Vec::from_iter((0..=count as u32).map(evenly));

        let slice = |tangents: &[f64], index: usize, radius: f64| {
            let [right, left] = [index.saturating_sub(1), (index + 1).min(tangents.len() - 1)]
                .map(|it| tangents[it].midpoint(tangents[index]));
            let normal = direction(tangents[index]);
            let top = Line { point: corner + normal * radius, normal };
            let lit =
                fan.iter().filter(move |it| it.1 < left && it.2 > right && left - right > 1e-11);
            (
                Margin { base: [corner; 2], rays: [left, right].map(direction), top },
                lit.map(|it| it.0),
            )
        };
        // A tangent that faces each narrow gap keeps the corners of the margin out of it.
        let (even, gaps) = (tangents.clone(), 2.0 * self.radius..2.0 * self.radius * OVERSHOOT);
        for (index, &tangent) in even.iter().enumerate() {
            let (view, first) = slice(&even, index, gaps.end);
            self.sweep(&view, first)?;
            let sides = self.reached.iter().flat_map(|(polygon, _)| mesh.sides(*polygon));
            for (from, to) in sides.filter(|&it| mesh.edge(it).twin == NONE).map(|it| mesh.ends(it))
            {
                let (gap, normal) =
                    (nearest_on_segment(from, to, corner) - corner, view.top.normal);
                if gaps.contains(&gap.length())
                    && (0.0..=1.0).contains(&view.share(corner + gap))
                    && normal.dot(gap) > 0.0
                {
                    tangents.push(tangent + libm::atan2(normal.perp_dot(gap), normal.dot(gap)));
                }
            }
        }
        tangents.sort_by(f64::total_cmp);
        tangents.dedup_by(|next, last| *next - *last < 1e-9);
        for index in 0..tangents.len() {
            let (margin, first) = slice(&tangents, index, self.radius);
            self.take_away(&margin, first)?;
        }
        Ok(())
    }

    /// Sweeps a margin out from the polygons at its base, and lists those that it reaches.
    fn sweep(
        &mut self,
        margin: &Margin,
        first: impl IntoIterator<Item = u32>,
    ) -> Result<(), MeshError> {
        let (mesh, reached) = (self.mesh, &mut self.reached);
        reached.clear();
        reached.extend(first.into_iter().map(|polygon| (polygon, [0.0, 1.0])));
        let mut done = 0;
        while let Some(&(polygon, beam)) = reached.get(done) {
            self.faces.spend(2 * mesh.sides(polygon).len())?;
            let outline = margin.outline(beam);
            reached.extend(mesh.sides(polygon).filter_map(|edge| {
                Some((mesh.beyond(edge)?, margin.through(beam, &outline, mesh.ends(edge))?))
            }));
            done += 1;
        }
        reached.sort_by_key(|(polygon, _)| *polygon);
        reached.dedup_by(|(polygon, [left, right]), (last, beam)| {
            if polygon == last {
                *beam = [left.at_most(beam[0]), right.at_least(beam[1])];
            }
            polygon == last
        });
        Ok(())
    }

    fn take_away(
        &mut self,
        margin: &Margin,
        first: impl IntoIterator<Item = u32>,
    ) -> Result<(), MeshError> {
        self.sweep(margin, first)?;
        let mut before = Vec::new();
        for &(polygon, beam) in &self.reached {
            let (outline, pieces) = (margin.outline(beam), &mut self.pieces[polygon as usize]);
            before.append(pieces);
            before.drain(..).for_each(|piece| subtract(&mut self.faces, piece, &outline, pieces));
        }
        Ok(())
    }
}

/// Removes the part of a face that is inside a margin's outline, and adds the rest to `left`.
fn subtract(faces: &mut Faces, face: u32, outline: &[Line; 4], left: &mut Vec<u32>) {
    // Other margins lie beside this one. Taking a little more there leaves no scraps between them.
    let lines = outline.iter().zip([1.0, 4.0, 4.0, 1.0].map(|times| times * faces.tolerance));
    let tolerance = faces.tolerance;
    let is_outside = |[least, most]: [f64; 2], slack| least >= -tolerance && most > slack;
    let misses = |(line, slack): (&Line, f64)| {
        // A corner that the top would cut off does not show that the face reaches past a side.
        let counts =
            |point| line.normal == outline[0].normal || outline[0].distance(point) <= tolerance;
        let distance =
            |point| line.distance(point).at_most(if counts(point) { f64::MAX } else { slack });
        is_outside(faces.span(face, distance), slack)
    };
    if lines.clone().any(misses) {
        return left.push(face);
    }
    for (line, slack) in lines {
        let span = faces.span(face, |point| line.distance(point));
        if is_outside(span, slack) {
            return left.push(face);
        }
        if span[1] > slack {
            left.extend(faces.cut(face, |point| line.distance(point)));
        }
    }
    faces.remove(face);
}
