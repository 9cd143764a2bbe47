//! What a viewer needs to draw overlays.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, MinMax, ground};
use crate::debug::Cone;
use crate::sense::Relation;
use crate::world::World;

/// With more agents than this to mark, only the portrayed one is marked.
const MOST_MARKED: usize = 200;
const MOST_REMEMBERED: usize = 12;
const MOST_WAYPOINTS: usize = 256;

/// One agent's senses and intentions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// Whose.
    pub agent: EntityId,
    /// Its sight.
    pub cone: Option<Cone>,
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
    /// The objects that it holds.
    pub claims: Vec<EntityId>,
}

/// A recent noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ring {
    /// Where it was made.
    pub position: Vec2,
    /// What the game gave it.
    pub loudness: f32,
    /// How far the keenest of the marked agents hears a loudness of 1, or the portrayed one.
    pub hearing_range: Option<f32>,
    /// Seconds since.
    pub age: f32,
}

impl Marks {
    /// Those of `first`, and then of everyone, or in a crowd of those in the area.
    pub(super) fn gather(
        world: &World,
        first: Option<EntityId>,
        area: Option<(Vec2, Vec2)>,
    ) -> Vec<Self> {
        let is_crowd = world.agents().nth(MOST_MARKED).is_some();
        let is_near =
            |at: Vec2| area.is_some_and(|(min, max)| at.cmpge(min).all() && at.cmple(max).all());
        let near = world.bodies().filter(|body| !is_crowd || is_near(ground(body.position)));
        let is_agent = |id: &EntityId| world.mind(*id).is_ok();
        let others = near.map(|body| body.id).filter(|id| Some(*id) != first).filter(is_agent);
        let mut others: Vec<_> = others.take(MOST_MARKED + 1).collect();
        if others.len() > MOST_MARKED {
            others.clear();
        }
        let marked = first.filter(is_agent).into_iter().chain(others);
        let mut all: Vec<_> = marked.map(|agent| Self::of(world, agent)).collect();
        let mut places: Vec<_> = all.iter().map(|marks| marks.agent).zip(0..).collect();
        places.sort_unstable();
        for (object, holder) in &world.scene().claims {
            if let Ok(at) = places.binary_search_by_key(holder, |(agent, _)| *agent) {
                let place: usize = places[at].1;
                all[place].claims.push(*object);
            }
        }
        all
    }

    fn of(world: &World, agent: EntityId) -> Self {
        let contacts = world.perception(agent).map_or(&[][..], |senses| senses.contacts());
        let enemies = || contacts.iter().filter(|contact| contact.relation == Relation::Hostile);
        let lost = enemies().filter(|contact| !contact.is_visible).take(MOST_REMEMBERED);
        let ahead = world.path(agent).iter().take(MOST_WAYPOINTS);
        Self {
            agent,
            cone: Cone::of(world, agent),
            meter: enemies().map(|contact| contact.meter).fold(0.0, f32::at_least),
            last_known: lost.map(|contact| ground(contact.position)).collect(),
            path: ahead.map(|waypoint| ground(waypoint.position)).collect(),
            steering: world.steering_of(agent).map_or(Vec2::ZERO, |wish| ground(wish.velocity)),
            aim: world.aim(agent).map(ground),
            claims: Vec::new(),
        }
    }
}

impl Ring {
    pub(super) fn gather(world: &World, portrayed: Option<EntityId>, marks: &[Marks]) -> Vec<Self> {
        let mut noises = world.recent_noises().peekable();
        let ears = marks.iter().filter_map(|marks| world.hearing_range(marks.agent));
        let own = || portrayed.and_then(|agent| world.hearing_range(agent));
        let hearing_range =
            noises.peek().and_then(|_| own().or_else(|| ears.reduce(f32::at_least)));
        let ring = |(tick, position, loudness)| {
            let age = world.tick_rate().seconds(world.tick().since(tick)) as f32;
            Self { position: ground(position), loudness, hearing_range, age }
        };
        noises.map(ring).collect()
    }
}
