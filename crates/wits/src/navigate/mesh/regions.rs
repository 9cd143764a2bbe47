//! Finds the ground that a search need not look at: other islands, and dead ends.

use glam::Vec3;

use super::locate::MeshPoint;
use super::{NONE, NavMesh};

/// Disjoint sets of indices. Each is named by its least member.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let above = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = above;
            member = above;
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

impl NavMesh {
    /// Whether both points are on the mesh, and edges or links connect them in either direction.
    pub(crate) fn has_way(&self, from: Vec3, to: Vec3) -> bool {
        self.locate(from).zip(self.locate(to)).is_some_and(|(from, to)| self.share_island(from, to))
    }

    pub(super) fn share_island(&self, one: MeshPoint, other: MeshPoint) -> bool {
        let island = |polygon| self.polygon(polygon).island;
        island(one.polygon) == island(other.polygon)
            || (self.polygons_at(one))
                .any(|from| self.polygons_at(other).any(|to| island(from) == island(to)))
    }

    pub(super) fn find_islands(&mut self) {
        let mut islands = Groups::new(self.polygons.len());
        for edge in 0..self.edges.len() as u32 {
            if let Some(neighbor) = self.beyond(edge) {
                islands.join(self.edge(edge).polygon, neighbor);
            }
        }
        for link in &self.links {
            for polygon in self.polygons_at(link.from).chain(self.polygons_at(link.to)) {
                islands.join(link.from.polygon, polygon);
            }
        }
        for (polygon, index) in self.polygons.iter_mut().zip(0..) {
            polygon.island = islands.find(index);
        }
    }

    /// Peels off polygons with one way out until none is left. What comes off forms trees, which
    /// are ranked depth first, so that one comparison tells whether a dead end holds the goal.
    pub(super) fn find_dead_ends(&mut self) {
        let count = self.polygons.len();
        self.edges.iter_mut().for_each(|edge| edge.into_pocket = false);
        let is_exit = |mesh: &Self, at| mesh.edge(at).twin != NONE && !mesh.edge(at).into_pocket;
        let mut parents = vec![NONE; count];
        let mut sizes = vec![1; count];
        let mut exits: Vec<_> = (0..count as u32)
            .map(|polygon| self.sides(polygon).filter(|&edge| is_exit(self, edge)).count())
            .collect();
        let mut peeled = Vec::new();
        for mut polygon in 0..count {
            while exits[polygon] == 1 && !self.polygons[polygon].starts_link {
                let exit = self.sides(polygon as u32).find(|&edge| is_exit(self, edge));
                let Some(entrance) = exit.map(|exit| self.edge(exit).twin) else { break };
                self.edges[entrance as usize].into_pocket = true;
                let parent = self.edge(entrance).polygon as usize;
                exits[polygon] = 0;
                exits[parent] -= 1;
                sizes[parent] += sizes[polygon];
                parents[polygon] = parent as u32;
                peeled.push(polygon);
                polygon = parent;
            }
        }
        let mut free_ranks = vec![0; count];
        let mut free_top_rank = 0;
        let tops = (0..count).filter(|&polygon| parents[polygon] == NONE);
        for polygon in tops.chain(peeled.into_iter().rev()) {
            let free = free_ranks.get_mut(parents[polygon] as usize).unwrap_or(&mut free_top_rank);
            let rank = *free;
            *free += sizes[polygon];
            free_ranks[polygon] = rank + 1;
            self.polygons[polygon].ranks = rank..rank + sizes[polygon];
        }
    }
}
