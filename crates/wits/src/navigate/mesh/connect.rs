//! Joins clean polygons along their edges, and finds the corners that paths can turn at.

use glam::Vec3;

use super::clean::Ring;
use super::navmesh::{Bend, Edge, Polygon, Vertex};
use super::plane::{pairs, side};
use super::{MeshError, NONE, NavMesh};
use crate::base::ground;

impl NavMesh {
    /// Fills in the polygons, edges and vertices of an empty mesh.
    pub(super) fn connect(&mut self, positions: &[Vec3], rings: &[Ring]) -> Result<(), MeshError> {
        let mut directed = Vec::new();
        for (ring, polygon) in rings.iter().zip(0..) {
            let first = self.edges.len() as u32;
            for ((from, is_wall), (to, _)) in pairs(&ring.corners) {
                let ends = [from.min(to), from.max(to)];
                directed.push((ends, from, self.edges.len() as u32, is_wall));
                let point = ground(positions[from as usize]);
                self.edges.push(Edge {
                    point,
                    vertex: from,
                    polygon,
                    twin: NONE,
                    ..Edge::default()
                });
            }
            let (end, source) = (self.edges.len() as u32, ring.source as u32);
            self.polygons.push(Polygon {
                first,
                end,
                source,
                material: ring.material,
                ..Polygon::default()
            });
        }
        directed.sort_unstable();
        for sharing in directed.chunk_by(|a, b| a.0 == b.0) {
            if let Some(same) = sharing.windows(2).find(|pair| pair[0].1 == pair[1].1) {
                let source = |edge| rings[self.edge(edge).polygon as usize].source;
                return Err(MeshError::Overlap {
                    other: source(same[0].2),
                    polygon: source(same[1].2),
                });
            }
            if let [(_, _, one, false), (_, _, other, false)] = *sharing {
                self.edges[one as usize].twin = other;
                self.edges[other as usize].twin = one;
            }
        }
        self.split_fans(positions);
        Ok(())
    }

    /// Gives each fan of joined polygons a vertex of its own. Where two fans only touch, no path
    /// can then pass from one into the other.
    fn split_fans(&mut self, positions: &[Vec3]) {
        let mut done = vec![false; self.edges.len()];
        // An open fan must be walked from its wall, so those go first.
        for from_wall in [true, false] {
            for first in 0..self.edges.len() as u32 {
                if done[first as usize] || (self.edge(first).twin == NONE) != from_wall {
                    continue;
                }
                self.fan(first).for_each(|edge| done[edge as usize] = true);
                let position = positions[self.edge(first).vertex as usize];
                let vertex = self.claim_fan(first, self.vertices.len() as u32, position);
                self.vertices.push(vertex);
            }
        }
    }

    /// Makes `vertex` the hub of the fan that starts with the edge `first`, and gives its contents.
    pub(super) fn claim_fan(&mut self, first: u32, vertex: u32, position: Vec3) -> Vertex {
        let bend = if self.edge(first).twin == NONE { self.bend(first) } else { Bend::Never };
        let material = |edge| self.polygon(self.edge(edge).polygon).material;
        let at_border = self.fan(first).any(|edge| material(edge) != material(first));
        let mut last = first;
        loop {
            let edge = &mut self.edges[last as usize];
            (edge.vertex, edge.at_corner, edge.at_border) =
                (vertex, bend != Bend::Never, at_border);
            match self.edge(self.previous(last)).twin {
                next if next != NONE && next != first => last = next,
                _ => break,
            }
        }
        let walls = [self.next(first), self.previous(last)].map(|at| self.edge(at).point);
        Vertex { position, first, last, walls, bend }
    }

    /// Measures an open fan in half turns. No polygon adds more than one.
    fn bend(&self, first: u32) -> Bend {
        let (center, wall) = self.ends(first);
        let (mut has_half, mut bend) = (false, Bend::Never);
        for edge in self.fan(first) {
            let spoke = side(center, wall, self.point(self.previous(edge)));
            if spoke < 0.0 {
                bend = Bend::AroundWall;
            } else if has_half {
                return Bend::AnyWay;
            }
            has_half |= spoke <= 0.0;
        }
        bend
    }
}
