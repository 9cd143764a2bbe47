//! The panel of the run, and the tools that edit the scenario on its map.

use egui::{Color32, Stroke, Ui};
use wits::format::beside;
use wits::node::Spec;
use wits::{Vec2, ground};
use wits_text::{Value, path};

use super::Editor;
use super::commands::set;
use super::shapes::{Place, number, part, under};
use crate::map::Gestures;
use crate::theme;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Look,
    Move,
    Agent,
    Object,
    Route,
    Wall,
    Floor,
}

const TOOLS: [(Tool, &str, &str); 7] = [
    (Tool::Look, "Look", "Drag to pan. Click an agent to light its path."),
    (Tool::Move, "Move", "Drag a ring: a start, or a stop of a route."),
    (Tool::Agent, "Agent", "Click to place an agent."),
    (Tool::Object, "Object", "Click to place an object."),
    (Tool::Route, "Route", "Click each stop of a new route."),
    (Tool::Wall, "Wall", "Click a cell, or drag a box."),
    (Tool::Floor, "Floor", "Click a cell, or drag a box."),
];

/// How far from a ring a drag may begin, in points.
const REACH: f32 = 14.0;

/// Each position that the scenario writes out.
fn spots(top: &Spec) -> Vec<(Place, Vec2)> {
    let listed = ["agents", "objects"]
        .into_iter()
        .flat_map(|key| (0..top[key].items().len()).map(move |index| path![key, index, "at"]));
    let stops = top["routes"].entries().iter().flat_map(|(name, stops)| {
        (0..stops.items().len()).map(move |index| path!["routes", name.word(), index])
    });
    let placed = |path: Place| part(Some(top), &path).position().map(|it| (path, ground(it)));
    listed.chain(stops).filter_map(placed).collect()
}

/// On the nearest half unit, at the height that `old` has.
fn position(point: Vec2, old: &Spec) -> Value {
    let [x, z] = ((point * 2.0).round() / 2.0).to_array().map(number);
    Value::List(if let [_, y, _] = old.items() { vec![x, y.into(), z] } else { vec![x, z] })
}

/// A text level with a box of cells filled. Comments, blank lines at the top and the legend stay.
fn painted(text: &str, (one, other): (Vec2, Vec2), symbol: char) -> String {
    let (min, max) = (one.min(other).floor(), one.max(other).floor());
    let (mut result, mut z, mut is_legend) = (String::new(), 0.0, false);
    for line in text.split_inclusive('\n') {
        let bare = line.trim();
        is_legend |= bare.trim_end_matches(':').eq_ignore_ascii_case("legend");
        let is_row = !is_legend && !bare.starts_with("//") && (z > 0.0 || !bare.is_empty());
        result.extend(line.chars().enumerate().map(|(x, old)| {
            let cell = Vec2::new(x as f32, z);
            if is_row && old != '\n' && cell.clamp(min, max) == cell { symbol } else { old }
        }));
        z += f32::from(is_row);
    }
    result
}

impl Editor {
    pub(super) fn run_beside(&mut self, ui: &mut Ui) -> Result<(), String> {
        let scenario = self.preview.scenario.clone().map(|it| self.files.open(&it)).transpose()?;
        egui::Panel::top("tools").frame(theme::panel()).show(ui, |ui| {
            if scenario.is_some() {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    for (tool, label, _) in TOOLS {
                        if ui.selectable_value(&mut self.tool, tool, label).clicked() {
                            self.route = None;
                        }
                    }
                });
            }
            let hint = TOOLS.iter().find(|it| it.0 == self.tool).filter(|_| scenario.is_some());
            match (&self.preview.trouble, &self.preview.session) {
                (Some(why), Some(_)) => ui
                    .colored_label(theme::WARNING, "The last valid version runs on.")
                    .on_hover_text(why),
                (Some(why), None) => {
                    ui.weak("It runs once there are no errors.").on_hover_text(why)
                }
                _ => ui.weak(hint.map_or("One agent and a stranger, on open ground.", |it| it.2)),
            };
        });
        let Some(session) = &mut self.preview.session else { return Ok(()) };
        let scenario = scenario.filter(|_| self.tool != Tool::Look);
        let gestures = session.show_beside(ui, scenario.is_some());
        scenario.map_or(Ok(()), |at| self.use_tool(ui, at, &gestures))
    }

    /// `at` is the scenario among the open files.
    fn use_tool(&mut self, ui: &Ui, at: usize, gestures: &Gestures) -> Result<(), String> {
        let (Ok(top), Some(session)) =
            (self.files.all[at].document.spec(), &mut self.preview.session)
        else {
            return Ok(());
        };
        let (spots, place) = (spots(top), |point| session.map.place_of(point).unwrap_or_default());
        let stroke = Stroke::new(1.5, theme::WARNING);
        for (index, (path, point)) in spots.iter().enumerate() {
            ui.painter().circle(place(*point), 7.0, Color32::TRANSPARENT, stroke);
            let next = spots.get(index + 1).filter(|it| it.0[..2] == path[..2]);
            next.into_iter()
                .for_each(|it| _ = ui.painter().line_segment([place(*point), place(it.1)], stroke));
        }
        let new = |point| position(point, part(None, &[]));
        let (path, value) = match (self.tool, gestures.click, gestures.dragged) {
            (Tool::Move, _, Some((from, to))) => {
                let gaps =
                    spots.iter().map(|(path, point)| (place(*point).distance(place(from)), path));
                let near =
                    gaps.filter(|it| it.0 <= REACH).min_by(|one, other| one.0.total_cmp(&other.0));
                let Some((_, path)) = near else { return Ok(()) };
                (path.clone(), position(to, part(Some(top), path)))
            }
            (Tool::Agent | Tool::Object, Some(point), _) => {
                let key = if self.tool == Tool::Agent { "agents" } else { "objects" };
                let brain = top[key].items().iter().rev().find_map(|it| it["brain"].text());
                let brain = brain.map(|it| ("brain".into(), it.into()));
                let entries = brain.into_iter().chain([("at".into(), new(point))]);
                (path![key, top[key].items().len()], Value::Map(entries.collect()))
            }
            (Tool::Route, Some(point), _) => {
                let mut names = (1..).map(|number| format!("route_{number}"));
                let free = names.find(|it| !top["routes"][it].is_given()).unwrap_or_default();
                let route = path!["routes", self.route.get_or_insert(free).as_str()];
                (under(&route, part(Some(top), &route).items().len()), new(point))
            }
            (Tool::Wall | Tool::Floor, click, dragged) => {
                let Some(corners) = dragged.or(click.map(|it| (it, it))) else { return Ok(()) };
                let name = top["level"].short_for("file").word();
                if !name.ends_with(".txt") {
                    return Err("only a text level, in a .txt file, can be painted".into());
                }
                let level = self.files.open(&beside(&self.files.all[at].path, name))?;
                let symbol = if self.tool == Tool::Wall { '#' } else { '.' };
                return self
                    .files
                    .edit(level, None, |it| it.set_text(&painted(it.text(), corners, symbol)));
            }
            _ => return Ok(()),
        };
        self.files.edit(at, None, |it| set(it, &path, value))?;
        (self.files.current, self.selected) = (at, path[..2].into());
        Ok(())
    }
}
