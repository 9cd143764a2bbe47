//! The points at which a walker's shortest path can turn round a wall.

use glam::{IVec2, Vec2, Vec3};

use super::Grid;
use crate::base::{MinMax, ground, lift};
use crate::navigate::Corner;

impl Grid {
    /// Visits two points for each jutting corner within `reach` along both axes. They lie on an
    /// octagon round it. Gives the number of cells that it looked at.
    pub(crate) fn corners(
        &self,
        center: Vec3,
        reach: f32,
        radius: f32,
        mut visit: impl FnMut(Corner),
    ) -> u32 {
        /// The tangent of a sixteenth of a turn.
        const HALF_SIDE: f32 = std::f32::consts::SQRT_2 - 1.0;
        let (terrain, radius) = (&self.terrain, radius.at_least(0.01));
        let [low, high] =
            [-reach, reach].map(|by| terrain.nearest_coordinates(ground(center) + by));
        for at in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z))) {
            let is_open = |offset: IVec2| terrain.is_open(terrain.index(at + offset));
            if is_open(IVec2::ZERO) {
                continue;
            }
            for out in [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(IVec2::from) {
                if !(is_open(out) && is_open(out.with_x(0)) && is_open(out.with_y(0))) {
                    continue;
                }
                let tip = at.as_vec2() + 0.5 + out.as_vec2() / 2.0;
                let [x, z] = [out.with_y(0), out.with_x(0)].map(|axis| axis.as_vec2());
                for (off, along) in [(x, z), (z, x)] {
                    let position = lift(tip + (off + along * HALF_SIDE) * radius, center.y);
                    visit(Corner { position, sides: [-along, Vec2::normalize(along - off)] });
                }
            }
        }
        (high - low + 1).element_product() as u32
    }
}
