//! Draws the lots in the colors of their trades, and the people in the colors of what they are about.

use wits::{Body, Name, Vec2, World, ground};
use wits_sandbox::picture::{self, Color, Drawing, Pen, palette};

use super::WANTED;
use super::layout::{LOT, Layout, Lot, Place};

/// A villager has the color of its outermost state or option that is listed here.
const PURSUITS: [(&str, Color); 6] = [
    ("eat", palette::ORANGE),
    ("drink", palette::CYAN),
    ("earn", palette::YELLOW),
    ("stroll", palette::GREEN),
    ("evening", palette::PINK),
    ("night", palette::PURPLE),
];
const GUARD: (Name, Color) = (Name::new("guard"), palette::BLUE);
const THIEF: (Name, Color) = (Name::new("thief"), palette::RED);

/// The most wards for which there are signs, cones and labels.
const MOST_DETAILED: usize = 2;
/// With more wards than this, even the smallest dots would hide the streets.
const MOST_DOTTED: usize = 30;
/// Villagers whose whole stack of decisions is spelled out.
const FEATURED: usize = 5;

pub(super) fn draw(layout: &Layout, world: &World, drawing: &mut Drawing) {
    let is_detailed = layout.wards() <= MOST_DETAILED;
    let lots = || (0..layout.wards()).flat_map(|ward| layout.lots(ward));
    lots().for_each(|lot| draw_lot(lot, is_detailed, drawing));
    for (name, color) in PURSUITS.into_iter().chain([("guard", GUARD.1), ("thief", THIEF.1)]) {
        drawing.legend(name, color);
    }
    if is_detailed {
        draw_stories(world, drawing);
        for lot in lots() {
            let (Some(sign), color) = style(lot.place) else { continue };
            let (min, max) = lot.buildings().next().unwrap_or((lot.corner, lot.corner + LOT));
            drawing.label((min + max) / 2.0, sign, color.mix(palette::TEXT, 0.5));
        }
    }
    for body in world.bodies() {
        let (at, color) = (ground(body.position), color(world, body));
        if layout.wards() <= MOST_DOTTED {
            picture::body(world, body.id, color, drawing);
        } else {
            drawing.rectangle(at - 1.3 * body.radius, at + 1.3 * body.radius, color);
        }
        if body.faction == WANTED {
            drawing.ring(at, 0.9, Pen::solid(color, 1.5));
        }
    }
}

/// A place's sign and its color.
fn style(place: Place) -> (Option<&'static str>, Color) {
    match place {
        Place::Homes => (None, palette::WALL),
        Place::Field => (Some("field"), palette::YELLOW),
        Place::Mill => (Some("mill"), palette::YELLOW),
        Place::Bakery => (Some("bakery"), palette::ORANGE),
        Place::Well => (Some("well"), palette::CYAN),
        Place::Tavern => (Some("tavern"), palette::PINK),
        Place::Woods => (Some("woods"), palette::BUSH),
        Place::Jail => (Some("jail"), palette::BLUE),
    }
}

fn draw_lot(lot: Lot, is_detailed: bool, drawing: &mut Drawing) {
    let (_, color) = style(lot.place);
    // Muted, so that the people stand out.
    let tint = |share| palette::GROUND.mix(color, share);
    if lot.place != Place::Woods {
        drawing.rectangle(lot.corner, lot.corner + LOT, tint(0.1));
    }
    for (min, max) in lot.buildings() {
        drawing.rectangle(min, max, tint(0.4));
        if is_detailed {
            // The half of the roof that lies in the sun.
            let size = max - min;
            let half = if size.x >= size.y { Vec2::new(1.0, 0.5) } else { Vec2::new(0.5, 1.0) };
            drawing.rectangle(min, min + size * half, tint(0.52));
        }
    }
    if lot.place == Place::Field && is_detailed {
        for row in 0..LOT as u8 {
            let min = lot.corner + Vec2::new(0.3, f32::from(row) + 0.35);
            drawing.rectangle(min, min + Vec2::new(LOT - 0.6, 0.3), tint(0.22));
        }
    }
}

/// Spells out what a few villagers, and all who are caught up in a theft, are doing.
fn draw_stories(world: &World, drawing: &mut Drawing) {
    for (index, body) in world.bodies().enumerate() {
        let color = color(world, body);
        let state = world.mind(body.id).ok().and_then(|mind| mind.states().next());
        if body.kind == GUARD.0 {
            picture::cone(world, body.id, color, drawing);
        }
        if index < FEATURED || matches!(state, Some("chase" | "assist" | "escape")) {
            picture::path(world, body.id, color, drawing);
            picture::label(world, body.id, color, drawing);
        }
    }
}

fn color(world: &World, body: &Body) -> Color {
    if let Some((_, color)) = [GUARD, THIEF].into_iter().find(|(kind, _)| *kind == body.kind) {
        return color;
    }
    let mut states = world.mind(body.id).into_iter().flat_map(|mind| mind.states());
    let pursuit = states.find_map(|state| PURSUITS.into_iter().find(|(name, _)| *name == state));
    pursuit.map_or(palette::TEXT, |(_, color)| color)
}
