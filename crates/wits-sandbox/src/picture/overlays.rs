//! Chooses whose overlays are drawn, and draws them from a frame.

use wits::debug::{AgentOverlay, Entity, Focus, Frame, Ground, Noise, SightCone};
use wits::sense::clarity;
use wits::{Body, Vec2, Vec3, World, ground, lift};

use super::look::MARGIN;
use super::{Color, Drawing, Floor, Look, Overlays, Pen, Scope, palette};

/// How far a noise of loudness 1 is drawn when nobody in view can hear.
const USUAL_HEARING: f32 = 8.0;
/// Seconds for which a noise shows.
const NOISE_SECONDS: f32 = 0.7;
/// A steering arrow ends where the agent would be after this many seconds.
const STEERING_SECONDS: f32 = 0.5;
/// A cone's rim is found along rays this far apart, by halving each ray this many times.
const DEGREES_A_RAY: f32 = 1.5;
const HALVINGS: usize = 10;
/// The opacity of what is drawn though it is on another floor.
pub(super) const OFF_FLOOR: f32 = 0.22;

/// How a game wants one agent's overlays to look.
pub struct Style {
    /// Their color.
    pub color: Color,
    /// Decides which overlays the agent gets while it is not selected.
    pub role: Role,
    /// In place of its name and states, while it is not selected.
    pub label: Option<String>,
}

impl Style {
    /// For an agent that the game features, with its name and states as its label.
    pub fn new(color: Color) -> Self {
        Self { color, role: Role::Featured, label: None }
    }
}

/// How much an agent matters to a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It gets every overlay.
    Featured,
    /// It gets none under [`Scope::Featured`].
    Extra,
    /// A scripted player, whose senses are of no interest.
    Player,
}

/// Gathers a frame with just the overlays that [`draw_overlays`] will draw.
pub(super) fn gather(
    world: &World,
    look: &Look,
    focus: Focus,
    style: impl Fn(&Body) -> Option<Style>,
) -> Frame {
    let has_others = shows_others(look);
    Frame::of(world, focus, |body| {
        has_others
            && look.shows_height(body.position.y)
            && style(body).is_some_and(|it| is_shown(&it, look))
    })
}

/// Whether any agent but the selected one can have overlays.
fn shows_others(Look { overlays, .. }: &Look) -> bool {
    let of_agents = Overlays {
        navmesh: false,
        noises: false,
        influence: false,
        scope: Scope::Everyone,
        ..*overlays
    };
    of_agents != Overlays::NONE && overlays.scope != Scope::Selected
}

fn is_shown(style: &Style, look: &Look) -> bool {
    look.overlays.scope == Scope::Everyone || style.role != Role::Extra
}

/// Draws the agents' overlays that are switched on, the noises, and a ring around the selected
/// entity. Bodies should be drawn after.
pub(super) fn draw_overlays(
    frame: &Frame,
    look: &Look,
    style: impl Fn(&Entity) -> Option<Style>,
    drawing: &mut Drawing,
) {
    if look.overlays.labels {
        super::groups::draw(frame, look, drawing);
    }
    super::influence::draw(frame, look, drawing);
    let selected = look.selected.and_then(|id| frame.entity(id));
    let mut chosen = Vec::new();
    if shows_others(look) {
        let agents = frame.agents().map(|(entity, _)| entity);
        let others = agents
            .filter(|entity| {
                Some(entity.id) != look.selected
                    && look.shows(entity.position, MARGIN)
                    && look.shows_height(entity.height)
            })
            .filter_map(|entity| Some((entity, style(entity).filter(|it| is_shown(it, look))?)));
        chosen.extend(others.take(Frame::MAX_OVERLAYS + 1));
    }
    if chosen.len() > Frame::MAX_OVERLAYS {
        chosen.clear();
    }
    // The first label has the best claim to its place.
    chosen
        .splice(..0, selected.and_then(|entity| Some((entity, Style::new(style(entity)?.color)))));

    for (entity, Style { color, role, label }) in chosen {
        if let Some(overlay) = frame.overlays.iter().find(|overlay| overlay.agent == entity.id) {
            let senseless =
                Overlays { cones: false, meters: false, last_known: false, ..look.overlays };
            let overlays = if role == Role::Player { senseless } else { look.overlays };
            draw_agent(frame, entity, overlay, &Look { overlays, ..*look }, color, drawing);
        }
        let label =
            look.overlays.labels.then(|| label.unwrap_or_else(|| state_label(frame, entity)));
        if let Some(label) = label.filter(|label| !label.is_empty()) {
            // A group stands where its leader does, so its label goes on the other side.
            let is_group = frame.style(entity).is_some_and(|style| style.is_group);
            let lift = if is_group { -1.4 } else { entity.radius + 0.35 };
            drawing.label(entity.position - Vec2::Y * lift, label, color);
        }
    }
    for noise in frame.noises.iter().filter(|_| look.overlays.noises) {
        draw_noise(noise, frame.hearing_range.unwrap_or(USUAL_HEARING), look, drawing);
    }
    if let Some(entity) = selected {
        drawing.ring(entity.position, entity.radius + 0.35, Pen::solid(palette::TEXT, 2.0));
    }
}

