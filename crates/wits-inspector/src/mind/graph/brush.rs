//! Draws shapes and text at a layout's places, zoomed and moved to the screen.

use egui::emath::TSTransform;
use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use std::sync::Arc;

pub struct Brush {
    pub painter: Painter,
    pub to_screen: TSTransform,
}

/// A piece of text with its size and color.
pub type Run<'a> = (&'a str, f32, Color32);

impl Brush {
    fn zoom(&self) -> f32 {
        self.to_screen.scaling
    }

    pub fn sees(&self, rect: Rect) -> bool {
        self.painter.clip_rect().intersects(self.to_screen * rect)
    }

    pub fn plate(&self, rect: Rect, radius: f32, fill: Color32, edge: Color32) {
        let (rect, radius) = (self.to_screen * rect, radius * self.zoom());
        self.painter.rect(rect, radius, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    }

    pub fn dot(&self, center: Pos2, radius: f32, color: Color32) {
        self.painter.circle_filled(self.to_screen * center, radius * self.zoom(), color);
    }

    pub fn triangle(&self, corners: [Pos2; 3], color: Color32) {
        let corners = corners.map(|corner| self.to_screen * corner).into();
        self.painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    }

    pub fn line(&self, points: &[Pos2], width: f32, color: Color32) {
        let points = points.iter().map(|point| self.to_screen * *point).collect();
        self.painter.line(points, Stroke::new(width * self.zoom().max(1.0), color));
    }

    /// A line of level and upright stretches, sharp on the pixels and with round corners.
    pub fn track(&self, points: &[Pos2], width: f32, color: Color32) {
        let snap = |at| self.painter.round_to_pixel_center(at);
        let on_screen = points.iter().map(|point| self.to_screen * *point);
        let points: Vec<_> = on_screen.map(|point| pos2(snap(point.x), snap(point.y))).collect();
        let mut path = Vec::from_iter(points.first().copied());
        for &[before, corner, after] in points.array_windows() {
            let room = corner.distance(before).min(corner.distance(after)) / 2.0;
            let radius = room.min(5.0 * self.zoom());
            let [from, to] =
                [before, after].map(|end| corner + (end - corner).normalized() * radius);
            let bend = |along| from.lerp(corner, along).lerp(corner.lerp(to, along), along);
            path.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(bend));
        }
        path.extend(points.last());
        path.dedup();
        self.painter.line(path, Stroke::new(width * self.zoom().max(1.0), color));
    }

    /// One line of text, cut short to fit `room`, and its width.
    pub fn measure(&self, runs: &[Run], room: f32) -> (Arc<Galley>, f32) {
        let wrap = TextWrapping::truncate_at_width((room * self.zoom()).max(1.0).round());
        let mut job = LayoutJob { wrap, break_on_newline: false, ..LayoutJob::default() };
        for (text, size, color) in runs.iter().filter(|(text, ..)| !text.is_empty()) {
            // Each size takes room among the rasterized glyphs, so there are few.
            let font = FontId::proportional((size * self.zoom() * 2.0).round() / 2.0);
            let space = if job.is_empty() { 0.0 } else { 6.0 * self.zoom() };
            let format = TextFormat::simple(font, *color);
            job.append(text, space, TextFormat { valign: egui::Align::Center, ..format });
        }
        let galley = self.painter.layout_job(job);
        let width = galley.size().x / self.zoom();
        (galley, width)
    }

    pub fn put(&self, left_center: Pos2, galley: Arc<Galley>) {
        let corner = self.to_screen * left_center - vec2(0.0, galley.size().y / 2.0);
        self.painter.galley(corner, galley, Color32::PLACEHOLDER);
    }

    /// Writes at the left of `room`, and takes that part off it.
    pub fn write_left(&self, room: &mut Rect, runs: &[Run]) {
        if room.width() > 16.0 {
            let (galley, width) = self.measure(runs, room.width());
            self.put(room.left_center(), galley);
            room.min.x += width + 6.0;
        }
    }

    /// The same at the right, in at most half of the room.
    pub fn write_right(&self, room: &mut Rect, runs: &[Run]) {
        let (galley, width) = self.measure(runs, room.width() / 2.0);
        self.put(room.right_center() - vec2(width, 0.0), galley);
        room.max.x -= width + 6.0;
    }
}
