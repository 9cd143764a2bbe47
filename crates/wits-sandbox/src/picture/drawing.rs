//! The drawing list: what a picture shows, in units of the world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits::{Level, Vec2};

use super::shapes::Shape;
use super::{Color, ColorKey, Painter, View, lettering, terrain};

/// How a line is drawn. Its width is in pixels, so that it reads alike at any zoom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pen {
    pub(super) color: Color,
    pub(super) width: f32,
    pub(super) dashed: bool,
}

impl Pen {
    /// An unbroken line.
    pub const fn solid(color: Color, width: f32) -> Self {
        Self { color, width, dashed: false }
    }

    /// A line of short dashes.
    pub const fn dashed(color: Color, width: f32) -> Self {
        Self { color, width, dashed: true }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Label {
    pub at: Vec2,
    pub text: String,
    pub color: Color,
    #[serde(default)]
    pub is_below: bool,
}

/// A list of things to draw on the ground plane. The level lies at the bottom, then the shapes in
/// the order they were added, then all text. A shape with a non-finite number is left out.
/// It is serialized without its level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    #[serde(skip)]
    pub(super) level: Option<Arc<Level>>,
    shapes: Vec<Shape>,
    labels: Vec<Label>,
    clearings: Vec<(Vec2, Vec2)>,
    caption: String,
    legend: Vec<(String, Color)>,
    key: ColorKey,
}

impl Drawing {
    /// An empty drawing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes everything but the level and the [color key](Self::color_key), ready for the next frame.
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.clear_text();
    }

    /// Removes the labels, the caption and the legend.
    pub fn clear_text(&mut self) {
        self.labels.clear();
        self.clearings.clear();
        self.caption.clear();
        self.legend.clear();
    }

    /// Sets the level under everything else. It is copied only when it has changed.
    pub fn level(&mut self, level: &Level) {
        if self.level.as_deref() != Some(level) {
            self.level = Some(Arc::new(level.clone()));
        }
    }

    /// The level. The pointer stays the same until the level changes, so it can key a cache.
    pub fn shared_level(&self) -> Option<&Arc<Level>> {
        self.level.as_ref()
    }

    /// Sets or removes the level with no comparison and no copy.
    pub fn share_level(&mut self, level: Option<Arc<Level>>) {
        self.level = level;
    }

    /// A filled polygon. A concave one, such as a cone of sight, must start at a point that sees
    /// all the others.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) {
        self.shapes.push(Shape::Polygon { points: points.into_iter().collect(), color });
    }

    /// A filled rectangle. Its edges fall on whole pixels, so neighbors join without a seam.
    pub fn rectangle(&mut self, min: Vec2, max: Vec2, color: Color) {
        self.shapes.push(Shape::Rectangle { min, max, color });
    }

    /// A filled circle, never so small that it vanishes.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.shapes.push(Shape::Circle { center, radius, color });
    }

    /// A character: a circle with a dark rim and a nose toward `facing`, which may be zero.
    pub fn body(&mut self, center: Vec2, radius: f32, facing: Vec2, color: Color) {
        self.shapes.push(Shape::Body { center, radius, facing, color });
    }

    /// The outline of a circle.
    pub fn ring(&mut self, center: Vec2, radius: f32, pen: Pen) {
        self.shapes.push(Shape::Ring { center, radius, pen });
    }

    /// A straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        self.polyline([from, to], pen);
    }

    /// A line through several points.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        self.shapes.push(Shape::Line { points: points.into_iter().collect(), pen });
    }

    /// A line through several points and back to the first.
    pub fn outline(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        let mut points: Vec<Vec2> = points.into_iter().collect();
        points.extend(points.first().copied());
        self.shapes.push(Shape::Line { points, pen });
    }

    /// A line with a head at `to`.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        self.shapes.push(Shape::Arrow { from, to, pen });
    }

    /// A meter a few pixels high, `width` units wide, and filled to `share`, from 0 to 1.
    pub fn bar(&mut self, center: Vec2, width: f32, share: f32, color: Color) {
        self.shapes.push(Shape::Bar { center, width, share, color });
    }

    /// One line of text on a dark backing, just above `at`. It moves up or down to clear earlier labels,
    /// and is left out where there is no room, so add the important ones first.
    pub fn label(&mut self, at: Vec2, text: impl Into<String>, color: Color) {
        self.labels.push(Label { at, text: text.into(), color, is_below: false });
    }

    /// The same, just below `at`, where it stays.
    pub fn label_below(&mut self, at: Vec2, text: impl Into<String>, color: Color) {
        self.labels.push(Label { at, text: text.into(), color, is_below: true });
    }

    /// Keeps labels off a rectangle.
    pub fn keep_clear(&mut self, min: Vec2, max: Vec2) {
        self.clearings.push((min, max));
    }

    /// Sets the line of text along the top.
    pub fn caption(&mut self, text: impl Into<String>) {
        self.caption = text.into();
    }

    /// Adds an entry to the legend along the bottom, unless it has one of that name.
    pub fn legend(&mut self, name: &str, color: Color) {
        if self.legend.iter().all(|(known, _)| known != name) {
            self.legend.push((name.into(), color));
        }
    }

    /// Gives colors to these words, and puts them in the legend with those of earlier frames. A word
    /// keeps its color for as long as this drawing is reused.
    pub fn color_key<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> ColorKey {
        words.into_iter().for_each(|word| self.key.meet(word));
        let key = self.key.clone();
        key.entries().for_each(|(word, color)| self.legend(word, color));
        key
    }

    /// The color that the legend gives a name.
    pub fn color_of(&self, name: &str) -> Option<Color> {
        self.legend.iter().find(|(known, _)| known == name).map(|(_, color)| *color)
    }

    /// Whether the legend gives this color a meaning.
    pub fn explains(&self, color: Color) -> bool {
        self.legend.iter().any(|(_, known)| *known == color)
    }

    /// Paints everything: [`Drawing::paint_level`], then [`Drawing::paint_shapes`].
    pub fn paint(&self, view: &View, painter: &mut dyn Painter) {
        self.paint_level(view, painter);
        self.paint_shapes(view, painter);
    }

    /// Paints the background and the level, which a surface may keep while neither the level nor
    /// the view changes.
    pub fn paint_level(&self, view: &View, painter: &mut dyn Painter) {
        terrain::paint(self.level.as_deref(), view, painter);
    }

    /// Paints all that lies over the level.
    pub fn paint_shapes(&self, view: &View, painter: &mut dyn Painter) {
        for shape in &self.shapes {
            shape.paint(view, painter);
        }
        lettering::labels(&self.labels, &self.clearings, view, painter);
        lettering::caption(&self.caption, view, painter);
        lettering::legend(&self.legend, view, painter);
    }
}
