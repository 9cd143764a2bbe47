//! The timeline: a ruler to drag along, over the selected agent's states as colored spans.

use std::collections::HashMap;

use egui::{Align2, Color32, FontId, Painter, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use wits::Tick;
use wits_sandbox::picture::{Color, Drawing, palette};

use super::spans::Row;
use super::{moment, traced};
use crate::source::{Change, Clock};
use crate::theme;

const RULER: f32 = 20.0;
/// The rows share this height, so that the map keeps its size whoever is selected.
const ROWS: f32 = 64.0;
/// Seconds that the whole timeline shows at first. It grows by half as the run outgrows it.
const SHORTEST: f64 = 20.0;
/// The fewest ticks that it zooms in to.
const CLOSEST: f64 = 20.0;

#[derive(Default)]
pub struct Timeline {
    /// The first tick and the number of ticks, while it is zoomed in.
    zoomed: Option<(f64, f64)>,
    /// The playhead on the last frame: the view follows it only when it moves.
    shown: Tick,
    /// Each row gives out colors in order, and a name keeps its own from agent to agent.
    colors: HashMap<Row, Vec<(String, Color)>>,
}

/// Maps ticks to points across the timeline.
struct Axis {
    across: Rangef,
    start: f64,
    length: f64,
}

impl Axis {
    fn x(&self, tick: Tick) -> f32 {
        let share = ((tick.0 as f64 - self.start) / self.length).clamp(-0.1, 1.1);
        self.across.min + share as f32 * self.across.span()
    }

    fn tick(&self, x: f32) -> f64 {
        self.start + f64::from((x - self.across.min) / self.across.span()) * self.length
    }
}

impl Timeline {
    /// Gives the tick that the user has dragged to.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        clock: &Clock,
        changes: Option<&[Change]>,
        edit_ticks: &[Tick],
    ) -> Option<Tick> {
        let size = vec2(ui.available_width().max(1.0), RULER + ROWS);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let seconds = clock.rate.seconds(traced(clock.now).unwrap_or(0));
        response.widget_info(|| egui::WidgetInfo::slider(true, seconds, "Timeline"));
        let axis = self.axis(ui, &response, clock);
        let painter = ui.painter_at(rect);
        let lanes = rect.with_min_y(rect.top() + RULER);
        painter.rect_filled(lanes, 4, theme::BACKGROUND);
        painter.rect_filled(lanes.with_max_x(axis.x(clock.last)), 4, theme::RAISED);
        ruler(&painter, rect, &axis, clock);
        let hovered = match changes {
            Some(changes) => {
                self.rows(&painter, lanes, &axis, clock, changes, response.hover_pos())
            }
            None => {
                let (hint, font) =
                    ("Select an agent to see its states here", FontId::proportional(13.0));
                painter.text(lanes.center(), Align2::CENTER_CENTER, hint, font, theme::MUTED);
                None
            }
        };
        let now = axis.x(clock.now);
        let future = Rect::from_x_y_ranges(now..=axis.x(clock.last), lanes.y_range());
        painter.rect_filled(future, 0, theme::BACKGROUND.gamma_multiply(0.45));
        for mark in edit_ticks {
            painter.circle_filled(pos2(axis.x(*mark), lanes.top() - 3.0), 2.5, theme::WARNING);
        }
        painter.vline(now, rect.top() + 8.0..=rect.bottom(), Stroke::new(2.0, theme::TEXT));
        let head =
            [(-5.0, 4.0), (5.0, 4.0), (0.0, 12.0)].map(|(x, y)| pos2(now + x, rect.top() + y));
        painter.add(Shape::convex_polygon(head.into(), theme::TEXT, Stroke::NONE));

        let wanted = response.interact_pointer_pos().map(|at| Tick(axis.tick(at.x).round() as u64));
        if let Some(text) = hovered.filter(|_| wanted.is_none()) {
            response.on_hover_text_at_pointer(text);
        }
        wanted
    }

    /// Gives each state that the map's legend names the color that it has there, and makes the others
    /// pale where their colors mean something else.
    pub fn match_legend(&mut self, drawing: &Drawing) {
        for (name, color) in self.colors.values_mut().flatten() {
            let own =
                if drawing.explains(*color) { color.mix(palette::TEXT, 0.55) } else { *color };
            *color = drawing.color_of(name).unwrap_or(own);
        }
    }

    /// The wheel zooms about the pointer, and sideways it scrolls.
    fn axis(&mut self, ui: &Ui, response: &egui::Response, clock: &Clock) -> Axis {
        let (first, now) = (clock.first.0 as f64, clock.now.0 as f64);
        let mut whole = clock.rate.ticks(SHORTEST) as f64;
        while whole < clock.last.since(clock.first) as f64 {
            whole *= 1.5;
        }
        let (start, length) = self.zoomed.unwrap_or((first, whole));
        let mut axis = Axis { across: response.rect.x_range(), start, length };
        if let Some(at) = response.hover_pos() {
            let (wheel, pinch) =
                ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            let anchor = axis.tick(at.x);
            let factor = f64::from((wheel.y / 200.0).exp() * pinch);
            axis.length = (length / factor).clamp(CLOSEST.min(whole), whole);
            axis.start += anchor - axis.tick(at.x + wheel.x);
        }
        let has_moved = std::mem::replace(&mut self.shown, clock.now) != clock.now;
        if has_moved
            && !response.dragged()
            && !(axis.start..=axis.start + axis.length).contains(&now)
        {
            axis.start = now - axis.length / 4.0;
        }
        axis.length = axis.length.min(whole);
        axis.start = axis.start.min(first + whole - axis.length).max(first);
        self.zoomed = (axis.length < whole).then_some((axis.start, axis.length));
        axis
    }

    /// Gives a description of the span under the pointer.
    fn rows(
        &mut self,
        painter: &Painter,
        lanes: Rect,
        axis: &Axis,
        clock: &Clock,
        changes: &[Change],
        pointer: Option<egui::Pos2>,
    ) -> Option<String> {
        let (rows, mut hovered) = (Row::all(changes), None);
        let height = ((ROWS - 2.0) / rows.len().max(2) as f32).floor();
        for (place, row) in rows.into_iter().enumerate() {
            let top = lanes.top() + 2.0 + place as f32 * height;
            let mut painted = lanes.left();
            for span in row.spans(changes, clock.last) {
                let (left, right) = (axis.x(span.start), axis.x(span.end));
                // Of several spans within one point, only the first is painted.
                if right < painted || left > lanes.right() {
                    continue;
                }
                let gap = if right - left > 4.0 { 1.0 } else { 0.0 };
                painted = right.max(left + 1.0);
                let rect = Rect::from_x_y_ranges(left..=painted - gap, top..=top + height - 2.0);
                let (fill, ink) = self.colors_of(row, span.name);
                painter.rect_filled(rect, if gap > 0.0 { 2 } else { 0 }, fill);
                let room = rect.intersect(lanes).shrink2(vec2(4.0, 0.0));
                if room.width() > 20.0 {
                    let font = FontId::monospace((height - 3.0).min(11.5));
                    let clipped = painter.with_clip_rect(room);
                    clipped.text(room.left_center(), Align2::LEFT_CENTER, span.name, font, ink);
                }
                if pointer.is_some_and(|at| rect.expand(1.0).contains(at)) {
                    let [start, end] = [span.start, span.end].map(|tick| moment(clock, tick));
                    hovered = Some(format!("{}: {start} to {end}", span.name));
                }
            }
        }
        hovered
    }

    /// Of the span and of its text.
    fn colors_of(&mut self, row: Row, name: &str) -> (Color32, Color32) {
        let Row::States { track, level } = row else {
            return (theme::color(palette::WALL.mix(palette::GROUND, 0.4)), theme::TEXT);
        };
        let names = self.colors.entry(row).or_default();
        let place = names.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            names.push((name.into(), palette::series(names.len() + 3 * (track + level as usize))));
            names.len() - 1
        });
        let fill = names[place].1.mix(palette::GROUND, 0.15);
        (theme::color(fill), theme::BACKGROUND)
    }
}

fn ruler(painter: &Painter, rect: Rect, axis: &Axis, clock: &Clock) {
    const STEPS: [f64; 12] =
        [0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 900.0, 3600.0];
    let per_second = f64::from(clock.rate.per_second());
    let least = axis.length / per_second * 70.0 / f64::from(rect.width());
    let step = STEPS.into_iter().find(|step| *step >= least);
    let step = (step.unwrap_or((least / 3600.0).ceil() * 3600.0) * per_second).max(1.0);
    for count in (axis.start / step).ceil() as u64..=((axis.start + axis.length) / step) as u64 {
        let tick = Tick((count as f64 * step).round() as u64).plus(1);
        let (x, font) = (axis.x(tick), FontId::monospace(10.5));
        painter.vline(x, rect.top() + 6.0..=rect.top() + RULER, Stroke::new(1.0, theme::LINE));
        let text = moment(clock, tick).replace(".00", "");
        painter.text(
            pos2(x + 5.0, rect.top() + 10.0),
            Align2::LEFT_CENTER,
            text,
            font,
            theme::MUTED,
        );
    }
}
