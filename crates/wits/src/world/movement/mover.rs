//! One agent's movement under way, and the path that it has or wants.

use std::mem::discriminant;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::cruising::Cruise;
use crate::base::{EntityId, MinMax, Stamped, Tick, ground, is_finite, prefetch, reusable};
use crate::brain::{Body, Gait, Hold, Intent, Mind, Motion, Scene, Target};
use crate::navigate::Waypoint;
use crate::steer::Follower;
use crate::world::lanes::Lane;

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    pub(in crate::world) struct Mover {
        pub(super) motion: Option<(Hold, Motion)>,
        pub(super) face: Option<(Hold, Target)>,
        /// What the game was last told.
        pub velocity: Vec2,
        pub facing: Vec2,
        /// Empty while there is none to follow.
        pub(super) path: Stamped<Vec<Waypoint>>,
        pub(super) follower: Follower,
        /// The point that the latest path was asked for, or that a wanderer is heading to.
        pub(super) goal: Option<Vec3>,
        pub(super) asked_from: Vec3,
        /// When a wanderer gives up on its point.
        pub(super) wanders_until: Tick,
        /// Numbers the asks, so that the answer to an old one is dropped.
        pub(super) ask: u32,
        pub(super) wants_path: bool,
        pub(super) is_in_line: bool,
        /// While the game takes it over a link: the move, and the request.
        pub(super) crossing: Option<(Hold, Hold)>,
        /// Where an interception or a charge is headed.
        pub(super) aim: Option<Vec3>,
        /// The direction of a charge.
        pub(super) heading: Vec2,
        /// Where it last made headway.
        pub(super) mark: Option<Vec2>,
        /// Ticks of trying since then.
        pub(super) stalled: u32,
        /// How many of them had passed when others who are under way were last beside it.
        pub(super) excused: u32,
        /// When it next chooses a velocity that avoids others.
        pub(super) avoids_at: Tick,
        /// Others made it choose another velocity than it wished, which it holds until then.
        pub(super) is_dodging: bool,
        #[serde(default)]
        pub(super) cruise: Option<Cruise>,
        /// It stands clear of everyone, and is left alone until it moves or is asked to.
        pub(super) is_settled: bool,
        /// The way that it was asked to step aside, as a share of its speed, and until when.
        pub(super) aside: Option<(Vec2, Tick)>,
        /// The goal that it reached, or came as near to as others let it.
        pub(super) rests_at: Option<Vec3>,
    }
}

pub(super) fn locate(target: Target, scene: &Scene) -> Option<Vec3> {
    match target {
        Target::Entity(id) => scene.body(id).map(|body| body.position),
        Target::Point(point) => Some(point),
    }
}

/// How near a movement has to come. With no range, an entity is reached when the two touch. So is a
/// prop whatever the range, as nothing comes nearer.
pub(super) fn range_of(motion: Motion, body: &Body, scene: &Scene) -> f32 {
    let Target::Entity(id) = motion.target else { return motion.range };
    let other = scene.body(id).filter(|other| motion.range == 0.0 || other.is_prop());
    motion
        .range
        .at_least(other.map_or(0.0, |other| body.radius + other.radius + Follower::TOLERANCE))
}

impl Mover {
    pub fn new(facing: Vec3) -> Self {
        Self { facing: ground(facing), ..Self::default() }
    }

    /// Takes over the latest movement and facing that the mind holds. A path is kept if the new
    /// movement goes where the old one did.
    pub fn adopt(&mut self, mind: &Mind, scene: &Scene) {
        let latest = || mind.holds().rev();
        let face = latest().find_map(|held| match (held.intent, held.outcome) {
            (Intent::Face(target), None | Some(Ok(()))) => Some((held.hold, target)),
            _ => None,
        });
        let motion = latest().find_map(|held| match (held.intent, held.outcome) {
            (Intent::Move(motion), None) => Some((held.hold, motion)),
            _ => None,
        });
        if std::mem::replace(&mut self.face, face) != face || self.motion != motion {
            self.stop_cruising();
        }
        let goes_on = match (std::mem::replace(&mut self.motion, motion), motion) {
            (None, None) => true,
            (Some((old_hold, old)), Some((hold, new))) => {
                let is_alike = discriminant(&old.gait) == discriminant(&new.gait)
                    && new.gait != Gait::Charge
                    && locate(old.target, scene) == locate(new.target, scene);
                old_hold == hold || is_alike
            }
            _ => false,
        };
        if !goes_on {
            self.begin_anew();
        }
    }

