//! What floats over the map: notes that pass, troubles that stay, and broken files.

use egui::{Label, RichText, ScrollArea, Stroke, Ui};
use wits::Tick;

use crate::theme;

/// Seconds that a note shows for.
const LIFE: f64 = 5.0;
const MOST_NOTES: usize = 4;

#[derive(Default)]
pub struct Notices {
    /// Each with the time when it came.
    notes: Vec<(f64, String)>,
    troubles: Vec<String>,
    /// The tick at which the window has paused itself, and why.
    pub halt: Option<(Tick, String)>,
}

impl Notices {
    pub fn note(&mut self, line: String, time: f64) {
        self.notes.retain(|(_, known)| *known != line);
        self.notes.push((time, line));
        self.notes.drain(..self.notes.len().saturating_sub(MOST_NOTES));
    }

    pub fn trouble(&mut self, text: String) {
        if !self.troubles.contains(&text) {
            self.troubles.push(text);
        }
    }

    /// Stacks the notices in `ui`. The source's `problems` stay until they are fixed.
    pub fn show(&mut self, ui: &mut Ui, problems: &[String], reassurance: Option<&str>) {
        if !problems.is_empty() {
            report(ui, "problems", problems, |ui| reassurance.map(|line| ui.weak(line)));
        }
        if !self.troubles.is_empty()
            && report(ui, "troubles", &self.troubles, |ui| ui.button("Dismiss").clicked())
        {
            self.troubles.clear();
        }
        if let Some((_, halt)) = &self.halt {
            pill(ui, RichText::new(halt).color(theme::WARNING));
        }
        let time = ui.input(|input| input.time);
        self.notes.retain(|(since, _)| time - since < LIFE);
        self.notes.iter().for_each(|(_, line)| pill(ui, RichText::new(line).color(theme::TEXT)));
    }
}

/// A few words on a card no wider than they are.
pub fn pill(ui: &mut Ui, text: RichText) {
    theme::card().show(ui, |ui| ui.label(text));
}

/// Messages as the command would print them, over a last row.
pub fn report<T>(ui: &mut Ui, id: &str, messages: &[String], foot: impl FnOnce(&mut Ui) -> T) -> T {
    let is_error = messages.iter().any(|text| !text.starts_with("warning"));
    let edge = Stroke::new(1.0, if is_error { theme::BAD } else { theme::WARNING });
    let card = theme::card().stroke(edge).show(ui, |ui| {
        ScrollArea::both().id_salt(id).max_height(220.0).show(ui, |ui| {
            let text = RichText::new(messages.join("\n\n")).monospace().color(theme::TEXT);
            // Wrapping would part a mark from the place that it points at.
            let label = Label::new(text).selectable(true);
            ui.add(if messages.iter().any(|text| text.contains('\n')) {
                label.extend()
            } else {
                label.wrap()
            });
        });
        foot(ui)
    });
    card.inner
}
