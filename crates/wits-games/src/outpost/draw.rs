//! Draws the defenders in the colors of their goals, with their health and their attacks.

use wits::{EntityId, Vec2, World, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Pen, palette};

use super::Outpost;
use super::combat::{number, weapon};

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
/// Only this many defenders get a cone and a label.
const MOST_DETAILED: usize = 30;

pub(super) fn draw(game: &Outpost, stage: &Stage, drawing: &mut Drawing) {
    let world = &stage.world;
    GOALS.into_iter().for_each(|(name, _, color)| drawing.legend(name, color));
    drawing.legend("player", palette::GREEN);
    let standing = || {
        let all = game.fighters.iter().enumerate().filter(|(_, fighter)| fighter.fell_at.is_none());
        all.map(|(index, fighter)| {
            (index, fighter.id, if index == 0 { palette::GREEN } else { color(world, fighter.id) })
        })
    };
    for fighter in &game.fighters {
        drawing.ring(ground(fighter.home), 0.7, Pen::dashed(palette::GRAY.alpha(0.6), 1.0));
        if let Some(at) = stage.position(fighter.id).filter(|_| fighter.fell_at.is_some()) {
            for arm in [Vec2::new(0.3, 0.3), Vec2::new(0.3, -0.3)] {
                drawing.line(at - arm, at + arm, Pen::solid(palette::GRAY, 2.5));
            }
        }
    }
    for (index, id, color) in standing().take(MOST_DETAILED) {
        if index > 0 {
            picture::cone(world, id, color, drawing);
        }
        picture::path(world, id, color, drawing);
        picture::label(world, id, color, drawing);
    }
    draw_attacks(stage, drawing);
    for (_, id, color) in standing() {
        picture::body(world, id, color, drawing);
        let [health, full] =
            ["health", "full_health"].map(|key| number(stage, id, key).unwrap_or(1.0));
        let at = stage.position(id).unwrap_or_default();
        drawing.bar(at + Vec2::Y * 0.7, 1.2, (health / full) as f32, color);
    }
}

fn color(world: &World, id: EntityId) -> Color {
    let goal_of =
        |state: &str| GOALS.iter().find(|(goal, like, _)| *goal == state || like.contains(&state));
    let goal = world.mind(id).ok().and_then(|mind| mind.states().find_map(goal_of));
    goal.map_or(palette::BLUE, |(.., color)| *color)
}

/// A blow is a ring that grows to its reach, and a shot an arrow that grows to its target.
fn draw_attacks(stage: &Stage, drawing: &mut Drawing) {
    for action in stage.actions() {
        let ends = stage.position(action.agent()).zip(stage.position(action.entity("target")));
        let (Some(weapon), Some((from, to))) = (weapon(action), ends) else { continue };
        let (progress, pen) =
            (action.progress(stage.world.tick()), Pen::solid(palette::ORANGE, 2.0));
        if weapon.reach > 3.0 {
            drawing.arrow(from, from.lerp(to, progress), pen);
        } else {
            drawing.ring(from, weapon.reach * progress, pen);
        }
    }
}
