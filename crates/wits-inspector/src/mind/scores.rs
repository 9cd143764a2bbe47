//! A utility node's scores as bars, and its considerations as curves with the live input marked.

use egui::{
    Align2, Color32, FontId, Rect, RichText, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use wits::debug::{NodeInfo, ResponseCurve};
use wits::{ActiveNode, Explanation};

use super::{rows, words};
use crate::theme::{ACCENT, BACKGROUND, LINE, MUTED, TEXT, WARNING};

/// Of an option with `each`, so many of the best targets are listed, and the one that runs.
const MOST_TARGETS: usize = 3;
const PLOT: egui::Vec2 = vec2(150.0, 84.0);

pub fn show(ui: &mut Ui, node: &ActiveNode, info: Option<&NodeInfo>) {
    let score = |row: &Explanation| words::number(row, "score").unwrap_or(0.0);
    let is_factor = |row: &Explanation| words::status(row).0 == "factor";
    let full = node.reasons.rows.iter().map(score).fold(1.0, f64::max);
    let responses = |branch: Option<usize>| {
        let all = info.into_iter().flat_map(|info| &info.responses);
        all.filter(move |response| response.branch == branch)
    };
    let (mut of_factors, mut plots) = (responses(None), Vec::new());
    let is_one = |one: &Explanation, next: &Explanation| {
        is_factor(one) == is_factor(next) && one.label == next.label
    };
    for group in node.reasons.rows.chunk_by(is_one) {
        let mut ranked: Vec<_> = group.iter().collect();
        let runs = |row: &Explanation| words::status(row).0 == "running";
        ranked.sort_by(|one, other| {
            runs(other).cmp(&runs(one)).then(score(other).total_cmp(&score(one)))
        });
        let best = ranked[0];
        bar(ui, best, full);
        let curves: Vec<_> = if is_factor(best) {
            of_factors.by_ref().take(best.rows.len()).collect()
        } else {
            let branch =
                info.and_then(|info| info.branches.iter().position(|at| *at == best.label));
            branch.into_iter().flat_map(|branch| responses(Some(branch))).collect()
        };
        let color = if runs(best) { ACCENT } else { MUTED };
        let inputs = best.rows.iter().enumerate();
        plots
            .extend(inputs.map(|(at, input)| (&best.label, input, curves.get(at).copied(), color)));
        let open = ranked.iter().skip(1).filter(|row| words::hindrance(row).is_none());
        let others: Vec<_> = open.take(MOST_TARGETS - 1).collect();
        others.iter().for_each(|row| bar(ui, row, full));
        if let more @ 1.. = ranked.len() - 1 - others.len() {
            rows::aside(ui, format!("and {more} more for {}", best.label));
        }
    }
    if !plots.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            for (owner, input, curve, color) in plots {
                plot(ui, owner, input, curve, color);
            }
        });
    }
}

fn bar(ui: &mut Ui, row: &Explanation, full: f64) {
    let ((status, color), score) = (words::status(row), words::number(row, "score"));
    let width = ui.available_width();
    ui.horizontal(|ui| {
        let name = words::line([row.label.clone(), words::fact(row, "target").unwrap_or_default()]);
        rows::cell(ui, width * 0.27, |ui| rows::clipped(ui, RichText::new(name).color(TEXT)));
        rows::bar(ui, width * 0.27, score.unwrap_or(0.0) / full, color);
        rows::cell(ui, 40.0, |ui| ui.label(format!("{:.3}", score.unwrap_or(0.0))));
        let note = words::line([status, words::hindrance(row).unwrap_or_default()]);
        rows::clipped(ui, RichText::new(note).small().color(color));
    });
}

/// Without its curve, as from a recording alone, it gives only the numbers.
fn plot(
    ui: &mut Ui,
    owner: &str,
    input: &Explanation,
    curve: Option<&ResponseCurve>,
    color: Color32,
) {
    let [value, score] =
        ["input", "score"].map(|key| words::number(input, key).unwrap_or(f64::NAN));
    let [value_text, score_text] = [value, score].map(|number| words::rounded(number, 2));
    let title = format!("{owner}: {}", input.label);
    let told = format!("{title} is {value_text}, which scores {score_text}");
    let Some(curve) = curve.filter(|curve| curve.scores.len() > 1) else {
        return rows::aside(ui, told);
    };
    let (card, response) = ui.allocate_exact_size(PLOT, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &told));
    response.on_hover_text(told);
    let painter = ui.painter_at(card);
    painter.rect_filled(card, 5, BACKGROUND);
    let inner = card.shrink2(vec2(8.0, 3.0));
    let area = Rect::from_x_y_ranges(inner.x_range(), inner.top() + 19.0..=inner.bottom() - 15.0);
    let highest = curve.scores.iter().copied().fold(1.0, f32::max);
    let at = |along: f32, score: f32| area.lerp_inside([along, 1.0 - score / highest]);
    painter.hline(area.x_range(), area.bottom(), Stroke::new(1.0, LINE));
    let last = (curve.scores.len() - 1) as f32;
    let points =
        curve.scores.iter().enumerate().map(|(step, score)| at(step as f32 / last, *score));
    painter.line(points.collect(), Stroke::new(1.5, color));

    let along = curve.range.map(|[from, to]| (value as f32 - from) / (to - from));
    let along = along.or(words::number(input, "along").map(|along| along as f32));
    if let Some(along) = along.filter(|along| !along.is_nan() && !score.is_nan()) {
        let mark = at(along.clamp(0.0, 1.0), score as f32);
        painter.vline(
            mark.x,
            mark.y..=area.bottom(),
            Stroke::new(1.0, WARNING.gamma_multiply(0.6)),
        );
        painter.circle_filled(mark, 3.5, WARNING);
    }
    let write = |corner: Align2, text: &str, color, room: f32| {
        let mut job = egui::text::LayoutJob::simple_singleline(
            text.into(),
            FontId::proportional(11.0),
            color,
        );
        job.wrap = egui::text::TextWrapping::truncate_at_width(room);
        let galley = painter.layout_job(job);
        let place = corner.align_size_within_rect(galley.size(), inner);
        painter.galley(pos2(place.left(), place.top()), galley, color);
    };
    write(Align2::LEFT_TOP, &title, TEXT, inner.width() - 30.0);
    write(Align2::RIGHT_TOP, &score_text, TEXT, 30.0);
    write(Align2::LEFT_BOTTOM, &curve.ends[0], MUTED, 46.0);
    write(Align2::CENTER_BOTTOM, &value_text, WARNING, 40.0);
    write(Align2::RIGHT_BOTTOM, &curve.ends[1], MUTED, 46.0);
}
