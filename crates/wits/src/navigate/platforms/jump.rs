//! A body that walks and jumps, and one flight of it.

use glam::Vec3;

use crate::base::MinMax;
use crate::navigate::MeshError;

/// A body in a level seen from the side: a box whose position is its center. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jumper {
    /// Half its width, from 0.01 to 32.
    pub radius: f32,
    /// Its whole height, from 0.01 to 64.
    pub height: f32,
    /// How fast it walks, climbs and moves sideways in the air, from 0.01 to 1,000 cells a second.
    pub speed: f32,
    /// How far its highest jump lifts it, from 0 to 256. At 0 it only walks, drops and climbs.
    pub jump_height: f32,
    /// Its acceleration along +z, from 0.01 to 10,000 cells a second squared.
    pub gravity: f32,
    /// Whether it climbs ladders. Any body can stand on top of one.
    pub climbs: bool,
}

impl Jumper {
    /// A body that is as tall as it is wide, and climbs ladders.
    pub fn new(radius: f32, speed: f32, jump_height: f32, gravity: f32) -> Self {
        Self { radius, height: 2.0 * radius, speed, jump_height, gravity, climbs: true }
    }

    /// The same body with another height.
    pub fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// The same body, able or unable to climb ladders.
    pub fn with_climbing(self, climbs: bool) -> Self {
        Self { climbs, ..self }
    }

    pub(super) fn check(&self) -> Result<(), MeshError> {
        let settings = [
            ("radius", self.radius, 0.01..=32.0, "from 0.01 to 32"),
            ("height", self.height, 0.01..=64.0, "from 0.01 to 64"),
            ("speed", self.speed, 0.01..=1e3, "from 0.01 to 1,000"),
            ("jump height", self.jump_height, 0.0..=256.0, "from 0 to 256"),
            ("gravity", self.gravity, 0.01..=1e4, "from 0.01 to 10,000"),
        ];
        let bad = settings.into_iter().find(|(_, value, allowed, _)| !allowed.contains(value));
        bad.map_or(Ok(()), |(name, _, _, range)| Err(MeshError::Setting { name, range }))
    }
}

/// How a [`Jump`] begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JumpKind {
    /// The body leaps upward from a ledge or a ladder.
    Jump,
    /// The body runs off the end of a ledge, or lets go of a ladder.
    Drop,
    /// The body falls through the one-way platform that it stands on.
    DropThrough,
}

/// A flight from one ledge or ladder to another. The game gives the body `velocity` at `from`, and
/// then applies only gravity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// The body's center at the start.
    pub from: Vec3,
    /// The body's center at the end.
    pub to: Vec3,
    /// The launch velocity. Upward is -z.
    pub velocity: Vec3,
    /// The time from `from` to `to`.
    pub seconds: f32,
    /// How it begins.
    pub kind: JumpKind,
    /// Whether it ends on a ladder, which the body must grab as it falls past `to`.
    pub grabs_ladder: bool,
    /// How long the ledge still carries a body that runs off it.
    pub run_seconds: f32,
    pub(super) gravity: f32,
}

impl Jump {
    /// The body's center this long after the launch: `from` before it, and `to` after the landing.
    pub fn position_at(&self, seconds: f32) -> Vec3 {
        if seconds >= self.seconds {
            return self.to;
        }
        let seconds = seconds.at_least(0.0);
        let falling = (seconds - self.run_seconds).at_least(0.0);
        self.from + (self.velocity * seconds + Vec3::Z * (0.5 * self.gravity * falling * falling))
    }

    /// What it costs as a distance walked.
    pub(super) fn cost(&self, speed: f32) -> f32 {
        // A link that rounding made cheaper than its length would weaken the search's estimate.
        (self.seconds * speed).at_least(self.from.distance(self.to) * 1.000_01)
    }
}
