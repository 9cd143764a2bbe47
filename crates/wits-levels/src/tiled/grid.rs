//! Converts between cells, the pixels of objects and the editor's screen, for each orientation.

use wits::Vec2;
use wits::glam::{DAffine2, DMat2, DVec2, dvec2};

use crate::Error;
use crate::document::Node;

/// The grid of a map, or the grid on which a tileset's collision shapes are drawn.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// In pixels; for an isometric grid, the size of its diamond.
    pub cell_size: DVec2,
    pub isometric: bool,
    cells_to_screen: DMat2,
}

impl Grid {
    pub fn new(cell_size: DVec2, isometric: bool) -> Self {
        let half = cell_size / 2.0;
        let cells_to_screen = match isometric {
            true => DMat2::from_cols(half, dvec2(-half.x, half.y)),
            false => DMat2::from_diagonal(cell_size),
        };
        Self { cell_size, isometric, cells_to_screen }
    }

    /// A map's grid, and the reason if its cells cannot be navigated as squares.
    pub fn read(map: Node) -> Result<(Self, Option<Error>), Error> {
        let mut size = dvec2(map.size("tilewidth")?.into(), map.size("tileheight")?.into());
        let orientation = map.text("orientation").trim().to_lowercase();
        let refusal = match orientation.as_str() {
            "" | "orthogonal" | "isometric" | "oblique" => None,
            other => {
                let axis = usize::from(map.text("staggeraxis") != "x");
                let side = map.uint("hexsidelength")?.filter(|_| other == "hexagonal");
                size[axis] = (size[axis] + f64::from(side.unwrap_or(0))) / 2.0;
                Some(map.get("orientation").unwrap_or(map).error(format!(
                    "a {other} map cannot be navigated, because its cells do not form a square grid; orthogonal, isometric and oblique maps can"
                )))
            }
        };
        let mut grid = Self::new(size, orientation == "isometric");
        if orientation == "oblique" {
            let skew = super::pair(map, "skewx", "skewy")?.as_dvec2();
            (grid.cells_to_screen.y_axis.x, grid.cells_to_screen.x_axis.y) = (skew.x, skew.y);
            if grid.cells_to_screen.determinant().abs() < 1.0 {
                return Err(map.error("`skewx` and `skewy` flatten the map's cells into lines"));
            }
        }
        Ok((grid, refusal))
    }

    /// The size of a cell in the pixels of objects, which run along the grid's axes.
    pub fn object_unit(&self) -> DVec2 {
        if self.isometric { DVec2::splat(self.cell_size.y) } else { self.cell_size }
    }

    pub fn object_to_screen(&self) -> DAffine2 {
        DAffine2::from_mat2(self.cells_to_screen) * DAffine2::from_scale(self.object_unit().recip())
    }

    pub fn screen_to_cells(&self) -> DAffine2 {
        DAffine2::from_mat2(self.cells_to_screen.inverse())
    }

    /// Where the bottom left of a tile's image is on screen, relative to the corner of its cell.
    pub fn tile_origin(&self) -> DVec2 {
        self.cells_to_screen * if self.isometric { dvec2(0.5, 1.5) } else { DVec2::Y }
    }
}

/// Transforms a point. The result is rounded, so that an edge that should lie on the grid does so
/// exactly, and clamped, so that all later arithmetic stays finite.
pub(super) fn transform(by: DAffine2, point: Vec2) -> Vec2 {
    let exact =
        by.transform_point2(point.as_dvec2()).clamp(DVec2::splat(-1e12), DVec2::splat(1e12));
    ((exact * 1e9).round() / 1e9).as_vec2()
}
