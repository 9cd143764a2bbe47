//! The boxes to type in: values, which complete names and show their problems, and names.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{Area, Frame, Id, Key, Order, TextEdit, TextStyle, Ui};
use wits::node::Spec;
use wits_text::{Completion, CompletionKind, Step};

use super::parts::KEY_WIDTH;
use super::{Form, named};
use crate::editor::commands::Command;
use crate::editor::shapes::{dotted, inline, typed};
use crate::theme;

const MOST_OFFERS: usize = 8;

/// What is in the box that is being typed in, which the file may spell otherwise.
pub struct Typing {
    id: Id,
    text: String,
    /// The bytes of the word before the cursor.
    word: Range<usize>,
    /// None until the file has the text.
    offers: Option<Vec<Completion>>,
}

impl Typing {
    fn new(id: Id, text: String, cursor: usize) -> Self {
        let end = text.char_indices().nth(cursor).map_or(text.len(), |it| it.0);
        let start =
            text[..end].trim_end_matches(|it: char| it.is_alphanumeric() || it == '_').len();
        Self { id, text, word: start..end, offers: None }
    }
}

impl Form<'_> {
    /// A value on one line. Each key that is pressed edits the file.
    /// With `is_optional`, emptying the box removes its key.
    pub(super) fn line(
        &mut self,
        ui: &mut Ui,
        path: &[Step],
        spec: &Spec,
        width: f32,
        is_optional: bool,
    ) {
        let id = Id::unique(("value", path));
        let mut own = self.typing.take_if(|it| it.id == id);
        if let Some(own) = own.as_mut().filter(|it| it.offers.is_none()) {
            own.offers = Some(self.offers(own, spec));
        }
        let offers = own.as_ref().and_then(|it| it.offers.as_deref()).unwrap_or_default();
        let mut text = own.as_ref().map_or_else(|| inline(spec), |it| it.text.clone());
        let is_tabbed =
            !offers.is_empty() && ui.input_mut(|it| it.consume_key(Default::default(), Key::Tab));
        let editor = TextEdit::singleline(&mut text).id(id).font(TextStyle::Monospace);
        let mut shown = editor.lock_focus(!offers.is_empty()).desired_width(width).show(ui);
        let response = named((*shown.response).clone(), || dotted(path));
        if spec.text().is_some() {
            response.context_menu(|ui| {
                if ui.button("Go to definition").clicked() {
                    let cursor = shown.state.cursor.char_range().map_or(0, |it| it.primary.index.0);
                    let index = spec.word().char_indices().nth(cursor).map_or(0, |it| it.0);
                    self.commands.push(Command::Follow(spec.offset_of(index)));
                }
            });
        }
        let (mut taken, mut is_over_offers) = (offers.first().filter(|_| is_tabbed), false);
        if !offers.is_empty() {
            let area = Area::new(id.with("offers")).order(Order::Foreground);
            let area = area.fixed_pos(response.rect.left_bottom()).show(ui.ctx(), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                Frame::popup(ui.style()).show(ui, |ui| {
                    for offer in offers {
                        ui.horizontal(|ui| {
                            taken = ui.button(&offer.label).clicked().then_some(offer).or(taken);
                            ui.weak(&offer.detail);
                        });
                    }
                })
            });
            is_over_offers =
                ui.ctx().pointer_latest_pos().is_some_and(|it| area.response.rect.contains(it));
        }
        let mut cursor = shown.cursor_range.map_or(usize::MAX, |it| it.primary.index.0);
        let taken = taken.zip(own.as_ref()).filter(|_| !response.changed());
        if let Some((offer, own)) = taken {
            text.replace_range(own.word.clone(), &offer.label);
            cursor = text[..own.word.start + offer.label.len()].chars().count();
            shown.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor))));
            shown.state.store(ui.ctx(), id);
            response.request_focus();
        }
        if response.changed() || taken.is_some() {
            self.commands.push(match text.trim() {
                "" if is_optional && spec.is_given() => Command::Remove(path.into()),
                "" if is_optional => return,
                _ => Command::Adjust(path.into(), typed(&text), id),
            });
            *self.typing = Some(Typing::new(id, text, cursor));
        } else if own.is_some() && (response.has_focus() || is_over_offers) {
            *self.typing = own;
        }
    }

    fn offers(&self, typing: &Typing, spec: &Spec) -> Vec<Completion> {
        let (word, before) = (&typing.text[typing.word.clone()], &typing.text[..typing.word.end]);
        let index = before.trim_start().len();
        if word.is_empty() && !before.ends_with('.')
            || index > spec.word().len()
            || !spec.word().is_char_boundary(index)
        {
            return Vec::new();
        }
        let (_, mut all) =
            self.files.project.complete(&self.files.file().path, spec.offset_of(index));
        all.retain(|it| it.label.starts_with(word) && it.kind != CompletionKind::Key);
        all.sort_by_key(|it| it.kind);
        all.truncate(if all.iter().any(|it| it.label == word) { 0 } else { MOST_OFFERS });
        all
    }

    /// The problems at a place.
    pub(super) fn messages(&self, ui: &mut Ui, path: &[Step]) {
        let here = self.reading.problems.iter().filter(|it| it.path.as_deref() == Some(path));
        for found in here.map(|it| &it.found) {
            let help = found.help.as_ref().map(|it| format!("; {it}")).unwrap_or_default();
            let color = if found.is_warning { theme::WARNING } else { theme::BAD };
            ui.label(egui::RichText::new(format!("{}{help}", found.message)).small().color(color));
        }
    }

    /// A box whose text counts once it is left, unless with Escape.
    fn word(
        &mut self,
        ui: &mut Ui,
        id: Id,
        (old, hint): (&str, &str),
        label: String,
    ) -> Option<String> {
        let own = self.typing.as_ref().filter(|it| it.id == id);
        let mut text = own.map_or(old, |it| &it.text).to_owned();
        let editor =
            TextEdit::singleline(&mut text).id(id).hint_text(hint).text_color(theme::WARNING);
        let response = named(ui.add_sized([KEY_WIDTH, 20.0], editor), || label);
        if response.lost_focus() {
            self.typing.take_if(|it| it.id == id);
            let is_kept = !ui.input(|it| it.key_pressed(Key::Escape));
            return Some(text.trim().to_owned())
                .filter(|it| is_kept && !it.is_empty() && it != old);
        } else if response.changed() {
            *self.typing = Some(Typing::new(id, text, 0));
        }
        None
    }

    /// The key at a path, to rename.
    pub(super) fn name(&mut self, ui: &mut Ui, path: &[Step]) {
        let (old, label) = (path.last().map_or("", Step::key), format!("Name of {}", dotted(path)));
        if let Some(name) = self.word(ui, Id::unique(("name", path)), (old, ""), label) {
            self.commands.push(Command::Rename(path.into(), name));
        }
    }

    /// Gives the name that was typed for a new entry of a map.
    pub(super) fn new_name(&mut self, ui: &mut Ui, path: &[Step]) -> Option<String> {
        self.word(
            ui,
            Id::unique(("new", path)),
            ("", "+ new name"),
            format!("New in {}", dotted(path)),
        )
    }
}
