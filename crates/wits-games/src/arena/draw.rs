//! Draws the fighters with their health and shields, and the blows that are winding up.

use wits::{Body, Vec2, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Look, Pen, Role, Scope, Style, palette};

use super::combat::{FIREBALL_RADIUS, STRIKE_REACH, is_open};
use super::{Arena, Post};

const KINDS: [(&str, Color); 4] = [
    ("grunt", palette::BLUE),
    ("charger", palette::YELLOW),
    ("hunter", palette::RED),
    ("dragon", palette::PURPLE),
];
/// Seconds for which a strike shows.
const FLASH: f32 = 0.2;

pub(super) fn draw(game: &Arena, stage: &Stage, look: &Look, drawing: &mut Drawing) {
    let (world, player) = (&stage.world, &game.player);
    KINDS.into_iter().for_each(|(name, color)| drawing.legend(name, color));
    drawing.legend("player", palette::GREEN);
    drawing.legend("shield", palette::CYAN);
    if look.overlays.paths && look.overlays.scope != Scope::Selected && !game.session.is_taken() {
        let lap = world.route("lap").iter().copied().map(ground);
        drawing.outline(lap, Pen::dashed(palette::GREEN.alpha(0.2), 1.0));
    }
    let style = |body: &Body| match body.id == player.id {
        true if game.session.is_taken() => None,
        true => Some(Style { role: Role::Player, ..Style::new(palette::GREEN) }),
        false => Some(Style::new(color(world.word(body.kind).unwrap_or_default()))),
    };
    picture::overlays(world, look, style, drawing);
    for action in stage.actions() {
        if let (Some(at), Some(reach)) =
            (stage.position(action.agent()), action.arg("reach").number())
        {
            let reach = reach as f32;
            drawing.circle(at, reach * action.progress(world.tick()), palette::ORANGE.alpha(0.2));
            drawing.ring(at, reach, Pen::solid(palette::ORANGE.alpha(0.6), 1.5));
        }
    }
    if let Some(body) = world.body(player.id) {
        let at = ground(body.position);
        if player.struck_at.is_some_and(|tick| stage.since(tick) < FLASH) {
            drawing.circle(at, STRIKE_REACH, palette::GREEN.alpha(0.3));
        }
        let color = if game.controller.is_dodging(stage) { palette::CYAN } else { palette::GREEN };
        picture::body(body, game.session.tint(color), drawing);
        let health = f32::from(player.health) / f32::from(game.settings.health);
        drawing.bar(at + Vec2::Y * 0.7, 1.4, health, palette::GREEN);
    }
    game.posts.iter().for_each(|post| draw_enemy(post, stage, drawing));
    for ball in &game.fireballs {
        let tail = ball.position - ball.velocity * 0.15;
        drawing.line(tail, ball.position, Pen::solid(palette::ORANGE.alpha(0.5), 4.0));
        drawing.circle(ball.position, FIREBALL_RADIUS, palette::ORANGE);
    }
    game.session.draw(player.id, stage, drawing);
}

fn color(brain: &str) -> Color {
    KINDS.into_iter().find(|(name, _)| *name == brain).map_or(palette::GRAY, |(_, color)| color)
}

fn draw_enemy(post: &Post, stage: &Stage, drawing: &mut Drawing) {
    let (world, id) = (&stage.world, post.enemy);
    let color = color(&post.brain);
    let Some(body) = world.body(id) else {
        return drawing.ring(ground(post.home), 0.4, Pen::dashed(color.alpha(0.5), 1.5));
    };
    let at = ground(body.position);
    picture::body(body, color, drawing);
    if !is_open(stage, id) {
        let facing = ground(body.facing);
        let rim = |side: f32| {
            at + (facing + facing.perp() * side).normalize_or_zero() * (body.radius + 0.25)
        };
        drawing.polyline([-1.5, -0.5, 0.0, 0.5, 1.5].map(rim), Pen::solid(palette::CYAN, 3.0));
    }
    let health = stage.number(id, "health") / post.full_health;
    drawing.bar(at + Vec2::Y * (body.radius + 0.45), 1.0 + body.radius, health as f32, color);
}
