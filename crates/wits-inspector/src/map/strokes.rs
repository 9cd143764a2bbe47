//! Turns a drawing's strokes into egui's shapes.

use egui::{Align2, FontId, Mesh, Pos2, Rect, Shape};
use wits::Vec2;
use wits_sandbox::picture::{Color, Painter};

use crate::theme::color;

/// The shapes of one frame. They share a texture and a clip, so egui makes one mesh of them all, in
/// which a small circle is a single quad.
pub struct Strokes<'a> {
    painter: &'a egui::Painter,
    origin: Pos2,
    shapes: Vec<Shape>,
}

impl<'a> Strokes<'a> {
    /// The drawing's top left corner goes at `origin`.
    pub fn new(painter: &'a egui::Painter, origin: Pos2) -> Self {
        Self { painter, origin, shapes: Vec::new() }
    }

    pub fn finish(self) {
        self.painter.extend(self.shapes);
    }

    fn at(&self, point: Vec2) -> Pos2 {
        self.origin + egui::vec2(point.x, point.y)
    }

    fn all(&self, points: &[Vec2]) -> Vec<Pos2> {
        points.iter().map(|point| self.at(*point)).collect()
    }
}

impl Painter for Strokes<'_> {
    fn rectangle(&mut self, min: Vec2, max: Vec2, fill: Color) {
        let rect = Rect::from_min_max(self.at(min), self.at(max));
        self.shapes.push(Shape::rect_filled(rect, 0, color(fill)));
    }

    /// egui softens the edges only of convex shapes. The others are faint cones, which need none.
    fn polygon(&mut self, points: &[Vec2], fill: Color) {
        if is_convex(points) {
            let outline = egui::Stroke::NONE;
            return self.shapes.push(Shape::convex_polygon(self.all(points), color(fill), outline));
        }
        let mut mesh = Mesh::default();
        points.iter().for_each(|point| mesh.colored_vertex(self.at(*point), color(fill)));
        (2..points.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
        self.shapes.push(mesh.into());
    }

    fn circle(&mut self, center: Vec2, radius: f32, fill: Color) {
        self.shapes.push(Shape::circle_filled(self.at(center), radius, color(fill)));
    }

    fn line(&mut self, points: &[Vec2], width: f32, ink: Color) {
        let stroke = egui::Stroke::new(width, color(ink));
        self.shapes.push(match *points {
            [from, to] => Shape::line_segment([self.at(from), self.at(to)], stroke),
            _ => Shape::line(self.all(points), stroke),
        });
    }

    fn text(&mut self, left: Vec2, text: &str, size: f32, ink: Color) {
        let galley = self.painter.layout_no_wrap(text.into(), FontId::monospace(size), color(ink));
        let place = Align2::LEFT_CENTER.anchor_size(self.at(left), galley.size());
        self.shapes.push(Shape::galley(place.min, galley, color(ink)));
    }
}

/// Whether it turns the same way, and by enough to tell, at every corner.
fn is_convex(points: &[Vec2]) -> bool {
    let corner = |at: usize| points[at % points.len()];
    let turn = |at| (corner(at + 1) - corner(at)).perp_dot(corner(at + 2) - corner(at + 1));
    let turns = || (0..points.len()).map(turn);
    points.len() >= 3 && (turns().all(|turn| turn > 0.5) || turns().all(|turn| turn < -0.5))
}
