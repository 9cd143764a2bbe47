//! A slider for every param and stat, and the button that writes them back.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use egui::{Align, Button, Checkbox, Layout, RichText, Slider, SliderClamping, Ui};
use wits::Role;
use wits::debug::{AgentView, Edit, Tunable};
use wits::{Detail, EntityId, Type, Value};

use super::{Abilities, MindAction, rows, words};
use crate::theme::{self, MUTED, WARNING};
use crate::write_back::{Declaration, WriteBack, declarations};

#[derive(Default)]
pub struct Tuning {
    /// Whether a stat is set for every agent on the brain.
    is_for_all: bool,
    /// The stats whose sliders have moved. One that the game set differs from its file too, and must
    /// not be written back.
    moved: BTreeMap<(EntityId, String), Moved>,
    /// The id of the blueprint that `declarations` is for. Finding them parses its files.
    blueprint: Option<u64>,
    declarations: BTreeMap<String, Declaration>,
}

/// How a stat stood before its slider moved. It is forgotten once the file says something else.
struct Moved {
    value: Value,
    in_file: Value,
}

/// The nearest value that a tunable can hold.
pub fn fitted(tunable: &Tunable, number: f64) -> Option<Value> {
    let number = if tunable.ty == Type::Int { number.round() } else { number };
    number.is_finite().then(|| number.max(tunable.bounds[0]).min(tunable.bounds[1]).into())
}

/// What a slider spans: the bounds. An open end lies at a round number of at least twice the start,
/// or at 0 if the start is on its other side.
pub fn slider_range(tunable: &Tunable) -> [f64; 2] {
    let [low, high] = tunable.random.unwrap_or([tunable.start.number().unwrap_or(0.0); 2]);
    let ([min, max], least) = (tunable.bounds, if tunable.ty == Type::Int { 10.0 } else { 0.0 });
    let size = (2.0 * low.abs().max(high.abs())).clamp(least, 1e300);
    let power = if size > 0.0 { 10f64.powf(size.log10().floor()) } else { 1.0 };
    let round = [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|round| *round >= size);
    let reach = round.unwrap_or(10.0 * power);
    let open_low = if low < 0.0 || max <= 0.0 { -reach } else { 0.0 };
    [if min > f64::MIN { min } else { open_low }, if max < f64::MAX { max } else { reach }]
}

/// The present value of a param or a stat. An entity or a name may be text.
fn detail(agent_view: &AgentView, tunable: &Tunable) -> Option<Detail> {
    let AgentView { why, params, .. } = agent_view;
    match tunable.role {
        Role::Param => Some(params.iter().find(|param| param.name == tunable.name)?.value.into()),
        _ => Some(why.stats.iter().find(|(name, _)| *name == tunable.name)?.1.clone()),
    }
}

