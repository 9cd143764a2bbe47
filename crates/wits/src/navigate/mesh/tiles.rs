//! The tiles that a navmesh is kept in, and a quadtree of blocks above them.
//!
//! A mesh of a level has a grid of square tiles, and every other mesh has one tile. All that is known
//! of a mesh is known tile by tile or block by block, so a new tile changes only itself and the blocks
//! above it.
//!
//! A tile's polygons, edges and vertices lie together in the mesh's arrays, with unused room after
//! them. A tile that outgrows its room moves to the end. So indices depend on past edits, and no result
//! may depend on their order across tiles.

use std::borrow::Cow;
use std::ops::Range;

use glam::{DVec2, IVec2, Vec2};

use super::bounds::BoxTree;
use super::clean::Ring;
use super::{NONE, NavMesh};
use crate::base::MaterialId;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct TileTree {
    /// Tiles along each axis.
    pub count: IVec2,
    /// One over a tile's side, which is a power of two. Zero if one tile covers everything.
    per_unit: f32,
    /// Row by row.
    pub tiles: Vec<Tile>,
    /// One for each tile, then one for each square of two by two, and so on up to the whole mesh.
    pub blocks: Vec<Block>,
    /// Where the blocks of each size start.
    layers: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tile {
    pub polygons: Range<u32>,
    pub boxes: BoxTree,
    /// The edges along its low x, low z, high x and high z sides.
    pub seams: [Vec<u32>; 4],
}

/// A square of tiles, whose side is a power of two.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Block {
    /// Sorted pairs of an island of a smaller block, and the island that it joins in this block.
    pub merged: Vec<(u32, u32)>,
    /// For each side, in the order of a tile's seams: where each edge along it starts, and its island.
    pub rims: [Vec<(f32, u32)>; 4],
    /// The materials in use, by id, each with the least and greatest corner of its polygons.
    pub extents: Vec<(MaterialId, [Vec2; 2])>,
}

impl TileTree {
    /// Empty tiles from the origin on. One tile may have an infinite side.
    pub fn new(count: IVec2, side: f32) -> Self {
        let (mut layers, mut total) = (Vec::new(), 0);
        for layer in 0..=(count.max_element() as u32).next_power_of_two().ilog2() {
            layers.push(total);
            total += (((count - 1) >> layer) + 1).element_product() as u32;
        }
        let tiles = vec![Tile::default(); count.element_product() as usize];
        let blocks = vec![Block::default(); total as usize];
        Self { count, per_unit: side.recip(), tiles, blocks, layers }
    }

    #[inline]
    pub fn coordinates(&self, tile: u32) -> IVec2 {
        IVec2::new(tile as i32 % self.count.x, tile as i32 / self.count.x)
    }

    /// The block with `1 << layer` tiles along its side that holds a tile.
    #[inline]
    pub fn block(&self, tile: IVec2, layer: u32) -> usize {
        let (at, across) = (tile >> layer, ((self.count.x - 1) >> layer) + 1);
        self.layers[layer as usize] as usize + (at.y * across + at.x) as usize
    }

    /// The blocks that make up the one whose least tile is `corner`, row by row. A tile has none.
    pub fn quarters(&self, corner: IVec2, layer: u32) -> [Option<&Block>; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|quarter| {
            let below = layer.checked_sub(1)?;
            let tile = corner + (quarter << below);
            tile.cmplt(self.count).all().then(|| &self.blocks[self.block(tile, below)])
        })
    }

    pub fn layer_count(&self) -> u32 {
        self.layers.len() as u32
    }

    /// The least and greatest of the tiles that a box touches, or that are nearest to it.
    #[inline]
    pub fn span(&self, low: Vec2, high: Vec2) -> [IVec2; 2] {
        // A point on a seam lies in the tile before it too.
        let ends = [low.map(f32::next_down), high];
        ends.map(|end| (end * self.per_unit).as_ivec2().max(IVec2::ZERO).min(self.count - 1))
    }

    /// The tiles from one to another, both included, row by row. Those off the mesh are left out.
    #[inline]
    pub fn between(&self, [low, high]: [IVec2; 2]) -> impl Iterator<Item = u32> + use<> {
        let (low, end, across) = (low.max(IVec2::ZERO), (high + 1).min(self.count), self.count.x);
        (low.y..end.y).flat_map(move |z| (low.x..end.x).map(move |x| (z * across + x) as u32))
    }

    /// The polygons whose boxes come within `reach` of `point` along both axes.
    #[inline]
    pub fn near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = u32> + '_ {
        let (low, high) = ((point - reach).as_vec2(), (point + reach).as_vec2());
        let tiles = self.between(self.span(low, high));
        tiles.flat_map(move |tile| self.tiles[tile as usize].boxes.touching(low, high))
    }
}

