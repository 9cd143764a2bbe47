//! An agent's memory and stats. In a running world, the numbers and flags of memory can be changed.

use egui::{Checkbox, DragValue, RichText, Ui};
use wits::debug::{AgentView, Edit, Tunable};
use wits::{Detail, Type, Value};

use super::{MindAction, rows, words};
use crate::theme::{self, ACCENT, MUTED};

pub fn show(ui: &mut Ui, agent_view: &AgentView, can_tune: bool, actions: &mut Vec<MindAction>) {
    let (why, tunables) = (&agent_view.why, &agent_view.blueprint.tunables);
    if why.memory.is_empty() && why.stats.is_empty() {
        rows::aside(ui, "Its brain has no memory and no stats.");
    }
    let width = ui.available_width();
    for group in &why.groups {
        theme::section(ui, &group.label);
        for (name, detail) in group.facts.iter().chain(&group.values) {
            ui.horizontal(|ui| {
                rows::cell(ui, width * 0.3, |ui| rows::clipped(ui, name));
                rows::name(ui, &words::text(detail), agent_view, actions);
            });
        }
        ui.add_space(4.0);
    }
    for (title, keys, can_edit) in [("Memory", &why.memory, can_tune), ("Stats", &why.stats, false)]
    {
        if keys.is_empty() {
            continue;
        }
        theme::section(ui, title);
        // The order of the file keeps together what belongs together.
        let place = |name: &String| tunables.iter().position(|tunable| tunable.name == *name);
        let mut keys: Vec<_> = keys.iter().map(|(name, at)| (place(name), name, at)).collect();
        keys.sort_by_key(|(place, ..)| *place);
        for (place, name, detail) in keys {
            let tunable = place.map(|place| &tunables[place]);
            ui.horizontal(|ui| {
                let label = rows::cell(ui, width * 0.3, |ui| rows::clipped(ui, name));
                rows::cell(ui, width * 0.3, |ui| match (detail, tunable.filter(|_| can_edit)) {
                    (Detail::Value(old @ (Value::Number(_) | Value::Bool(_))), Some(tunable)) => {
                        let edit =
                            |value| Edit::Key { agent: why.agent, name: name.clone(), value };
                        let new = editor(ui, tunable, *old, label.id);
                        actions.extend(new.map(edit).map(MindAction::Tune));
                    }
                    (Detail::Value(Value::None), _) => {
                        _ = ui.label(RichText::new("none").color(MUTED))
                    }
                    _ => rows::name(ui, &words::text(detail), agent_view, actions),
                });
                if let (Detail::Value(Value::Number(number)), Some(tunable)) = (detail, tunable)
                    && let [min, max] = tunable.bounds
                    && min > f64::MIN
                    && max < f64::MAX
                {
                    rows::bar(ui, width * 0.3, (number - min) / (max - min), ACCENT);
                }
            });
        }
        ui.add_space(4.0);
    }
}

fn editor(ui: &mut Ui, tunable: &Tunable, old: Value, label: egui::Id) -> Option<Value> {
    let Some(mut number) = old.number() else {
        let mut flag = old == true.into();
        let response = ui.add(Checkbox::new(&mut flag, "")).labelled_by(label);
        return response.changed().then_some(flag.into());
    };
    let [low, high] = super::slider_range(tunable);
    let speed = (high - low).max(number.abs()) / 200.0;
    let drag = DragValue::new(&mut number).speed(speed).update_while_editing(false);
    let drag = drag.custom_formatter(|number, _| words::rounded(number, 3));
    let drag = drag.suffix(if tunable.ty == Type::Duration { "s" } else { "" });
    let is_changed = ui.add(drag).labelled_by(label).changed();
    super::tuning::fitted(tunable, number).filter(|new| is_changed && *new != old)
}
