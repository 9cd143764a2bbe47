//! Draws the guards in the colors of their states, and for a person the loot and the exit.

use wits::{Body, Vec2, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Look, Pen, Role, Style, palette};

use super::Stealth;
use super::play::NEAR;

const STATES: [(&str, Color); 4] = [
    ("patrol", palette::BLUE),
    ("investigate", palette::YELLOW),
    ("chase", palette::RED),
    ("search", palette::PURPLE),
];

pub(super) fn draw(game: &Stealth, stage: &Stage, look: &Look, drawing: &mut Drawing) {
    let world = &stage.world;
    STATES
        .into_iter()
        .chain([("player", palette::GREEN)])
        .for_each(|(name, color)| drawing.legend(name, color));
    let color = |body: &Body| {
        if body.id == game.player {
            // The player is drawn dimmer while sneaking.
            return game.session.tint(palette::BUSH.mix(palette::GREEN, body.visibility.min(1.0)));
        }
        let state = world.mind(body.id).ok().and_then(|mind| mind.states().next());
        let known = STATES.into_iter().find(|(name, _)| Some(*name) == state);
        known.map_or(palette::GRAY, |(_, color)| color)
    };
    let style = |body: &Body| match body.id == game.player {
        true if game.session.is_taken() => None,
        true => Some(Style { role: Role::Player, ..Style::new(color(body)) }),
        false => Some(Style::new(color(body))),
    };
    picture::overlays(world, look, style, drawing);
    if game.session.is_taken() {
        draw_heist(game, drawing);
    }
    for body in world.bodies().filter(|body| look.shows(ground(body.position), 1.0)) {
        picture::body(body, color(body), drawing);
    }
    game.session.draw(game.player, stage, drawing);
}

fn draw_heist(game: &Stealth, drawing: &mut Drawing) {
    for &(at, taken) in game.heist.loot.iter().filter(|(_, taken)| *taken < 1.0) {
        drawing.circle(at, NEAR, palette::ORANGE.alpha(0.12));
        drawing.circle(at, NEAR * taken, palette::ORANGE.alpha(0.35));
        let gem = [(0.0, 0.4), (-0.4, -0.1), (-0.2, -0.35), (0.2, -0.35), (0.4, -0.1)];
        drawing.polygon(gem.map(|corner| at + Vec2::from(corner)), palette::ORANGE);
        drawing.polygon(gem[1..].iter().map(|corner| at + Vec2::from(*corner)), palette::YELLOW);
    }
    drawing.legend("loot", palette::ORANGE);
    let (exit, is_open) = (ground(game.entrance), game.heist.left() == 0);
    let color = if is_open { palette::GREEN } else { palette::GRAY };
    drawing.circle(exit, NEAR, color.alpha(0.15));
    drawing.ring(exit, NEAR, Pen::dashed(color, 2.0));
    drawing.label(exit - Vec2::Y * NEAR, "exit", color);
}
