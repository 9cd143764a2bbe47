//! Draws the guards in the colors of their states, with their cones, meters and leads.

use wits::{EntityId, Vec2, World, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Pen, palette};

use super::Stealth;

const STATES: [(&str, Color); 4] = [
    ("patrol", palette::BLUE),
    ("investigate", palette::YELLOW),
    ("chase", palette::RED),
    ("search", palette::PURPLE),
];
/// With more guards than this, only those near the player get a cone and a label.
const MOST_DETAILED: usize = 60;

pub(super) fn draw(game: &Stealth, stage: &Stage, drawing: &mut Drawing) {
    let world = &stage.world;
    STATES
        .into_iter()
        .chain([("player", palette::GREEN)])
        .for_each(|(name, color)| drawing.legend(name, color));
    let mut guards: Vec<_> = world.agents().filter(|id| *id != game.player).collect();
    guards.sort_by(|one, other| {
        stage.distance(*one, game.player).total_cmp(&stage.distance(*other, game.player))
    });
    let detailed = &guards[..guards.len().min(MOST_DETAILED)];
    for &guard in detailed {
        picture::cone(world, guard, color(world, guard), drawing);
        picture::path(world, guard, color(world, guard), drawing);
    }
    picture::path(world, game.player, palette::GREEN, drawing);
    draw_footstep(game, stage, drawing);
    guards.iter().for_each(|guard| picture::body(world, *guard, color(world, *guard), drawing));
    picture::body(world, game.player, palette::GREEN, drawing);
    picture::label(world, game.player, palette::GREEN, drawing);
    for &guard in detailed {
        picture::label(world, guard, color(world, guard), drawing);
        let contact =
            world.perception(guard).ok().and_then(|perception| perception.contact(game.player));
        let (Some(contact), Some(at)) =
            (contact.filter(|contact| contact.meter > 0.0), stage.position(guard))
        else {
            continue;
        };
        drawing.bar(at + Vec2::Y * 0.7, 1.2, contact.meter, color(world, guard));
        if !contact.visible {
            drawing.ring(ground(contact.position), 0.35, Pen::dashed(color(world, guard), 1.5));
        }
    }
}

fn color(world: &World, guard: EntityId) -> Color {
    let state = world.mind(guard).ok().and_then(|mind| mind.states().next());
    STATES
        .into_iter()
        .find(|(name, _)| Some(*name) == state)
        .map_or(palette::GRAY, |(_, color)| color)
}

/// A ring that grows with the footstep's loudness, and fades.
fn draw_footstep(game: &Stealth, stage: &Stage, drawing: &mut Drawing) {
    let (tick, at, loudness) = game.footstep;
    let age =
        (stage.world.rate().seconds(stage.world.tick().since(tick)) / game.settings.stride) as f32;
    if age < 1.0 && loudness > 0.0 {
        drawing.ring(
            ground(at),
            6.0 * loudness * (0.3 + 0.7 * age),
            Pen::solid(palette::GREEN.alpha(0.6 * (1.0 - age)), 1.5),
        );
    }
}