impl NavMesh {
    /// Every polygon, tile by tile.
    pub(super) fn polygon_ids(&self) -> impl Iterator<Item = u32> + '_ {
        self.tree.tiles.iter().flat_map(|tile| tile.polygons.clone())
    }

    /// The same ground, materials and links in one tile. Only a mesh of a level has
    /// more. The result cannot take in edits, but its searches skip dead ends of any size.
    pub fn in_one_tile(&self) -> Cow<'_, Self> {
        if self.tree.per_unit == 0.0 {
            return Cow::Borrowed(self);
        }
        let corner = |edge| (self.edge(edge).vertex, self.edge(edge).twin == NONE);
        let rings = self.polygon_ids().enumerate().map(|(source, at)| {
            let corners = self.sides(at).map(corner).collect();
            Ring { source, material: self.polygon(at).material, corners }
        });
        let positions = Vec::from_iter(self.vertices.iter().map(|vertex| vertex.position));
        let whole = Self::of_rings(&positions, &Vec::from_iter(rings))
            .and_then(|whole| whole.with_materials(self.materials.clone()).with_links_of(self));
        whole.map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// The materials in use, each with the box around its polygons.
    pub(super) fn extents(&self) -> &[(MaterialId, [Vec2; 2])] {
        self.tree.blocks.last().map_or(&[], |whole| &whole.extents)
    }

    /// Its least and its greatest corner on the ground plane.
    pub(crate) fn bounds(&self) -> Option<[Vec2; 2]> {
        self.extents().iter().map(|(_, extent)| *extent).reduce(around_both)
    }

    /// Takes in the polygons that a tile now has. Call [`Self::survey_tiles`] afterward.
    pub(super) fn set_tile(&mut self, tile: u32, polygons: Range<u32>) {
        let (mut boxes, mut extents) = (Vec::with_capacity(polygons.len()), Vec::new());
        for polygon in polygons.clone() {
            let points = self.sides(polygon).map(|edge| [self.edge(edge).point; 2]);
            let extent = points.fold([Vec2::MAX, Vec2::MIN], around_both);
            include(&mut extents, (self.polygon(polygon).material, extent));
            boxes.push((polygon, extent));
            self.polygons[polygon as usize].tile = tile;
        }
        self.tree.blocks[tile as usize].extents = extents;
        self.tree.tiles[tile as usize].boxes = BoxTree::new(boxes);
        self.tree.tiles[tile as usize].polygons = polygons.clone();
        self.find_patches(polygons);
    }

    /// Works out all that depends on the polygons and links of these tiles.
    pub(super) fn survey_tiles(&mut self, mut tiles: Vec<u32>) {
        tiles.sort_unstable();
        tiles.dedup();
        for &tile in &tiles {
            let polygons = self.tree.tiles[tile as usize].polygons.clone();
            self.note_link_starts(polygons.clone());
            self.find_dead_ends(polygons);
        }
        let mut changed = Vec::from_iter(tiles.iter().map(|&tile| self.tree.coordinates(tile)));
        for layer in 0..self.tree.layer_count() {
            changed.sort_unstable_by_key(|&tile| self.tree.block(tile, layer));
            changed.dedup_by_key(|tile| self.tree.block(*tile, layer));
            for &tile in &changed {
                let corner = tile >> layer << layer;
                self.merge_islands(corner, layer);
                if layer > 0 {
                    self.merge_extents(corner, layer);
                }
            }
        }
    }

    fn merge_extents(&mut self, corner: IVec2, layer: u32) {
        let (tree, mut extents) = (&mut self.tree, Vec::new());
        for quarter in tree.quarters(corner, layer).into_iter().flatten() {
            quarter.extents.iter().for_each(|&extent| include(&mut extents, extent));
        }
        let block = tree.block(corner, layer);
        tree.blocks[block].extents = extents;
    }
}

fn around_both(one: [Vec2; 2], other: [Vec2; 2]) -> [Vec2; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}

fn include(extents: &mut Vec<(MaterialId, [Vec2; 2])>, new: (MaterialId, [Vec2; 2])) {
    match extents.binary_search_by_key(&new.0, |extent| extent.0) {
        Ok(at) => extents[at].1 = around_both(extents[at].1, new.1),
        Err(at) => extents.insert(at, new),
    }
}
