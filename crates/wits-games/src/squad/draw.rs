//! Draws the soldiers in the colors of their states, with their calls and everyone's shots.

use wits::{Body, EntityId, Vec2, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Look, Pen, Role, Style, palette};

use super::{FULL_HEALTH, Squad, is_up};

const STATES: [(&str, Color); 6] = [
    ("patrol", palette::BLUE),
    ("take_cover", palette::YELLOW),
    ("suppress", palette::ORANGE),
    ("flank", palette::RED),
    ("search", palette::PURPLE),
    ("fall_back", palette::PINK),
];

pub(super) fn draw(game: &Squad, stage: &Stage, look: &Look, drawing: &mut Drawing) {
    let world = &stage.world;
    for (name, color) in STATES.into_iter().chain([("intruder", palette::GREEN)]) {
        drawing.legend(name, color);
    }
    let state = |id| world.mind(id).ok().and_then(|mind| mind.states().last()).unwrap_or_default();
    let color = |id: EntityId| match id == game.intruder {
        true => game.session.tint(palette::GREEN),
        false => STATES.into_iter().find(|it| it.0 == state(id)).map_or(palette::GRAY, |it| it.1),
    };
    let order = world.groups().find_map(|id| world.word(world.get(id, "order").ok()?.name()?));
    if let Some((order, extent)) = order.zip(stage.extent()) {
        drawing.label(Vec2::new(extent.x / 2.0, 0.9), format!("order: {order}"), palette::TEXT);
    }
    for &(id, cue, _) in &game.calls {
        if let Some((at, word)) = stage.position(id).zip(world.word(cue)) {
            let call = format!("\"{}!\"", word.replace('_', " "));
            drawing.label_below(at + Vec2::Y * 0.5, call, palette::TEXT);
        }
    }
    let style = |body: &Body| {
        let (id, style) = (body.id, Style::new(color(body.id)));
        if id == game.intruder {
            return (!game.session.is_taken()).then_some(Style { role: Role::Player, ..style });
        }
        // One label for each state, since more would hide soldiers who stand together.
        let is_first = game.soldiers(stage).find(|it| state(*it) == state(id)) == Some(id);
        Some(Style { label: Some(if is_first { state(id) } else { "" }.into()), ..style })
    };
    picture::overlays(world, look, style, drawing);
    for shot in &game.shots {
        let [from, to] = shot.line;
        drawing.line(from, to, Pen::solid(color(shot.by), 1.5));
        if shot.has_hit {
            drawing.ring(to, 0.55, Pen::solid(palette::TEXT, 2.0));
        }
    }
    for body in game.fighters.iter().filter_map(|it| world.body(it.0)) {
        let (at, health) = (ground(body.position), stage.number(body.id, "health") / FULL_HEALTH);
        if !is_up(body.id, stage) {
            for arm in [Vec2::splat(0.3), Vec2::new(0.3, -0.3)] {
                drawing.line(at - arm, at + arm, Pen::solid(palette::GRAY, 2.5));
            }
            continue;
        }
        picture::body(body, color(body.id), drawing);
        if health < 1.0 {
            drawing.bar(at - Vec2::Y * (body.radius + 0.2), 1.0, health as f32, palette::GREEN);
        }
    }
    game.session.draw(game.intruder, stage, drawing);
}
