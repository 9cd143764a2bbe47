//! What each running node has decided: scores, plans, queues, transitions and failed branches.

use egui::{Label, RichText, Ui};
use wits::debug::AgentView;
use wits::{ActiveNode, Detail, Explanation};

use super::{rows, scores, words};
use crate::theme::{self, ACCENT, BACKGROUND, BAD, GOOD, MUTED, RAISED, TEXT, WARNING};

/// A longer queue is counted, not listed.
const MOST_JOBS: usize = 30;

pub fn show(ui: &mut Ui, agent_view: &AgentView) {
    let why = &agent_view.why;
    why.picks.iter().for_each(|pick| remark(ui, pick));
    if why.active.is_empty() {
        ui.label("Nothing runs.");
        why.ended.iter().for_each(|ended| remark(ui, ended));
    }
    // The graph tells least of these kinds, so they come first.
    let mut nodes: Vec<_> = why.active.iter().collect();
    nodes.sort_by_key(|node| !["utility", "planner", "htn", "jobs"].contains(&node.kind.as_str()));
    for node in nodes {
        let said = &node.reasons;
        let hidden = ["option", "goal", "steps", "step", "action", "jobs", "child"];
        let facts = words::line([words::facts(said, &hidden), words::values(said)]);
        if said.rows.is_empty() && facts.is_empty() && node.branch.is_none() {
            continue;
        }
        ui.horizontal(|ui| {
            theme::section(ui, &node.kind);
            let settings = node.title.strip_prefix(&node.kind).unwrap_or(&node.title).trim();
            let title = node.branch.as_deref().unwrap_or(settings);
            rows::clipped(ui, RichText::new(title).color(ACCENT));
            if ui.available_width() > 30.0 {
                rows::clipped(ui, RichText::new(facts).small().color(MUTED));
            }
        });
        match node.kind.as_str() {
            "utility" => {
                let info = agent_view.blueprint.nodes.iter().find(|info| info.path == said.label);
                scores::show(ui, node, info);
            }
            "planner" => plan(ui, node),
            "htn" => {
                steps(ui, node);
                decomposition(ui, said);
            }
            "jobs" => queue(ui, said),
            _ => said.rows.iter().for_each(|row| remark(ui, row)),
        }
        ui.separator();
    }
}

/// Any row: a transition, how a child ended, or what a node waits for.
fn remark(ui: &mut Ui, said: &Explanation) {
    let color = match () {
        () if said.label.starts_with("went from ") => WARNING,
        () if said.fact("failed at").is_some() => BAD,
        () if said.fact("succeeded at").is_some() => GOOD,
        () => TEXT,
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(&said.label).color(color));
        ui.label(RichText::new(words::facts(said, &[])).small());
        let (brief, all) = (words::named_values(said), words::values(said));
        if brief == all {
            rows::aside(ui, all);
        } else {
            let text = RichText::new(format!("{brief} …")).small().color(MUTED);
            ui.add(Label::new(text).wrap()).on_hover_text(all);
        }
    });
    if !said.rows.is_empty() {
        ui.indent(&said.label, |ui| said.rows.iter().for_each(|row| remark(ui, row)));
    }
}

fn steps(ui: &mut Ui, node: &ActiveNode) {
    let present = words::number(&node.reasons, "step").unwrap_or(0.0) as usize;
    if let Some(Detail::List(steps)) = node.reasons.fact("steps") {
        ui.horizontal_wrapped(|ui| {
            for (number, step) in (1..).zip(steps) {
                let (fill, ink) = match present.cmp(&number) {
                    std::cmp::Ordering::Greater => (RAISED, GOOD),
                    std::cmp::Ordering::Equal => (BACKGROUND.lerp_to_gamma(ACCENT, 0.4), TEXT),
                    std::cmp::Ordering::Less => (RAISED, MUTED),
                };
                let text = RichText::new(format!("{number}. {step}")).color(ink);
                ui.add(
                    egui::Button::new(text).fill(fill).corner_radius(9).sense(egui::Sense::hover()),
                );
            }
        });
    }
}

/// Each task with its method and arguments, above its subtasks and the methods passed over.
fn decomposition(ui: &mut Ui, said: &Explanation) {
    for (at, row) in said.rows.iter().enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(&row.label).color(words::status(row).1));
            rows::aside(ui, words::line([words::facts(row, &[]), words::values(row)]));
        });
        if !row.rows.is_empty() {
            ui.indent(at, |ui| decomposition(ui, row));
        }
    }
}

fn plan(ui: &mut Ui, node: &ActiveNode) {
    steps(ui, node);
    for goal in &node.reasons.rows {
        let hindrance = words::hindrance(goal).unwrap_or_default();
        match goal.fact("status") {
            // Why there is no plan is too long for the line, and too telling to be cut short.
            Some(_) if goal.fact("reason").is_some() => {
                entry(ui, goal, String::new());
                ui.indent(&goal.label, |ui| rows::aside(ui, hindrance));
            }
            Some(_) => entry(ui, goal, hindrance),
            None => remark(ui, goal),
        }
    }
}

fn queue(ui: &mut Ui, said: &Explanation) {
    if said.rows.is_empty() {
        rows::aside(ui, "The queue is empty.");
    }
    for job in said.rows.iter().take(MOST_JOBS) {
        let argument =
            |row: &Explanation| Some(format!("{} = {}", row.label, words::fact(row, "value")?));
        match job.fact("status") {
            Some(_) => {
                entry(ui, job, Vec::from_iter(job.rows.iter().filter_map(argument)).join(", "))
            }
            None => remark(ui, job),
        }
    }
    if said.rows.len() > MOST_JOBS {
        rows::aside(ui, format!("and {} more", said.rows.len() - MOST_JOBS));
    }
}

/// A goal or a job.
fn entry(ui: &mut Ui, said: &Explanation, more: String) {
    let ((status, color), width) = (words::status(said), ui.available_width());
    ui.horizontal(|ui| {
        rows::cell(ui, width * 0.22, |ui| {
            rows::clipped(ui, RichText::new(&said.label).color(TEXT))
        });
        rows::cell(ui, width * 0.25, |ui| rows::clipped(ui, RichText::new(status).color(color)));
        let priority = words::fact(said, "priority").map(|priority| format!("priority {priority}"));
        let more = words::line([priority.unwrap_or_default(), more]);
        ui.add(Label::new(RichText::new(more).small().color(MUTED)).truncate());
    });
}
