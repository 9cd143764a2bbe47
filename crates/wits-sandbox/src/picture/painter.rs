//! The few strokes that a surface must know to show any drawing.

use wits::Vec2;

use super::Color;

/// How far each letter advances, as a share of the text's size. The font is Hack, which is also
/// egui's monospace font.
pub const LETTER_WIDTH: f32 = 0.602;

/// A surface that [`Drawing::paint`](super::Drawing::paint) paints on. Every length is in pixels,
/// from the top left corner.
pub trait Painter {
    /// Fills a rectangle whose corners are whole pixels.
    fn rectangle(&mut self, min: Vec2, max: Vec2, color: Color);
    /// Fills a polygon. It may be concave, but is a fan of triangles around its first point.
    fn polygon(&mut self, points: &[Vec2], color: Color);
    /// Fills a circle.
    fn circle(&mut self, center: Vec2, radius: f32, color: Color);
    /// Strokes a line through the points.
    fn line(&mut self, points: &[Vec2], width: f32, color: Color);
    /// Writes one line of text, whose left edge has its middle at `left`.
    fn text(&mut self, left: Vec2, text: &str, size: f32, color: Color);
}
