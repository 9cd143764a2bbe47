//! The searchable list of all kinds of node.

use egui::{Context, Key, Modal, RichText, ScrollArea, TextEdit};
use wits::Registry;
use wits_text::wrapper;

use super::commands::Command;
use super::form::named;
use super::shapes::Place;
use crate::theme;

pub struct Palette {
    path: Place,
    wraps: bool,
    search: String,
}

impl Palette {
    pub fn new(path: Place, wraps: bool) -> Self {
        Self { path, wraps, search: String::new() }
    }

    /// Gives whether it stays open.
    pub fn show(
        &mut self,
        context: &Context,
        registry: &Registry,
        commands: &mut Vec<Command>,
    ) -> bool {
        let shown = Modal::new(egui::Id::unique("palette")).show(context, |ui| {
            ui.set_width(560.0);
            ui.set_height(440.0);
            theme::section(ui, if self.wraps { "Wrap in" } else { "Add a node" });
            let search =
                TextEdit::singleline(&mut self.search).hint_text("Search; Enter takes the first");
            named(ui.add(search.desired_width(f32::INFINITY)), || "Search".into()).request_focus();
            let search = self.search.trim().to_lowercase();
            let rank = |kind: &str, about: &str| {
                let in_about = about.to_lowercase().contains(&search);
                [kind == search, kind.starts_with(&search), kind.contains(&search), in_about]
                    .iter()
                    .position(|it| *it)
            };
            let kinds =
                registry.node_kinds().filter(|it| !self.wraps || wrapper(registry, it.0).is_some());
            let mut found: Vec<_> = kinds
                .filter_map(|(kind, about, _)| Some((rank(kind, about)?, kind, about)))
                .collect();
            found.sort();
            let mut chosen =
                found.first().filter(|_| ui.input(|it| it.key_pressed(Key::Enter))).map(|it| it.1);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (_, kind, about) in &found {
                    ui.horizontal(|ui| {
                        if ui.add_sized([130.0, 20.0], egui::Button::new(*kind)).clicked() {
                            chosen = Some(kind);
                        }
                        ui.add(egui::Label::new(RichText::new(*about).weak()).truncate());
                    });
                }
                if found.is_empty() {
                    ui.weak("No node has these words");
                }
            });
            chosen
        });
        let command = if self.wraps { Command::Wrap } else { Command::Add };
        commands.extend(shown.inner.map(|kind| command(self.path.clone(), kind.into())));
        shown.inner.is_none() && !shown.should_close()
    }
}
