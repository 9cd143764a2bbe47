//! The list of breakpoints, and a way to add one.

use egui::{Align, Layout, RichText, Ui};
use wits::debug::AgentView;

use crate::mind::BreakpointSite;
use crate::source::Breakpoint;

/// Gives a state of the selected agent's brain that was picked to stop at.
pub fn show(
    ui: &mut Ui,
    breakpoints: &mut Vec<Breakpoint>,
    agent_view: Option<&AgentView>,
) -> Option<BreakpointSite> {
    let mut place = 0;
    breakpoints.retain_mut(|breakpoint| {
        place += 1;
        ui.push_id(place, |ui| row(ui, breakpoint)).inner
    });
    let hint = "The run pauses when a chosen state or node starts.";
    let Some(agent_view) = agent_view else {
        ui.label(RichText::new(format!("{hint} Select an agent to choose one.")).weak());
        return None;
    };
    let (blueprint, mut picked) = (&agent_view.blueprint, None);
    ui.menu_button("Break on…", |ui| {
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for node in blueprint.nodes.iter().filter(|node| !node.branches.is_empty()) {
                ui.label(RichText::new(&node.path).small().weak());
                for branch in node.branches.iter().filter(|branch| ui.button(*branch).clicked()) {
                    let (brain, path) = (agent_view.why.brain.clone(), node.path.clone());
                    picked = Some(BreakpointSite { brain, path, branch: Some(branch.clone()) });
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
fn row(ui: &mut Ui, breakpoint: &mut Breakpoint) -> bool {
    let name = breakpoint.name().to_owned();
    let remove = ui.horizontal(|ui| {
        ui.checkbox(&mut breakpoint.is_on, name).on_hover_text(&breakpoint.at.path);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.small_button("Remove")).inner
    });
    ui.horizontal_wrapped(|ui| {
        ui.add_space(14.0);
        ui.selectable_value(
            &mut breakpoint.is_for_all,
            false,
            format!("only {}", breakpoint.agent.1),
        );
        ui.selectable_value(
            &mut breakpoint.is_for_all,
            true,
            format!("any {}", breakpoint.at.brain),
        );
    });
    ui.separator();
    !remove.inner.clicked()
}
