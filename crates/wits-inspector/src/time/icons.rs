//! The buttons that move time, drawn in code.

use egui::{Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};

/// A shape in an icon, placed in points from its middle.
#[derive(Clone, Copy)]
pub enum IconShape {
    /// A triangle from its base to its tip.
    Arrow(f32, f32),
    /// An upright bar.
    Bar(f32),
    /// A small diamond.
    Mark(f32),
}

/// Whether it was clicked. `name` is for screen readers, and shows with `key` on hover.
pub fn button(ui: &mut Ui, shapes: &[IconShape], name: &str, key: &str, is_enabled: bool) -> bool {
    let response = ui.add_enabled_ui(is_enabled, |ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(30.0, 24.0), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, name));
        let look = ui.style().interact(&response);
        ui.painter().rect_filled(rect, look.corner_radius, look.weak_bg_fill);
        let (at, ink) = (|x, y| rect.center() + vec2(x, y), look.fg_stroke.color);
        let filled = |points| Shape::convex_polygon(points, ink, Stroke::NONE);
        ui.painter().extend(shapes.iter().map(|shape| match *shape {
            IconShape::Arrow(base, tip) => {
                filled(vec![at(base, -5.5), at(tip, 0.0), at(base, 5.5)])
            }
            IconShape::Bar(x) => {
                Shape::rect_filled(Rect::from_center_size(at(x, 0.0), vec2(3.0, 11.0)), 0, ink)
            }
            IconShape::Mark(x) => {
                filled(vec![at(x - 3.5, 0.0), at(x, -3.5), at(x + 3.5, 0.0), at(x, 3.5)])
            }
        }));
        response
    });
    response.inner.on_hover_text(format!("{name}  ({key})")).clicked()
}
