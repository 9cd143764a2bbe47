//! Named branches as a table: states, options, goals, actions, tasks and kinds of job.

use egui::{Grid, ScrollArea, Ui};
use wits::node::{Field, Spec};
use wits_text::Step;

use super::Form;
use crate::editor::commands::Command;
use crate::editor::shapes::{holds_nodes, under};

/// In points. A table that needs more room scrolls.
const NARROWEST_CELL: f32 = 110.0;
/// What a row's name and buttons take.
const MARGINS: f32 = 190.0;

impl Form<'_> {
    /// It has a column for each key that is required or that some row uses. A row's own form adds others.
    pub(super) fn table(&mut self, ui: &mut Ui, path: &[Step], spec: &Spec, fields: &[Field]) {
        let is_used = |it: &Field| {
            it.is_required() || spec.entries().iter().any(|row| row.1[it.key()].is_given())
        };
        let columns: Vec<_> =
            fields.iter().filter(|it| !holds_nodes(it.shape()) && is_used(it)).collect();
        let share = (ui.available_width() - MARGINS) / columns.len().max(1) as f32;
        let width = (share - ui.spacing().item_spacing.x).max(NARROWEST_CELL);
        ScrollArea::horizontal().id_salt(path).show(ui, |ui| {
            Grid::new(path).min_col_width(0.0).show(ui, |ui| {
                if !columns.is_empty() {
                    ui.label("");
                    columns.iter().for_each(|it| _ = ui.weak(it.key()).on_hover_text(it.about()));
                    ui.end_row();
                }
                for (name, row) in spec.entries() {
                    let path = under(path, name.word());
                    ui.horizontal(|ui| {
                        self.name(ui, &path);
                        self.commands.extend(
                            ui.link("open").clicked().then(|| Command::Select(path.clone())),
                        );
                    });
                    for column in &columns {
                        ui.horizontal(|ui| {
                            ui.set_width(width);
                            let (cell, is_optional) =
                                (under(&path, column.key()), !column.is_required());
                            self.line(ui, &cell, &row[column.key()], width, is_optional);
                        });
                    }
                    self.remover(ui, &path);
                    ui.end_row();
                }
            });
        });
    }
}