fn draw_agent(
    frame: &Frame,
    entity: &Entity,
    overlay: &AgentOverlay,
    look: &Look,
    color: Color,
    drawing: &mut Drawing,
) {
    let (on, at) = (look.overlays, entity.position);
    if let Some(cone) =
        overlay.cone.as_ref().filter(|_| on.cones && look.shows_height(entity.height))
    {
        let outline = cone_outline(entity, cone, &frame.ground);
        drawing.polygon(outline, color.alpha(0.16));
    }
    for pick in frame.picks.iter().filter(|pick| on.picks && pick.agent == entity.id) {
        super::picks::draw(pick, entity.radius, look, color, drawing);
    }
    if overlay.altitude > 0.0 {
        // The higher it flies, the farther its shadow falls.
        let shadow = at + Vec2::new(0.15, 0.3) * overlay.altitude;
        drawing.circle(shadow, entity.radius, palette::BACKGROUND.alpha(0.8));
        drawing.line(at, shadow, Pen::solid(color.alpha(0.3), 1.0));
    }
    if on.paths && !overlay.path.is_empty() {
        let ahead = overlay.path.iter().zip(&overlay.path_heights).map(|(at, y)| lift(*at, *y));
        let points = Vec::from_iter([lift(at, entity.height)].into_iter().chain(ahead));
        path(&points, look.floor, Pen::dashed(color.alpha(0.7), 1.5), drawing);
        let end = points.last().filter(|end| look.shows_height(end.y));
        end.into_iter().for_each(|end| drawing.circle(ground(*end), 0.1, color));
    }
    for &place in overlay.last_known.iter().filter(|_| on.last_known) {
        drawing.line(at, place, Pen::solid(color.alpha(0.15), 1.0));
        drawing.ring(place, 0.35, Pen::dashed(color, 1.5));
    }
    let claims =
        overlay.claims.iter().filter(|(center, _)| on.claims && look.shows(*center, MARGIN));
    for &(center, radius) in claims {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let pen = Pen::solid(color.alpha(0.7), 1.0);
        drawing.outline(corners.map(|to| center + Vec2::from(to) * (radius + 0.25)), pen);
        drawing.line(at, center, Pen::solid(color.alpha(0.3), 1.0));
    }
    if let Some(slot) = overlay.slot.filter(|_| on.paths) {
        drawing.ring(slot, 1.5 * entity.radius, Pen::solid(color.alpha(0.5), 1.0));
    }
    if let Some(aim) = overlay.aim.filter(|_| on.aims) {
        drawing.line(at, aim, Pen::dashed(color, 1.5));
        drawing.ring(aim, 0.3, Pen::solid(color, 2.0));
    }
    if let Some(direction) = overlay.steering.try_normalize().filter(|_| on.steering) {
        let from = at + direction * entity.radius;
        let pen = Pen::solid(color.mix(palette::TEXT, 0.6), 1.5);
        drawing.arrow(from, from + overlay.steering * STEERING_SECONDS, pen);
    }
    if on.steering && overlay.is_waiting {
        drawing.ring(at, 1.35 * entity.radius, Pen::solid(palette::ORANGE.alpha(0.7), 1.0));
    }
    if on.meters && overlay.meter > 0.0 {
        let alarm = palette::YELLOW.mix(palette::RED, overlay.meter.min(1.0));
        drawing.bar(at - Vec2::Y * (entity.radius + 0.25), 1.2, overlay.meter, alarm);
    }
}

