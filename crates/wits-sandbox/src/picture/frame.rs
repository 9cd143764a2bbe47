//! Draws a [`Frame`], whether it comes from a world, a recording or a live game.

use wits::debug::{BodyStyle, Entity, Focus, Frame, Ground};
use wits::{Body, Vec2, Vec3, World, ground};

use super::overlays::{OFF_FLOOR, draw_overlays, gather};
use super::{Color, Drawing, Floor, Look, Pen, Scope, Style, navmesh, palette, walls};

/// With more objects than this, their names would hide the picture. With more agents, labels could
/// not keep off them all.
const MOST_NAMED: usize = 24;

/// Replaces the drawing with a frame. An entity is colored by its outermost state, or else its kind.
/// A few objects are gray instead, and have their names beneath them.
pub fn frame(frame: &Frame, look: &Look, drawing: &mut Drawing) {
    backdrop(&frame.ground, look, drawing);
    entities(frame, look, drawing);
}

/// Replaces the drawing with the [`frame`] of a world.
pub fn world(world: &World, look: &Look, drawing: &mut Drawing) {
    frame(&whole_frame(world, look), look, drawing);
}

/// Draws the entities of a world as [`frame`] does, over a backdrop that is there already.
pub fn everyone(world: &World, look: &Look, drawing: &mut Drawing) {
    entities(&whole_frame(world, look), look, drawing);
}

/// Draws only the overlays, for a game that draws the bodies itself. An agent for which `style`
/// gives none has no overlays.
pub fn overlays(
    world: &World,
    look: &Look,
    style: impl Fn(&Body) -> Option<Style>,
    drawing: &mut Drawing,
) {
    let focus = Focus { is_overlays_only: true, ..look.focus() };
    let frame = gather(world, look, focus, &style);
    draw_overlays(&frame, look, |entity| style(world.body(entity.id)?), drawing);
}

/// Replaces the drawing with a level, its walls and links, and its navmesh if that is switched on.
pub fn backdrop(terrain: &Ground, look: &Look, drawing: &mut Drawing) {
    drawing.clear();
    drawing.share_level(terrain.level.clone());
    if let Some(mesh) = terrain.navmesh.as_deref().filter(|_| look.overlays.navmesh) {
        navmesh(mesh, look.floor, drawing);
    }
    if let Some(geometry) = &terrain.geometry {
        walls(geometry, terrain.navmesh.as_deref(), look.floor, drawing);
    }
    terrain.links.iter().for_each(|ends| link(*ends, look.floor, drawing));
}

pub(super) fn link([from, to]: [Vec3; 2], floor: Option<Floor>, drawing: &mut Drawing) {
    if floor.is_none_or(|floor| floor.touches(&[from, to])) {
        drawing.arrow(ground(from), ground(to), Pen::dashed(palette::PINK, 1.5));
    }
}

/// Draws a character with a nose, or an object without.
pub fn body(body: &Body, color: Color, drawing: &mut Drawing) {
    let facing = if body.is_object { Vec2::ZERO } else { ground(body.facing) };
    drawing.body(ground(body.position), body.radius, facing, color);
}

fn whole_frame(world: &World, look: &Look) -> Frame {
    gather(world, look, look.focus(), |_| Some(Style::new(palette::GRAY)))
}

/// A frame may come from another program, so no index in it is trusted.
fn entities(frame: &Frame, look: &Look, drawing: &mut Drawing) {
    let is_object =
        |entity: &Entity| frame.style(entity).is_some_and(|it| it.is_object && !it.is_group);
    let names_objects = look.overlays.labels
        && look.overlays.scope != Scope::Selected
        && frame.entities.iter().filter(|it| is_object(it)).nth(MOST_NAMED).is_none();
    let is_keyed = |style: &&BodyStyle| match style.is_group {
        true => style.brain.is_some(),
        false => !(style.is_object && names_objects),
    };
    let key = drawing.color_key(frame.styles.iter().filter(is_keyed).map(color_word));
    let color_of =
        |style| if is_keyed(&style) { key.color(color_word(style)) } else { palette::LOW_WALL };
    let colors: Vec<_> = frame.styles.iter().map(color_of).collect();
    let color = |entity: &Entity| colors.get(entity.style as usize).copied();
    let in_view = || frame.entities.iter().filter(|it| look.shows(it.position, it.radius * 2.0));
    let objects = || in_view().filter(|it| is_object(it));
    // These come first, so that they hold still while the labels of passers-by make way.
    for object in objects().filter(|it| names_objects && look.shows_height(it.height)) {
        let kind = frame.style(object).map_or("", |style| &style.kind);
        let name = frame.label(object.id).unwrap_or(kind);
        drawing.label_below(object.position + Vec2::Y * object.radius, name, palette::GRAY);
    }
    if frame.agents().nth(MOST_NAMED).is_none() {
        for (agent, _) in frame.agents().filter(|(it, _)| look.shows_height(it.height)) {
            drawing.keep_clear(agent.position - agent.radius, agent.position + agent.radius);
        }
    }
    draw_overlays(frame, look, |entity| color(entity).map(Style::new), drawing);
    for entity in objects().chain(in_view().filter(|it| !is_object(it))) {
        let Some((style, color)) = frame.style(entity).zip(color(entity)) else { continue };
        if style.is_group {
            continue;
        }
        let facing = if style.is_object { Vec2::ZERO } else { entity.facing };
        if look.shows_height(entity.height) {
            drawing.body(entity.position, entity.radius, facing, color);
        } else if look.selected == Some(entity.id) {
            drawing.circle(entity.position, entity.radius, color.alpha(OFF_FLOOR));
        }
    }
}

fn color_word(style: &BodyStyle) -> &str {
    style.states.outermost().unwrap_or(&style.kind)
}
