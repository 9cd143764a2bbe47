//! What a node can ask the world to do, and the possible outcomes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Activity, Reservation};
use crate::base::{EntityId, Name};
use crate::navigate::PathError;

/// Something that the world or the game carries out for as long as a node holds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Intent {
    /// The game carries out an action. [`Context::request`](super::Context::request) adds arguments.
    Action(Name),
    /// The agent moves. Of several, the latest that has no outcome drives.
    Move(Motion),
    /// The agent turns to a target and keeps facing it. The hold succeeds once the agent faces the
    /// target.
    Face(Target),
    /// The agent takes a slot of an object. It succeeds when the slot is granted.
    Claim(EntityId),
    /// The same with options: a named slot, a spot, or waiting in line.
    Reserve(Reservation),
    /// The agent does something with another. Only the `together` node makes one.
    Together(Activity),
    /// A task waits in line. Only [`Context::work`](super::Context::work) makes one that ends.
    Work,
}

/// An entity, wherever it goes, or a fixed point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Target {
    Entity(EntityId),
    Point(Vec3),
}

/// A way to move with regard to a target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoveKind {
    /// Finds a path and follows it. Succeeds within range.
    Path,
    /// The same by a flow field, which all agents with this goal and radius share.
    Flow,
    /// Straight there at full speed. Succeeds within range.
    Seek,
    /// Straight there, slowing to a stop. Succeeds within range.
    Arrive,
    /// Away, and round what is in the way. Succeeds beyond range.
    Flee,
    /// Drifts about within range of the target, and never finishes.
    Wander,
    /// In a direction, which the target's point gives, and never finishes. Zero stands still.
    /// With a range, the agent dodges only what it would meet within that distance.
    Along,
    /// Straight to where it would meet the target. Succeeds within range of the target.
    Intercept {
        /// How much the target's velocity counts: under 1 leads less, and over 1 overshoots.
        weight: f32,
        /// The most seconds ahead that it aims.
        cap: f32,
        /// The seconds in which the aim closes 95% of a gap.
        smoothing: f32,
    },
    /// Straight through where the target was at the start, swerving for nobody. Succeeds when it
    /// is the range beyond that point.
    Charge,
}

/// A movement.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedMotion", into = "SavedMotion")]
#[non_exhaustive]
pub struct Motion {
    /// How to move.
    pub move_kind: MoveKind,
    /// The target of the move.
    pub target: Target,
    /// A distance from the target, height included. Each kind of move says how it uses the range.
    pub range: f32,
    /// A factor on the body's speed.
    pub pace: f32,
    /// A move along a path must also end with a line of sight to the target.
    pub in_sight: bool,
    /// A move that has no path goes as near as it can, and then fails as [`Failure::Partial`].
    pub partial: bool,
    /// For `in_sight`: the height that the brain's senses give, or 0 for the body's usual one.
    pub(crate) eye_height: f32,
}

impl Motion {
    /// A movement at the body's speed.
    pub fn new(move_kind: MoveKind, target: Target, range: f32) -> Self {
        Self {
            move_kind,
            target,
            range,
            pace: 1.0,
            in_sight: false,
            partial: false,
            eye_height: 0.0,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedMotion {
    gait: MoveKind,
    target: Target,
    range: f32,
    pace: f32,
    #[serde(default)]
    in_sight: bool,
    #[serde(default)]
    partial: bool,
    #[serde(default)]
    eye_height: f32,
}

impl From<Motion> for SavedMotion {
    fn from(motion: Motion) -> Self {
        let Motion { move_kind: gait, target, range, pace, in_sight, partial, eye_height } = motion;
        Self { gait, target, range, pace, in_sight, partial, eye_height }
    }
}

impl From<SavedMotion> for Motion {
    fn from(saved: SavedMotion) -> Self {
        let SavedMotion { gait, target, range, pace, in_sight, partial, eye_height } = saved;
        Self { move_kind: gait, target, range, pace, in_sight, partial, eye_height }
    }
}

/// How an [`Intent`] turned out.
pub type Outcome = Result<(), Failure>;

/// Why an [`Intent`] failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// The game answered the action with failure.
    Refused,
    /// There is no path.
    Path(PathError),
    /// The target was despawned.
    Gone,
    /// The agent has made no headway for too long.
    Stuck,
    /// Others hold all the slots.
    Taken,
    /// The brain runs without a world.
    NoWorld,
    /// Others filled the goal, and no room came free.
    Crowded,
    /// There is no path to the goal, and the agent has gone as near as it can.
    Partial,
    /// The brain is a group's, and a group has no body to move or turn.
    NoBody,
    /// The agent is in no group.
    NoGroup,
    /// A stun cost the agent its slot, or ended what it did with another.
    Stunned,
    /// The other did not agree in time.
    Unanswered,
    /// The other's part failed or was cancelled.
    Left,
    /// The other is asking someone in a ring that leads back to the agent.
    Ring,
}

impl Failure {
    /// Its word in the trace.
    pub fn word(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Path(PathError::Unreachable) => "unreachable",
            Self::Path(PathError::StartBlocked) => "start_blocked",
            Self::Path(PathError::GoalBlocked) => "goal_blocked",
            Self::Gone => "gone",
            Self::Stuck => "stuck",
            Self::Taken => "taken",
            Self::NoWorld => "no_world",
            Self::Crowded => "crowded",
            Self::Partial => "partial",
            Self::NoBody => "no_body",
            Self::NoGroup => "no_group",
            Self::Stunned => "stunned",
            Self::Unanswered => "unanswered",
            Self::Left => "left",
            Self::Ring => "ring",
        }
    }
}
