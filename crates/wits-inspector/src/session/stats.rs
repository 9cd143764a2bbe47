//! A run's figures: what its step costs, the game's metrics and the scenario's expectations.

use egui::{Align, Align2, FontId, Grid, Layout, RichText, Sense, Ui, vec2};
use wits::{Phase, Profile};

use crate::source::Source;
use crate::theme;

pub fn show(ui: &mut Ui, source: &mut dyn Source) {
    if let Some((profile, steps @ 1..)) = source.profile() {
        phases(ui, &profile, steps);
        ui.add_space(8.0);
    } else if source.played().is_none() {
        ui.weak("Steps are timed only in a game that is running.");
    }
    let Some(played) = source.played() else { return };
    let metrics = played.run().metrics();
    if !metrics.is_empty() {
        theme::section(ui, "Metrics");
        Grid::new("metrics").num_columns(2).min_row_height(0.0).show(ui, |ui| {
            for (name, value) in metrics {
                ui.label(name);
                ui.monospace(((value * 100.0).round() / 100.0).to_string());
                ui.end_row();
            }
        });
        ui.add_space(8.0);
    }
    let expectations = played.run().expectations();
    if !expectations.is_empty() {
        theme::section(ui, "Expectations, so far");
    }
    for expectation in expectations {
        let color = if expectation.is_met() { theme::GOOD } else { theme::WARNING };
        ui.label(RichText::new(expectation.to_string()).small().color(color));
    }
}

/// A row for each phase, over a bar of its share of the time.
fn phases(ui: &mut Ui, profile: &Profile, steps: u32) {
    let each = |time: std::time::Duration| {
        format!("{:.3} ms", time.as_secs_f64() * 1e3 / f64::from(steps))
    };
    ui.horizontal(|ui| {
        theme::section(ui, &format!("A step, mean of {steps}"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.monospace(each(profile.total()))
        });
    });
    for &phase in Phase::ALL {
        let (time, count) = (profile.time(phase), profile.count(phase) as f64 / f64::from(steps));
        let work = format!("{count:.*} {}", usize::from(count < 100.0), phase.unit());
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        let label = || format!("{}: {work}, {}", phase.name(), each(time));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Meter, true, label()));
        let share = time.as_secs_f32() / profile.total().as_secs_f32().max(f32::MIN_POSITIVE);
        let (painter, room) = (ui.painter(), rect.shrink2(vec2(5.0, 0.0)));
        painter.rect_filled(rect, 3, theme::BACKGROUND);
        let bar = rect.with_max_x(rect.left() + rect.width() * share);
        painter.rect_filled(bar, 3, ui.visuals().selection.bg_fill);
        let (name, small) = (FontId::proportional(13.0), FontId::proportional(12.0));
        painter.text(room.left_center(), Align2::LEFT_CENTER, phase.name(), name, theme::TEXT);
        painter.text(
            room.left_center() + vec2(48.0, 0.0),
            Align2::LEFT_CENTER,
            &work,
            small,
            theme::MUTED,
        );
        painter.text(
            room.right_center(),
            Align2::RIGHT_CENTER,
            each(time),
            FontId::monospace(11.5),
            theme::TEXT,
        );
    }
}
