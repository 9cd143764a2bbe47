//! Draws any world, with no game to say how it should look.

use wits::internal::States;
use wits::{Body, Vec2, World, ground};

use super::{Color, Drawing, Look, Pen, Style, navmesh, overlays, palette};

/// Replaces the drawing with a world: its [`backdrop`], and [`everyone`] in it.
pub fn world(world: &World, look: &Look, drawing: &mut Drawing) {
    backdrop(world, look, drawing);
    everyone(world, look, drawing);
}

/// Replaces the drawing with a world's level and links, and its navmesh if that is switched on.
pub fn backdrop(world: &World, look: &Look, drawing: &mut Drawing) {
    drawing.clear();
    match world.level() {
        Some(level) => drawing.level(level),
        None => drawing.share_level(None),
    }
    if let Some(mesh) = world.navmesh().filter(|_| look.overlays.navmesh) {
        navmesh(mesh, drawing);
    }
    for (_, link) in world.links() {
        drawing.arrow(ground(link.from), ground(link.to), Pen::dashed(palette::PINK, 1.5));
    }
}

/// Draws every entity in view with its overlays, colored by its outermost state or else its kind.
pub fn everyone(world: &World, look: &Look, drawing: &mut Drawing) {
    let word = |body: &Body| {
        let state = world.mind(body.id).ok().and_then(States::outermost_of);
        state.or(world.word(body.kind)).unwrap_or_default()
    };
    let key = drawing.color_key(world.bodies().map(word));
    let color = |body: &Body| key.color(word(body));
    overlays(world, look, |body| Some(Style::new(color(body))), drawing);
    for entity in world.bodies().filter(|body| look.shows(ground(body.position), body.radius * 2.0))
    {
        body(entity, color(entity), drawing);
    }
}

/// Draws a character with a nose, or an object without.
pub fn body(body: &Body, color: Color, drawing: &mut Drawing) {
    let facing = if body.is_object { Vec2::ZERO } else { ground(body.facing) };
    drawing.body(ground(body.position), body.radius, facing, color);
}
