//! The form of what is selected, made from its shape.

mod curve;
mod field;
mod machine;
mod parts;
mod table;

use std::collections::BTreeSet;

use egui::{Response, RichText, ScrollArea, Ui};
pub use field::Typing;
use wits::node::{Shape, Spec};
use wits_text::{Location, Step, kind_of};

use super::commands::Command;
use super::files::Files;
use super::reading::Reading;
use super::rows::{Sort, holding};
use super::shapes::{chosen, dotted, inline, part, shape_at, under};
use super::{Editor, bar};
use crate::theme;

/// Gives a widget a name for screen readers.
pub fn named(response: Response, name: impl FnOnce() -> String) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name()));
    response
}

struct Form<'a> {
    files: &'a Files,
    reading: &'a Reading,
    lit: &'a BTreeSet<usize>,
    typing: &'a mut Option<Typing>,
    commands: &'a mut Vec<Command>,
}

impl Editor {
    pub(super) fn form(&mut self, ui: &mut Ui, lit: &BTreeSet<usize>) {
        let (Ok(top), reading) = (self.files.document().spec(), &self.reading) else { return };
        // An undo may have taken the selection away.
        let shape = loop {
            let is_there = self.selected.len() <= 1
                || part(Some(top), &self.selected).is_given()
                || reading.rows.iter().any(|it| it.path == self.selected);
            match shape_at((&reading.shape, top), &self.selected, &reading.registry) {
                Some(shape) if is_there => break shape,
                _ => self.selected.pop(),
            };
        };
        let (path, spec) = (&self.selected, part(Some(top), &self.selected));
        ui.add(egui::Label::new(RichText::new(dotted(path)).small().weak()).truncate());
        let row = holding(&reading.rows, path).map(|at| &reading.rows[at]);
        if let Some(row) =
            row.filter(|it| it.path == *path && matches!(it.sort, Sort::Node | Sort::Branch))
        {
            ui.horizontal_wrapped(|ui| bar::node_buttons(ui, row, &mut self.commands));
        }
        ui.separator();
        let (typing, commands) = (&mut self.typing, &mut self.commands);
        let mut form = Form { files: &self.files, reading, lit, typing, commands };
        ScrollArea::vertical().id_salt(path).auto_shrink(false).show(ui, |ui| {
            match chosen(shape, spec) {
                Shape::Node if spec.is_given() && !spec.is_nothing() => form.node(ui, path, spec),
                _ => {
                    if row.is_some_and(|it| {
                        it.sort == Sort::Branch
                            && it.path == *path
                            && it.title == path[path.len() - 1].key()
                    }) {
                        ui.horizontal(|ui| form.name(ui, path));
                    }
                    form.value(ui, path, spec, shape)
                }
            }
            form.inherited(ui, path, spec);
        });
    }
}

impl Form<'_> {
    fn node(&mut self, ui: &mut Ui, path: &[Step], spec: &Spec) {
        let kind = kind_of(spec).word();
        let known = self.reading.registry.node_kind(kind);
        let (about, shape) = known.unwrap_or(("There is no node of this kind.", &Shape::Any));
        ui.horizontal(|ui| {
            ui.label(RichText::new(kind).size(17.0).color(theme::ACCENT));
            ui.weak("named");
            self.line(ui, &under(path, "name"), &spec["name"], 120.0, true);
        });
        ui.weak(about);
        ui.add_space(4.0);
        let (path, settings) = (under(path, kind), &spec[kind]);
        if kind == "machine" {
            self.machine(ui, &path, settings);
        } else if kind == "use" && ui.button("Go to the behavior").clicked() {
            self.commands.push(Command::Follow(settings.short_for("behavior").offset_of(0)));
        }
        self.value(ui, &path, settings, shape);
    }

    /// What the files that this one extends or imports add at a place.
    fn inherited(&mut self, ui: &mut Ui, path: &[Step], own: &Spec) {
        let (here, merged) = (&self.files.file().path, part(self.reading.merged.as_ref(), path));
        let is_node = path.first().is_some_and(|it| it.key() == "behavior");
        let others = merged.entries().iter().filter(|(key, _)| !own[key.word()].is_given());
        let others = others.filter_map(|(key, value)| Some((key, value, key.source()?.0)));
        for (index, (key, value, file)) in others.filter(|it| here != it.2).enumerate() {
            if index == 0 {
                ui.add_space(8.0);
                theme::section(ui, "Inherited");
            }
            ui.horizontal(|ui| {
                ui.label(key.word());
                let at = Location { file: file.into(), range: key.range() };
                if ui.link(at.file.file_name().unwrap_or_default().to_string_lossy()).clicked() {
                    self.commands.push(Command::Show(at));
                }
                let label = || format!("Override {}", key.word());
                if (!is_node || !own.is_given())
                    && named(ui.small_button("Override"), label).clicked()
                {
                    self.commands.push(Command::Set(under(path, key.word()), value.into()));
                }
                ui.add(egui::Label::new(RichText::new(inline(value)).weak()).truncate());
            });
        }
    }
}
