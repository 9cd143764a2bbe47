//! Keeps the painted level as a texture, so that a frame pays one quad for it.

use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions};
use wits::{Level, Vec2};
use wits_sandbox::picture::{self, Drawing, View};

/// Points painted beyond each edge of the map, so that most pans need no new texture.
const SPARE: f32 = 192.0;

#[derive(Default)]
pub struct Backdrop(Option<Painted>);

struct Painted {
    level: Option<Arc<Level>>,
    /// In the screen's pixels.
    view: View,
    texture: TextureHandle,
}

impl Backdrop {
    /// Paints the drawing's level, with the view's top left corner at `origin`.
    pub fn paint(&mut self, painter: &egui::Painter, origin: Pos2, drawing: &Drawing, view: &View) {
        let size = Vec2::new(view.width() as f32, view.height() as f32);
        let padded = size + 2.0 * SPARE;
        let longest = painter.ctx().input(|input| input.max_texture_side).min(8192) as f32;
        let density = painter.pixels_per_point().min((longest - 2.0) / padded.max_element());
        let corners = |painted: &Painted| {
            let far = Vec2::new(painted.view.width() as f32, painted.view.height() as f32);
            [Vec2::ZERO, far].map(|corner| view.to_pixel(painted.view.to_world(corner)))
        };
        let serves = |painted: &Painted| {
            let [min, max] = corners(painted);
            painted.level.as_ref().map(Arc::as_ptr) == drawing.shared_level().map(Arc::as_ptr)
                && painted.view.scale() == view.scale() * density
                && min.cmple(Vec2::ZERO).all()
                && max.cmpge(size).all()
        };
        if !self.0.as_ref().is_some_and(serves) {
            let pixels = (padded * density).ceil();
            let (center, scale) = (view.to_world(size / 2.0), view.scale() * density);
            let view = View::centered(center, scale, pixels.x as u32, pixels.y as u32);
            self.0 = picture::level_pixels(drawing, &view).ok().map(|rgba| {
                let size = [view.width() as usize, view.height() as usize];
                let image = ColorImage::from_rgba_premultiplied(size, &rgba);
                let texture = painter.ctx().load_texture("level", image, TextureOptions::NEAREST);
                Painted { level: drawing.shared_level().cloned(), view, texture }
            });
        }
        if let Some(painted) = &self.0 {
            let [min, max] = corners(painted).map(|at| origin + egui::vec2(at.x, at.y));
            let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            painter.image(
                painted.texture.id(),
                Rect::from_min_max(min, max),
                whole,
                Color32::WHITE,
            );
        }
    }
}
