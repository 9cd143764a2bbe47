//! The panel at the left: the game's briefing over the agents, the breakpoints and the figures.

use egui::{ScrollArea, Ui};
use wits::inspect::Portrait;
use wits_sandbox::play::Hud;

use super::{Session, breakpoints, figures, hud};
use crate::mind::MindAction;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Agents,
    Breakpoints,
    Figures,
}

impl Session {
    pub(super) fn side(&mut self, ui: &mut Ui, hud: &Hud, portrait: Option<&Portrait>) {
        if let Some(played) = self.source.played().filter(|_| !hud.aim.is_empty()) {
            hud::briefing(ui, hud, played);
            ui.separator();
        }
        if let Some(stops) = self.source.stops() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let breakpoints = match stops.len() {
                    0 => "Breakpoints".into(),
                    count => format!("Breakpoints {count}"),
                };
                ui.selectable_value(&mut self.tab, Tab::Agents, "Agents");
                ui.selectable_value(&mut self.tab, Tab::Breakpoints, breakpoints);
                ui.selectable_value(&mut self.tab, Tab::Figures, "Figures");
            });
            ui.add_space(2.0);
        }
        let scroll = ScrollArea::vertical().auto_shrink(false);
        match (self.tab, self.source.stops()) {
            (Tab::Breakpoints, Some(stops)) => {
                let picked = scroll.show(ui, |ui| breakpoints::show(ui, stops, portrait));
                if let Some((at, id)) = picked.inner.zip(self.selected) {
                    self.source.act(id, MindAction::ToggleBreakpoint(at), &mut self.news);
                }
            }
            (Tab::Figures, _) => _ = scroll.show(ui, |ui| figures::show(ui, &mut *self.source)),
            _ => {
                let is_played = self.source.played().is_some_and(|played| !played.is_scripted);
                let you = hud.player.filter(|_| is_played);
                if let Some(id) = self.roster.show(ui, &*self.source, self.selected, you) {
                    self.select(id);
                }
            }
        }
    }
}
