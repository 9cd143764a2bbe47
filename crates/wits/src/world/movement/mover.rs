//! One agent's movement under way, and the path that it has or wants.

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::base::reusable;
use crate::base::{EntityId, Tick, ground};
use crate::brain::{Gait, Hold, Intent, Mind, Motion, Scene, Target};
use crate::navigate::Waypoint;
use crate::steer::Follower;
use crate::world::lanes::Lane;

reusable! {
    #[derive(Default, Serialize)]
    pub(in crate::world) struct Mover {
        pub(super) motion: Option<(Hold, Motion)>,
        pub(super) face: Option<(Hold, Target)>,
        /// What the game was last told.
        pub velocity: Vec2,
        pub facing: Vec2,
        /// Empty while there is none to follow.
        pub(super) path: Vec<Waypoint>,
        pub(super) follower: Follower,
        /// The point that the latest path was asked for, or that a wanderer is heading to.
        pub(super) goal: Option<Vec3>,
        /// When a wanderer gives up on its point.
        pub(super) wanders_until: Tick,
        /// Numbers the asks, so that the answer to an old one is dropped.
        pub(super) ask: u32,
        pub(super) wants_path: bool,
        pub(super) is_in_line: bool,
    }
}

pub(super) fn locate(target: Target, scene: &Scene) -> Option<Vec3> {
    match target {
        Target::Entity(id) => scene.body(id).map(|body| body.position),
        Target::Point(point) => Some(point),
    }
}

impl Mover {
    pub fn new(facing: Vec3) -> Self {
        Self { facing: ground(facing), ..Self::default() }
    }

    /// Takes over the latest movement and facing that the mind holds. A path is kept if the new
    /// movement goes where the old one did.
    pub fn adopt(&mut self, mind: &Mind, scene: &Scene) {
        let latest = || mind.holds().rev();
        self.face = latest().find_map(|held| match (held.intent, held.outcome) {
            (Intent::Face(target), None | Some(Ok(()))) => Some((held.hold, target)),
            _ => None,
        });
        let motion = latest().find_map(|held| match (held.intent, held.outcome) {
            (Intent::Move(motion), None) => Some((held.hold, motion)),
            _ => None,
        });
        let goes_on = match (std::mem::replace(&mut self.motion, motion), motion) {
            (Some((old_hold, old)), Some((hold, new))) if old.gait == new.gait => {
                old_hold == hold || locate(old.target, scene) == locate(new.target, scene)
            }
            _ => false,
        };
        if !goes_on {
            self.lose_path();
        }
    }

    /// Drops the path, and any search for one.
    pub fn lose_path(&mut self) {
        self.path.clear();
        (self.goal, self.wants_path) = (None, false);
    }

    /// Gets in line for a path if there is none, or the target has left its end. The old path is
    /// followed meanwhile.
    pub fn ask_for_path(&mut self, me: EntityId, scene: &Scene, lane: &mut Lane) {
        let Some((_, Motion { gait: Gait::Path, target, .. })) = self.motion else { return };
        let (Some(body), Some(target), false) =
            (scene.body(me), locate(target, scene), self.wants_path)
        else {
            return;
        };
        // From afar, the first part of the way is the same wherever exactly the target is.
        let slack = (body.position.distance(target) / 8.0).max(0.1);
        if self.goal.is_some_and(|goal| goal.distance(target) <= slack) {
            return;
        }
        (self.goal, self.wants_path, self.ask) = (Some(target), true, self.ask.wrapping_add(1));
        if !std::mem::replace(&mut self.is_in_line, true) {
            lane.wanting_paths.push(me);
        }
    }

    pub(super) fn take_path(&mut self, waypoints: impl IntoIterator<Item = Waypoint>) {
        self.path.clear();
        self.path.extend(waypoints);
        (self.follower, self.wants_path) = (Follower::default(), false);
    }

    /// The waypoints still ahead.
    pub(super) fn ahead(&self) -> &[Waypoint] {
        self.path.get(self.follower.next()..).unwrap_or_default()
    }
}
