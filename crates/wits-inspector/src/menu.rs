//! The menu of sample games, each with a picture of itself.

use egui::{Align2, FontId, Rect, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use wits::Vec2;
use wits_sandbox::picture::{Look, Overlays, View};
use wits_sandbox::{Error, GameKind, Options, Run, Scenario};

use crate::map::Picture;
use crate::session::report;
use crate::source::Played;
use crate::theme;

const CARD: egui::Vec2 = vec2(340.0, 280.0);
const PICTURE_HEIGHT: f32 = 190.0;
const GAP: f32 = 18.0;
/// Seconds of a game that run before its picture is taken.
const POSING: f64 = 4.0;

pub struct Menu {
    games: &'static [GameKind],
    options: Options,
    /// One more is made on each frame, so that the window opens at once.
    pictures: Vec<Option<(Picture, (Vec2, Vec2))>>,
    refusal: Option<String>,
}

impl Menu {
    pub fn new(games: &'static [GameKind], options: Options) -> Self {
        Self { games, options, pictures: Vec::new(), refusal: None }
    }

    /// Gives the game that was chosen.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Played> {
        if let Some(game) = self.games.get(self.pictures.len()) {
            self.pictures.push(pose(game).ok());
            ui.ctx().request_repaint();
        }
        let frame = egui::Frame::new().fill(theme::BACKGROUND);
        let page = egui::CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            let room = ui.available_size();
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.page(ui, room)).inner
        });
        let started =
            Scenario::of_game(page.inner?).and_then(|game| Played::new(game, &self.options));
        self.refusal = started.as_ref().err().map(Error::to_string);
        ui.ctx().request_repaint();
        started.ok()
    }

    fn page(&mut self, ui: &mut Ui, room: egui::Vec2) -> Option<&'static GameKind> {
        let columns = ((room.x / (CARD.x + GAP)) as usize).clamp(1, 3);
        let grid = vec2(columns as f32, self.games.len().div_ceil(columns) as f32)
            * (CARD + vec2(GAP, GAP));
        ui.add_space(((room.y - grid.y - 140.0) / 2.0).max(16.0));
        ui.vertical_centered(|ui| {
            ui.label(RichText::new("Wits").size(34.0).color(theme::TEXT));
            ui.weak("Play a game, and click any character to see what it is thinking.");
            self.refusal
                .iter()
                .for_each(|text| report(ui, "refusal", std::slice::from_ref(text), |_| ()));
        });
        ui.add_space(18.0);
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), grid.y), Sense::hover());
        let corner = (area.center_top() - vec2((grid.x - GAP) / 2.0, 0.0)).round();
        let mut chosen = None;
        for (at, game) in self.games.iter().enumerate() {
            let place =
                vec2((at % columns) as f32, (at / columns) as f32) * (CARD + vec2(GAP, GAP));
            let picture = self.pictures.get_mut(at).and_then(Option::as_mut);
            if card(ui, Rect::from_min_size(corner + place, CARD), game, picture) {
                chosen = Some(game);
            }
        }
        let own = "wits play SCENARIO   ·   wits inspect RECORDING   ·   wits inspect ADDRESS";
        ui.vertical_centered(|ui| {
            ui.weak("For your own brains and your own game:");
            ui.label(RichText::new(own).monospace().weak());
        });
        chosen
    }
}

/// Whether it was clicked.
fn card(
    ui: &mut Ui,
    rect: Rect,
    game: &GameKind,
    picture: Option<&mut (Picture, (Vec2, Vec2))>,
) -> bool {
    let response = ui.interact(rect, ui.scope_id().with(game.name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, game.name));
    ui.painter().rect_filled(rect, 6, theme::PANEL);
    let frame = rect.with_max_y(rect.top() + PICTURE_HEIGHT).shrink(6.0);
    if let Some((picture, (min, max))) = picture {
        let size = Vec2::new(frame.width(), frame.height());
        let scale = (size / (*max - *min)).max_element().clamp(3.0, 40.0);
        picture.paint(
            ui,
            frame,
            &View::centered((*min + *max) / 2.0, scale, size.x as u32, size.y as u32),
        );
    }
    let (painter, at) = (ui.painter(), frame.left_bottom() + vec2(8.0, 10.0));
    painter.text(at, Align2::LEFT_TOP, game.name, FontId::proportional(19.0), theme::TEXT);
    let about =
        painter.layout(game.about.into(), FontId::proportional(13.5), theme::MUTED, CARD.x - 28.0);
    painter.galley(at + vec2(0.0, 28.0), about, theme::MUTED);
    let edge = if response.hovered() || response.has_focus() { theme::ACCENT } else { theme::LINE };
    painter.rect_stroke(rect, 6, Stroke::new(1.0, edge), StrokeKind::Inside);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// A picture of a game under way, and the corners of what it shows.
fn pose(game: &GameKind) -> Result<(Picture, (Vec2, Vec2)), Error> {
    let mut run =
        Run::new(&Scenario::of_game(game)?, &Options { threads: 1, ..Options::default() })?;
    run.run_for(POSING)?;
    let mut picture = Picture::default();
    run.draw_with(&Look::new(Overlays { labels: false, ..run.overlays() }), &mut picture.drawing);
    picture.drawing.clear_text();
    Ok((picture, run.bounds()))
}
