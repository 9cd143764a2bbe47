//! The walls of a navmesh: all of them for drawing, and those near a point for avoidance.

use glam::Vec3;

use super::plane::{flat, nearest_on_segment};
use super::{NONE, NavMesh};
use crate::base::ground;
use crate::navigate::Corner;

/// Memory that [`NavMesh::walls_near`] reuses from call to call.
#[derive(Clone, Debug, Default)]
pub struct NearWalls {
    walls: Vec<[Vec3; 2]>,
    /// Sorted.
    seen: Vec<u32>,
    waiting: Vec<u32>,
}

impl NavMesh {
    /// Every edge that cannot be crossed. For a wall `[a, b]`, open ground is on the side where
    /// `(ground(b) - ground(a)).perp()` points.
    pub fn walls(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let edges = self.polygon_ids().flat_map(|polygon| self.sides(polygon));
        edges.filter(|&edge| self.edge(edge).twin == NONE).map(|edge| self.wall(edge))
    }

    /// The [walls](Self::walls) that a walker at `point` could meet without leaving the circle of
    /// `radius` around it. Those of other floors, and of rooms behind a wall, are left out.
    /// A point off the mesh counts as being on the nearest ground within `radius`.
    pub fn walls_near<'a>(
        &self,
        point: Vec3,
        radius: f32,
        memory: &'a mut NearWalls,
    ) -> &'a [[Vec3; 2]] {
        let NearWalls { walls, seen, waiting } = memory;
        walls.clear();
        seen.clear();
        let spot = self.locate(point).or_else(|| self.nearest_spot(point, radius));
        seen.extend(spot.map(|spot| spot.polygon));
        waiting.clone_from(seen);
        let center = flat(point);
        let is_near = |&edge: &u32| {
            let (from, to) = self.ends(edge);
            nearest_on_segment(from, to, center).distance(center) <= f64::from(radius)
        };
        while let Some(polygon) = waiting.pop() {
            for edge in self.sides(polygon).filter(is_near) {
                let Some(neighbor) = self.beyond(edge) else {
                    walls.push(self.wall(edge));
                    continue;
                };
                if let Err(place) = seen.binary_search(&neighbor) {
                    seen.insert(place, neighbor);
                    waiting.push(neighbor);
                }
            }
        }
        walls
    }

    /// Visits the corners of the polygons within `reach`, on every floor. Gives the number of edges
    /// that it looked at.
    pub(crate) fn corners(&self, center: Vec3, reach: f32, mut visit: impl FnMut(Corner)) -> u32 {
        let mut count = 0;
        for edge in self.tree.near(flat(center), reach.into()).flat_map(|it| self.sides(it)) {
            count += 1;
            if self.edge(edge).at_corner {
                let vertex = &self.vertices[self.edge(edge).vertex as usize];
                let sides = vertex.walls.map(|end| (end - ground(vertex.position)).normalize());
                visit(Corner { position: vertex.position, sides });
            }
        }
        count
    }

    fn wall(&self, edge: u32) -> [Vec3; 2] {
        [self.position(edge), self.position(self.next(edge))]
    }
}
