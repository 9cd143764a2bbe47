//! Who marches behind whom, and what each member should do now. Saves hold these types as they are.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Scene, Topic};
use crate::base::{EntityId, Name};

/// All who run a `formation` node with one leader.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Formation {
    pub leader: EntityId,
    /// Sorted by id. The leader is among them if it runs the node too.
    pub members: Vec<Member>,
    /// The pattern that the slots were given out for. None when they must be given out again.
    pub pattern: Option<Pattern>,
    /// Where the leader has been, oldest first.
    pub trail: Vec<Vec3>,
    pub heading: Vec2,
    /// The leader is on a link.
    pub leader_crosses: bool,
    /// The leader goes no faster.
    pub speed_limit: Option<f32>,
    /// Everyone stands in its slot, or is cut off.
    pub is_settled: bool,
    /// Seconds for which followers have tried to settle around a leader that stands.
    pub settling_for: f32,
    /// They have tried for too long, so whoever is close to its slot stands where it is.
    pub is_crowded: bool,
    /// Seconds for which it has had no members.
    pub empty_for: f32,
}

/// A shape of formation, with its measures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pattern {
    pub shape: Name,
    pub spacing: f32,
    /// If there are any, they stand in place of the shape.
    pub offsets: Option<Arc<[Offset]>>,
}

/// A place in a formation: `x` is to the leader's right, and `y` is behind the leader.
pub(crate) type Offset = Vec2;

/// What a `formation` node tells the world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Enlistment {
    pub agent: EntityId,
    pub leader: EntityId,
    /// The agent is a member for as long as this node runs.
    pub node: u32,
    pub pattern: Pattern,
    /// A factor on the body's speed.
    pub catch_up: f32,
    /// Whether the leader's own behavior has succeeded, once it has ended.
    pub outcome: Option<bool>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Member {
    pub enlistment: Enlistment,
    /// Its place in the open.
    pub slot: Offset,
    /// Its place as the walls allow. None until it has one.
    pub offset: Option<Offset>,
    /// That place in the world, and its velocity.
    pub point: Option<Vec3>,
    pub drift: Vec2,
    pub duty: Option<Duty>,
    /// Rises by the seconds in which it gets no nearer, and falls by the others.
    pub stalled: f32,
    /// Whether its node succeeds, once the march is over.
    pub ending: Option<bool>,
}

/// What a follower should do.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Duty {
    /// It is in its place, and faces this way.
    Stand(Vec2),
    /// Its velocity, as a share of its speed.
    Walk(Vec2),
    /// Its place is far off or behind a wall.
    FindPath(Vec3),
}

impl Member {
    /// After this many seconds with no progress, nobody waits for it.
    pub const PATIENCE: f32 = 3.0;

    pub fn id(&self) -> EntityId {
        self.enlistment.agent
    }

    pub fn is_cut_off(&self) -> bool {
        self.stalled >= Self::PATIENCE
    }
}

impl Formation {
    /// Giving out the slots takes the cube of this.
    pub const MOST_MEMBERS: usize = 128;

    pub fn find(&self, id: EntityId) -> Result<usize, usize> {
        self.members.binary_search_by_key(&id, Member::id)
    }

    pub fn member(&self, id: EntityId) -> Option<&Member> {
        self.find(id).ok().map(|at| &self.members[at])
    }

    /// Changes when a member's node has something new to do.
    pub fn topic(leader: EntityId) -> Topic {
        Topic::new("formation", Name(leader.into()))
    }
}

impl Scene {
    #[inline]
    pub(crate) fn formation(&self, leader: EntityId) -> Option<&Formation> {
        let found = self.formations.binary_search_by_key(&leader, |it| it.leader);
        found.ok().map(|at| &self.formations[at])
    }

    /// The speed that an agent keeps under, so that its followers keep up.
    #[inline]
    pub(crate) fn speed_limit(&self, id: EntityId) -> f32 {
        self.formation(id).and_then(|it| it.speed_limit).unwrap_or(f32::INFINITY)
    }
}
