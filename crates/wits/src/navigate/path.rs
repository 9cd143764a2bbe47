//! The query and the result that all path searches share.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A request for a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathQuery {
    /// Where the path starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// The walker's radius. A navmesh ignores this, because a mesh is built for one radius.
    pub radius: f32,
}

impl PathQuery {
    /// A query for a walker with no width.
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, radius: 0.0 }
    }

    /// The same query for a walker of this radius.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }
}

/// A request for bounds on the lengths of the paths to many points.
pub(crate) struct Flood<'a> {
    pub from: Vec3,
    pub radius: f32,
    pub filter: &'a super::Filter,
    pub ends: &'a [Vec3],
    /// The most nodes to expand. The ends that are not reached by then get only a lower bound.
    pub limit: u32,
}

/// Names a link that the game carries out, such as a ladder or a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LinkId(pub u32);

/// One corner of a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is.
    pub position: Vec3,
    /// The link that leads here from the waypoint before, when that leg is not walked.
    pub link: Option<LinkId>,
}

impl Waypoint {
    /// A waypoint that is reached on foot.
    pub fn new(position: Vec3) -> Self {
        Self { position, link: None }
    }
}

/// A point on the outline of an obstacle at which a shortest path can turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub position: Vec3,
    /// The two directions in which the outline goes on, of length 1.
    pub sides: [Vec2; 2],
}

/// A path from one point to another. Searches write into a `Path`, so that its memory can be
/// reused.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Path {
    /// The corners, from the start to the goal, both included.
    pub waypoints: Vec<Waypoint>,
    /// The cost that the search minimized: length, weighted by the cost of the ground.
    pub cost: f64,
}

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathError {
    /// Both ends are open ground, and nothing connects them.
    #[error("the goal cannot be reached from the start")]
    Unreachable,
    /// The start is in a wall or off the level.
    #[error("the start is not on open ground")]
    StartBlocked,
    /// The goal is in a wall or off the level.
    #[error("the goal is not on open ground")]
    GoalBlocked,
}
