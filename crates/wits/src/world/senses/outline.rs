//! The shape of what an agent could see, for drawing it.

use glam::Vec2;

use super::find_passes;
use crate::base::{EntityId, ground};
use crate::sense::clarity;
use crate::world::World;

const DEGREES_A_RAY: f32 = 1.5;
const HALVINGS: usize = 10;

impl World {
    /// The eye, and then the farthest point along each direction of the cone at which the agent would
    /// see a target of visibility 1. It is empty without sight.
    pub fn sight_outline(&self, id: EntityId) -> Vec<Vec2> {
        let sight = self
            .mind(id)
            .ok()
            .and_then(|mind| mind.brain.program().senses.as_ref()?.sight.as_ref());
        let (Some(sight), Some((range, degrees)), Some(body)) =
            (sight, self.sight(id), self.body(id))
        else {
            return Vec::new();
        };
        let mut passes = Vec::new();
        if let Some(level) = self.level() {
            let _ = self.read(id, |reader| {
                find_passes(level, |material| material.sight, sight, reader, &mut passes)
            });
        }
        let (eye, degrees) = (ground(body.position), degrees.clamp(0.0, 360.0));
        let rays = (degrees / DEGREES_A_RAY).ceil().max(1.0);
        let rim = (0..=rays as u32).map(|ray| {
            let (sin, cos) = libm::sincosf((degrees * (ray as f32 / rays - 0.5)).to_radians());
            let reach = Vec2::new(cos, sin).rotate(ground(body.facing).normalize_or(Vec2::X))
                * range.max(0.0);
            let is_seen = |share: f32| {
                self.level().is_none_or(|level| {
                    clarity(level, eye, eye + reach * share, share, |material| {
                        passes[material.index()]
                    }) >= share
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
