//! Lists what an agent sees and remembers.

use egui::{RichText, Ui};
use wits::debug::AgentView;
use wits::sense::Relation;

use super::{MindAction, rows, words};
use crate::theme::{BAD, GOOD, MUTED, TEXT};

/// In a crowd, the rest are counted.
const MOST_LISTED: usize = 100;

pub fn show(ui: &mut Ui, agent_view: &AgentView, actions: &mut Vec<MindAction>) {
    let (why, width) = (&agent_view.why, ui.available_width());
    if why.sensed.is_empty() {
        return rows::aside(ui, "It sees nothing and remembers nothing.");
    }
    let mut all: Vec<_> = why.sensed.iter().collect();
    all.sort_by_key(|sensed| {
        (sensed.relation != Relation::Hostile, sensed.relation == Relation::Object)
    });
    for sensed in all.into_iter().take(MOST_LISTED) {
        ui.horizontal(|ui| {
            rows::cell(ui, width * 0.22, |ui| rows::name(ui, &sensed.name, agent_view, actions));
            let color = match sensed.relation {
                Relation::Hostile => BAD,
                Relation::Friendly => GOOD,
                _ => MUTED,
            };
            let relation = RichText::new(format!("{:?}", sensed.relation).to_lowercase());
            rows::cell(ui, width * 0.11, |ui| rows::clipped(ui, relation.color(color)));
            let when = match sensed.is_visible {
                true => RichText::new("in sight").color(TEXT),
                false => RichText::new(words::ago(why, sensed.sensed_at)).color(MUTED),
            };
            rows::cell(ui, width * 0.14, |ui| rows::clipped(ui, when));
            rows::bar(ui, width * 0.12, sensed.meter.into(), color);
            let place = words::text(&wits::Value::from(sensed.position).into());
            let teller = sensed.told_by.as_ref().map(|name| format!(" · told by {name}"));
            let rest =
                format!("meter {:.2} · at {place}{}", sensed.meter, teller.unwrap_or_default());
            rows::clipped(ui, RichText::new(rest).small().color(MUTED));
        });
    }
    if why.sensed.len() > MOST_LISTED {
        rows::aside(ui, format!("and {} more", why.sensed.len() - MOST_LISTED));
    }
}
