//! The map: the same drawing as `--png`, to pan, zoom and click on.

mod backdrop;
mod camera;
mod floors;
mod strokes;

use backdrop::Backdrop;
use camera::Camera;
use egui::{PointerButton, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo};
use floors::FloorPicker;
use strokes::Strokes;
use wits::{EntityId, Vec2};
use wits_sandbox::picture::{Drawing, Look, Overlays, View};

use crate::source::Source;
use crate::theme;

/// How far from an agent a click may land, in points.
const REACH: f32 = 12.0;
/// Below this many points to a unit, a player is too small to play by.
const PLAYABLE: f32 = 11.0;

/// Whom the camera keeps in the middle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Follow {
    #[default]
    Nobody,
    Selected,
    Player,
}

/// A drawing with its painted level.
#[derive(Default)]
pub struct Picture {
    pub drawing: Drawing,
    backdrop: Backdrop,
}

impl Picture {
    pub fn paint(&mut self, ui: &Ui, rect: Rect, view: &View) {
        let painter = ui.painter_at(rect);
        self.backdrop.paint(&painter, rect.min, &self.drawing, view);
        let mut strokes = Strokes::new(&painter, rect.min);
        self.drawing.paint_shapes(view, &mut strokes);
        strokes.finish();
    }
}

/// What the map is to show beside the source.
pub struct Focus {
    pub selected: Option<EntityId>,
    /// Where the player is.
    pub player: Option<Vec2>,
    /// Whether the left button drags a box, and not the ground.
    pub takes_boxes: bool,
}

/// What the mouse did on the map in one frame. Every point is on the ground.
#[derive(Default)]
pub struct Gestures {
    pub pointer: Option<Vec2>,
    pub click: Option<Vec2>,
    pub right_click: Option<Vec2>,
    pub dragged: Option<(Vec2, Vec2)>,
    /// The agent under the click.
    pub picked: Option<EntityId>,
}

#[derive(Default)]
pub struct Map {
    pub overlays: Overlays,
    pub floors: FloorPicker,
    follow: Follow,
    /// Whether the camera left the player only to show the selected agent.
    is_visiting: bool,
    camera: Camera,
    picture: Picture,
    /// The corner at which a box was begun.
    anchor: Option<Vec2>,
    /// The screen rectangle and the view of the last frame.
    shown: Option<(Rect, View)>,
}

impl Map {
    /// What was last drawn.
    pub fn drawing(&self) -> &Drawing {
        &self.picture.drawing
    }

    pub fn follows(&self) -> Follow {
        self.follow
    }

    pub fn follow(&mut self, follow: Follow) {
        (self.follow, self.is_visiting) = (follow, false);
        if follow != Follow::Nobody {
            self.camera.come_close();
        }
    }

    /// Shows the whole map.
    pub fn fit(&mut self) {
        self.follow = Follow::Nobody;
        self.camera.fit();
    }

    /// Moves the camera to the selected agent, if its place is out of view. From the player it goes
    /// for as long as somebody is selected.
    pub fn reveal(&mut self, point: Vec2) {
        let (Some((rect, _)), Some(at)) = (self.shown, self.place_of(point)) else { return };
        if !rect.contains(at) {
            self.camera.look_at(point);
            if self.follow == Follow::Player {
                (self.follow, self.is_visiting) = (Follow::Selected, true);
            }
        }
    }

    /// Where a point of the ground was in the window.
    pub fn place_of(&self, point: Vec2) -> Option<Pos2> {
        let (rect, view) = self.shown?;
        Some(rect.min + view.to_pixel(point).to_array().into())
    }

    /// Fills the rest of `ui`.
    pub fn show(&mut self, ui: &mut Ui, source: &mut dyn Source, focus: &Focus) -> Gestures {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
        let size = Vec2::new(rect.width(), rect.height());
        let bounds = source.bounds();
        let fitted = self.camera.view(bounds, size);
        if self.shown.is_none() && focus.player.is_some() && fitted.scale() < PLAYABLE {
            self.follow(Follow::Player);
        }
        self.steer(ui, &response, focus.takes_boxes);
        let selected = focus.selected.and_then(|id| source.agent(id));
        let floor = self.floors.update(source.navmesh(), selected.as_ref().map(|it| it.height));
        if self.is_visiting && self.follow == Follow::Selected && selected.is_none() {
            (self.follow, self.is_visiting) = (Follow::Player, false);
        }
        match (self.follow, selected, focus.player) {
            (Follow::Selected, Some(agent), _) => self.camera.look_at(agent.position),
            (Follow::Player, _, Some(player)) => self.camera.look_within(player, bounds, size),
            _ => {}
        }
        let view = self.camera.view(bounds, size);
        self.shown = Some((rect, view));

        let area = Some((view.to_world(Vec2::ZERO), view.to_world(size)));
        let look = Look { overlays: self.overlays, selected: focus.selected, area, floor };
        source.draw(&look, &mut self.picture.drawing);
        self.picture.paint(ui, rect, &view);

        let ground = |at: Pos2| view.to_world(Vec2::new(at.x - rect.left(), at.y - rect.top()));
        let pressed_at = response.interact_pointer_pos().map(ground);
        let clicked = |button| pressed_at.filter(|_| response.clicked_by(button));
        let (click, right_click) =
            (clicked(PointerButton::Primary), clicked(PointerButton::Secondary));
        if focus.takes_boxes && response.drag_started_by(PointerButton::Primary) {
            self.anchor = ui.input(|input| input.pointer.press_origin()).map(ground);
        }
        let corners = self.anchor.zip(pressed_at);
        if let Some((Some(one), Some(other))) =
            corners.map(|(a, b)| (self.place_of(a), self.place_of(b)))
        {
            let (band, fill) = (Rect::from_two_pos(one, other), theme::ACCENT.gamma_multiply(0.12));
            ui.painter_at(rect).rect(
                band,
                0,
                fill,
                Stroke::new(1.0, theme::ACCENT),
                StrokeKind::Inside,
            );
        }
        self.anchor.take_if(|_| !response.dragged());
        Gestures {
            pointer: response.hover_pos().map(ground),
            picked: click.and_then(|point| source.agent_at(point, REACH / view.scale(), &look)),
            dragged: corners.filter(|_| response.drag_stopped()),
            click,
            right_click,
        }
    }

    fn steer(&mut self, ui: &Ui, response: &Response, takes_boxes: bool) {
        let drag = response.drag_delta();
        if drag != egui::Vec2::ZERO && !(takes_boxes && response.dragged_by(PointerButton::Primary))
        {
            self.follow = Follow::Nobody;
            self.camera.pan(Vec2::new(drag.x, drag.y));
        }
        let factor =
            ui.input(|input| (input.smooth_scroll_delta().y / 250.0).exp() * input.zoom_delta());
        if let Some(at) = response.hover_pos().filter(|_| factor != 1.0) {
            let anchor = at - response.rect.center();
            self.camera.zoom(factor, Vec2::new(anchor.x, anchor.y));
        }
    }
}
