//! Draws the creatures in the colors of their diets, with what they are after.

use wits::{Body, EntityId, Vec2, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Look, Pen, Role, Style, palette};

use super::{ATTACK, Dungeon, Food};

/// In the order of `Diet::ALL`.
const DIETS: [(&str, Color); 3] =
    [("carnivore", palette::RED), ("herbivore", palette::GREEN), ("omnivore", palette::YELLOW)];
const MEAT: Color = palette::PINK;
const PLANTS: Color = palette::CYAN;
const PLAYER: Color = palette::BLUE;

pub(super) fn draw(game: &Dungeon, stage: &Stage, look: &Look, drawing: &mut Drawing) {
    let world = &stage.world;
    let legend = DIETS.into_iter().chain([("player", PLAYER), ("meat", MEAT), ("plants", PLANTS)]);
    legend.for_each(|(name, color)| drawing.legend(name, color));
    for prop in world.bodies().filter(|body| body.is_object && body.is_solid) {
        drawing.circle(ground(prop.position), prop.radius, palette::WALL);
    }
    for (id, (food, _)) in &game.food {
        let color = if *food == Food::Meat { MEAT } else { PLANTS };
        stage.position(*id).into_iter().for_each(|at| drawing.circle(at, 0.18, color));
    }
    let color = |id: EntityId| match game.fighters.get(&id) {
        Some(fighter) if id != game.player => DIETS[fighter.diet as usize].1,
        _ if game.controller.is_dodging(stage) => palette::TEXT,
        _ => game.session.tint(PLAYER),
    };
    let style = |body: &Body| {
        let plain = Style::new(color(body.id));
        if body.id == game.player {
            return (!game.session.is_taken()).then_some(Style { role: Role::Player, ..plain });
        }
        let option = world.mind(body.id).ok()?.states().last().unwrap_or("idle");
        let label = format!("{}: {option}", world.word(body.kind).unwrap_or_default());
        let role = if matches!(option, "idle" | "forage") { Role::Extra } else { Role::Featured };
        Some(Style { role, label: Some(label), ..plain })
    };
    picture::overlays(world, look, style, drawing);
    for blow in stage.actions().filter(|action| action.name == ATTACK) {
        let ends = stage.position(blow.agent()).zip(stage.position(blow.entity("target")));
        if let Some((from, to)) = ends {
            drawing.line(from, to, Pen::solid(color(blow.agent()), 3.0));
            drawing.ring(to, 0.8, Pen::solid(palette::TEXT.alpha(0.7), 1.5));
        }
    }
    for (&id, fighter) in &game.fighters {
        let Some(body) = world.body(id).filter(|body| look.shows(ground(body.position), 3.0))
        else {
            continue;
        };
        let (at, below) = (ground(body.position), Vec2::Y * (body.radius + 0.25));
        picture::body(body, color(id), drawing);
        if fighter.health < 1.0 || id == game.player {
            drawing.bar(at + below, 1.0, fighter.health, color(id));
        }
        if id == game.player {
            drawing.bar(at + below + Vec2::Y * 0.25, 1.0, game.stamina, palette::ORANGE);
        }
    }
    game.session.draw(game.player, stage, drawing);
}
