//! Finds the ground that a search need not look at: other islands, and dead ends.

use std::ops::Range;

use glam::{IVec2, Vec3};

use super::locate::MeshPoint;
use super::navmesh::Edge;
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
        let island = |polygon| self.island(polygon, self.tree.layer_count());
        island(one.polygon) == island(other.polygon)
            || (self.polygons_at(one))
                .any(|from| self.polygons_at(other).any(|to| island(from) == island(to)))
    }

    /// A name that is equal for polygons that edges or links connect, in either direction, within their
    /// block of the last of `layers`.
    fn island(&self, polygon: u32, layers: u32) -> u32 {
        let polygon = self.polygon(polygon);
        let tile = self.tree.coordinates(polygon.tile);
        (0..layers).fold(polygon.patch, |island, layer| {
            renamed(&self.tree.blocks[self.tree.block(tile, layer)].merged, island)
        })
    }

    /// Finds the patches among the polygons of one tile.
    pub(super) fn find_patches(&mut self, polygons: Range<u32>) {
        let (mut patches, first) = (Groups::new(polygons.len()), polygons.start);
        for polygon in polygons.clone() {
            let inner = self.sides(polygon).filter(|&edge| !self.edge(edge).on_seam);
            for neighbor in inner.filter_map(|edge| self.beyond(edge)) {
                patches.join(polygon - first, neighbor - first);
            }
        }
        for polygon in polygons {
            self.polygons[polygon as usize].patch = first + patches.find(polygon - first);
        }
    }

    /// Joins the islands of a block's quarters by the seams and links between them. `corner` is the
    /// block's least tile.
    pub(super) fn merge_islands(&mut self, corner: IVec2, layer: u32) {
        let (block, quarters) = (self.tree.block(corner, layer), self.tree.quarters(corner, layer));
        let rim =
            |quarter: usize, side: usize| quarters[quarter].map_or(&[][..], |it| &it.rims[side]);
        let mut joins = Vec::new();
        for (low, high, axis) in [(0, 1, 0), (2, 3, 0), (0, 2, 1), (1, 3, 1)] {
            let mut facing = rim(high, axis).iter().peekable();
            for &(start, island) in rim(low, 2 + axis) {
                while facing.next_if(|other| other.0 < start).is_some() {}
                joins.extend(
                    facing.next_if(|other| other.0 == start).map(|other| [island, other.1]),
                );
            }
        }
        for link in self.links_of_block(block as u32) {
            let polygons = self.polygons_at(link.from).chain(self.polygons_at(link.to));
            joins.extend(
                polygons.map(|to| [link.from.polygon, to].map(|it| self.island(it, layer))),
            );
        }
        let merged = merge(joins);
        let mut rims = std::array::from_fn(|side| {
            let [first, second] = [[0, 2], [0, 1], [1, 3], [2, 3]][side];
            if layer == 0 {
                self.rim(block, side)
            } else {
                [rim(first, side), rim(second, side)].concat()
            }
        });
        rims.iter_mut().flatten().for_each(|(_, island)| *island = renamed(&merged, *island));
        let block = &mut self.tree.blocks[block];
        (block.merged, block.rims) = (merged, rims);
    }

    /// Where each edge along a side of a tile starts, with its patch. Sorted.
    fn rim(&self, tile: usize, side: usize) -> Vec<(f32, u32)> {
        let mut rim = Vec::from_iter(self.tree.tiles[tile].seams[side].iter().map(|&edge| {
            let start = self.edge(edge).point.min(self.edge(self.next(edge)).point);
            (start[1 - side % 2], self.polygon(self.edge(edge).polygon).patch)
        }));
        rim.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        rim
    }

    /// Peels off the polygons of one tile that have one way out, until none is left. What comes off forms
    /// trees, which are ranked depth first, so that one comparison tells whether a dead end holds the
    /// goal. Nothing is peeled across a seam, since an edit could then change dead ends far away.
    pub(super) fn find_dead_ends(&mut self, polygons: Range<u32>) {
        let (first, count) = (polygons.start, polygons.len());
        let sides = |mesh: &Self, polygon: usize| mesh.sides(first + polygon as u32);
        for polygon in 0..count {
            sides(self, polygon).for_each(|edge| self.edges[edge as usize].into_pocket = false);
        }
        let is_exit = |edge: &Edge| edge.on_seam || edge.twin != NONE && !edge.into_pocket;
        let mut parents = vec![NONE; count];
        let mut sizes = vec![1; count];
        let mut exits: Vec<_> = (0..count)
            .map(|polygon| sides(self, polygon).filter(|&edge| is_exit(self.edge(edge))).count())
            .collect();
        let mut peeled = Vec::new();
        for mut polygon in 0..count {
            while exits[polygon] == 1 && !self.polygon(first + polygon as u32).starts_link {
                let exit = sides(self, polygon).map(|edge| self.edge(edge)).find(|it| is_exit(it));
                let Some(entrance) = exit.filter(|it| !it.on_seam).map(|it| it.twin) else { break };
                self.edges[entrance as usize].into_pocket = true;
                let parent = (self.edge(entrance).polygon - first) as usize;
                exits[polygon] = 0;
                exits[parent] -= 1;
                sizes[parent] += sizes[polygon];
                parents[polygon] = parent as u32;
                peeled.push(polygon);
                polygon = parent;
            }
        }
        let mut free_ranks = vec![0; count];
        let mut free_top_rank = first;
        let tops = (0..count).filter(|&polygon| parents[polygon] == NONE);
        for polygon in tops.chain(peeled.into_iter().rev()) {
            let free = free_ranks.get_mut(parents[polygon] as usize).unwrap_or(&mut free_top_rank);
            let rank = *free;
            *free += sizes[polygon];
            free_ranks[polygon] = rank + 1;
            self.polygons[first as usize + polygon].ranks = rank..rank + sizes[polygon];
        }
    }
}

/// Sorted pairs of an island and the least that `joins` connect it to, where that is another.
fn merge(mut joins: Vec<[u32; 2]>) -> Vec<(u32, u32)> {
    joins.dedup();
    let mut islands = joins.concat();
    islands.sort_unstable();
    islands.dedup();
    let mut groups = Groups::new(islands.len());
    for pair in joins {
        let [one, other] = pair.map(|island| islands.partition_point(|it| *it < island) as u32);
        groups.join(one, other);
    }
    let pairs = islands.iter().zip(0..).map(|(&it, at)| (it, islands[groups.find(at) as usize]));
    pairs.filter(|pair| pair.0 != pair.1).collect()
}

fn renamed(merged: &[(u32, u32)], island: u32) -> u32 {
    merged.binary_search_by_key(&island, |pair| pair.0).map_or(island, |at| merged[at].1)
}
