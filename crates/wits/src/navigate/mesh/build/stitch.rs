//! Puts a tile into a navmesh, and joins it to its neighbors.

use glam::{IVec2, Vec2};

use crate::base::ground;
use crate::navigate::mesh::navmesh::{Edge, Polygon, Vertex};
use crate::navigate::mesh::{NONE, NavMesh};

/// The way out through each side of a tile, in the order of its seams.
const OUTWARD: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y];

/// Where a tile lies in the arrays of a mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Slot {
    polygons: Room,
    edges: Room,
    vertices: Room,
    /// Its vertices that lie on its sides.
    rim: Vec<u32>,
}

/// A part of an array that is set aside for one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Room {
    first: u32,
    capacity: u32,
}

impl Room {
    /// Makes room for `count` items, and gives the index of the first. Room that is outgrown stays
    /// unused. It grows by a share of its size, so the waste is bounded.
    fn reserve<T: Clone + Default>(&mut self, items: &mut Vec<T>, count: usize) -> u32 {
        if count > self.capacity as usize {
            let spare = if self.capacity == 0 { count / 4 } else { count };
            *self = Self { first: items.len() as u32, capacity: (count + spare) as u32 };
            items.resize(items.len() + count + spare, T::default());
        }
        self.first
    }
}

impl NavMesh {
    /// Replaces a tile with the polygons of `piece`, and joins its edges to those of its neighbors.
    pub(super) fn install(&mut self, tile: u32, side: i32, slot: &mut Slot, piece: NavMesh) {
        for polygon in self.tree.tiles[tile as usize].polygons.clone() {
            self.polygons[polygon as usize] = Polygon::default();
        }
        let polygons = slot.polygons.reserve(&mut self.polygons, piece.polygons.len());
        let edges = slot.edges.reserve(&mut self.edges, piece.edges.len());
        let vertices = slot.vertices.reserve(&mut self.vertices, piece.vertices.len());
        let square = self.square(tile, side);
        let mut seams = <[Vec<u32>; 4]>::default();
        for (edge, index) in piece.edges.iter().zip(0..) {
            let sides = sides_at(square, edge.point);
            let shared = sides & sides_at(square, piece.edge(piece.next(index)).point);
            if shared != 0 {
                seams[shared.trailing_zeros() as usize].push(edges + index);
            }
            self.edges[(edges + index) as usize] = Edge {
                vertex: vertices + edge.vertex,
                polygon: polygons + edge.polygon,
                twin: edge.twin.saturating_add(edges),
                on_seam: shared != 0,
                ..*edge
            };
        }
        slot.rim.clear();
        for (vertex, index) in piece.vertices.iter().zip(vertices..) {
            let (first, last) = (edges + vertex.first, edges + vertex.last);
            self.vertices[index as usize] = Vertex { first, last, ..*vertex };
            slot.rim.extend((sides_at(square, ground(vertex.position)) != 0).then_some(index));
        }
        let ids = polygons..polygons + piece.polygons.len() as u32;
        for (polygon, index) in piece.polygons.into_iter().zip(ids.clone()) {
            let (first, end) = (edges + polygon.first, edges + polygon.end);
            self.polygons[index as usize] = Polygon { first, end, ..polygon };
        }
        self.join_edges(tile, &seams);
        self.tree.tiles[tile as usize].seams = seams;
        self.set_tile(tile, ids);
    }

    fn join_edges(&mut self, tile: u32, seams: &[Vec<u32>; 4]) {
        for (side, outward) in OUTWARD.into_iter().enumerate() {
            let beyond = self.tree.coordinates(tile) + outward;
            let Some(neighbor) = self.tree.between([beyond; 2]).next() else { continue };
            for &edge in &self.tree.tiles[neighbor as usize].seams[(side + 2) % 4] {
                let (from, to) = self.ends(edge);
                let twin = seams[side].iter().copied().find(|&own| self.ends(own) == (to, from));
                self.edges[edge as usize].twin = twin.unwrap_or(NONE);
                twin.into_iter().for_each(|twin| self.edges[twin as usize].twin = edge);
            }
        }
    }

    /// Gives each fan on a tile's sides one vertex. Every tile has a vertex for its own part of a fan, and
    /// that vertex keeps the part's first edge even while it is unused.
    pub(super) fn join_fans<'a>(&mut self, tile: u32, side: i32, slot: impl Fn(usize) -> &'a Slot) {
        let (at, [low, high]) = (self.tree.coordinates(tile), self.square(tile, side));
        let rims = self.tree.between([at - 1, at + 1]).flat_map(|it| &slot(it as usize).rim);
        let hubs = Vec::from_iter(rims.copied().filter(|&vertex| {
            let point = ground(self.vertices[vertex as usize].position);
            point.clamp(low, high) == point
        }));
        // The last part to claim a fan has it. For an open fan that must be the part at its wall.
        for from_wall in [false, true] {
            for &hub in &hubs {
                let Vertex { first, position, .. } = self.vertices[hub as usize];
                if (self.edge(first).twin == NONE) == from_wall {
                    self.vertices[hub as usize] = self.claim_fan(first, hub, position);
                }
            }
        }
    }

    fn square(&self, tile: u32, side: i32) -> [Vec2; 2] {
        [0, 1].map(|end| ((self.tree.coordinates(tile) + end) * side).as_vec2())
    }
}

/// A bit for each side of a square that a point of it lies on.
fn sides_at([low, high]: [Vec2; 2], point: Vec2) -> u32 {
    point.cmpeq(low).bitmask() | point.cmpeq(high).bitmask() << 2
}
