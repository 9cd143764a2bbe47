//! Overlays as plain data, which can be drawn where there is no world.

use serde::{Deserialize, Serialize};
use wits::internal::States;
use wits::sense::Relation;
use wits::{Body, EntityId, Vec2, World, ground};

use super::{Color, Drawing, Overlays, Pen, palette};

/// A steering arrow ends where the agent would be after this many seconds.
const STEERING_SECONDS: f32 = 0.5;
/// An agent in a crowd may remember hundreds.
const MOST_REMEMBERED: usize = 12;
/// Seconds for which a noise shows.
const RIPPLE_SECONDS: f32 = 0.7;

/// One agent's overlays. What is empty is not drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Markings {
    /// Where the agent is.
    pub position: Vec2,
    /// Its body's.
    pub radius: f32,
    /// The eye, and then the rim of what it could see.
    pub cone: Vec<Vec2>,
    /// How sure it is of the enemy that it is surest of, from 0 to 1.
    pub meter: f32,
    /// Where it last sensed the enemies that it no longer sees.
    pub last_known: Vec<Vec2>,
    /// The waypoints ahead.
    pub path: Vec<Vec2>,
    /// The velocity that it asks for.
    pub steering: Vec2,
    /// Where it aims.
    pub aim: Option<Vec2>,
    /// The center and the radius of each object that it holds.
    pub claims: Vec<(Vec2, f32)>,
    /// Its name and states.
    pub label: String,
}

impl Markings {
    /// Gathers what is switched on, but for claims, which a world keeps by object.
    pub(super) fn of(world: &World, body: &Body, overlays: &Overlays) -> Self {
        let id = body.id;
        let contacts = world.perception(id).map_or(&[][..], |perception| perception.contacts());
        let enemies = || contacts.iter().filter(|contact| contact.relation == Relation::Hostile);
        let mut markings =
            Self { position: ground(body.position), radius: body.radius, ..Self::default() };
        if overlays.cones {
            markings.cone = world.sight_outline(id);
        }
        if overlays.meters {
            markings.meter = enemies().map(|contact| contact.meter).fold(0.0, f32::max);
        }
        if overlays.last_known {
            let lost = enemies().filter(|contact| !contact.is_visible).take(MOST_REMEMBERED);
            markings.last_known = lost.map(|contact| ground(contact.position)).collect();
        }
        if overlays.paths {
            markings.path = world.path(id).iter().map(|stop| ground(stop.position)).collect();
        }
        if overlays.steering {
            markings.steering =
                world.steering_of(id).map_or(Vec2::ZERO, |wish| ground(wish.velocity));
        }
        if overlays.aims {
            markings.aim = world.aim(id).map(ground);
        }
        if overlays.labels {
            markings.label = label(world, id);
        }
        markings
    }

    /// Draws them in the agent's color. Bodies should be drawn after.
    pub fn draw(&self, color: Color, drawing: &mut Drawing) {
        let at = self.position;
        if !self.cone.is_empty() {
            drawing.polygon(self.cone.iter().copied(), color.alpha(0.16));
        }
        if let Some(end) = self.path.last() {
            let points = [at].into_iter().chain(self.path.iter().copied());
            drawing.polyline(points, Pen::dashed(color.alpha(0.7), 1.5));
            drawing.circle(*end, 0.1, color);
        }
        for &place in &self.last_known {
            drawing.line(at, place, Pen::solid(color.alpha(0.15), 1.0));
            drawing.ring(place, 0.35, Pen::dashed(color, 1.5));
        }
        for &(center, radius) in &self.claims {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let pen = Pen::solid(color.alpha(0.7), 1.0);
            drawing.outline(corners.map(|to| center + Vec2::from(to) * (radius + 0.25)), pen);
            drawing.line(at, center, Pen::solid(color.alpha(0.3), 1.0));
        }
        if let Some(aim) = self.aim {
            drawing.line(at, aim, Pen::dashed(color, 1.5));
            drawing.ring(aim, 0.3, Pen::solid(color, 2.0));
        }
        if let Some(way) = self.steering.try_normalize() {
            let from = at + way * self.radius;
            let pen = Pen::solid(color.mix(palette::TEXT, 0.6), 1.5);
            drawing.arrow(from, from + self.steering * STEERING_SECONDS, pen);
        }
        if self.meter > 0.0 {
            let alarm = palette::YELLOW.mix(palette::RED, self.meter.min(1.0));
            drawing.bar(at - Vec2::Y * (self.radius + 0.25), 1.2, self.meter, alarm);
        }
        if !self.label.is_empty() {
            drawing.label(at - Vec2::Y * (self.radius + 0.35), self.label.clone(), color);
        }
    }
}

fn label(world: &World, id: EntityId) -> String {
    let states = world.mind(id).map(States::of).unwrap_or_default();
    match (world.label(id), states.text(" > ")) {
        (Some(name), states) if states.is_empty() => name.into(),
        (Some(name), states) => format!("{name}: {states}"),
        (None, states) => states,
    }
}

/// A noise, drawn as a ring that spreads and fades.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ripple {
    /// Where it was made.
    pub position: Vec2,
    /// How far it carries in the open.
    pub reach: f32,
    /// Seconds since.
    pub age: f32,
}

impl Ripple {
    /// Draws it, unless it has faded.
    pub fn draw(&self, drawing: &mut Drawing) {
        let left = 1.0 - self.age / RIPPLE_SECONDS;
        if left > 0.0 {
            let pen = Pen::solid(palette::TEXT.alpha(0.5 * left), 1.5);
            drawing.ring(self.position, self.reach * (1.0 - left * left * left), pen);
        }
    }
}
