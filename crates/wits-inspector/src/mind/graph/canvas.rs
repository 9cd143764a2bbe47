//! Draws a layout, and lets the pointer fold it, ask about it and set breakpoints in it.

use std::collections::BTreeMap;

use egui::{Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, pos2};

use super::brush::Brush;
use super::layout::{Item, Layout, NodeRef, Wire};
use super::live::Live;
use super::paint::{self, Weight};
use crate::mind::{Abilities, BreakpointSite, MindAction, words};
use crate::theme::{BAD, MUTED};

/// The strip left of the layout, where breakpoints are.
pub const MARGIN: f32 = 17.0;

pub struct Canvas<'a> {
    pub brush: Brush,
    pub live: &'a Live<'a>,
    pub abilities: Abilities<'a>,
    pub actions: &'a mut Vec<MindAction>,
}

impl Canvas<'_> {
    /// Gives the item that was clicked, and whether it should now be open.
    pub fn show(&mut self, ui: &Ui, layout: &Layout) -> Option<(NodeRef, bool)> {
        let (live, mut folded, mut hovered) = (self.live, None, None);
        for item in &layout.items {
            if !self.brush.sees(item.whole) {
                continue;
            }
            let response = self.brush.sees(item.row).then(|| self.item(ui, item));
            let is_hovered = response.as_ref().is_some_and(Response::hovered);
            hovered = hovered.or(is_hovered.then_some(item.node_ref));
            if response.as_ref().is_some_and(Response::clicked) {
                folded = item.is_open.map(|is_open| (item.node_ref, !is_open));
            }
            if item.node_ref.branch.is_some() {
                paint::frame(&self.brush, item, live.is_lit(item.node_ref), is_hovered);
            }
            match item.node_ref.branch {
                _ if response.is_none() => {}
                Some(branch) => paint::header(&self.brush, live, item, branch),
                None => paint::node(&self.brush, live, item, is_hovered),
            }
        }
        for is_lit in [false, true] {
            let items = layout.items.iter().filter(|item| item.stem.is_some());
            let items = items.filter(|item| live.is_lit(item.node_ref) == is_lit);
            items.for_each(|item| paint::stem(&self.brush, item, is_lit));
        }
        self.wires(ui, &layout.wires, hovered);
        folded
    }

    fn item(&mut self, ui: &Ui, item: &Item) -> Response {
        let (live, node_ref) = (self.live, item.node_ref);
        let node = live.node(node_ref.node);
        let branch = node_ref.branch.map(|branch| node.branches[branch].clone());
        let (name, summary) = words::title(node);
        let name = branch.unwrap_or(format!("{name} {summary}").trim_end().into());
        let id = ui.scope_id().with(node_ref);
        let response = ui.interact(self.brush.to_screen * item.row, id, Sense::CLICK);
        let ending =
            live.ending(node_ref).map(|end| if end.succeeded { "succeeded" } else { "failed" });
        response.widget_info(|| {
            let state = if live.is_lit(node_ref) { Some("running") } else { ending };
            let label = state.map_or(name.clone(), |state| format!("{name}, {state}"));
            WidgetInfo::labeled(Role::TreeItem, true, label)
        });
        if let Some(breakpoint) = live.breakpoint(node_ref).filter(|_| self.abilities.can_break) {
            self.breakpoint(ui, item, &name, breakpoint, &response);
        }
        response.on_hover_ui_at_pointer(|ui| {
            ui.strong(&name);
            let formula =
                paint::score_formula(live, node_ref).map(|score| format!("score: {score}"));
            let settings =
                node_ref.branch.is_none() && summary.is_empty() && !node.summary.is_empty();
            let running = live.running(node_ref.node).filter(|_| node_ref.branch.is_none());
            let said = running.map(|node| node.reasons.to_string());
            let ended = live.ending(node_ref).map(|ending| ending.reasons.to_string());
            let rows = live.rows(node_ref).take(8).map(ToString::to_string);
            let path = (node_ref.branch.is_none() && said.is_none()).then(|| node.path.clone());
            let bodies = live.bodies(node_ref).filter(|_| item.is_open == Some(false)).take(8);
            let bodies = bodies
                .map(|body| words::title(live.node(body)))
                .map(|(name, summary)| format!("{name} {summary}"));
            let lines =
                formula.into_iter().chain(settings.then(|| node.summary.clone())).chain(bodies);
            for text in lines.chain(path).chain(said).chain(rows).chain(ended) {
                ui.label(RichText::new(text.trim_end()).monospace().color(MUTED));
            }
        })
    }

    fn breakpoint(
        &mut self,
        ui: &Ui,
        item: &Item,
        name: &str,
        point: BreakpointSite,
        row: &Response,
    ) {
        let is_set = self.abilities.breakpoint_sites.contains(&point);
        let strip = Rect::from_x_y_ranges(-MARGIN..=-1.0, item.row.y_range());
        let dot = ui.interact(self.brush.to_screen * strip, row.id.with("break"), Sense::CLICK);
        dot.widget_info(|| {
            WidgetInfo::selected(Role::CheckBox, true, is_set, format!("Break on {name}"))
        });
        if is_set || dot.hovered() || row.hovered() {
            let color = if is_set { BAD } else { BAD.gamma_multiply(0.35) };
            self.brush.dot(pos2(-MARGIN / 2.0, strip.center().y), 4.5, color);
        }
        if dot.clicked() || row.secondary_clicked() {
            self.actions.push(MindAction::ToggleBreakpoint(point));
        }
        dot.on_hover_text(format!("Pause when {name} starts"));
    }

    /// Hovering over a branch picks out the arrows that lead to it.
    fn wires(&self, ui: &Ui, wires: &[Wire], hovered: Option<NodeRef>) {
        let (live, mut moves) = (self.live, BTreeMap::new());
        let weigh = |wire: &Wire| {
            let node = live.node(wire.node);
            let arrow = &node.arrows[wire.arrow];
            let last = *moves.entry(wire.node).or_insert_with(|| live.last_move(wire.node));
            let taken = last.filter(|(arrow, _)| *arrow == wire.arrow).map(|(_, said)| said);
            let is_hovered = self.brush.sees(wire.row) && {
                let id = ui.scope_id().with((wire.node, wire.arrow, "arrow"));
                let response = ui.interact(self.brush.to_screen * wire.row, id, Sense::hover());
                let label =
                    || format!("{}: to {}", paint::caption(live, wire), node.branches[arrow.to]);
                let mark = if taken.is_some() { ", last taken" } else { "" };
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, label() + mark));
                let response = response.on_hover_ui_at_pointer(|ui| {
                    ui.strong(label());
                    for said in taken.into_iter().chain(live.way_out(wire.node, wire.arrow)) {
                        ui.label(
                            RichText::new(said.to_string().trim_end()).monospace().color(MUTED),
                        );
                    }
                });
                response.hovered()
            };
            let leaves = NodeRef { node: wire.node, branch: arrow.from };
            match taken {
                _ if is_hovered
                    || hovered == Some(NodeRef { branch: Some(arrow.to), ..leaves }) =>
                {
                    Weight::Hovered
                }
                Some(_) => Weight::Taken,
                None if arrow.from.is_some() && live.is_lit(leaves) => Weight::Open,
                None => Weight::Idle,
            }
        };
        let mut weighed: Vec<_> = wires.iter().map(weigh).zip(wires).collect();
        weighed.sort_by_key(|(weight, _)| *weight);
        weighed.into_iter().for_each(|(weight, wire)| paint::wire(&self.brush, live, wire, weight));
    }
}
