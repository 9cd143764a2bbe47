//! Draws the lots in the colors of their trades, and the people in the colors of what they are about.

use wits::{Body, Name, Vec2, World, ground};
use wits_sandbox::Stage;
use wits_sandbox::picture::{self, Color, Drawing, Look, Pen, Role, Scope, Style, palette};

use super::layout::{LOT, Lot, Place};
use super::{Town, WANTED};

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

/// The most lots in view for which there are signs, and featured people.
const MOST_DETAILED: usize = 48;
/// With more lots in view than this, even the smallest dots would hide the streets.
const MOST_DOTTED: usize = 480;
/// Every nth villager is labeled with its whole stack of decisions.
const FEATURED_EVERY: usize = 20;

pub(super) fn draw(town: &Town, stage: &Stage, look: &Look, drawing: &mut Drawing) {
    let (layout, world) = (&town.layout, &stage.world);
    let lots = (0..layout.wards()).flat_map(|ward| layout.lots(ward));
    let lots: Vec<_> = lots.filter(|lot| look.shows(lot.corner + LOT / 2.0, LOT / 2.0)).collect();
    let is_detailed = lots.len() <= MOST_DETAILED;
    lots.iter().for_each(|lot| draw_lot(*lot, is_detailed, drawing));
    for (name, color) in PURSUITS.into_iter().chain([("guard", GUARD.1), ("thief", THIEF.1)]) {
        drawing.legend(name, color);
    }
    let is_person = |body: &Body| town.session.is_taken() && body.id == town.visit.player;
    let overlay_style = |body: &Body| {
        let role =
            if is_detailed && is_featured(world, body) { Role::Featured } else { Role::Extra };
        (!is_person(body)).then(|| Style { role, ..Style::new(color(world, body)) })
    };
    // From afar nobody is featured, which spares asking thousands of minds.
    let mut look = *look;
    if !is_detailed && look.overlays.scope == Scope::Featured {
        look.overlays.scope = Scope::Selected;
    }
    picture::overlays(world, &look, overlay_style, drawing);
    for body in world.bodies().filter(|body| look.shows(ground(body.position), 1.0)) {
        let at = ground(body.position);
        let color = if is_person(body) { palette::TEXT } else { color(world, body) };
        if lots.len() <= MOST_DOTTED {
            picture::body(body, color, drawing);
        } else {
            drawing.rectangle(at - 1.3 * body.radius, at + 1.3 * body.radius, color);
        }
        if body.faction == WANTED {
            drawing.ring(at, 0.9, Pen::solid(THIEF.1, 1.5));
        }
    }
    town.session.draw(town.visit.player, stage, drawing);
    for lot in lots.iter().filter(|_| is_detailed) {
        let (Some(sign), color) = style(lot.place) else { continue };
        let (min, max) = lot.buildings().next().unwrap_or((lot.corner, lot.corner + LOT));
        drawing.label((min + max) / 2.0, sign, color.mix(palette::TEXT, 0.5));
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

/// The guards, a few villagers, and all who are caught up in a theft.
fn is_featured(world: &World, body: &Body) -> bool {
    let state = world.mind(body.id).ok().and_then(|mind| mind.states().next());
    body.kind == GUARD.0
        || body.id.index().is_multiple_of(FEATURED_EVERY)
        || matches!(state, Some("escape" | "outcry"))
}

fn color(world: &World, body: &Body) -> Color {
    if let Some((_, color)) = [GUARD, THIEF].into_iter().find(|(kind, _)| *kind == body.kind) {
        return color;
    }
    let mut states = world.mind(body.id).into_iter().flat_map(|mind| mind.states());
    let pursuit = states.find_map(|state| PURSUITS.into_iter().find(|(name, _)| *name == state));
    pursuit.map_or(palette::GRAY, |(_, color)| color)
}
