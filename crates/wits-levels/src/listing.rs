//! What a level file holds, layer by layer.

use crate::{Error, Map};

/// The contents of one level of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// `text`, `Moving AI`, `Tiled` or `LDtk`.
    pub format: &'static str,
    /// The names of all the levels of an LDtk project.
    pub levels: Vec<String>,
    /// The name of this one; empty for other formats.
    pub name: String,
    /// Every layer of tiles or objects, nested ones too, in the order of the file. A text or
    /// Moving AI map has one for each material on it except ground, and one for its objects.
    pub layers: Vec<Layer>,
    /// The level as far as it could be read. With a `refusal` it can be drawn, but not navigated.
    pub preview: Map,
    /// Why [`load`](crate::load) refuses the level: its cells are not squares, or a tileset or
    /// template is missing.
    pub refusal: Option<Error>,
    /// For each cell, one more than the index of its top layer, or 0. Empty without real layers.
    pub(crate) top_layers: Vec<u16>,
}

/// A layer of a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// Its own name, without those of its groups.
    pub name: String,
    /// What it holds.
    pub kind: LayerKind,
    /// Its filled cells, or its objects.
    pub count: usize,
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles or IntGrid values.
    Cells,
    /// Objects or entities.
    Objects,
}

impl Listing {
    /// The index in `layers` of the topmost Tiled or LDtk layer that has a tile on a cell.
    #[doc(hidden)]
    pub fn top_layer(&self, x: u32, z: u32) -> Option<usize> {
        let width = self.preview.level.width();
        let entry =
            self.top_layers.get(z as usize * width as usize + x as usize).filter(|_| x < width)?;
        usize::from(*entry).checked_sub(1)
    }

    /// How many cells each material has, in the order of the level's materials.
    #[doc(hidden)]
    pub fn cells_by_material(&self) -> Vec<usize> {
        let level = &self.preview.level;
        let mut counts = vec![0; level.materials().len()];
        for z in 0..level.depth() as i32 {
            (0..level.width() as i32).for_each(|x| counts[level.get(x, z).index()] += 1);
        }
        counts
    }

    pub(crate) fn of_cells(format: &'static str, preview: Map) -> Self {
        let (levels, name, layers, top_layers) = Default::default();
        let mut listing = Self { format, levels, name, layers, preview, refusal: None, top_layers };
        let materials = listing.preview.level.materials().iter().zip(listing.cells_by_material());
        listing.layers = (materials.skip(1))
            .map(|(material, count)| (material.name.as_str(), LayerKind::Cells, count))
            .chain([("objects", LayerKind::Objects, listing.preview.objects.len())])
            .filter(|&(.., count)| count > 0)
            .map(|(name, kind, count)| Layer { name: name.into(), kind, count })
            .collect();
        listing
    }
}
