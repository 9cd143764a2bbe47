//! A tileset's tiles, and where Tiled draws their images and collision shapes.

use std::collections::BTreeMap;
use std::rc::Rc;

use wits::Vec2;
use wits::glam::{DAffine2, DMat2, DVec2, dvec2};

use super::cells::{FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL, ID_BITS};
use super::grid::{Grid, transform};
use super::pair;
use super::properties::Properties;
use crate::Error;
use crate::document::Node;
use crate::layout::{MaterialHints, Outline, TileTable};

#[derive(Default)]
pub(super) struct Tileset {
    /// Only the tiles that the file describes.
    pub tiles: BTreeMap<u32, Tile>,
    /// In pixels.
    tile_size: Vec2,
    /// Pixels by which every image is shifted.
    offset: Vec2,
    /// The point of a tile object that its position names, from (0, 0) at its top left to (1, 1).
    pub anchor: Option<Vec2>,
    /// Whether tile layers scale the images to the size of the map's cells.
    fits_grid: bool,
    /// Whether a scaled image keeps its proportions.
    keeps_aspect: bool,
    /// The grid on which collision shapes are drawn, if it is isometric.
    isometric_grid: Option<Grid>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub class: String,
    pub properties: Properties,
    pub hints: MaterialHints,
    /// In pixels, if the tile has an image of its own.
    pub size: Option<Vec2>,
    /// In pixels from the top left of its image.
    pub collision_shapes: Vec<Outline>,
}

impl Tileset {
    /// Reads all but the tiles.
    pub fn read(node: Node) -> Result<Self, Error> {
        let mut isometric_grid = None;
        if let Some(grid) = node.get("grid").filter(|grid| grid.text("orientation") == "isometric")
        {
            let size = dvec2(grid.size("width")?.into(), grid.size("height")?.into());
            isometric_grid = Some(Grid::new(size, true));
        }
        let offset = node.get("tileoffset").map(|offset| pair(offset, "x", "y"));
        Ok(Self {
            tiles: BTreeMap::new(),
            tile_size: pair(node, "tilewidth", "tileheight")?,
            offset: offset.transpose()?.unwrap_or_default(),
            anchor: anchor(&node.text("objectalignment")),
            fits_grid: node.text("tilerendersize") == "grid",
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            isometric_grid,
        })
    }

    /// The grid on which a tile's collision shapes are drawn, and its origin in the tile's image.
    pub fn collision_grid(&self, tile: &Tile) -> (Grid, DVec2) {
        let height = f64::from(tile.size.unwrap_or(self.tile_size).y);
        match self.isometric_grid {
            Some(grid) => (grid, dvec2(grid.cell_size.x / 2.0, height - grid.cell_size.y)),
            None => (Grid::new(DVec2::ONE, false), DVec2::ZERO),
        }
    }
}

/// A tile as a layer or an object uses it.
#[derive(Clone, Default)]
pub(super) struct TileRef {
    pub tileset: Rc<Tileset>,
    id: u32,
    flips: u32,
}

impl TileRef {
    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    /// The size of its image in pixels, or that of a cell if the tileset gives none.
    pub fn image_size(&self, grid: &Grid) -> DVec2 {
        let size = self.tile().and_then(|tile| tile.size).unwrap_or(self.tileset.tile_size);
        if size.min_element() >= 1.0 { size.as_dvec2() } else { grid.cell_size }
    }

    fn scale(&self, grid: &Grid, size: DVec2) -> DVec2 {
        let scale = size / self.image_size(grid);
        if self.tileset.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale }
    }

    /// The tileset's offset on screen, when the tile is drawn at `size`. Flips do not change it.
    pub fn offset(&self, grid: &Grid, size: DVec2) -> DVec2 {
        self.tileset.offset.as_dvec2() * self.scale(grid, size)
    }

    /// Its collision shapes when it is drawn in a box of `size` pixels. `to_cells` takes pixels
    /// from the bottom left of that box.
    pub fn collision_shapes(&self, grid: &Grid, size: DVec2, to_cells: DAffine2) -> Vec<Outline> {
        /// In pixels. It keeps a line on the edge of a tile out of the next cell.
        const LINE_INSET: f32 = 0.25;
        let sign = |flip| if self.flips & flip == 0 { 1.0 } else { -1.0 };
        let (swap, turned_size) = match self.flips & FLIP_DIAGONAL {
            0 => (DMat2::IDENTITY, size),
            _ => (DMat2::from_cols(DVec2::Y, DVec2::X), dvec2(size.y, size.x)),
        };
        let center = turned_size * dvec2(0.5, -0.5) + self.offset(grid, size);
        let flip = DMat2::from_diagonal(dvec2(sign(FLIP_HORIZONTAL), sign(FLIP_VERTICAL)));
        let scale = DMat2::from_diagonal(self.scale(grid, size));
        let image_center = self.image_size(grid) / 2.0;
        let to_cells = to_cells
            * DAffine2::from_mat2_translation(flip * swap * scale, center)
            * DAffine2::from_translation(-image_center);
        let place = |shape: &Outline| {
            let inset = if shape.closed { 0.0 } else { LINE_INSET };
            let inward = |point: Vec2| point + (image_center.as_vec2() - point).signum() * inset;
            let points = shape.points.iter().map(|&point| transform(to_cells, inward(point)));
            Outline { points: points.collect(), closed: shape.closed }
        };
        self.tile().into_iter().flat_map(|tile| &tile.collision_shapes).map(place).collect()
    }
}

/// Tilesets by their first global id, in ascending order. Each reaches up to the next, so none
/// needs to state its number of tiles.
#[derive(Default)]
pub(super) struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// The tile of a global id that may have flip bits.
    pub fn tile(&self, value: u32) -> TileRef {
        let found = self.find(value & ID_BITS).map(|(tileset, id)| (tileset.clone(), id));
        let (tileset, id) = found.unwrap_or_default();
        TileRef { tileset, id, flips: value & !ID_BITS }
    }

    /// The tileset of a global id, and the tile's id within it.
    fn find(&self, id: u32) -> Option<(&Rc<Tileset>, u32)> {
        let after = self.0.partition_point(|&(first, _)| first <= id);
        self.0[..after].last().map(|(first, tileset)| (tileset, id - first))
    }
}

/// A map's tilesets, with the grid that its tile layers are drawn on.
pub(super) struct MapTiles {
    pub tilesets: Tilesets,
    pub grid: Grid,
}

impl TileTable for MapTiles {
    fn id(&self, value: u32) -> u32 {
        value & ID_BITS
    }

    fn hints(&self, id: u32) -> Option<&MaterialHints> {
        let (tileset, id) = self.tilesets.find(id)?;
        tileset.tiles.get(&id).map(|tile| &tile.hints)
    }

    fn collision_shapes(&self, value: u32) -> Vec<Outline> {
        let (tile, grid) = (self.tilesets.tile(value), &self.grid);
        let size = if tile.tileset.fits_grid { grid.cell_size } else { tile.image_size(grid) };
        let to_cells = grid.screen_to_cells() * DAffine2::from_translation(grid.tile_origin());
        tile.collision_shapes(grid, size, to_cells)
    }
}

fn anchor(alignment: &str) -> Option<Vec2> {
    let share = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    let is_stated = !matches!(alignment, "" | "unspecified");
    is_stated.then(|| Vec2::new(share("left", "right"), share("top", "bottom")))
}
