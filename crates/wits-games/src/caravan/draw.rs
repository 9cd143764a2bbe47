//! Draws the things on the ground, and the units with their jobs, cargo and wounds.

use wits::{Activity, Body, Vec2, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Pen, palette};

use super::{STRIKE, WAR_CRY, flag, goods, number};

const LEAVES: Color = Color::hex(0x3f9160);
const TIMBER: Color = Color::hex(0xc08a52);
/// Only this many units get a path and a label.
const MOST_DETAILED: usize = 48;

pub(super) fn draw(stage: &Stage, drawing: &mut Drawing) {
    let legend = [
        ("worker", palette::BLUE),
        ("cadet", palette::YELLOW),
        ("bandit", palette::RED),
        ("food", palette::PINK),
        ("wood", TIMBER),
    ];
    legend.into_iter().for_each(|(name, color)| drawing.legend(name, color));
    let world = &stage.world;
    world.bodies().filter(|body| body.is_object).for_each(|body| thing(stage, body, drawing));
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
    for (index, activity) in world.activities().enumerate() {
        if let Some(body) = world.body(activity.agent).filter(|body| body.visibility > 0.0) {
            unit(stage, body, activity, index < MOST_DETAILED, drawing);
        }
    }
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
            let is_falling = flag(stage, body.id, "is_falling");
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
            let count = (number(stage, body.id, "stock") / 4.0).ceil() as usize;
            for berry in berries.into_iter().take(count) {
                drawing.circle(at + Vec2::from(berry), 0.12, palette::PINK);
            }
        }
        _ => picture::body(&stage.world, body.id, palette::GRAY, drawing),
    }
}

fn unit(stage: &Stage, body: &Body, activity: Activity, is_detailed: bool, drawing: &mut Drawing) {
    let (world, id, at) = (&stage.world, body.id, ground(body.position));
    let roles = [("is_bandit", palette::RED), ("is_cadet", palette::YELLOW)];
    let color = roles
        .into_iter()
        .find(|(key, _)| flag(stage, id, key))
        .map_or(palette::BLUE, |role| role.1);
    if is_detailed {
        picture::path(world, id, color.alpha(0.5), drawing);
        drawing.label(at - Vec2::Y * 0.7, activity.name.unwrap_or_default(), color);
    }
    if world.effects(id).next().is_some() {
        drawing.ring(at, body.radius + 0.2, Pen::dashed(palette::RED, 2.0));
    }
    picture::body(world, id, color, drawing);
    for (good, color) in [(goods::FOOD, palette::PINK), (goods::WOOD, TIMBER)] {
        if number(stage, id, good.cargo) > 0.0 {
            drawing.circle(at - ground(body.facing) * 0.4, 0.22, color);
        }
    }
    let health = number(stage, id, "health") / number(stage, id, "most_health");
    if health < 1.0 {
        drawing.bar(at + Vec2::Y * 0.65, 1.0, health as f32, color);
    }
}
