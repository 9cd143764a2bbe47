//! Picks whose overlays are drawn, and gathers them from a world.

use wits::{Body, World, ground};

use super::{Color, Drawing, Look, Markings, Overlays, Pen, Ripple, Scope, palette};

/// With more agents than this to mark, only the selected one is marked.
const MOST_MARKED: usize = 200;
/// How far outside the view an agent may stand and still have its cone or path reach in.
const MARGIN: f32 = 8.0;
/// How far a noise of loudness 1 is drawn when nobody in view has ears.
pub const USUAL_HEARING: f32 = 8.0;

/// How a game wants one agent's overlays to look.
pub struct Style {
    /// Their color.
    pub color: Color,
    /// Which of them it gets while it is not selected.
    pub part: Part,
    /// In place of its name and states, while it is not selected.
    pub label: Option<String>,
}

impl Style {
    /// For an agent that the game features, with its name and states as its label.
    pub fn new(color: Color) -> Self {
        Self { color, part: Part::Featured, label: None }
    }
}

/// What an agent is to a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// It gets every overlay.
    Featured,
    /// It gets none under [`Scope::Featured`].
    Extra,
    /// A scripted player, whose senses are of no interest.
    Player,
}

/// Draws the agents' overlays that are switched on, the noises, and a ring around the selected
/// entity. An agent for which `style` gives none has no overlays.
pub fn overlays(
    world: &World,
    look: &Look,
    mut style: impl FnMut(&Body) -> Option<Style>,
    drawing: &mut Drawing,
) {
    let (switches, selected) = (look.overlays, look.selected.and_then(|id| world.body(id)));
    let is_wanted = Overlays { navmesh: false, noises: false, scope: Scope::Everyone, ..switches }
        != Overlays::NONE;
    let in_view = || {
        let bodies = world.bodies().filter(|body| look.shows(ground(body.position), MARGIN));
        bodies.filter(|body| world.mind(body.id).is_ok())
    };
    let mut marked: Vec<_> = (in_view()
        .take_while(|_| is_wanted && switches.scope != Scope::Selected))
    .filter(|body| Some(body.id) != look.selected)
    .filter_map(|body| Some((body, style(body)?)))
    .filter(|(_, style)| switches.scope == Scope::Everyone || style.part != Part::Extra)
    .take(MOST_MARKED + 1)
    .collect();
    if marked.len() > MOST_MARKED {
        marked.clear();
    }
    // The first label has the best claim to its place.
    marked.splice(..0, selected.and_then(|body| Some((body, Style::new(style(body)?.color)))));

    let objects = world.bodies().take_while(|_| switches.claims && !marked.is_empty());
    let claims: Vec<_> = (objects.filter(|object| look.shows(ground(object.position), MARGIN)))
        .flat_map(|object| world.holders(object.id).map(move |holder| (holder, object)))
        .collect();
    for (body, Style { color, part, label }) in marked {
        let senseless = Overlays { cones: false, meters: false, last_known: false, ..switches };
        let own = if part == Part::Player { senseless } else { switches };
        let mut markings = Markings::of(world, body, &own);
        let held = claims.iter().filter(|(holder, _)| *holder == body.id);
        markings.claims =
            held.map(|(_, object)| (ground(object.position), object.radius)).collect();
        markings.label = label.filter(|_| switches.labels).unwrap_or(markings.label);
        markings.draw(color, drawing);
    }
    if switches.noises && world.recent_noises().next().is_some() {
        let keenest = || {
            let ears = in_view().take(MOST_MARKED).filter_map(|body| world.hearing_range(body.id));
            ears.reduce(f32::max)
        };
        let range = look.selected.and_then(|id| world.hearing_range(id)).or_else(keenest);
        noises(world, range.unwrap_or(USUAL_HEARING), look, drawing);
    }
    if let Some(body) = selected {
        drawing.ring(ground(body.position), body.radius + 0.35, Pen::solid(palette::TEXT, 2.0));
    }
}

fn noises(world: &World, hearing_range: f32, look: &Look, drawing: &mut Drawing) {
    for (tick, position, loudness) in world.recent_noises() {
        let age = world.tick_rate().seconds(world.tick().since(tick)) as f32;
        let ripple = Ripple { position: ground(position), reach: loudness * hearing_range, age };
        if look.shows(ripple.position, ripple.reach) {
            ripple.draw(drawing);
        }
    }
}
