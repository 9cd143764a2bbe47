//! Draws the things on the ground, and the units with their jobs, cargo and wounds.

use wits::{Body, EntityId, Vec2, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Look, Pen, Style, palette};

use super::{Caravan, STRIKE, WAR_CRY, goods};

const LEAVES: Color = Color::hex(0x3f9160);
const TIMBER: Color = Color::hex(0xc08a52);

pub(super) fn draw(game: &Caravan, stage: &Stage, look: &Look, drawing: &mut Drawing) {
    let legend = [
        ("worker", palette::BLUE),
        ("cadet", palette::YELLOW),
        ("bandit", palette::RED),
        ("food", palette::PINK),
        ("wood", TIMBER),
    ];
    legend.into_iter().for_each(|(name, color)| drawing.legend(name, color));
    let world = &stage.world;
    let in_view = || world.bodies().filter(|body| look.shows(ground(body.position), 3.0));
    in_view().filter(|body| body.is_object).for_each(|body| thing(stage, body, drawing));
    let style = |body: &Body| {
        let job = world.activity(body.id).ok()?.name.unwrap_or_default();
        (body.visibility > 0.0)
            .then(|| Style { label: Some(job.into()), ..Style::new(color(stage, body.id)) })
    };
    picture::overlays(world, look, style, drawing);
    for body in game.command.selection.iter().filter_map(|id| world.body(*id)) {
        drawing.circle(ground(body.position), body.radius + 0.3, palette::GREEN.alpha(0.25));
        drawing.ring(ground(body.position), body.radius + 0.3, Pen::solid(palette::GREEN, 1.5));
    }
    if let Some(body) = world.body(game.command.hovered) {
        drawing.ring(ground(body.position), body.radius + 0.5, Pen::dashed(palette::TEXT, 1.5));
    }
    for action in stage.actions() {
        let (Some(at), done) = (stage.position(action.agent()), action.progress(world.tick()))
        else {
            continue;
        };
        match (action.name, stage.position(action.entity("target"))) {
            (WAR_CRY, _) => {
                drawing.ring(
                    at,
                    8.0 * done,
                    Pen::solid(palette::YELLOW.alpha(1.0 - 0.7 * done), 3.0),
                );
            }
            (STRIKE, Some(foe)) => {
                drawing.line(at, at.lerp(foe, done), Pen::solid(palette::TEXT, 2.0))
            }
            _ => {}
        }
    }
    for body in in_view().filter(|body| !body.is_object && body.visibility > 0.0) {
        unit(stage, body, drawing);
    }
    game.session.draw(EntityId::NONE, stage, drawing);
}

fn color(stage: &Stage, unit: EntityId) -> Color {
    let roles = [("is_bandit", palette::RED), ("is_cadet", palette::YELLOW)];
    roles.into_iter().find(|(key, _)| stage.flag(unit, key)).map_or(palette::BLUE, |role| role.1)
}

fn thing(stage: &Stage, body: &Body, drawing: &mut Drawing) {
    let at = ground(body.position);
    match stage.world.word(body.kind).unwrap_or_default() {
        "caravan" => {
            for wheel in [Vec2::new(0.65, 0.6), Vec2::new(-0.65, 0.6)] {
                drawing.circle(at + wheel, 0.36, TIMBER);
            }
            drawing.rectangle(at - Vec2::new(1.1, 0.7), at + Vec2::new(1.1, 0.45), palette::TEXT);
        }
        "campfire" => {
            drawing.circle(at, 2.2, palette::ORANGE.alpha(0.1));
            drawing.circle(at, 0.45, palette::ORANGE);
            drawing.circle(at, 0.22, palette::YELLOW);
        }
        "tree" => {
            let is_falling = stage.flag(body.id, "is_falling");
            let up = if is_falling { Vec2::new(0.8, -0.6) } else { -Vec2::Y };
            drawing.line(at - up * 0.5, at, Pen::solid(TIMBER, 4.0));
            let crown =
                [at + up * 1.2, at + up.perp() * 0.65 - up * 0.1, at - up.perp() * 0.65 - up * 0.1];
            drawing.polygon(crown, LEAVES);
        }
        "log" => drawing.rectangle(at - Vec2::new(0.4, 0.13), at + Vec2::new(0.4, 0.13), TIMBER),
        "berries" => {
            drawing.circle(at, body.radius + 0.1, palette::BUSH);
            let berries = [(0.0, -0.27), (0.27, 0.05), (-0.27, 0.0), (0.0, 0.3)];
            let count = (stage.number(body.id, "stock") / 4.0).ceil() as usize;
            for berry in berries.into_iter().take(count) {
                drawing.circle(at + Vec2::from(berry), 0.12, palette::PINK);
            }
        }
        _ => picture::body(body, palette::GRAY, drawing),
    }
}

fn unit(stage: &Stage, body: &Body, drawing: &mut Drawing) {
    let (world, id, at) = (&stage.world, body.id, ground(body.position));
    let color = color(stage, id);
    if world.effects(id).next().is_some() {
        drawing.ring(at, body.radius + 0.2, Pen::dashed(palette::RED, 2.0));
    }
    picture::body(body, color, drawing);
    for (good, color) in [(goods::FOOD, palette::PINK), (goods::WOOD, TIMBER)] {
        if stage.number(id, good.cargo) > 0.0 {
            drawing.circle(at - ground(body.facing) * 0.4, 0.22, color);
        }
    }
    let health = stage.number(id, "health") / stage.number(id, "most_health");
    if health < 1.0 {
        drawing.bar(at + Vec2::Y * 0.65, 1.0, health as f32, color);
    }
}
