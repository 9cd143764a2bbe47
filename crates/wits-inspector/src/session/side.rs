//! The panel at the left: the game's briefing over the agents, the breakpoints and the figures.

use egui::{ScrollArea, Ui};
use wits::debug::AgentView;
use wits_sandbox::play::Hud;

use super::{Session, breakpoints, hud, stats};
use crate::mind::MindAction;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Agents,
    Breakpoints,
    Figures,
}

impl Session {
    pub(super) fn side(&mut self, ui: &mut Ui, hud: &Hud, agent_view: Option<&AgentView>) {
        if let Some(played) = self.source.played().filter(|_| !hud.aim.is_empty()) {
            hud::briefing(ui, hud, played);
            ui.separator();
        }
        if let Some(breakpoints) = self.source.breakpoints() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let title = match breakpoints.len() {
                    0 => "Breakpoints".into(),
                    count => format!("Breakpoints {count}"),
                };
                ui.selectable_value(&mut self.tab, Tab::Agents, "Agents");
                ui.selectable_value(&mut self.tab, Tab::Breakpoints, title);
                ui.selectable_value(&mut self.tab, Tab::Figures, "Figures");
            });
            ui.add_space(2.0);
        }
        let scroll = ScrollArea::vertical().auto_shrink(false);
        match (self.tab, self.source.breakpoints()) {
            (Tab::Breakpoints, Some(breakpoints)) => {
                let picked = scroll.show(ui, |ui| breakpoints::show(ui, breakpoints, agent_view));
                if let Some((at, id)) = picked.inner.zip(self.selected) {
                    self.source.act(id, MindAction::ToggleBreakpoint(at), &mut self.news);
                }
            }
            (Tab::Figures, _) => _ = scroll.show(ui, |ui| stats::show(ui, &mut *self.source)),
            _ => {
                let is_played = self.source.played().is_some_and(|played| !played.is_scripted);
                let you = hud.player.filter(|_| is_played);
                if let Some(id) = self.agent_list.show(ui, &*self.source, self.selected, you) {
                    self.select(id);
                }
            }
        }
    }
}
