//! Lets each agent of a frozen scene pick a velocity that avoids the other bodies and the walls.

use std::ops::Range;

use glam::Vec2;

use super::body::Body;
use super::limits::amount;
use super::neighbors::{Neighbors, PendingRequest, VelocityRequest};
use super::survey::{Disc, DiscSummary};
use super::walls::Walls;
use crate::base::{MinMax, Nearest, SpatialIndex};

/// The shortest step, in seconds, that avoidance plans for.
pub(super) const MIN_STEP: f32 = 1e-4;

/// How far agents look, in space and in time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AvoidanceSettings {
    /// The distance between centers within which bodies are neighbors; 5 by default. A body too
    /// large or too fast for it looks farther.
    pub range: f32,
    /// How many of the nearest neighbors an agent heeds; 10 by default. Props and bodies with a
    /// radius above a quarter of the range are heeded besides.
    pub neighbors: usize,
    /// Seconds ahead for which agents keep clear of each other; 2 by default.
    pub horizon: f32,
    /// Seconds ahead for which they keep clear of walls and props; 0.25 by default.
    pub wall_horizon: f32,
    /// Bodies whose heights differ by more than this ignore each other; 1.5 by default.
    pub floor_gap: f32,
}

impl Default for AvoidanceSettings {
    fn default() -> Self {
        Self { range: 5.0, neighbors: 10, horizon: 2.0, wall_horizon: 0.25, floor_gap: 1.5 }
    }
}

impl AvoidanceSettings {
    /// The defaults are in meters. For a radius that must be in a smaller unit, such as centimeters
    /// or pixels, this scales the distances that were left at their defaults.
    #[inline]
    pub(crate) fn for_radius(self, radius: f32) -> Self {
        const PERSON: f32 = 0.3;
        if radius <= 10.0 * PERSON {
            return self;
        }
        let scaled = |own: f32, usual| if own == usual { own * radius / PERSON } else { own };
        let Self { range, floor_gap, .. } = Self::default();
        let (range, floor_gap) = (scaled(self.range, range), scaled(self.floor_gap, floor_gap));
        Self { range, floor_gap, ..self }
    }

    /// For an index of the bodies. The cap keeps a search local when the range is set to be no limit.
    pub(crate) fn cell_size(&self) -> f32 {
        (amount(self.range) / 2.0).at_most(8.0)
    }

    /// The largest radius of a body that is heeded only when it is among the nearest.
    pub(crate) fn largest_small(&self) -> f32 {
        amount(self.range) / 4.0
    }
}

/// Reusable memory for [`Avoidance::velocity`]: one for each thread. It never affects a result.
#[derive(Clone, Debug, Default)]
pub struct AvoidanceScratch {
    pub(super) nearest: Nearest,
    pub(super) cases: Vec<PendingRequest>,
    pub(super) velocities: Vec<Vec2>,
}

/// A frozen scene of bodies, in which any agent's velocity can be found, on any thread.
///
/// [`Crowd`](super::Crowd) is simpler when every agent avoids on every step.
///
/// ```
/// use wits::Vec2;
/// use wits::steer::{Avoidance, AvoidanceScratch, AvoidanceSettings, Body, NoWalls};
///
/// let mut walker = Body::new(Vec2::ZERO, 0.5, 2.0);
/// walker.desired = Vec2::new(2.0, 0.0);
/// let barrel = Body::prop(Vec2::new(1.1, -0.1), 0.5);
///
/// let mut scene = Avoidance::default();
/// scene.rebuild(&AvoidanceSettings::default(), [walker, barrel]);
/// let velocity = scene.velocity(0, &NoWalls, 0.1, &mut AvoidanceScratch::default());
/// assert!(velocity.y > 0.0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Avoidance {
    settings: AvoidanceSettings,
    bodies: Vec<Body>,
    discs: Vec<Disc>,
    survey: DiscSummary,
    small: SpatialIndex,
    large: SpatialIndex,
}

impl Avoidance {
    /// Replaces the scene. Bodies are numbered in the order given.
    pub fn rebuild(
        &mut self,
        settings: &AvoidanceSettings,
        bodies: impl IntoIterator<Item = Body>,
    ) {
        let (mut survey, largest_small) = (DiscSummary::default(), settings.largest_small());
        self.bodies.clear();
        self.bodies.extend(bodies);
        self.discs.clear();
        self.discs.extend(self.bodies.iter().map(|body| survey.add(body, largest_small)));
        let discs = || (0..).zip(&self.discs);
        let small = discs().filter(|(_, disc)| disc.is_small);
        self.small.rebuild(settings.cell_size(), small.map(|(key, disc)| (key, disc.position)));
        let large = discs().filter(|(_, disc)| !disc.is_small).map(|(key, _)| key);
        survey.index_large(settings, &self.discs, large, &mut self.large);
        (self.settings, self.survey) = (*settings, DiscSummary { has_others: false, ..survey });
    }

    /// The velocity nearest to what body `index` desires that is safe to hold for `dt` seconds.
    ///
    /// An agent that avoids only now and then should pass the time until it next does. A non-avoiding
    /// body gets what it desires; a prop, or an index out of range, gets zero.
    pub fn velocity(
        &self,
        index: usize,
        walls: &(impl Walls + ?Sized),
        dt: f32,
        scratch: &mut AvoidanceScratch,
    ) -> Vec2 {
        let velocities = self.velocities(index..index.saturating_add(1), walls, dt, scratch);
        velocities.first().copied().unwrap_or_default()
    }

    /// The same for a range of bodies, which is quicker than one at a time.
    pub(super) fn velocities<'s>(
        &self,
        indices: Range<usize>,
        walls: &(impl Walls + ?Sized),
        dt: f32,
        scratch: &'s mut AvoidanceScratch,
    ) -> &'s [Vec2] {
        let wish = |at: usize| {
            Some(VelocityRequest {
                own: at as u32,
                body: *self.bodies.get(at)?,
                dt,
                turns_in: None,
                is_in_file: false,
            })
        };
        Neighbors::new(&self.settings, &self.discs, self.survey, &self.small, &self.large)
            .velocities(indices.map_while(wish), walls, scratch)
    }
}
