//! Reads a Tiled object, with defaults from its template and tile, and places it on the level.

use std::f32::consts::TAU;

use wits::Vec2;
use wits::glam::{DAffine2, DMat2, DVec2, dvec2};

use super::assets;
use super::cells::ID_BITS;
use super::grid::{Grid, transform};
use super::properties::{self, Properties};
use super::tileset::{TileRef, Tilesets};
use crate::document::Node;
use crate::layout::{Outline, corners};
use crate::{Error, Object};

/// An object or template before it has a position. Lengths are in pixels.
#[derive(Clone, Default)]
pub(super) struct ObjectDef {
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
    Path(Outline),
    Tile(TileRef),
}

impl ObjectDef {
    pub fn read(node: Node, template: Option<&Self>, tilesets: &Tilesets) -> Result<Self, Error> {
        let mut definition = template.cloned().unwrap_or_default();
        if let Some(name) = node.get("name") {
            definition.name = name.value().into_owned();
        }
        let class = assets::class(node);
        if !class.is_empty() {
            definition.class = class;
        }
        definition.size.x = node.number("width")?.unwrap_or(definition.size.x);
        definition.size.y = node.number("height")?.unwrap_or(definition.size.y);
        definition.rotation = node.number("rotation")?.unwrap_or(definition.rotation);
        definition.shape = shape(node, tilesets)?.unwrap_or(definition.shape);
        definition.properties = properties::merge(&definition.properties, properties::of(node)?);
        Ok(definition)
    }

    /// The object at `pixel` of a layer that is shifted by `offset` cells, and the collision shapes
    /// of its tile.
    pub fn place(mut self, grid: &Grid, pixel: Vec2, offset: Vec2) -> (Object, Vec<Outline>) {
        let screen_to_cells = DAffine2::from_translation(offset.as_dvec2())
            * grid.screen_to_cells()
            * self.rotation_at(grid, pixel);
        let (mut to_cells, mut collision_shapes) = (screen_to_cells, Vec::new());
        let (outline, center, size);
        if let Shape::Tile(tile) = &self.shape {
            if let Some(tile) = tile.tile() {
                self.properties = properties::merge(&tile.properties, self.properties);
                if self.class.is_empty() {
                    self.class = tile.class.clone();
                }
            }
            let given = self.size.as_dvec2();
            let drawn = DVec2::select(given.cmpeq(DVec2::ZERO), tile.image_size(grid), given);
            let usual_anchor = if grid.isometric { Vec2::new(0.5, 1.0) } else { Vec2::Y };
            let anchor = tile.tileset.anchor.unwrap_or(usual_anchor).as_dvec2();
            to_cells *= DAffine2::from_translation((DVec2::Y - anchor) * drawn);
            collision_shapes = tile.collision_shapes(grid, drawn, to_cells);
            to_cells *= DAffine2::from_translation(tile.offset(grid, drawn));
            // From here, `to_cells` takes the corners of a unit square.
            let extent = if grid.isometric {
                // The image stands upright; its foot is the near corner of a square on the ground.
                let side = DVec2::splat(drawn.x / grid.cell_size.x);
                to_cells *= DAffine2::from_translation(DVec2::X * drawn / 2.0)
                    * grid.object_to_screen()
                    * DAffine2::from_scale(side * grid.object_unit())
                    * DAffine2::from_translation(DVec2::NEG_ONE);
                side
            } else {
                to_cells *= DAffine2::from_scale(drawn) * DAffine2::from_translation(DVec2::NEG_Y);
                drawn / grid.cell_size
            };
            outline = Outline { points: corners(Vec2::ZERO, Vec2::ONE), closed: true };
            (center, size) = (Vec2::splat(0.5), extent);
        } else {
            to_cells *= grid.object_to_screen();
            let (min, extent) = self.bounds();
            outline = self.outline();
            (center, size) = (min + extent / 2.0, extent.as_dvec2() / grid.object_unit());
        }
        let object = Object {
            name: self.name,
            class: self.class,
            position: transform(to_cells, center),
            size: size.abs().as_vec2(),
            points: outline.points.into_iter().map(|point| transform(to_cells, point)).collect(),
            closed: outline.closed,
            properties: self.properties,
            ..Object::default()
        };
        (object, collision_shapes)
    }

    /// Its outline at `pixel`, on a screen where the grid starts at `origin`.
    pub fn screen_outline(&self, grid: &Grid, pixel: Vec2, origin: DVec2) -> Outline {
        let to_screen = DAffine2::from_translation(origin)
            * self.rotation_at(grid, pixel)
            * grid.object_to_screen();
        let mut outline = self.outline();
        outline.points.iter_mut().for_each(|point| *point = transform(to_screen, *point));
        outline
    }

    /// Turns screen pixels around the object's position, and moves them there.
    fn rotation_at(&self, grid: &Grid, pixel: Vec2) -> DAffine2 {
        let (sin, cos) = libm::sincos(f64::from(self.rotation).to_radians());
        let position = grid.object_to_screen().transform_point2(pixel.as_dvec2());
        DAffine2::from_mat2_translation(
            DMat2::from_cols(dvec2(cos, sin), dvec2(-sin, cos)),
            position,
        )
    }

    /// The corner and size of its box. That of a polyline is only its first point.
    fn bounds(&self) -> (Vec2, Vec2) {
        match &self.shape {
            Shape::Path(Outline { points, closed }) => {
                let points = points.iter().copied().take(if *closed { usize::MAX } else { 1 });
                let min = points.clone().reduce(Vec2::min).unwrap_or_default();
                (min, points.fold(min, Vec2::max) - min)
            }
            Shape::Point => (Vec2::ZERO, Vec2::ZERO),
            _ => (Vec2::ZERO, self.size),
        }
    }

    /// Its outline before it is moved or turned; empty if it covers nothing.
    fn outline(&self) -> Outline {
        let size = self.size;
        let points = match &self.shape {
            Shape::Path(outline) => return outline.clone(),
            Shape::Point | Shape::Text => return Outline::default(),
            _ if size == Vec2::ZERO => return Outline::default(),
            Shape::Rectangle | Shape::Tile(_) => corners(Vec2::ZERO, size),
            Shape::Ellipse => rounded(size, size / 2.0),
            Shape::Capsule => rounded(size, Vec2::splat(size.min_element() / 2.0)),
        };
        Outline { points, closed: true }
    }
}

/// The shape that a node states; `None` keeps the shape of its template.
fn shape(node: Node, tilesets: &Tilesets) -> Result<Option<Shape>, Error> {
    let has = |key| if node.is_xml() { node.get(key).is_some() } else { node.flag(key) };
    if let Some(value) = node.uint("gid")?.filter(|value| value & ID_BITS != 0) {
        return Ok(Some(Shape::Tile(tilesets.tile(value))));
    }
    if let Some(path) = node.get("polygon").or_else(|| node.get("polyline")) {
        return Ok(Some(Shape::Path(Outline {
            points: points(path)?,
            closed: path.key() == "polygon",
        })));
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
