//! Draws the defenders in the colors of their goals, with their health and their attacks.

use wits::{Body, EntityId, Vec2, World, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Look, Pen, Role, Style, palette};

use super::Outpost;
use super::combat::{WEAPONS, Weapon, weapon};
use super::play::CAMP_RADIUS;

/// Each of the soldier's goals, and the veteran's states that are like it.
const GOALS: [(&str, &[&str], Color); 7] = [
    ("rest", &["heal"], palette::GRAY),
    ("patrol", &[], palette::BLUE),
    ("investigate", &["search"], palette::YELLOW),
    ("attack", &["engage", "close_in", "shoot", "jab", "smash"], palette::RED),
    ("stay_alive", &["dodge"], palette::CYAN),
    ("flee", &["retreat"], palette::PURPLE),
    ("calm_down", &[], palette::PINK),
];

pub(super) fn draw(game: &Outpost, stage: &Stage, look: &Look, drawing: &mut Drawing) {
    let world = &stage.world;
    GOALS.into_iter().for_each(|(name, _, color)| drawing.legend(name, color));
    drawing.legend("player", palette::GREEN);
    let player = &game.fighters[0];
    if game.session.is_taken() {
        drawing.circle(ground(player.home), CAMP_RADIUS, palette::GREEN.alpha(0.12));
        drawing.label(ground(player.home) + Vec2::Y * CAMP_RADIUS, "camp", palette::GREEN);
    }
    for fighter in &game.fighters {
        drawing.ring(ground(fighter.home), 0.7, Pen::dashed(palette::GRAY.alpha(0.6), 1.0));
        if let Some(at) = stage.position(fighter.id).filter(|_| fighter.fell_at.is_some()) {
            for arm in [Vec2::new(0.3, 0.3), Vec2::new(0.3, -0.3)] {
                drawing.line(at - arm, at + arm, Pen::solid(palette::GRAY, 2.5));
            }
        }
    }
    let style = |body: &Body| match body.id == player.id {
        _ if stage.number(body.id, "health") <= 0.0 => None,
        true if game.session.is_taken() => None,
        true => Some(Style { role: Role::Player, ..Style::new(palette::GREEN) }),
        false => Some(Style::new(color(world, body.id))),
    };
    picture::overlays(world, look, style, drawing);
    for action in stage.actions() {
        if let Some(weapon) = weapon(action) {
            let ends = (action.agent(), action.entity("target"));
            draw_attack(weapon, ends, action.progress(world.tick()), stage, drawing);
        }
    }
    if let Some((swing, weapon)) =
        game.raid.swing.and_then(|one| Some((one, WEAPONS.get(one.weapon)?)))
    {
        let progress = stage.since(swing.began) / weapon.wind_up;
        draw_attack(weapon, (player.id, swing.target), progress, stage, drawing);
    }
    let standing = game.fighters.iter().filter(|fighter| fighter.fell_at.is_none());
    for body in standing.filter_map(|fighter| world.body(fighter.id)) {
        let color = match body.id == player.id {
            true if game.raid.controller.is_dodging(stage) => palette::CYAN,
            true => palette::GREEN,
            false => color(world, body.id),
        };
        picture::body(body, color, drawing);
        let health = stage.number(body.id, "health") / stage.number(body.id, "full_health");
        drawing.bar(ground(body.position) + Vec2::Y * 0.7, 1.2, health as f32, color);
    }
    game.session.draw(player.id, stage, drawing);
}

fn color(world: &World, id: EntityId) -> Color {
    let goal_of =
        |state: &str| GOALS.iter().find(|(goal, like, _)| *goal == state || like.contains(&state));
    let goal = world.mind(id).ok().and_then(|mind| mind.states().find_map(goal_of));
    goal.map_or(palette::BLUE, |(.., color)| *color)
}

/// A blow is a ring that grows to its reach, and a shot an arrow that grows to its target.
fn draw_attack(
    weapon: &Weapon,
    (attacker, target): (EntityId, EntityId),
    progress: f32,
    stage: &Stage,
    drawing: &mut Drawing,
) {
    let Some((from, to)) = stage.position(attacker).zip(stage.position(target)) else { return };
    let pen = Pen::solid(palette::ORANGE, 2.0);
    if weapon.reach > 3.0 {
        drawing.arrow(from, from.lerp(to, progress), pen);
    } else {
        drawing.ring(from, weapon.reach * progress, pen);
    }
}
