//! A slider for every param and stat, and the button that writes them back.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use egui::{Align, Button, Checkbox, Layout, RichText, Slider, SliderClamping, Ui};
use wits::inspect::{Dial, Edit, Portrait, Scope, WriteBack};
use wits::{Detail, EntityId, Type, Value};

use super::{Abilities, MindAction, rows, words};
use crate::theme::{self, MUTED, WARNING};

#[derive(Default)]
pub struct Tuning {
    /// Whether a stat is set for every agent on the brain.
    is_for_all: bool,
    /// The stats whose sliders have moved. One that the game set differs from its file too, and must
    /// not be written back.
    moved: BTreeMap<(EntityId, String), Moved>,
}

/// How a stat stood before its slider moved. It is forgotten once the file says something else.
struct Moved {
    value: Value,
    in_file: Value,
}

/// The nearest value that a dial can hold.
pub fn fitted(dial: &Dial, number: f64) -> Option<Value> {
    let number = if dial.ty == Type::Int { number.round() } else { number };
    number.is_finite().then(|| number.max(dial.bounds[0]).min(dial.bounds[1]).into())
}

fn present(portrait: &Portrait, dial: &Dial) -> Option<Value> {
    if let Detail::Value(value) = portrait.value(dial)? { Some(value) } else { None }
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

impl Tuning {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        portrait: &Portrait,
        abilities: Abilities,
        actions: &mut Vec<MindAction>,
    ) {
        let blueprint = &portrait.blueprint;
        if blueprint.is_partial {
            return rows::aside(
                ui,
                "The brain's files are not at hand, so its params are unknown.",
            );
        } else if blueprint.dials.iter().all(|dial| dial.scope == Scope::Memory) {
            return rows::aside(ui, "Its brain has no params and no stats.");
        }
        match abilities.can_tune {
            true => self.write_back(ui, portrait, abilities, actions),
            false => rows::aside(ui, "Values can be changed only in a game that is running."),
        }
        for (scope, title) in [(Scope::Param, "Params"), (Scope::Stat, "Stats")] {
            let mut dials = blueprint.dials.iter().filter(|dial| dial.scope == scope).peekable();
            if dials.peek().is_none() {
                continue;
            }
            ui.horizontal(|ui| {
                theme::section(ui, title);
                let all = format!("of every {}", blueprint.brain);
                if scope == Scope::Stat && abilities.can_tune {
                    let one = format!("of {}", portrait.why.name);
                    ui.selectable_value(&mut self.is_for_all, false, RichText::new(one).small());
                    ui.selectable_value(&mut self.is_for_all, true, RichText::new(all).small());
                } else if scope == Scope::Param {
                    rows::aside(ui, format!("shared by every {}", blueprint.brain));
                }
            });
            for dial in dials {
                let row = |ui: &mut Ui| self.row(ui, portrait, dial, abilities.can_tune);
                let new = ui.push_id(&dial.name, |ui| ui.horizontal(row).inner).inner;
                actions.extend(new.map(|value| MindAction::Tune(self.edit(portrait, dial, value))));
            }
            ui.add_space(4.0);
        }
    }

    /// What a dial held before it was tuned, if it now holds something else.
    fn before(&self, portrait: &Portrait, dial: &Dial) -> Option<Value> {
        let before = match dial.scope {
            Scope::Param => dial.start,
            _ => self.moved_from(portrait, dial)?,
        };
        Some(before).filter(|before| present(portrait, dial).is_some_and(|now| now != *before))
    }

    fn moved_from(&self, portrait: &Portrait, dial: &Dial) -> Option<Value> {
        let moved = self.moved.get(&(portrait.why.agent, dial.name.clone()))?;
        (moved.in_file == dial.start).then_some(moved.value)
    }

    fn edit(&mut self, portrait: &Portrait, dial: &Dial, value: Value) -> Edit {
        let (brain, name) = (portrait.blueprint.brain.clone(), dial.name.clone());
        if dial.scope == Scope::Param {
            return Edit::Param { brain, name, value };
        }
        let agent = portrait.why.agent;
        let before = self.moved_from(portrait, dial).or(present(portrait, dial)).unwrap_or(value);
        self.moved.insert((agent, name.clone()), Moved { value: before, in_file: dial.start });
        if self.is_for_all {
            Edit::KeyOfAll { brain, name, value }
        } else {
            Edit::Key { agent, name, value }
        }
    }

    /// Gives the value that the person chose.
    fn row(&self, ui: &mut Ui, portrait: &Portrait, dial: &Dial, can_tune: bool) -> Option<Value> {
        let (width, before) = (ui.available_width(), self.before(portrait, dial));
        let mut params = portrait.params.iter();
        let is_overridden = params.any(|param| param.name == dial.name && param.is_overridden);
        let name = RichText::new(&dial.name);
        let name = if before.is_some() { name.color(WARNING) } else { name };
        let label = rows::cell(ui, width * 0.25, |ui| rows::clipped(ui, name));
        let label = match &dial.declaration {
            Some(at) => label.on_hover_text(format!("{}, line {}", at.file, at.line)),
            None => label,
        };
        let old = present(portrait, dial);
        let mut new = rows::cell(ui, width * 0.36 + 62.0, |ui| {
            if !can_tune {
                ui.disable();
            }
            ui.spacing_mut().slider_width = width * 0.36;
            match old {
                Some(Value::Number(number)) => slider(ui, dial, number, label.id),
                Some(Value::Bool(mut flag)) => {
                    let response = ui.add(Checkbox::new(&mut flag, "")).labelled_by(label.id);
                    response.changed().then_some(flag.into())
                }
                _ => {
                    rows::clipped(
                        ui,
                        portrait.value(dial).as_ref().map_or(String::new(), words::text),
                    );
                    None
                }
            }
        });
        if let Some(before) = before.filter(|_| can_tune) {
            let reset = ui.small_button("Reset").accessible_name(format!("Reset {}", dial.name));
            if reset.on_hover_text(format!("Back to {}", words::text(&before.into()))).clicked() {
                new = Some(before);
            }
        }
        if is_overridden {
            let note = rows::clipped(ui, RichText::new("overridden").small().color(MUTED));
            note.on_hover_text("A state that the agent is in has its own value for this.");
        } else if let Some(at) = dial.declaration.as_ref().filter(|_| before.is_none()) {
            let place = format!("{}:{}", file_name(&at.file), at.line);
            rows::clipped(ui, RichText::new(place).small().color(MUTED));
        }
        new.filter(|new| Some(*new) != old)
    }

    fn write_back(
        &self,
        ui: &mut Ui,
        portrait: &Portrait,
        abilities: Abilities,
        actions: &mut Vec<MindAction>,
    ) {
        let (mut values, mut files, mut left) = (Vec::new(), BTreeSet::new(), Vec::new());
        for dial in &portrait.blueprint.dials {
            let (Some(at), Some(value)) = (&dial.declaration, present(portrait, dial)) else {
                continue;
            };
            if self.before(portrait, dial).is_none() || value == dial.start {
                continue;
            }
            match &at.obstacle {
                Some(obstacle) => left.push(format!("{} is not written: {obstacle}.", dial.name)),
                None => {
                    values.push((dial.name.clone(), value));
                    files.insert(file_name(&at.file));
                }
            }
        }
        let count = |count| format!("{count} {}", if count == 1 { "value" } else { "values" });
        let note = match values.len() {
            _ if abilities.is_built_in => {
                "To write back, first use Brain files, at the top.".into()
            }
            _ if !abilities.can_write_back => "The brain's files are not on this disk.".into(),
            0 if left.is_empty() => "Sliders act at once.".into(),
            0 => String::new(),
            more => format!("{} for {}.", count(more), Vec::from_iter(files).join(" and ")),
        };
        // It stays one line high, so that no slider moves from under the pointer.
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let can_write = abilities.can_write_back && !values.is_empty();
                if ui.add_enabled(can_write, Button::new("Write back")).clicked() {
                    let blueprint = portrait.blueprint.clone();
                    actions.push(MindAction::WriteBack(WriteBack { blueprint, values }));
                }
                left.retain(|_| abilities.can_write_back);
                let color = if left.is_empty() { MUTED } else { WARNING };
                let note = format!("{note} {}", left.join(" "));
                rows::cell(ui, ui.available_width(), |ui| {
                    rows::clipped(ui, RichText::new(note.trim()).small().color(color))
                });
            });
        });
    }
}

/// A typed number may lie beyond the slider's ends, as far as the dial's bounds allow.
fn slider(ui: &mut Ui, dial: &Dial, mut number: f64, label: egui::Id) -> Option<Value> {
    let [low, high] = dial.range;
    let decimals = (3.0 - (high - low).log10().floor()).clamp(1.0, 12.0) as usize;
    let slider = Slider::new(&mut number, low..=high)
        .clamping(SliderClamping::Never)
        .trailing_fill(true)
        .update_while_editing(false)
        .custom_formatter(move |number, _| words::rounded(number, decimals))
        .suffix(if dial.ty == Type::Duration { "s" } else { "" });
    let response = ui.add(slider).labelled_by(label);
    if response.dragged() {
        number = words::rounded(number, decimals).parse().unwrap_or(number);
    }
    fitted(dial, number).filter(|_| response.changed())
}
