//! What agents sense and intend, for drawing over the map.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, MinMax, ground};
use crate::scene::Body;
use crate::sense::Relation;
use crate::sim::perception::{Sight, find_passes, head};
use crate::world::World;

/// An agent in a crowd may remember hundreds of enemies.
const MAX_LAST_KNOWN: usize = 12;

/// One agent's senses and intentions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AgentOverlay {
    /// The agent.
    pub agent: EntityId,
    /// Its sight.
    pub cone: Option<SightCone>,
    /// Its fullest detection meter for an enemy, from 0 to 1.
    pub meter: f32,
    /// Where it last sensed the enemies that it no longer sees.
    pub last_known: Vec<Vec2>,
    /// The waypoints ahead.
    pub path: Vec<Vec2>,
    /// The `y` of each of those.
    pub path_heights: Vec<f32>,
    /// How high above the ground it flies.
    #[serde(default)]
    pub altitude: f32,
    /// The velocity that it asks for.
    pub steering: Vec2,
    /// Whether it waits in line, at a passage or at its goal.
    pub is_waiting: bool,
    /// Its place in a formation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slot: Option<Vec2>,
    /// Where it aims.
    pub aim: Option<Vec2>,
    /// The center and the radius of each object and spot that it holds.
    pub claims: Vec<(Vec2, f32)>,
    /// Whether it waits in line for a claim.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_claim: bool,
}

/// An agent's sight, from its position and along its facing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SightCone {
    /// How far it sees in the open.
    pub range: f32,
    /// The whole angle.
    pub degrees: f32,
    /// How far above its position it looks from.
    pub eye_height: f32,
    /// For each material of the level and then of the geometry, the share of sight that passes it.
    pub passes: Vec<f32>,
}

/// A recent noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    /// Where it was made.
    pub position: Vec2,
    /// The `y` of that place.
    pub height: f32,
    /// How loud it was.
    pub loudness: f32,
    /// Seconds since it was made.
    pub age: f32,
}

/// `agents` are in the order of their ids.
pub(super) fn gather(world: &World, agents: &[&Body]) -> Vec<AgentOverlay> {
    let mut overlays: Vec<_> = agents.iter().map(|body| overlay(world, body.id)).collect();
    for claim in &world.scene().claims.held {
        if let Ok(at) = agents.binary_search_by_key(&claim.agent, |body| body.id) {
            let object = world.body(claim.object).map(|body| (body.position, body.radius));
            let (center, radius) = object.unwrap_or((claim.spot.center, claim.spot.radius));
            overlays[at].claims.push((ground(center), radius));
        }
    }
    for claim in &world.scene().claims.waiting {
        if let Ok(at) = agents.binary_search_by_key(&claim.agent, |body| body.id) {
            overlays[at].awaits_claim = true;
        }
    }
    overlays
}

fn overlay(world: &World, agent: EntityId) -> AgentOverlay {
    let contacts = world.perception(agent).map_or(&[][..], |senses| senses.contacts());
    let enemies = || contacts.iter().filter(|contact| contact.relation == Relation::Hostile);
    let lost = enemies().filter(|contact| !contact.is_visible).take(MAX_LAST_KNOWN);
    let (path, settings) = (path(world, agent), &world.sim().settings.avoidance);
    let altitude =
        |body: &Body| body.position.y - world.scene().grounded(body, settings).position.y;
    AgentOverlay {
        agent,
        altitude: world.body(agent).map_or(0.0, altitude),
        cone: sight_cone(world, agent),
        meter: enemies().map(|contact| contact.meter).fold(0.0, f32::at_least),
        last_known: lost.map(|contact| ground(contact.position)).collect(),
        path: path.iter().copied().map(ground).collect(),
        path_heights: path.iter().map(|point| point.y).collect(),
        steering: world.steering_of(agent).map_or(Vec2::ZERO, |it| ground(it.velocity)),
        is_waiting: world.mover(agent).is_some_and(|mover| mover.avoider.queue.is_in_line()),
        slot: world.scene().formations.iter().find_map(|it| it.member(agent)?.point).map(ground),
        aim: world.aim(agent).map(ground),
        claims: Vec::new(),
        awaits_claim: false,
    }
}

/// The waypoints ahead, with points along the arc of each jump.
fn path(world: &World, agent: EntityId) -> Vec<Vec3> {
    let (terrain, mut points) = (world.scene().terrain_of(agent), Vec::new());
    for waypoint in world.path(agent) {
        if let Some(jump) = waypoint.link.and_then(|link| terrain.jump(link)) {
            points.extend((1..12).map(|at| jump.position_at(jump.seconds * at as f32 / 12.0)));
        }
        points.push(waypoint.position);
    }
    points
}

fn sight_cone(world: &World, id: EntityId) -> Option<SightCone> {
    let rules = world.mind(id).ok()?.brain.program().senses.as_ref()?;
    let (scene, body, sight) = (world.scene(), world.body(id)?, rules.sight.as_ref()?);
    let (Sight { range, cone: degrees }, mut passes) = (world.sight(id)?, Vec::new());
    let eye_height = world.read(id, |reader| {
        find_passes(scene, |material| material.sight, sight, reader, &mut passes);
        head(scene, body, rules, reader).height
    })?;
    Some(SightCone { range, degrees, eye_height, passes })
}

pub(super) fn noises(world: &World) -> Vec<Noise> {
    let noises = world.sim().perception.recent_noises().iter().map(|(tick, noise)| Noise {
        position: ground(noise.position),
        height: noise.position.y,
        loudness: noise.loudness,
        age: world.tick_rate().seconds(world.tick().since(*tick)) as f32,
    });
    noises.collect()
}

/// How far an agent hears a noise of loudness 1 now, with nothing in between.
pub(super) fn hearing_range(world: &World, id: EntityId) -> Option<f32> {
    let hearing = world.mind(id).ok()?.brain.program().senses.as_ref()?.hearing.as_ref()?;
    world.read(id, |reader| hearing.range.op.number(reader) as f32)
}
