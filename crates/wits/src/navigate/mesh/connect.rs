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
                self.edges.push(Edge {
                    point: ground(positions[from as usize]),
                    vertex: from,
                    polygon,
                    twin: NONE,
                    at_corner: false,
                    at_border: false,
                    into_pocket: false,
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
        let mut fan = Vec::new();
        // An open fan must be walked from its wall, so those go first.
        for from_wall in [true, false] {
            for first in 0..self.edges.len() as u32 {
                if done[first as usize] || (self.edge(first).twin == NONE) != from_wall {
                    continue;
                }
                fan.clear();
                fan.extend(self.fan(first));
                let bend = if from_wall { self.bend(&fan) } else { Bend::Never };
                let position = positions[self.edge(first).vertex as usize];
                let material = |edge| self.polygon(self.edge(edge).polygon).material;
                let at_border = fan.iter().any(|&edge| material(edge) != material(first));
                for &edge in &fan {
                    done[edge as usize] = true;
                    self.edges[edge as usize].vertex = self.vertices.len() as u32;
                    self.edges[edge as usize].at_corner = bend != Bend::Never;
                    self.edges[edge as usize].at_border = at_border;
                }
                let last = fan[fan.len() - 1];
                let walls = [self.next(first), self.previous(last)].map(|at| self.edge(at).point);
                self.vertices.push(Vertex { position, first, last, walls, bend });
            }
        }
    }

    /// Measures an open fan in half turns. No polygon adds more than one.
    fn bend(&self, fan: &[u32]) -> Bend {
        let (center, wall) = (self.point(fan[0]), self.point(self.next(fan[0])));
        let (mut has_half, mut bend) = (false, Bend::Never);
        for &edge in fan {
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
