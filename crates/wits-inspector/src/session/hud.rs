//! What a game tells its player: the aim, the controls, the bars, and how it ended.

use egui::{Align, Align2, Layout, RichText, Sense, Ui, vec2};
use wits_sandbox::play::{Hud, Outcome};

use crate::source::Played;
use crate::theme;

/// The aim, who plays, and the controls.
pub fn briefing(ui: &mut Ui, hud: &Hud, played: &mut Played) {
    ui.label(RichText::new(&hud.aim).color(theme::TEXT));
    if hud.controls.is_empty() {
        return;
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        ui.selectable_value(&mut played.is_scripted, false, "You play");
        ui.selectable_value(&mut played.is_scripted, true, "The script plays");
    });
    ui.add_space(2.0);
    ui.add_enabled_ui(!played.is_scripted, |ui| {
        theme::keys(ui, 72.0, hud.controls.iter().copied())
    });
}

/// The bars and the counters, in a row.
pub fn gauges(ui: &mut Ui, hud: &Hud) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        for bar in &hud.bars {
            // A name and its bar are one piece, so that no line ends between them.
            let font = egui::TextStyle::Body.resolve(ui.style());
            let name = ui.painter().layout_no_wrap(bar.name.into(), font, theme::MUTED);
            let lead = name.size().x + 6.0;
            let (whole, response) =
                ui.allocate_exact_size(vec2(lead + 64.0, name.size().y), Sense::hover());
            ui.painter().galley(whole.min, name, theme::MUTED);
            let rect = Align2::RIGHT_CENTER.align_size_within_rect(vec2(64.0, 8.0), whole);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::Role::Meter,
                    true,
                    format!("{} {:.0}%", bar.name, 100.0 * bar.share),
                )
            });
            ui.painter().rect_filled(rect, 4, theme::LINE);
            let filled = rect.with_max_x(rect.left() + rect.width() * bar.share);
            ui.painter().rect_filled(filled, 4, theme::color(bar.color));
            ui.add_space(10.0);
        }
        for (name, value) in &hud.counters {
            let mut text = egui::text::LayoutJob::default();
            RichText::new(format!("{name}  ")).color(theme::MUTED).append_to(
                &mut text,
                ui.style(),
                Default::default(),
                Align::Center,
            );
            RichText::new(value).color(theme::TEXT).append_to(
                &mut text,
                ui.style(),
                Default::default(),
                Align::Center,
            );
            ui.add(egui::Label::new(text).extend());
            ui.add_space(10.0);
        }
    });
}

/// The win or the loss. Gives whether the game was started again.
pub fn ending(ui: &mut Ui, outcome: &Outcome, played: &mut Played) -> bool {
    let (title, color) =
        if outcome.is_won { ("You won", theme::GOOD) } else { ("You lost", theme::BAD) };
    let card = theme::card().inner_margin(16).show(ui, |ui| {
        ui.set_width(280.0);
        ui.with_layout(Layout::top_down(Align::Center), |ui| {
            ui.label(RichText::new(title).size(26.0).color(color));
            ui.label(&outcome.line);
            ui.label(
                RichText::new("Drag the timeline back to see why, or to try again from there.")
                    .small()
                    .weak(),
            );
        });
        ui.add_space(6.0);
        ui.columns_const(|[left, right]| {
            played.is_scripted |= right
                .vertical_centered_justified(|ui| ui.button("Watch the script"))
                .inner
                .clicked();
            left.vertical_centered_justified(|ui| ui.button("Play again")).inner.clicked()
        })
    });
    card.inner
}
