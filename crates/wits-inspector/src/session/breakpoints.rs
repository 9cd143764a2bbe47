//! The list of breakpoints, and a way to add one.

use egui::{Align, Layout, RichText, Ui};
use wits::inspect::Portrait;

use crate::mind::Breakpoint;
use crate::source::Stop;

/// Gives a state of the selected agent's brain that was picked to stop at.
pub fn show(ui: &mut Ui, stops: &mut Vec<Stop>, portrait: Option<&Portrait>) -> Option<Breakpoint> {
    let mut place = 0;
    stops.retain_mut(|stop| {
        place += 1;
        ui.push_id(place, |ui| row(ui, stop)).inner
    });
    let hint = "The run pauses when a chosen state or node starts.";
    let Some(portrait) = portrait else {
        ui.label(RichText::new(format!("{hint} Select an agent to choose one.")).weak());
        return None;
    };
    let (blueprint, mut picked) = (&portrait.blueprint, None);
    ui.menu_button("Break on…", |ui| {
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for part in blueprint.parts.iter().filter(|part| !part.branches.is_empty()) {
                ui.label(RichText::new(&part.path).small().weak());
                for branch in part.branches.iter().filter(|branch| ui.button(*branch).clicked()) {
                    let (brain, path) = (portrait.why.brain.clone(), part.path.clone());
                    picked = Some(Breakpoint { brain, path, branch: Some(branch.clone()) });
                }
            }
        });
    });
    ui.label(
        RichText::new(format!("{hint} Any node can be chosen in the agent's graph."))
            .small()
            .weak(),
    );
    picked
}

/// Whether it is to stay.
fn row(ui: &mut Ui, stop: &mut Stop) -> bool {
    let name = stop.name().to_owned();
    let remove = ui.horizontal(|ui| {
        ui.checkbox(&mut stop.is_on, name).on_hover_text(&stop.at.path);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.small_button("Remove")).inner
    });
    ui.horizontal_wrapped(|ui| {
        ui.add_space(14.0);
        ui.selectable_value(&mut stop.is_for_all, false, format!("only {}", stop.agent.1));
        ui.selectable_value(&mut stop.is_for_all, true, format!("any {}", stop.at.brain));
    });
    ui.separator();
    !remove.inner.clicked()
}