    /// Whether all that it has worked out for itself is finite. What a node asked for need not be.
    pub fn is_finite(&self) -> bool {
        is_finite(&Self { motion: None, face: None, ..self.clone() })
    }

    /// After its agent's brain has changed, which may have freed holds or changed its body.
    pub fn refit(&mut self, mind: &Mind, scene: &Scene) {
        self.adopt(mind, scene);
        self.is_settled = false;
        self.stop_cruising();
    }

    pub(super) fn begin_anew(&mut self) {
        self.lose_path();
        (self.aim, self.mark, self.stalled, self.excused) = (None, None, 0, 0);
        (self.is_dodging, self.avoids_at) = (false, Tick(0));
        self.cruise = None;
    }

    /// After something other than its own movement has put it elsewhere.
    pub fn displace(&mut self) {
        self.lose_path();
        (self.mark, self.rests_at, self.avoids_at) = (None, None, Tick(0));
        (self.is_dodging, self.is_settled) = (false, false);
    }

    /// Brings its next turn at avoiding forward.
    pub fn avoid_soon(&mut self) {
        self.avoids_at = Tick(0);
        self.stop_cruising();
    }

    /// Drops the path, and any search for one.
    pub(super) fn lose_path(&mut self) {
        self.path.clear();
        self.stop_cruising();
        (self.goal, self.wants_path) = (None, false);
    }

    pub(super) fn gait(&self) -> Option<Gait> {
        self.motion.map(|(_, motion)| motion.gait)
    }

    /// Whether there is nothing to steer.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.is_settled
            && self.motion.is_none()
            && self.face.is_none()
            && self.crossing.is_none()
            && self.velocity == Vec2::ZERO
    }

    /// Asks for a path ahead of steering, so that a move can begin on the tick that it starts.
    pub fn set_out(&mut self, me: EntityId, scene: &Scene, lane: &mut Lane) {
        if self.gait() == Some(Gait::Path) && self.crossing.is_none() {
            self.ask_for_path(me, scene, lane);
        }
    }

    /// Gets in line for a path if there is none, or the target has left its end. The old path is
    /// followed meanwhile.
    pub(super) fn ask_for_path(&mut self, me: EntityId, scene: &Scene, lane: &mut Lane) {
        let target = self.motion.and_then(|(_, motion)| locate(motion.target, scene));
        let (Some(body), Some(target), false) = (scene.body(me), target, self.wants_path) else {
            return;
        };
        // From afar, the first part of the way is the same wherever exactly the target is.
        let slack = || (body.position.distance(target) / 8.0).at_least(0.1);
        if self.goal.is_some_and(|goal| goal == target || goal.distance(target) <= slack()) {
            return;
        }
        (self.goal, self.wants_path, self.ask) = (Some(target), true, self.ask.wrapping_add(1));
        if !std::mem::replace(&mut self.is_in_line, true) {
            lane.wanting_paths.push(me);
        }
    }

    /// Has the path found again, from where the agent is now.
    pub(super) fn doubt_path(&mut self) {
        if !self.wants_path && !self.path.is_empty() {
            self.goal = None;
        }
    }

    pub(super) fn take_path(&mut self, waypoints: impl ExactSizeIterator<Item = Waypoint>) {
        self.stop_cruising();
        self.path.clear();
        // Doubling would waste more than most paths take.
        self.path.reserve_exact(waypoints.len());
        self.path.extend(waypoints);
        (self.follower, self.wants_path) = (Follower::default(), false);
    }

    /// Heads straight for the waypoint at `index`, from wherever the agent is.
    pub(super) fn skip_to(&mut self, index: usize) {
        if index > 0 {
            self.path.drain(..index);
        }
        self.follower = Follower::default();
    }

    /// Asks for the memory of the next waypoints.
    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.ahead()[..self.ahead().len().min(2)]);
    }

    /// Asks for both paths, if a copy will need them.
    #[inline]
    pub fn prefetch_for_copy(&self, other: &Self) {
        if !self.path.is_like(&other.path) {
            prefetch(self.path.as_slice());
            prefetch(other.path.as_slice());
        }
    }

    /// The waypoints still ahead.
    pub(super) fn ahead(&self) -> &[Waypoint] {
        self.path.get(self.follower.next()..).unwrap_or_default()
    }
}
