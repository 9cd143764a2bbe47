//! The solid objects, indexed so that those near a point or a line are quick to find.

use glam::{Vec2, Vec3};
use serde::{Serialize, Serializer};

use super::Body;
use crate::base::{MinMax, SpatialIndex, ground};
use crate::steer::closest;

/// A prop that moves less than this share of its radius in a second stands still. A physics engine
/// makes resting bodies tremble.
const TREMBLE: f32 = 0.1;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Prop {
    pub position: Vec3,
    pub radius: f32,
    /// Only a prop that stands still is part of the ground.
    pub is_still: bool,
}

impl Prop {
    pub(super) fn of(body: &Body) -> Option<Self> {
        let Body { position, radius, velocity, .. } = *body;
        let is_still = || velocity.length() <= TREMBLE * radius;
        body.is_prop().then(|| Self { position, radius, is_still: is_still() })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Props {
    all: Vec<Prop>,
    centers: SpatialIndex,
    largest_radius: f32,
}

impl Props {
    pub fn rebuild(&mut self, props: impl Iterator<Item = Prop>) {
        self.all.clear();
        self.all.extend(props);
        self.largest_radius = self.all.iter().map(|prop| prop.radius).fold(0.0, f32::at_least);
        let centers = (0..).zip(&self.all).map(|(key, prop)| (key, ground(prop.position)));
        self.centers.rebuild(self.cell_size(), centers);
    }

    pub fn all(&self) -> &[Prop] {
        &self.all
    }

    fn cell_size(&self) -> f32 {
        (2.0 * self.largest_radius).at_least(2.0)
    }

    /// Visits each prop whose rim is within `reach` of a point, at any height.
    #[inline]
    pub fn near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(&Prop)) {
        self.centers.within(point, reach + self.largest_radius, |key, center| {
            let prop = &self.all[key as usize];
            if center.distance(point) <= reach + prop.radius {
                visit(prop);
            }
        });
    }

    /// Of the props that `blocks`, one within `reach` of a line and near its start. `blocks` is also
    /// given the point of the line that is nearest to the prop.
    pub fn first_along(
        &self,
        ends @ [from, to]: [Vec2; 2],
        reach: f32,
        blocks: impl Fn(&Prop, Vec2) -> bool,
    ) -> Option<Prop> {
        let length = from.distance(to);
        let pieces = ((length / (2.0 * self.cell_size())) as usize + 1).min(self.all.len());
        (0..pieces).find_map(|piece| {
            let (middle, mut found) = (from.lerp(to, (piece as f32 + 0.5) / pieces as f32), None);
            self.near(middle, length / (2 * pieces) as f32 + reach, |prop| {
                if found.is_none() && blocks(prop, closest(ends, ground(prop.position))) {
                    found = Some(*prop);
                }
            });
            found
        })
    }
}

impl Serialize for Props {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.all.serialize(out)
    }
}
