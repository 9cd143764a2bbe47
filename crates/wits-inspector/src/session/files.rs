//! The menu that lists the watched brain files, or offers to write a sample game's out.

use std::path::Path;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, RichText, Ui};

use crate::source::{Played, Source};
use crate::theme;

#[derive(Default)]
pub struct FilesMenu {
    /// As typed. None until the menu has been opened.
    folder: Option<String>,
    refusal: Option<String>,
}

impl FilesMenu {
    pub fn show(&mut self, ui: &mut Ui, played: &mut Played) {
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Brain files").config(config).ui(ui, |ui| {
            ui.set_width(340.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.spacing_mut().item_spacing.y = 6.0;
            if played.is_embedded() {
                return ui.vertical(|ui| self.offer(ui, played)).inner;
            }
            ui.vertical(|ui| {
                ui.label("Saving any of these, or a file that it extends or imports, reloads it.")
            });
            for path in played.brain_files() {
                let path =
                    RichText::new(path.display().to_string()).monospace().color(theme::ACCENT);
                ui.add(egui::Label::new(path).selectable(true));
            }
        });
    }

    fn offer(&mut self, ui: &mut Ui, played: &mut Played) {
        ui.label("These brains are built in. Write them to a folder to edit them while this run goes on.");
        let folder = self.folder.get_or_insert_with(|| format!("my-{}", played.title()));
        ui.horizontal(|ui| {
            let label = ui.label("Folder");
            ui.add(egui::TextEdit::singleline(folder).desired_width(f32::INFINITY))
                .labelled_by(label.id);
        });
        let write = egui::Button::new("Write the files").fill(ui.visuals().selection.bg_fill);
        if ui.add_enabled(!folder.trim().is_empty(), write).clicked() {
            self.refusal = played.unpack(Path::new(folder.trim())).err().map(|why| why.to_string());
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme::BAD, refusal);
        }
        ui.label(
            RichText::new("Nothing is overwritten. Later, “wits play FOLDER” opens them again.")
                .small()
                .weak(),
        );
    }
}
