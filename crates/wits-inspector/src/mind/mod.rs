//! The panel that shows one character's mind: its brain above, and a choice of details below.

mod actions;
mod decisions;
mod graph;
mod memory;
mod rows;
mod scores;
mod senses;
mod tuning;
mod words;

use egui::{Align, CursorIcon, Layout, Rect, RichText, ScrollArea, Sense, Stroke, Ui, UiBuilder};
use wits::Why;
use wits::debug::{AgentView, States};

use crate::theme::{ACCENT, LINE, MUTED, TEXT, WARNING};
pub use actions::{Abilities, BreakpointSite, MindAction};
use graph::Graph;
use tuning::Tuning;
pub use tuning::slider_range;

/// The height of the handle between the brain and the details.
const HANDLE: f32 = 10.0;

/// Shows an agent view, and keeps what the person has folded, zoomed and tuned.
pub struct MindPanel {
    graph: Graph,
    tuning: Tuning,
    tab: Tab,
    /// The brain's share of the height.
    split: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Tab {
    Decisions,
    Memory,
    Senses,
    Tune,
    Why,
}

impl Default for MindPanel {
    fn default() -> Self {
        Self { graph: Graph::default(), tuning: Tuning::default(), tab: Tab::Decisions, split: 0.6 }
    }
}

impl MindPanel {
    /// Fills the rest of `ui`, and scrolls by itself. Gives what the person asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        agent_view: &AgentView,
        abilities: Abilities,
    ) -> Vec<MindAction> {
        let mut actions = Vec::new();
        heading(ui, &agent_view.why, abilities.is_played);
        let whole = ui.available_rect_before_wrap();
        let y = (whole.top() + whole.height() * self.split).round();
        let handle = Rect::from_x_y_ranges(whole.x_range(), y..=y + HANDLE);
        // Each half is a child with a size of its own, so no long line can widen the panel.
        let mut half = |name: &str, rect: Rect| {
            let mut half = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
            half.shrink_clip_rect(rect.expand(1.0));
            half
        };
        let mut upper = half("brain", whole.with_max_y(y));
        let mut lower = half("details", whole.with_min_y(handle.bottom().min(whole.bottom())));
        self.graph.show(&mut upper, agent_view, abilities, &mut actions);
        self.details(&mut lower, agent_view, abilities, &mut actions);

        let grip = ui.interact(handle, ui.scope_id().with("split"), Sense::DRAG);
        let grip = grip.on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
        self.split = (self.split + grip.drag_delta().y / whole.height().max(1.0)).clamp(0.1, 0.93);
        let (middle, color) = (handle.center(), if grip.hovered() { TEXT } else { LINE });
        ui.painter().hline(middle.x - 18.0..=middle.x + 18.0, middle.y, Stroke::new(2.0, color));
        ui.advance_cursor_after_rect(whole);
        actions
    }

    fn details(
        &mut self,
        ui: &mut Ui,
        agent_view: &AgentView,
        abilities: Abilities,
        actions: &mut Vec<MindAction>,
    ) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for tab in [Tab::Decisions, Tab::Memory, Tab::Senses, Tab::Tune, Tab::Why] {
                ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.tab == Tab::Why && ui.button("Copy").clicked() {
                    ui.ctx().copy_text(agent_view.why.to_string());
                }
            });
        });
        let area = ScrollArea::vertical().id_salt(self.tab).auto_shrink(false);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            // The scroll bar floats over the last points.
            ui.set_max_width((ui.available_width() - 10.0).max(0.0));
            match self.tab {
                Tab::Decisions => decisions::show(ui, agent_view),
                Tab::Memory => memory::show(ui, agent_view, abilities.can_tune, actions),
                Tab::Senses => senses::show(ui, agent_view, actions),
                Tab::Tune => self.tuning.show(ui, agent_view, abilities, actions),
                Tab::Why => {
                    let text = RichText::new(agent_view.why.to_string()).monospace();
                    ui.add(egui::Label::new(text).selectable(true).wrap());
                }
            }
        });
    }
}

/// The agent's name, its states, and the cause of its last wake.
fn heading(ui: &mut Ui, why: &Why, is_played: bool) {
    ui.horizontal(|ui| {
        // The panel's owner has its button for closing in this corner.
        ui.set_max_width((ui.available_width() - 26.0).max(0.0));
        rows::clipped(ui, RichText::new(&why.name).size(17.0).color(TEXT));
        if why.brain != why.name {
            rows::clipped(ui, RichText::new(&why.brain).color(MUTED));
        }
        let states = States::told_by(why).text(" › ");
        rows::clipped(ui, RichText::new(states).color(ACCENT));
    });
    let news = why.woke.as_ref().map(|woke| {
        let cause = |cause: &wits::Explanation| {
            let facts = words::facts(cause, &[]);
            if facts.is_empty() {
                cause.label.clone()
            } else {
                format!("{} ({facts})", cause.label)
            }
        };
        let lead = if why.is_awake { "Brain awake; last news" } else { "Brain asleep; woke" };
        let mut causes: Vec<_> = woke.causes.iter().map(cause).collect();
        causes.dedup();
        let causes = words::line(causes);
        format!("{lead} {}: {causes}", words::ago(why, woke.tick))
    });
    let (text, color) = match (why.stunned_until, news) {
        _ if is_played => ("You play this one; its brain waits for the script".into(), MUTED),
        (Some(until), _) => {
            let left = why.tick_rate.seconds(until.0.saturating_sub(why.tick.0));
            (format!("Stunned for {left:.1}s more"), WARNING)
        }
        (None, Some(news)) => (news, MUTED),
        (None, None) => (if why.is_awake { "Brain awake" } else { "Brain asleep" }.into(), MUTED),
    };
    rows::clipped(ui, RichText::new(text).small().color(color));
}
