//! Bodies as discs for neighbor queries, and a summary of all the discs.

use glam::Vec2;

use super::avoidance::AvoidanceSettings;
use super::body::{Body, Role};
use super::limits::{amount, finite_or_zero};
use crate::base::{MinMax, SpatialIndex};

/// What others need to know of a body. The default is one that nobody avoids.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Disc {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub height: f32,
    pub role: Role,
    /// It is neither a prop nor large, and so is heeded only when it is among the nearest.
    pub is_small: bool,
}

impl Disc {
    /// The body, with a top speed and no wish.
    #[inline]
    pub fn body(&self, speed: f32) -> Body {
        let Self { position, velocity, radius, height, role, .. } = *self;
        Body { velocity, height, role, ..Body::new(position, radius, speed) }
    }
}

/// Sums up some discs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DiscSummary {
    pub lowest: f32,
    pub highest: f32,
    /// The largest radius.
    pub widest: f32,
    /// The largest radius of those that are not small.
    pub largest: Option<f32>,
    /// Some discs are to be passed over in the search for the nearest.
    pub has_others: bool,
}

impl Default for DiscSummary {
    fn default() -> Self {
        let (lowest, highest) = (f32::INFINITY, f32::NEG_INFINITY);
        Self { lowest, highest, widest: 0.0, largest: None, has_others: false }
    }
}

impl DiscSummary {
    /// Counts a body in, and gives its disc, with every number but its position fit for arithmetic.
    #[inline]
    pub fn add(&mut self, body: &Body, largest_small: f32) -> Disc {
        let Body { position, role, .. } = *body;
        let height = if body.height.is_finite() { body.height } else { 0.0 };
        let (radius, velocity) = (amount(body.radius), finite_or_zero(body.velocity));
        let is_small = role != Role::Prop && radius <= largest_small;
        self.lowest = if height < self.lowest { height } else { self.lowest };
        self.highest = if height > self.highest { height } else { self.highest };
        self.widest = if radius > self.widest { radius } else { self.widest };
        if !is_small {
            (self.largest, self.has_others) =
                (Some(radius.at_least(self.largest.unwrap_or(0.0))), true);
        }
        Disc { position, velocity, radius, height, role, is_small }
    }

    /// Fills the index of the discs that are not small, whose keys are given.
    pub fn index_large(
        &self,
        settings: &AvoidanceSettings,
        discs: &[Disc],
        keys: impl Iterator<Item = u32>,
        index: &mut SpatialIndex,
    ) {
        if let Some(radius) = self.largest {
            let points = keys.map(|key| (key, discs[key as usize].position));
            index.rebuild(amount(settings.range).at_most(8.0).at_least(radius), points);
        }
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            lowest: self.lowest.at_most(other.lowest),
            highest: self.highest.at_least(other.highest),
            widest: self.widest.at_least(other.widest),
            largest: self.largest.into_iter().chain(other.largest).reduce(f32::at_least),
            has_others: self.has_others || other.has_others,
        }
    }
}
