//! A brain as a graph that folds, pans and zooms, with what runs lit.

mod brush;
mod canvas;
mod layout;
mod live;
mod paint;

use std::collections::BTreeMap;

use egui::emath::TSTransform;
use egui::style::ScrollAnimation;
use egui::{Align, Button, Frame, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use wits::debug::AgentView;

use super::{Abilities, MindAction};
use crate::theme::{self, BACKGROUND};
use brush::Brush;
use canvas::{Canvas, MARGIN};
use layout::{Layout, NodeRef};
use live::Live;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.3..=2.0;
const ZOOM_STEP: f32 = 1.2;
/// Above and below the layout, and to its right, where the scroll bar is.
const BORDER: f32 = 8.0;

pub struct Graph {
    zoom: f32,
    /// Whether branches that do not run are open too.
    shows_all: bool,
    /// Whether the view moves to what runs.
    follows: bool,
    /// What the person has opened or closed, by brain, path and branch, which outlast a reload.
    folds: BTreeMap<(String, String, Option<String>), bool>,
    /// The cached layout and its key. Folding a node clears it.
    laid: Option<(LayoutKey, Layout)>,
    /// The view's height when it last scrolled to the running node.
    followed_in: f32,
}

#[derive(PartialEq)]
struct LayoutKey {
    blueprint: u64,
    width: f32,
    lit: Vec<NodeRef>,
}

impl Default for Graph {
    fn default() -> Self {
        let folds = BTreeMap::new();
        Self { zoom: 1.0, shows_all: false, follows: true, folds, laid: None, followed_in: 0.0 }
    }
}

impl Graph {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        agent_view: &AgentView,
        abilities: Abilities,
        actions: &mut Vec<MindAction>,
    ) {
        self.toolbar(ui, agent_view);
        let live = Live::new(agent_view);
        Frame::new().fill(BACKGROUND).corner_radius(6).show(ui, |ui| {
            let view = ui.available_rect_before_wrap();
            let is_new = self.lay_out(&live, view.width() / self.zoom - MARGIN - BORDER - 4.0);
            let area = ScrollArea::both().id_salt(("graph", &agent_view.blueprint.brain));
            let area = area.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                let (_, layout) = self.laid.as_ref()?;
                let size = (layout.size + vec2(MARGIN + BORDER, 2.0 * BORDER)) * self.zoom;
                let (paper, painter) =
                    ui.allocate_painter(size.max(vec2(0.0, view.height() - 1.0)), Sense::DRAG);
                let origin = paper.rect.min.to_vec2() + vec2(MARGIN, BORDER) * self.zoom;
                let to_screen = TSTransform::new(origin, self.zoom);
                let brush = Brush { painter, to_screen };
                let folded = Canvas { brush, live: &live, abilities, actions }.show(ui, layout);
                let is_resized =
                    std::mem::replace(&mut self.followed_in, view.height()) != view.height();
                if self.follows && (is_new || is_resized) {
                    let target = focus(
                        layout,
                        &live,
                        (view.height() - paint::STRIP) / self.zoom - 3.0 * BORDER,
                    );
                    if let Some(target) = target {
                        let target = to_screen * target.expand2(vec2(0.0, BORDER));
                        ui.scroll_to_rect(target.with_min_y(target.top() - paint::STRIP), None);
                    }
                }
                self.steer(ui, &paper, view);
                Some((to_screen, folded))
            });
            let (Some((to_screen, folded)), Some((_, layout))) = (area.inner, &self.laid) else {
                return;
            };
            let brush = Brush { painter: ui.painter().clone(), to_screen };
            paint::whereabouts(&brush, &live, &layout.items, view);
            if let Some((node_ref, is_open)) = folded {
                self.folds.insert(fold_key(&live, node_ref), is_open);
                (self.laid, self.follows) = (None, false);
                ui.ctx().request_repaint();
            }
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, agent_view: &AgentView) {
        ui.horizontal(|ui| {
            let is_partial = agent_view.blueprint.is_partial;
            theme::section(ui, if is_partial { "Nodes that run" } else { "Brain" });
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                let percent = format!("{:.0}%", self.zoom * 100.0);
                for (text, name, zoom) in [
                    ("+", "Zoom the brain in", self.zoom * ZOOM_STEP),
                    (percent.as_str(), "Reset the brain's zoom", 1.0),
                    ("-", "Zoom the brain out", self.zoom / ZOOM_STEP),
                ] {
                    let button = ui.add(Button::new(text).frame_when_inactive(false));
                    if button.accessible_name(name).on_hover_text(name).clicked() {
                        self.zoom = zoom.clamp(*ZOOMS.start(), *ZOOMS.end());
                    }
                }
                let follow = ui.toggle_value(&mut self.follows, "Track");
                let follow = follow.on_hover_text("Keep the node that runs in view");
                let all = ui.toggle_value(&mut self.shows_all, "Unfold all");
                if all.changed() {
                    self.folds.clear();
                }
                if all.changed() || follow.changed() {
                    self.laid = None;
                }
            });
        });
    }

    /// Says whether the layout had to be made anew.
    fn lay_out(&mut self, live: &Live, width: f32) -> bool {
        let blueprint = &live.agent_view.blueprint;
        let running = (0..blueprint.nodes.len()).filter(|node| live.running(*node).is_some());
        let node_refs = running.flat_map(|node| {
            let branches = (0..live.node(node).branches.len()).map(Some);
            [None].into_iter().chain(branches).map(move |branch| NodeRef { node, branch })
        });
        let lit = node_refs.filter(|node_ref| live.is_lit(*node_ref)).collect();
        let layout_key = LayoutKey { blueprint: blueprint.id, width: width.floor(), lit };
        if self.laid.as_ref().is_some_and(|(laid_for, _)| *laid_for == layout_key) {
            return false;
        }
        let is_open = |node_ref: NodeRef| {
            let by_itself = self.shows_all || node_ref.branch.is_none() || live.is_lit(node_ref);
            self.folds.get(&fold_key(live, node_ref)).copied().unwrap_or(by_itself)
        };
        let layout = Layout::new(blueprint, layout_key.width, &is_open);
        self.laid = Some((layout_key, layout));
        true
    }

    /// Pans on a drag, and zooms about the pointer. Whoever moves the view takes it over.
    fn steer(&mut self, ui: &Ui, paper: &egui::Response, view: Rect) {
        let mut shift = paper.drag_delta();
        if let Some(pointer) =
            ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(view))
        {
            let (factor, wheel) =
                ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            let zoom = (self.zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
            shift -= (pointer - paper.rect.min) * (zoom / self.zoom - 1.0);
            self.zoom = zoom;
            self.follows &= wheel == Vec2::ZERO;
        }
        if shift != Vec2::ZERO {
            ui.scroll_with_delta_animation(shift, ScrollAnimation::none());
            self.follows = false;
        }
    }
}

fn fold_key(live: &Live, node_ref: NodeRef) -> (String, String, Option<String>) {
    let node = live.node(node_ref.node);
    let branch = node_ref.branch.map(|branch| node.branches[branch].clone());
    (live.agent_view.blueprint.brain.clone(), node.path.clone(), branch)
}

/// The largest lit item that fits the view and holds the last one, which is where the work is.
fn focus(layout: &Layout, live: &Live, height: f32) -> Option<Rect> {
    let lit = || layout.items.iter().filter(|item| live.is_lit(item.node_ref));
    let last = lit().next_back()?.row;
    let fits = |whole: &Rect| whole.height() <= height && whole.contains_rect(last);
    let target = lit().map(|item| item.whole).find(fits).unwrap_or(last);
    Some(target.with_max_x(target.left() + 1.0))
}
