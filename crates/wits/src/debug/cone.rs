//! The shape of what an agent could see, for drawing it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Level, MaterialId, MinMax, ground};
use crate::sense::clarity;
use crate::sim::perception::{Sight, find_passes};
use crate::world::World;

const DEGREES_A_RAY: f32 = 1.5;
const HALVINGS: usize = 10;

/// An agent's sight at one moment. It is cheap to gather, and its outline is not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cone {
    eye: Vec2,
    facing: Vec2,
    range: f32,
    degrees: f32,
    /// By material: the share of sight that passes one unit of it.
    passes: Vec<f32>,
}

impl Cone {
    pub(crate) fn of(world: &World, id: EntityId) -> Option<Self> {
        let sight = world.mind(id).ok()?.brain.program().senses.as_ref()?.sight.as_ref()?;
        let (Sight { range, cone: degrees }, body) = (world.sight(id)?, world.body(id)?);
        let mut passes = Vec::new();
        if let Some(level) = world.level() {
            _ = world.read(id, |reader| {
                find_passes(level, |material| material.sight, sight, reader, &mut passes)
            });
        }
        let (eye, facing) = (ground(body.position), ground(body.facing).normalize_or(Vec2::X));
        Some(Self { eye, facing, range, degrees, passes })
    }

    /// See [`World::sight_outline`].
    pub fn outline(&self, level: Option<&Level>) -> Vec<Vec2> {
        let (eye, degrees) = (self.eye, self.degrees.clamp(0.0, 360.0));
        let passes = |material: MaterialId| self.passes.get(material.index()).map_or(0.0, |it| *it);
        let rays = (degrees / DEGREES_A_RAY).ceil().at_least(1.0);
        let rim = (0..=rays as u32).map(|ray| {
            let (sin, cos) = libm::sincosf((degrees * (ray as f32 / rays - 0.5)).to_radians());
            let reach = Vec2::new(cos, sin).rotate(self.facing) * self.range.at_least(0.0);
            let is_seen = |share: f32| {
                level.is_none_or(|level| {
                    clarity(level, eye, eye + reach * share, share, passes) >= share
                })
            };
            let halve = |(near, far): (f32, f32), _| {
                if is_seen(near.midpoint(far)) {
                    (near.midpoint(far), far)
                } else {
                    (near, near.midpoint(far))
                }
            };
            eye + reach * (0..HALVINGS).fold((0.0, 1.0), halve).1
        });
        [eye].into_iter().chain(rim).collect()
    }
}

impl World {
    /// Up to 256 noises of the last second, for drawing: when, where and how loud each was.
    #[doc(hidden)]
    pub fn recent_noises(&self) -> impl Iterator<Item = (crate::base::Tick, glam::Vec3, f32)> {
        self.sim()
            .perception
            .recent_noises()
            .iter()
            .map(|(tick, it)| (*tick, it.position, it.loudness))
    }

    /// How far an agent hears a noise of loudness 1 now, with nothing in between.
    #[doc(hidden)]
    pub fn hearing_range(&self, id: EntityId) -> Option<f32> {
        let hearing = self.mind(id).ok()?.brain.program().senses.as_ref()?.hearing.as_ref()?;
        self.read(id, |reader| hearing.range.op.number(reader) as f32)
    }

    /// The eye, and then the farthest point along each direction of the cone at which the agent would
    /// see a target of visibility 1. It is empty without sight.
    #[doc(hidden)]
    pub fn sight_outline(&self, id: EntityId) -> Vec<Vec2> {
        Cone::of(self, id).map_or(Vec::new(), |cone| cone.outline(self.level()))
    }
}
