//! A machine as a graph, in which a drag from one state to another draws a transition.

use std::f32::consts::TAU;

use egui::{
    Align2, FontId, Painter, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};
use wits::node::Spec;
use wits_text::{Step, Value, path};

use super::Form;
use crate::editor::commands::Command;
use crate::editor::rows::holding;
use crate::editor::shapes::{inline, under};
use crate::theme;

const STATE: Vec2 = vec2(92.0, 26.0);

fn arrow(painter: &Painter, from: Pos2, to: Pos2, stroke: Stroke) {
    let back = (from - to).normalized() * 9.0;
    painter.line_segment([from, to], stroke);
    painter.line(vec![to + back + back.rot90() * 0.5, to, to + back - back.rot90() * 0.5], stroke);
}

impl Form<'_> {
    pub(super) fn machine(&mut self, ui: &mut Ui, path: &[Step], machine: &Spec) {
        let states = machine["states"].entries();
        if states.is_empty() {
            return;
        }
        let height = (40.0 + 45.0 * states.len() as f32).min(420.0);
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), height));
        let (painter, font) = (ui.painter_at(area), FontId::proportional(13.0));
        painter.rect_filled(area, 4, theme::BACKGROUND);
        let center = |index: usize| {
            let way = -Vec2::angled(TAU * index as f32 / states.len() as f32);
            area.center() + way * ((area.size() - STATE) / 2.0 - Vec2::splat(12.0))
        };
        let boxes: Vec<_> =
            (0..states.len()).map(|it| Rect::from_center_size(center(it), STATE)).collect();
        let place = |index: usize| [path, &path!["states", states[index].0.word()]].concat();
        for (from, (_, state)) in states.iter().enumerate() {
            let mut drawn = vec![0.0; states.len()];
            for (index, transition) in state["transitions"].items().iter().enumerate() {
                let to = states
                    .iter()
                    .position(|it| it.0.word() == transition["to"].short_for("tag").word());
                let Some(to) = to.filter(|to| *to != from) else { continue };
                let way = (center(to) - center(from)).normalized();
                let edge = way * (STATE / 2.0 / way.abs()).min_elem() + way * 4.0;
                let aside = way.rot90() * (7.0 + 16.0 * drawn[to]);
                drawn[to] += 1.0;
                let (start, end) = (center(from) + edge + aside, center(to) - edge + aside);
                let own = [place(from), path!["transitions", index]].concat();
                let cause = ["event", "when", "done", "after"]
                    .into_iter()
                    .find(|it| transition[*it].is_given());
                let cause = cause
                    .map_or("always".into(), |key| format!("{key} {}", inline(&transition[key])));
                let most = if states.len() > 3 { 18 } else { 36 };
                let words: String = cause.chars().take(most).collect();
                let middle = start.lerp(end, 0.45) + way.rot90() * 8.0;
                let label = painter.text(
                    middle,
                    Align2::CENTER_CENTER,
                    words,
                    FontId::proportional(11.0),
                    theme::TEXT,
                );
                let response =
                    ui.interact(label, ui.scope_id().with(&own), Sense::CLICK).on_hover_text(cause);
                let color = if response.hovered() { theme::ACCENT } else { theme::MUTED };
                arrow(&painter, start, end, Stroke::new(1.3, color));
                self.commands.extend(response.clicked().then_some(Command::Select(own)));
            }
        }
        for (index, (name, state)) in states.iter().enumerate() {
            let response = ui.interact(
                boxes[index],
                ui.scope_id().with(place(index)),
                Sense::CLICK | Sense::DRAG,
            );
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("State {}", name.word()))
            });
            let is_lit =
                holding(&self.reading.rows, &place(index)).is_some_and(|it| self.lit.contains(&it));
            let stroke = Stroke::new(1.5, if is_lit { theme::GOOD } else { theme::LINE });
            painter.rect(boxes[index], 6, theme::RAISED, stroke, StrokeKind::Inside);
            let inside = painter.with_clip_rect(boxes[index]);
            inside.text(
                center(index),
                Align2::CENTER_CENTER,
                name.word(),
                font.clone(),
                theme::WARNING,
            );
            let Some(pointer) = response.interact_pointer_pos() else { continue };
            let target = boxes.iter().position(|it| it.contains(pointer)).filter(|it| *it != index);
            if response.clicked() {
                self.commands.push(Command::Select(place(index)));
            } else if response.dragged() {
                arrow(&painter, center(index), pointer, Stroke::new(2.0, theme::ACCENT));
            } else if let Some(to) = target.filter(|_| response.drag_stopped()) {
                let new =
                    under(&under(&place(index), "transitions"), state["transitions"].items().len());
                let value = Value::entry("to", states[to].0.word());
                self.commands.extend([Command::Set(new.clone(), value), Command::Select(new)]);
            }
        }
        ui.weak("Drag from one state to another to draw a transition.");
    }
}
