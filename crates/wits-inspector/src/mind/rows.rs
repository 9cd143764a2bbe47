//! Small widgets that the tabs share.

use egui::{Align, Color32, Label, Layout, Response, RichText, Sense, Ui, vec2};
use wits::debug::AgentView;

use super::MindAction;
use crate::theme::{BACKGROUND, MUTED};

pub const HEIGHT: f32 = 20.0;

/// A cell of a fixed width, so that columns hold still while their values change.
pub fn cell<T>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> T) -> T {
    let layout = Layout::left_to_right(Align::Center);
    let inner = ui.allocate_ui_with_layout(vec2(width, HEIGHT), layout, |ui| {
        ui.set_min_size(vec2(width, HEIGHT));
        add(ui)
    });
    inner.inner
}

/// Text that is cut short to fit, and whole under the pointer.
pub fn clipped(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.add(Label::new(text.into()).truncate())
}

/// Small print, which wraps.
pub fn aside(ui: &mut Ui, text: impl Into<String>) {
    let text = text.into();
    if !text.is_empty() {
        ui.add(Label::new(RichText::new(text).small().color(MUTED)).wrap());
    }
}

pub fn bar(ui: &mut Ui, width: f32, share: f64, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 8.0), Sense::hover());
    let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 };
    ui.painter().rect_filled(rect, 2, BACKGROUND);
    ui.painter().rect_filled(rect.with_max_x(rect.left() + width * share), 2, color);
}

/// Text, which is a link if it names an agent that this one knows.
pub fn name(ui: &mut Ui, text: &str, agent_view: &AgentView, actions: &mut Vec<MindAction>) {
    match agent_view.acquaintances.iter().find(|(name, _)| name == text) {
        Some((_, id)) => {
            if ui.link(text).on_hover_text("Show its mind").clicked() {
                actions.push(MindAction::Select(*id));
            }
        }
        None => _ = clipped(ui, text),
    }
}
