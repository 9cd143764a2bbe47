//! Reads a Tiled object over its template and tile, and places it on the level.

use std::f32::consts::TAU;
use std::rc::Rc;

use wits::Vec2;

use super::cells::ID_BITS;
use super::grid::Grid;
use super::library::{self, Tileset, Tilesets};
use super::properties::{self, Properties};
use crate::document::Node;
use crate::layout::corners;
use crate::{Error, Object};

/// An object or template before it has a position. Lengths are in pixels.
#[derive(Clone, Default)]
pub(super) struct Sketch {
    name: String,
    class: String,
    size: Vec2,
    /// Degrees clockwise.
    rotation: f32,
    shape: Shape,
    pub properties: Properties,
}

#[derive(Clone, Default)]
enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    /// A note for the designer, which covers nothing.
    Text,
    Path {
        points: Vec<Vec2>,
        closed: bool,
    },
    Tile(Rc<Tileset>, u32),
}

impl Sketch {
    pub fn read(node: Node, template: Option<&Self>, tilesets: &Tilesets) -> Result<Self, Error> {
        let mut sketch = template.cloned().unwrap_or_default();
        if let Some(name) = node.get("name") {
            sketch.name = name.value().into_owned();
        }
        let class = library::class(node);
        if !class.is_empty() {
            sketch.class = class;
        }
        sketch.size.x = node.number("width")?.unwrap_or(sketch.size.x);
        sketch.size.y = node.number("height")?.unwrap_or(sketch.size.y);
        sketch.rotation = node.number("rotation")?.unwrap_or(sketch.rotation);
        sketch.shape = shape(node, tilesets)?.unwrap_or(sketch.shape);
        sketch.properties = properties::merge(&sketch.properties, properties::of(node)?);
        Ok(sketch)
    }

    /// The object at `pixel` of a layer that is shifted by `offset` cells.
    pub fn place(mut self, grid: &Grid, pixel: Vec2, offset: Vec2) -> Object {
        if let Shape::Tile(tileset, id) = &self.shape {
            if self.size == Vec2::ZERO {
                self.size = tileset.tile_size;
            }
            if let Some(tile) = tileset.tiles.get(id) {
                self.properties = properties::merge(&tile.properties, self.properties);
                if self.class.is_empty() {
                    self.class = tile.class.clone();
                }
            }
        }
        let (mut min, mut size) = (Vec2::ZERO, grid.to_cells(self.size));
        let (points, closed) = match self.shape {
            Shape::Path { points, closed } => {
                let points: Vec<Vec2> = points.into_iter().map(|p| grid.to_cells(p)).collect();
                min = points.iter().copied().reduce(Vec2::min).unwrap_or_default();
                size = points.iter().copied().fold(min, Vec2::max) - min;
                if !closed {
                    (min, size) = (points.first().copied().unwrap_or_default(), Vec2::ZERO);
                }
                (points, closed)
            }
            // The picture stands upright; its foot is the near corner of a square on the ground.
            Shape::Tile(..) if grid.isometric => {
                size = Vec2::splat(self.size.x / grid.pitch.x);
                min = -size;
                (corners(min, size), true)
            }
            Shape::Tile(tileset, _) => {
                min = -size * tileset.anchor.unwrap_or(Vec2::Y);
                (corners(min, size), true)
            }
            Shape::Point => {
                size = Vec2::ZERO;
                (Vec::new(), false)
            }
            Shape::Text => (Vec::new(), false),
            _ if size == Vec2::ZERO => (Vec::new(), false),
            Shape::Rectangle => (corners(min, size), true),
            Shape::Ellipse => (rounded(size, size / 2.0), true),
            Shape::Capsule => (rounded(size, Vec2::splat(size.min_element() / 2.0)), true),
        };
        let (sin, cos) = libm::sincos(f64::from(self.rotation).to_radians());
        // Rounded, so that a quarter turn keeps edges exactly on the grid.
        let turn = Vec2::from([cos, sin].map(|part| ((part * 1e7).round() / 1e7) as f32));
        let origin = grid.to_cells(pixel) + offset;
        let place = |point| origin + grid.rotate(point, turn);
        Object {
            name: self.name,
            class: self.class,
            position: place(min + size / 2.0),
            size: size.abs(),
            points: points.into_iter().map(place).collect(),
            closed,
            properties: self.properties,
        }
    }
}

/// The shape that a node states; `None` leaves that of its template.
fn shape(node: Node, tilesets: &Tilesets) -> Result<Option<Shape>, Error> {
    let has = |key| if node.is_xml() { node.get(key).is_some() } else { node.flag(key) };
    if let Some(id) = node.whole("gid")?.map(|id| id & ID_BITS).filter(|&id| id != 0) {
        let (tileset, id) =
            tilesets.find(id).map(|(set, id)| (set.clone(), id)).unwrap_or_default();
        return Ok(Some(Shape::Tile(tileset, id)));
    }
    if let Some(path) = node.get("polygon").or_else(|| node.get("polyline")) {
        return Ok(Some(Shape::Path { points: points(path)?, closed: path.key() == "polygon" }));
    }
    let simple =
        [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("point", Shape::Point)];
    let found = simple.into_iter().find(|(key, _)| has(key)).map(|(_, shape)| shape);
    Ok(found.or_else(|| node.get("text").map(|_| Shape::Text)))
}

fn points(path: Node) -> Result<Vec<Vec2>, Error> {
    let Some(list) = path.get("points") else {
        return path.children().map(|point| super::pair(point, "x", "y")).collect();
    };
    let point = |pair: &str| {
        let (x, y) = (pair.split_once(','))
            .ok_or_else(|| list.error(format!("a point is written `x,y`, not `{pair}`")))?;
        Ok(Vec2::new(list.coordinate(x)?, list.coordinate(y)?))
    };
    list.value().split_whitespace().map(point).collect()
}

/// The outline of a box from zero to `size`, whose corners are quarters of an ellipse.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    const SIDES: u8 = 32;
    let corner = |side: u8| {
        let (sin, cos) = libm::sincosf((f32::from(side) + 0.5) * TAU / f32::from(SIDES));
        let out = Vec2::new(cos, sin);
        size / 2.0 + (size / 2.0 - radii) * out.signum() + radii * out
    };
    (0..SIDES).map(corner).collect()
}
