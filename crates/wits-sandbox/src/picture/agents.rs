//! Draws a world's characters: bodies, cones, paths and states.

use wits::{EntityId, Name, Vec2, World, ground};

use super::{Color, Drawing, Pen, palette};

/// With more agents than this, a picture shows only bodies.
const MOST_DETAILED: usize = 200;

/// Draws every entity, and for each agent its cone, its path and its states, colored by the outermost.
pub fn everyone(world: &World, drawing: &mut Drawing) {
    let is_detailed = world.agents().nth(MOST_DETAILED).is_none();
    let mut kinds: Vec<String> = Vec::new();
    let mut color = |id: EntityId, kind: Name| {
        let state = world.mind(id).ok().and_then(|mind| mind.states().next());
        let word = state.or(world.word(kind)).unwrap_or_default();
        let index = kinds.iter().position(|known| known == word).unwrap_or_else(|| {
            kinds.push(word.into());
            kinds.len() - 1
        });
        palette::series(index)
    };
    let colors: Vec<_> = world.bodies().map(|body| (body.id, color(body.id, body.kind))).collect();
    for &(id, color) in colors.iter().filter(|_| is_detailed) {
        cone(world, id, color, drawing);
        path(world, id, color, drawing);
    }
    for &(id, color) in &colors {
        body(world, id, color, drawing);
        if is_detailed {
            label(world, id, color, drawing);
        }
    }
}

/// Draws what an agent could see now, cut by walls and shortened by bushes.
pub fn cone(world: &World, id: EntityId, color: Color, drawing: &mut Drawing) {
    let outline = world.sight_outline(id);
    if !outline.is_empty() {
        drawing.polygon(outline, color.alpha(0.16));
    }
}

/// Draws the rest of an agent's path.
pub fn path(world: &World, id: EntityId, color: Color, drawing: &mut Drawing) {
    let (Some(body), ahead @ [.., end]) = (world.body(id), world.path(id)) else { return };
    let points = ahead.iter().map(|waypoint| waypoint.position);
    drawing.polyline(
        [body.position].into_iter().chain(points).map(ground),
        Pen::dashed(color.alpha(0.8), 1.5),
    );
    drawing.circle(ground(end.position), 0.1, color);
}

/// Draws a character with a nose, or an object without.
pub fn body(world: &World, id: EntityId, color: Color, drawing: &mut Drawing) {
    if let Some(body) = world.body(id) {
        drawing.body(
            ground(body.position),
            body.radius,
            if body.is_object { Vec2::ZERO } else { ground(body.facing) },
            color,
        );
    }
}

/// Writes an entity's name and its states above it.
pub fn label(world: &World, id: EntityId, color: Color, drawing: &mut Drawing) {
    let Some(body) = world.body(id) else { return };
    let states: Vec<_> = world.mind(id).into_iter().flat_map(|mind| mind.states()).collect();
    let parts: Vec<_> = world
        .label(id)
        .map(String::from)
        .into_iter()
        .chain((!states.is_empty()).then(|| states.join(" > ")))
        .collect();
    if !parts.is_empty() {
        drawing.label(
            ground(body.position) - Vec2::Y * (body.radius + 0.35),
            parts.join(": "),
            color,
        );
    }
}
