//! Converts a Tiled map's pixels to cells, for each orientation.

use wits::Vec2;

use crate::Error;
use crate::document::Node;

pub(super) struct Grid {
    /// Pixels from one cell to the next on screen; for an isometric map, the size of its diamond.
    pub pitch: Vec2,
    pub isometric: bool,
    /// Why the cells cannot be navigated as squares.
    pub refusal: Option<Error>,
}

impl Grid {
    pub fn read(map: Node) -> Result<Self, Error> {
        let mut pitch = Vec2::new(map.size("tilewidth")? as f32, map.size("tileheight")? as f32);
        let orientation = map.text("orientation").trim().to_lowercase();
        let refusal = match orientation.as_str() {
            "" | "orthogonal" | "isometric" | "oblique" => None,
            other => {
                let axis = usize::from(map.text("staggeraxis") != "x");
                let side = map.whole("hexsidelength")?.filter(|_| other == "hexagonal");
                pitch[axis] = (pitch[axis] + side.unwrap_or(0) as f32) / 2.0;
                Some(map.get("orientation").unwrap_or(map).error(format!(
                    "a {other} map cannot be navigated, because its cells do not form a square grid; orthogonal, isometric and oblique maps can"
                )))
            }
        };
        Ok(Self { pitch, isometric: orientation == "isometric", refusal })
    }

    /// For the pixels in which objects are placed, which on an isometric map run along its axes.
    pub fn to_cells(&self, pixels: Vec2) -> Vec2 {
        if self.isometric { pixels / self.pitch.y } else { pixels / self.pitch }
    }

    /// For the pixels in which layers are shifted and objects turned.
    pub fn screen_to_cells(&self, pixels: Vec2) -> Vec2 {
        let Vec2 { x, y } = pixels / self.pitch;
        if self.isometric { Vec2::new(y + x, y - x) } else { Vec2::new(x, y) }
    }

    /// Turns an offset in cells clockwise on screen, by the angle whose cosine and sine are `turn`.
    pub fn rotate(&self, offset: Vec2, turn: Vec2) -> Vec2 {
        let Vec2 { x, y } = offset;
        let screen = if self.isometric { Vec2::new(x - y, x + y) / 2.0 } else { offset };
        self.screen_to_cells(turn.rotate(screen * self.pitch))
    }
}
