//! The places that agents chose among, for drawing.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::EntityId;
use crate::brain::PickedPoint;
use crate::scene::{Body, CoverPoint, Size};
use crate::world::World;

/// A choice is shown for this long, unless its agent is selected.
const SECONDS: f64 = 3.0;
/// A selected person is shown the cover within this distance.
const COVER_RADIUS: f32 = 12.0;
const MOST_COVER: usize = 1024;
/// Once a frame has this many points, only the selected agent's are added.
const MOST_POINTS: usize = 16_384;

/// An agent's last `pick`, and the cover near it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PickOverlay {
    /// The agent.
    pub agent: EntityId,
    /// Empty unless explaining is on.
    pub candidates: Vec<PickedPoint>,
    /// Where its last pick looked for cover, or else around a selected agent whose brain picks.
    pub cover: Vec<CoverPoint>,
}

pub(super) fn gather(
    world: &World,
    agents: &[&Body],
    selected: Option<EntityId>,
) -> Vec<PickOverlay> {
    let mut points = 0;
    let overlay = |body: &&Body| {
        let is_selected = selected == Some(body.id);
        let is_recent = |tick| world.tick_rate().seconds(world.tick().since(tick)) <= SECONDS;
        let mind = world.mind(body.id).ok()?;
        let last = mind.picks().next();
        let last = last.filter(|pick| is_selected || points < MOST_POINTS && is_recent(pick.tick));
        let picks = || mind.brain.program().outline.iter().any(|node| node.kind == "pick");
        let radius = COVER_RADIUS * Size::of(body.radius).meter;
        let around = || (is_selected && picks()).then_some((body.position, radius));
        let circle = last.and_then(|pick| pick.cover).or_else(around);
        let cover = circle.map_or(Vec::new(), |circle| cover(world, body, circle));
        let candidates = last.map_or(Vec::new(), |pick| pick.points.clone());
        points += candidates.len() + cover.len();
        (candidates.len() + cover.len() > 0).then_some(PickOverlay {
            agent: body.id,
            candidates,
            cover,
        })
    };
    agents.iter().filter_map(overlay).collect()
}

fn cover(world: &World, body: &Body, circle: (Vec3, f32)) -> Vec<CoverPoint> {
    let (scene, mut all) = (world.scene(), Vec::new());
    let walkable = scene.walkable(body, &world.sim().settings.avoidance);
    scene.cover_near(body, &walkable, circle, |point| {
        all.extend((all.len() < MOST_COVER).then_some(point))
    });
    all
}