fn present(agent_view: &AgentView, tunable: &Tunable) -> Option<Value> {
    if let Detail::Value(value) = detail(agent_view, tunable)? { Some(value) } else { None }
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

impl Tuning {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        agent_view: &AgentView,
        abilities: Abilities,
        actions: &mut Vec<MindAction>,
    ) {
        let blueprint = &agent_view.blueprint;
        if blueprint.is_partial {
            return rows::aside(
                ui,
                "The brain's files are not at hand, so its params are unknown.",
            );
        } else if blueprint.tunables.iter().all(|tunable| tunable.role == Role::Memory) {
            return rows::aside(ui, "Its brain has no params and no stats.");
        }
        if self.blueprint.replace(blueprint.id) != Some(blueprint.id) {
            self.declarations = declarations(blueprint);
        }
        match abilities.can_tune {
            true => self.write_back(ui, agent_view, abilities, actions),
            false => rows::aside(ui, "Values can be changed only in a game that is running."),
        }
        for (role, title) in [(Role::Param, "Params"), (Role::Stat, "Stats")] {
            let mut tunables =
                blueprint.tunables.iter().filter(|tunable| tunable.role == role).peekable();
            if tunables.peek().is_none() {
                continue;
            }
            ui.horizontal(|ui| {
                theme::section(ui, title);
                let all = format!("of every {}", blueprint.brain);
                if role == Role::Stat && abilities.can_tune {
                    let one = format!("of {}", agent_view.why.name);
                    ui.selectable_value(&mut self.is_for_all, false, RichText::new(one).small());
                    ui.selectable_value(&mut self.is_for_all, true, RichText::new(all).small());
                } else if role == Role::Param {
                    rows::aside(ui, format!("shared by every {}", blueprint.brain));
                }
            });
            for tunable in tunables {
                let row = |ui: &mut Ui| self.row(ui, agent_view, tunable, abilities.can_tune);
                let new = ui.push_id(&tunable.name, |ui| ui.horizontal(row).inner).inner;
                actions.extend(
                    new.map(|value| MindAction::Tune(self.edit(agent_view, tunable, value))),
                );
            }
            ui.add_space(4.0);
        }
    }

    /// What a tunable held before it was tuned, if it now holds something else.
    fn before(&self, agent_view: &AgentView, tunable: &Tunable) -> Option<Value> {
        let before = match tunable.role {
            Role::Param => tunable.start,
            _ => self.moved_from(agent_view, tunable)?,
        };
        Some(before).filter(|before| present(agent_view, tunable).is_some_and(|now| now != *before))
    }

    fn moved_from(&self, agent_view: &AgentView, tunable: &Tunable) -> Option<Value> {
        let moved = self.moved.get(&(agent_view.why.agent, tunable.name.clone()))?;
        (moved.in_file == tunable.start).then_some(moved.value)
    }

    fn edit(&mut self, agent_view: &AgentView, tunable: &Tunable, value: Value) -> Edit {
        let (brain, name) = (agent_view.blueprint.brain.clone(), tunable.name.clone());
        if tunable.role == Role::Param {
            return Edit::Param { brain, name, value };
        }
        let agent = agent_view.why.agent;
        let before =
            self.moved_from(agent_view, tunable).or(present(agent_view, tunable)).unwrap_or(value);
        self.moved.insert((agent, name.clone()), Moved { value: before, in_file: tunable.start });
        if self.is_for_all {
            Edit::KeyOfAll { brain, name, value }
        } else {
            Edit::Key { agent, name, value }
        }
    }

    /// Gives the value that the person chose.
    fn row(
        &self,
        ui: &mut Ui,
        agent_view: &AgentView,
        tunable: &Tunable,
        can_tune: bool,
    ) -> Option<Value> {
        let (width, before) = (ui.available_width(), self.before(agent_view, tunable));
        let mut params = agent_view.params.iter();
        let is_overridden = params.any(|param| param.name == tunable.name && param.is_overridden);
        let name = RichText::new(&tunable.name);
        let name = if before.is_some() { name.color(WARNING) } else { name };
        let label = rows::cell(ui, width * 0.25, |ui| rows::clipped(ui, name));
        let declaration = self.declarations.get(&tunable.name);
        let label = match declaration {
            Some(at) => label.on_hover_text(format!("{}, line {}", at.file, at.line)),
            None => label,
        };
        let old = present(agent_view, tunable);
        let mut new = rows::cell(ui, width * 0.36 + 62.0, |ui| {
            if !can_tune {
                ui.disable();
            }
            ui.spacing_mut().slider_width = width * 0.36;
            match old {
                Some(Value::Number(number)) => slider(ui, tunable, number, label.id),
                Some(Value::Bool(mut flag)) => {
                    let response = ui.add(Checkbox::new(&mut flag, "")).labelled_by(label.id);
                    response.changed().then_some(flag.into())
                }
                _ => {
                    rows::clipped(
                        ui,
                        detail(agent_view, tunable).as_ref().map_or(String::new(), words::text),
                    );
                    None
                }
            }
        });
        if let Some(before) = before.filter(|_| can_tune) {
            let reset = ui.small_button("Reset").accessible_name(format!("Reset {}", tunable.name));
            if reset.on_hover_text(format!("Back to {}", words::text(&before.into()))).clicked() {
                new = Some(before);
            }
        }
        if is_overridden {
            let note = rows::clipped(ui, RichText::new("overridden").small().color(MUTED));
            note.on_hover_text("A state that the agent is in has its own value for this.");
        } else if let Some(at) = declaration.filter(|_| before.is_none()) {
            let place = format!("{}:{}", file_name(&at.file), at.line);
            rows::clipped(ui, RichText::new(place).small().color(MUTED));
        }
        new.filter(|new| Some(*new) != old)
    }

    fn write_back(
        &self,
        ui: &mut Ui,
        agent_view: &AgentView,
        abilities: Abilities,
        actions: &mut Vec<MindAction>,
    ) {
        let (mut values, mut files, mut left) = (Vec::new(), BTreeSet::new(), Vec::new());
        for tunable in &agent_view.blueprint.tunables {
            let (Some(at), Some(value)) =
                (self.declarations.get(&tunable.name), present(agent_view, tunable))
            else {
                continue;
            };
            if self.before(agent_view, tunable).is_none() || value == tunable.start {
                continue;
            }
            match &at.obstacle {
                Some(obstacle) => {
                    left.push(format!("{} is not written: {obstacle}.", tunable.name))
                }
                None => {
                    values.push((tunable.name.clone(), value));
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
                    let blueprint = agent_view.blueprint.clone();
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

/// A typed number may lie beyond the slider's ends, as far as the tunable's bounds allow.
fn slider(ui: &mut Ui, tunable: &Tunable, mut number: f64, label: egui::Id) -> Option<Value> {
    let [low, high] = slider_range(tunable);
    let decimals = (3.0 - (high - low).log10().floor()).clamp(1.0, 12.0) as usize;
    let slider = Slider::new(&mut number, low..=high)
        .clamping(SliderClamping::Never)
        .trailing_fill(true)
        .update_while_editing(false)
        .custom_formatter(move |number, _| words::rounded(number, decimals))
        .suffix(if tunable.ty == Type::Duration { "s" } else { "" });
    let response = ui.add(slider).labelled_by(label);
    if response.dragged() {
        number = words::rounded(number, decimals).parse().unwrap_or(number);
    }
    fitted(tunable, number).filter(|_| response.changed())
}
