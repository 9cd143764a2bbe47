//! The bar along the top: the title, the camera, the overlays and the help.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Button, Key, Layout, PopupCloseBehavior, RichText, Ui};
use wits_sandbox::picture::{Overlays, Scope};

use super::Session;
use crate::map::Follow;
use crate::theme;
use crate::time::moment;

const HELP: [(&str, &str); 12] = [
    ("Click", "select an agent"),
    ("N, Shift+N", "the next agent, the one before"),
    ("Esc", "select nobody"),
    ("Drag", "pan, with any button"),
    ("Wheel", "zoom the map or the timeline"),
    ("F", "follow the selected agent"),
    ("Home", "fit the whole map"),
    ("P", "pause or play"),
    ("Comma, Period", "a tick back or on; with Shift, a second"),
    ("Page Up, Down", "the agent's previous or next state"),
    ("[ and ]", "slower, faster"),
    ("End", "the latest tick"),
];

impl Session {
    /// Gives whether the user asked for the menu of games.
    pub(super) fn bar(&mut self, ui: &mut Ui, has_player: bool, has_menu: bool) -> bool {
        let is_leaving = has_menu && ui.button("Games").clicked();
        ui.label(RichText::new(self.source.title()).size(17.0).color(theme::TEXT));
        ui.weak(self.source.remark());
        if let Some(played) = self.source.played() {
            ui.add_space(8.0);
            if played.is_embedded() || played.brain_files().next().is_some() {
                self.files.show(ui, played);
            }
            let hint = "Keeps the params as they are tuned, and this run to go back to";
            if ui.button("Restart").on_hover_text(hint).clicked() {
                self.restart();
            }
            self.earlier_runs(ui);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("Keys", |ui| {
                ui.set_width(370.0);
                theme::keys(ui, 100.0, HELP);
            });
            let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::new("Overlays")
                .config(config)
                .ui(ui, |ui| overlays(ui, &mut self.map.overlays));
            self.map.floors.show(ui);
            ui.separator();
            if ui.button("Fit").on_hover_text("The whole map  (Home)").clicked() {
                self.map.fit();
            }
            let button = |name, follow| Button::new(name).selected(self.map.follows() == follow);
            let (agent, player) =
                (button("Follow agent", Follow::Selected), button("Follow player", Follow::Player));
            if ui.add_enabled(self.selected.is_some(), agent).on_hover_text("F").clicked() {
                self.toggle_following(Follow::Selected);
            }
            if has_player && ui.add(player).clicked() {
                self.toggle_following(Follow::Player);
            }
        });
        is_leaving
    }

    /// The way back from a restart, or from a change to the past.
    fn earlier_runs(&mut self, ui: &mut Ui) {
        let clock = self.source.clock();
        let Some(played) = self.source.played() else { return };
        let runs = played.earlier_runs();
        if runs.is_empty() {
            return;
        }
        ui.menu_button("Earlier runs", |ui| {
            for (index, last) in runs.into_iter().enumerate().rev() {
                if ui.button(format!("Back to the run of {}", moment(&clock, last))).clicked() {
                    played.resume(index);
                    self.transport.pause();
                }
            }
        });
    }

    /// The keys of the camera and the selection. Those of time are with its buttons.
    pub(super) fn shortcuts(&mut self, ui: &Ui) {
        // Escape first closes what is open, and has by now taken the focus from a text box.
        let was_busy = std::mem::replace(
            &mut self.is_busy,
            ui.ctx().text_edit_focused() || ui.ctx().any_popup_open(),
        );
        let is_free = !was_busy && !self.is_busy;
        let pressed = |key| is_free && ui.input(|input| input.key_pressed(key));
        if pressed(Key::Home) {
            self.map.fit();
        }
        if pressed(Key::Escape) {
            self.selected = None;
        }
        if pressed(Key::End) {
            self.source.seek(self.source.clock().last);
        }
        let is_back = ui.input(|input| input.modifiers.shift);
        if pressed(Key::N)
            && let Some(id) = self.agent_list.next(&*self.source, self.selected, is_back)
        {
            self.select(id);
        }
        if pressed(Key::F) && self.selected.is_some() {
            self.toggle_following(Follow::Selected);
        }
    }

    fn toggle_following(&mut self, follow: Follow) {
        self.map.follow(if self.map.follows() == follow { Follow::Nobody } else { follow });
    }
}

fn overlays(ui: &mut Ui, overlays: &mut Overlays) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for (name, is_on) in overlays.switches() {
        ui.checkbox(is_on, name);
    }
    ui.separator();
    theme::section(ui, "Drawn for");
    ui.radio_value(&mut overlays.scope, Scope::Everyone, "Everyone in view");
    ui.radio_value(&mut overlays.scope, Scope::Featured, "Those the game features");
    ui.radio_value(&mut overlays.scope, Scope::Selected, "The selected agent");
}