/// A line through points, faint where it is on another floor.
pub fn path(points: &[Vec3], floor: Option<Floor>, pen: Pen, drawing: &mut Drawing) {
    let is_shown = |leg: &&[Vec3]| floor.is_none_or(|floor| floor.touches(leg));
    let legs = Vec::from_iter(points.windows(2));
    for run in legs.chunk_by(|one, other| is_shown(one) == is_shown(other)) {
        let color = if is_shown(&run[0]) { pen.color } else { pen.color.alpha(OFF_FLOOR) };
        let points = [run[0][0]].into_iter().chain(run.iter().map(|leg| leg[1]));
        drawing.polyline(points.map(ground), Pen { color, ..pen });
    }
}

/// The eye, and then the farthest point along each direction of the cone at which the agent would
/// see a target of visibility 1.
fn cone_outline(entity: &Entity, cone: &SightCone, terrain: &Ground) -> Vec<Vec2> {
    let (eye, facing) = (entity.position, entity.facing.normalize_or(Vec2::X));
    let degrees = cone.degrees.clamp(0.0, 360.0);
    let passes = |material: usize| cone.passes.get(material).map_or(0.0, |it| *it);
    let (level, height) = (terrain.level.as_deref(), entity.height + cone.eye_height);
    let first = level.map_or(0, |level| level.materials().len());
    let rays = (degrees / DEGREES_A_RAY).ceil().max(1.0);
    let rim = (0..=rays as u32).map(|ray| {
        let (sin, cos) = libm::sincosf((degrees * (ray as f32 / rays - 0.5)).to_radians());
        let reach = Vec2::new(cos, sin).rotate(facing) * cone.range.max(0.0);
        let is_seen = |share: f32| {
            let to = eye + reach * share;
            let of_cells =
                level.map_or(1.0, |level| clarity(level, eye, to, share, |it| passes(it.index())));
            let of_triangles = terrain.geometry.as_ref().map_or(1.0, |geometry| {
                geometry.clarity(lift(eye, height), lift(to, height), |it| passes(first + it))
            });
            of_cells * of_triangles >= share
        };
        let halve = |(near, far): (f32, f32), _| {
            let middle = near.midpoint(far);
            if is_seen(middle) { (middle, far) } else { (near, middle) }
        };
        eye + reach * (0..HALVINGS).fold((0.0, 1.0), halve).1
    });
    [eye].into_iter().chain(rim).collect()
}

/// An agent's name and states, and whether it waits in line.
fn state_label(frame: &Frame, entity: &Entity) -> String {
    let states = frame.style(entity).map(|style| style.states.text(" > ")).unwrap_or_default();
    let waits = frame.overlays.iter().any(|it| it.agent == entity.id && it.awaits_claim);
    let states = if waits { format!("{states} (in line)").trim_start().into() } else { states };
    match frame.label(entity.id) {
        Some(name) if states.is_empty() => name.into(),
        Some(name) => format!("{name}: {states}"),
        None => states,
    }
}

/// A ring that spreads and fades.
fn draw_noise(noise: &Noise, hearing_range: f32, look: &Look, drawing: &mut Drawing) {
    let (reach, left) = (noise.loudness * hearing_range, 1.0 - noise.age / NOISE_SECONDS);
    if left > 0.0 && look.shows(noise.position, reach) && look.shows_height(noise.height) {
        let pen = Pen::solid(palette::TEXT.alpha(0.5 * left), 1.5);
        drawing.ring(noise.position, reach * (1.0 - left * left * left), pen);
    }
}
