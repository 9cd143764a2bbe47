//! The list of agents, which a few words narrow down.

use egui::{Align2, FontId, Role, Sense, TextEdit, Ui, WidgetInfo, vec2};
use wits::{EntityId, Tick};

use crate::source::{AgentRow, Source};
use crate::theme;

const ROW: f32 = 21.0;
/// Seconds for which a crowd's list may be out of date while time moves.
const STALE: f64 = 0.5;

#[derive(Default)]
pub struct AgentList {
    filter: String,
    matches: Vec<EntityId>,
    total: usize,
    /// The time and the tick at which `matches` were found.
    found: Option<(f64, Tick)>,
    /// The agent that the list has been scrolled to.
    revealed: Option<EntityId>,
}

impl AgentList {
    /// Gives the agent that was clicked. `you` is the one that a person plays, whose brain is held.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        source: &dyn Source,
        selected: Option<EntityId>,
        you: Option<EntityId>,
    ) -> Option<EntityId> {
        let filter = TextEdit::singleline(&mut self.filter).hint_text("Name, brain or state");
        let filter = ui.add(filter.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)));
        filter.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Filter"));
        let (time, tick) = (ui.input(|input| input.time), source.clock().now);
        let is_stale = |(then, at)| at != tick && (self.total < 500 || time - then > STALE);
        if filter.changed() || self.found.is_none_or(is_stale) {
            self.find(source);
            self.found = Some((time, tick));
        }
        let count = match (self.matches.len(), self.total) {
            (1, 1) => "1 agent".into(),
            (shown, total) if shown == total => format!("{total} agents"),
            (shown, total) => format!("{shown} of {total} agents"),
        };
        ui.label(egui::RichText::new(count).small().weak());
        let is_new = std::mem::replace(&mut self.revealed, selected) != selected;
        let reveal =
            self.matches.iter().take_while(|_| is_new).position(|id| Some(*id) == selected);

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        let list = egui::ScrollArea::vertical().auto_shrink(false).animated(false);
        list.show_rows(ui, ROW, self.matches.len(), |ui, rows| {
            if let Some(place) = reveal {
                let top = ui.cursor().min + vec2(0.0, (place as f32 - rows.start as f32) * ROW);
                ui.scroll_to_rect(egui::Rect::from_min_size(top, vec2(1.0, ROW)), None);
            }
            for &id in &self.matches[rows] {
                let mut agent = source.agent(id).unwrap_or_default();
                if you == Some(id) {
                    agent.state = "you".into();
                }
                if row(ui, &agent, selected == Some(id)) {
                    clicked = Some(id);
                }
            }
        });
        clicked
    }

    /// The agent after this one in the list, or before it, going round at the ends.
    pub fn next(
        &mut self,
        source: &dyn Source,
        from: Option<EntityId>,
        is_back: bool,
    ) -> Option<EntityId> {
        self.find(source);
        let count = self.matches.len();
        let place = match self.matches.iter().position(|id| Some(*id) == from) {
            Some(place) => (place + if is_back { count - 1 } else { 1 }) % count,
            None => 0,
        };
        self.matches.get(place).copied()
    }

    /// An agent matches when each word is in its name, its brain or its state.
    fn find(&mut self, source: &dyn Source) {
        self.matches = source.agents();
        self.total = self.matches.len();
        let filter = self.filter.to_lowercase();
        if !filter.trim().is_empty() {
            self.matches.retain(|id| {
                let AgentRow { name, brain, state, .. } = source.agent(*id).unwrap_or_default();
                let text = format!("{name} {brain} {state}").to_lowercase();
                filter.split_whitespace().all(|word| text.contains(word))
            });
        }
    }
}

/// Whether it was clicked.
fn row(ui: &mut Ui, agent: &AgentRow, is_selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &agent.name));
    if is_selected || response.hovered() {
        let fill = if is_selected { ui.visuals().selection.bg_fill } else { theme::RAISED };
        ui.painter().rect_filled(rect, 3, fill);
    }
    let room = rect.shrink2(vec2(6.0, 0.0));
    let (painter, small) = (ui.painter_at(room), FontId::proportional(12.0));
    let font = FontId::proportional(13.5);
    let name =
        painter.text(room.left_center(), Align2::LEFT_CENTER, &agent.name, font, theme::TEXT);
    let rest = painter.with_clip_rect(room.with_min_x(name.right() + 6.0));
    let state = rest.text(
        room.right_center(),
        Align2::RIGHT_CENTER,
        &agent.state,
        small.clone(),
        theme::ACCENT,
    );
    let brain = painter.layout_no_wrap(agent.brain.clone(), small, theme::MUTED);
    if !agent.name.contains(&agent.brain) && name.right() + brain.size().x + 12.0 < state.left() {
        painter.galley(name.right_center() + vec2(6.0, -brain.size().y / 2.0), brain, theme::MUTED);
    }
    response.clicked()
}
