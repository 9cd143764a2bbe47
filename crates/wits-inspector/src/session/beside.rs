//! A run in a narrow panel beside the editor.

use egui::{CentralPanel, Panel, Ui, UiBuilder};

use super::{IDLE, Session};
use crate::map::{Focus, Gestures};
use crate::theme;

impl Session {
    /// The map and the time alone. With `takes_boxes`, the left button does not pan or select.
    pub fn show_beside(&mut self, ui: &mut Ui, takes_boxes: bool) -> Gestures {
        if ui.ctx().current_pass_index() == 0 {
            self.advance(ui);
        }
        Panel::bottom("time beside").frame(theme::panel()).show(ui, |ui| {
            if ui.button("Restart").clicked() {
                self.restart();
            }
            egui::ScrollArea::horizontal().show(ui, |ui| {
                ui.horizontal(|ui| self.transport.show(ui, &mut *self.source, self.selected));
            });
        });
        let shown = CentralPanel::no_frame().show(ui, |ui| {
            let rect = ui.available_rect_before_wrap();
            let focus = Focus { selected: self.selected, player: None, takes_boxes };
            let gestures = self.map.show(ui, &mut *self.source, &focus);
            let over = UiBuilder::new().id_salt("notices").max_rect(rect.shrink(10.0));
            self.notices.show(&mut ui.new_child(over), &[], None);
            gestures
        });
        self.selected = shown.inner.picked.filter(|_| !takes_boxes).or(self.selected);
        let is_moving = self.transport.is_moving() || self.source.seeking().is_some();
        ui.ctx().request_repaint_after(if is_moving { Default::default() } else { IDLE });
        shown.inner
    }
}
