//! A response curve, with handles that change its numbers.

use egui::{Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
use wits::node::Spec;
use wits::utility::Curve;
use wits_text::{Step, Value, kind_of};

use super::Form;
use crate::editor::commands::Command;
use crate::editor::shapes::number;
use crate::theme;

/// A curve of one number, which bends it.
fn bent(kind: &str, amount: f32) -> Option<Curve> {
    match kind {
        "power" => Curve::power(amount).ok(),
        "exponential" => Curve::exponential(amount).ok(),
        "logarithmic" => Curve::logarithmic(amount).ok(),
        _ => None,
    }
}

/// The curve and its handles, in the unit square.
fn read(kind: &str, settings: &Spec) -> Option<(Curve, Vec<Pos2>)> {
    let get = |spec: &Spec, default| spec.number().map_or(default, |it| it as f32);
    Some(match kind {
        "linear" => {
            let (slope, offset) =
                (get(settings.short_for("slope"), 1.0), get(&settings["offset"], 0.0));
            (Curve::linear(slope, offset).ok()?, vec![pos2(0.0, offset), pos2(1.0, slope + offset)])
        }
        "logistic" => {
            let (steepness, middle) =
                (get(settings.short_for("steepness"), 10.0), get(&settings["midpoint"], 0.5));
            let handles = vec![pos2(middle, 0.5), pos2(middle + 2.0 / steepness, 0.88)];
            (Curve::logistic(steepness, middle).ok()?, handles)
        }
        "step" => (Curve::step(get(settings, 0.5)).ok()?, vec![pos2(get(settings, 0.5), 0.5)]),
        "points" => {
            let point =
                |it: &Spec| Some(pos2(get(it.items().first()?, 0.0), get(it.items().get(1)?, 0.0)));
            let handles: Vec<_> = settings.items().iter().map(point).collect::<Option<_>>()?;
            (Curve::points(handles.iter().map(|it| (it.x, it.y))).ok()?, handles)
        }
        _ => {
            let default = match kind {
                "exponential" => 4.0,
                "logarithmic" => 9.0,
                _ => 2.0,
            };
            let curve = bent(kind, get(settings, default))?;
            let handle = pos2(0.5, curve.at(0.5));
            (curve, vec![handle])
        }
    })
}

/// The settings with one handle moved.
fn moved(kind: &str, mut handles: Vec<Pos2>, index: usize, to: Pos2) -> Value {
    let old = std::mem::replace(&mut handles[index], to);
    let map = |entries: [(&str, f32); 2]| {
        Value::Map(entries.map(|it| (it.0.into(), number(it.1))).into())
    };
    match kind {
        "linear" => map([("slope", handles[1].y - handles[0].y), ("offset", handles[0].y)]),
        "logistic" => {
            let width = handles[1].x - if index == 0 { old.x } else { handles[0].x };
            map([
                ("steepness", 2.0 / width.abs().max(0.02).copysign(width)),
                ("midpoint", handles[0].x),
            ])
        }
        "step" => number(to.x),
        "points" => {
            let least = index.checked_sub(1).map_or(0.0, |it| handles[it].x + 0.01);
            handles[index].x =
                to.x.max(least).min(handles.get(index + 1).map_or(1.0, |it| it.x - 0.01));
            Value::List(
                handles.iter().map(|it| Value::List(vec![number(it.x), number(it.y)])).collect(),
            )
        }
        _ => {
            let miss =
                |amount: &f32| bent(kind, *amount).map_or(f32::MAX, |it| (it.at(0.5) - to.y).abs());
            let amounts = (-150..=300).map(|it| 1.02_f32.powi(it));
            number(amounts.min_by(|one, other| miss(one).total_cmp(&miss(other))).unwrap_or(1.0))
        }
    }
}

impl Form<'_> {
    pub(super) fn curve(&mut self, ui: &mut Ui, path: &[Step], spec: &Spec) {
        let kind = kind_of(spec).word();
        let Some((curve, handles)) = read(kind, &spec[kind]) else { return };
        let (_, frame) = ui.allocate_space(vec2(ui.available_width().min(260.0), 130.0));
        let plot = frame.shrink(8.0);
        let place = |it: Pos2| plot.clamp(plot.left_bottom() + vec2(it.x, -it.y) * plot.size());
        ui.painter().rect_filled(frame, 4, theme::BACKGROUND);
        let line = (0..=96).map(|it| it as f32 / 96.0).map(|x| place(pos2(x, curve.at(x))));
        ui.painter().line(line.collect(), (2.0, theme::ACCENT));
        for (index, handle) in handles.iter().enumerate() {
            let (id, grip) = (
                egui::Id::unique((path, index)),
                Rect::from_center_size(place(*handle), Vec2::splat(16.0)),
            );
            let response = ui.interact(grip, id, Sense::DRAG);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("Handle {}", index + 1))
            });
            ui.painter().circle_filled(
                grip.center(),
                if response.hovered() { 6.0 } else { 4.5 },
                theme::WARNING,
            );
            if let Some(pointer) =
                response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)
            {
                let to = (plot.clamp(pointer) - plot.left_bottom()) / plot.size();
                let settings = moved(kind, handles.clone(), index, pos2(to.x, -to.y));
                self.commands.push(Command::Adjust(path.into(), Value::entry(kind, settings), id));
            }
        }
    }
}
