//! The panel that shows one character's mind.

mod actions;

pub use actions::{Abilities, Breakpoint, MindAction};
use wits::inspect::Portrait;

/// Shows a portrait, and keeps what the person has folded, zoomed and tuned.
#[derive(Default)]
pub struct MindPanel {}

impl MindPanel {
    /// Fills the rest of `ui`, and scrolls by itself. Gives what the person asked for.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        portrait: &Portrait,
        _: Abilities,
    ) -> Vec<MindAction> {
        egui::ScrollArea::both().show(ui, |ui| ui.monospace(portrait.why.to_string()));
        Vec::new()
    }
}
