//! Picks the velocity with which one body avoids its neighbors and the walls.

use glam::Vec2;

use super::avoidance::{AvoidanceScratch, AvoidanceSettings, MIN_STEP};
use super::body::{Body, Role};
use super::fence::ObstacleLimits;
use super::limits::{amount, shorten};
use super::orca::{Contact, Orca};
use super::solver::Solver;
use super::survey::{Disc, DiscSummary};
use super::walls::Walls;
use crate::base::{MinMax, Nearest, SpatialIndex};

/// How many bodies go through a stage together.
const BATCH: usize = 8;

/// Under this share of its desired speed, an agent steps aside to break the deadlock.
const STALLED: f32 = 0.3;

/// Discs with an index for finding neighbors. A disc's key is its position in the list.
pub(crate) struct Neighbors<'a> {
    settings: AvoidanceSettings,
    discs: &'a [Disc],
    /// Holds the small ones at least.
    index: &'a SpatialIndex,
    /// Props and large bodies, which the nearest centers could crowd out of view.
    large: &'a SpatialIndex,
    largest: Option<f32>,
    /// All in `index` are small, and on one floor.
    is_plain: bool,
}

impl<'a> Neighbors<'a> {
    /// `large` must have been [filled](Survey::index_large).
    #[inline]
    pub fn new(
        settings: &AvoidanceSettings,
        discs: &'a [Disc],
        survey: DiscSummary,
        index: &'a SpatialIndex,
        large: &'a SpatialIndex,
    ) -> Self {
        let (range, floor_gap) = (amount(settings.range), amount(settings.floor_gap));
        let is_plain = !survey.has_others && survey.highest - survey.lowest <= floor_gap;
        let settings = AvoidanceSettings { range, floor_gap, ..*settings };
        Self { settings, discs, index, large, largest: survey.largest, is_plain }
    }

    /// For each wish in turn, the nearest velocity that is safe to hold.
    ///
    /// Each stage is a long chain of sums that wait for each other. Taking a few bodies through one
    /// stage at a time lets the processor work on several chains at once.
    pub fn velocities<'s>(
        &self,
        wishes: impl Iterator<Item = VelocityRequest>,
        walls: &(impl Walls + ?Sized),
        scratch: &'s mut AvoidanceScratch,
    ) -> &'s [Vec2] {
        let (AvoidanceScratch { nearest, cases, velocities }, mut wishes) =
            (scratch, wishes.fuse());
        velocities.clear();
        loop {
            let mut count = 0;
            for wish in wishes.by_ref().take(BATCH) {
                if count == cases.len() {
                    cases.push(PendingRequest::default());
                }
                let (body, dt) = (wish.body.sanitized(), amount(wish.dt).at_least(MIN_STEP));
                cases[count].wish = VelocityRequest { body, dt, ..wish };
                count += 1;
            }
            if count == 0 {
                return velocities;
            }
            let cases = &mut cases[..count];
            let avoids = |case: &&mut PendingRequest| case.wish.unavoided_velocity().is_none();
            cases.iter_mut().filter(avoids).for_each(|case| self.find(case, nearest));
            cases.iter_mut().filter(avoids).for_each(|case| self.constrain(case));
            for case in cases.iter_mut().filter(avoids) {
                // Nobody should sidestep along a wall, or along a prop that a path leads round.
                let has_path = case.wish.turns_in.is_some();
                if !has_path {
                    self.add_props(case);
                }
                case.is_hindered = !case.solver.allows(case.wish.body.desired)
                    && (!case.wish.is_in_file || case.contact.is_overlapping);
                if has_path {
                    self.add_props(case);
                }
                self.fence(&case.wish).walls(walls, &mut case.solver);
            }
            velocities.extend(cases.iter_mut().map(PendingRequest::solve));
        }
    }

    #[inline]
    fn fence<'w>(
        &self,
        VelocityRequest { body, dt, turns_in, .. }: &'w VelocityRequest,
    ) -> ObstacleLimits<'w> {
        let straight = turns_in.map_or(f32::INFINITY, |distance| distance / body.desired.length());
        ObstacleLimits {
            body,
            horizon: body.looks_ahead(self.settings.wall_horizon.at_most(straight), *dt),
        }
    }

    fn reach(&self, VelocityRequest { body, dt, .. }: &VelocityRequest) -> f32 {
        let range = self.settings.for_radius(body.radius).range;
        range.at_least(body.radius + range / 4.0 + 2.0 * body.speed * dt)
    }

    fn is_level(&self, key: u32, body: &Body) -> bool {
        (self.discs[key as usize].height - body.height).abs()
            <= self.settings.for_radius(body.radius).floor_gap
    }

    fn find(&self, PendingRequest { wish, keys, .. }: &mut PendingRequest, nearest: &mut Nearest) {
        let (own, body, reach) = (wish.own, &wish.body, self.reach(wish));
        let count = self.settings.neighbors;
        // Telling the body itself from the rest is quicker afterward, when it comes first.
        if self.is_plain
            && let [first, rest @ ..] =
                self.index.nearest(body.position, reach, count.saturating_add(1), |_| true, nearest)
            && *first == own
        {
            return rest.clone_into(keys);
        }
        let keep =
            |key| key != own && self.discs[key as usize].is_small && self.is_level(key, body);
        self.index.nearest(body.position, reach, count, keep, nearest).clone_into(keys);
    }

    fn constrain(&self, case: &mut PendingRequest) {
        let PendingRequest { wish, keys, solver, contact, .. } = case;
        let (own, body, dt) = (wish.own, &wish.body, wish.dt);
        let horizon = body.looks_ahead(self.settings.horizon, dt);
        let orca = Orca { discs: self.discs, body, own, horizon, dt };
        solver.clear();
        *contact = Contact { shoves: std::mem::take(&mut contact.shoves), ..Contact::default() };
        contact.shoves.clear();
        case.detour = keep_right(body);
        orca.constrain(keys, solver, contact);
        if contact.is_overlapping {
            // A pile can spread only by shoving those who stand around it.
            solver
                .hard
                .iter_mut()
                .zip(&contact.shoves)
                .for_each(|(plane, most)| plane.least = -most);
        }

        let reach = self.reach(wish);
        self.each_large(wish, reach, |key, other| {
            if other.role != Role::Prop
                && other.position.distance(body.position) <= reach + other.radius
            {
                orca.constrain(&[key], solver, contact);
            }
        });
    }

    #[inline]
    fn add_props(&self, PendingRequest { wish, solver, contact, .. }: &mut PendingRequest) {
        if self.largest.is_some() {
            let fence = self.fence(wish);
            self.each_large(wish, fence.reach(), |_, other| {
                contact.is_crowded |=
                    other.role == Role::Prop && fence.prop(&other.body(0.0), solver);
            });
        }
    }

    /// Visits the props and large bodies on the same floor whose rims may be within `reach`.
    #[inline]
    fn each_large(&self, wish: &VelocityRequest, reach: f32, mut visit: impl FnMut(u32, &Disc)) {
        let Some(largest) = self.largest else { return };
        self.large.within(wish.body.position, reach + largest, |key, _| {
            if key != wish.own && self.is_level(key, &wish.body) {
                visit(key, &self.discs[key as usize]);
            }
        });
    }
}

/// A body that wants a velocity for `dt` seconds, and the key of its own disc.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VelocityRequest {
    pub own: u32,
    pub body: Body,
    pub dt: f32,
    /// If it follows a path: the distance to its next corner. No wall or prop beyond is in its way.
    pub turns_in: Option<f32>,
    /// It has its place in a file, so it slows down behind others and does not try to pass them.
    pub is_in_file: bool,
}

impl Default for VelocityRequest {
    fn default() -> Self {
        Self {
            own: 0,
            body: Body::prop(Vec2::ZERO, 0.0),
            dt: 0.0,
            turns_in: None,
            is_in_file: false,
        }
    }
}

impl VelocityRequest {
    /// The velocity of a body that does not avoid.
    #[inline]
    fn unavoided_velocity(&self) -> Option<Vec2> {
        match self.body.role {
            _ if !self.body.position.is_finite() => Some(Vec2::ZERO),
            Role::Agent => None,
            Role::Heedless => Some(self.body.desired),
            Role::Prop => Some(Vec2::ZERO),
        }
    }
}

/// One wish on its way through the stages.
#[derive(Clone, Debug, Default)]
pub(super) struct PendingRequest {
    wish: VelocityRequest,
    /// Of its nearest neighbors.
    keys: Vec<u32>,
    solver: Solver,
    contact: Contact,
    /// What it wishes instead if other bodies hinder it.
    detour: Vec2,
    is_hindered: bool,
}

impl PendingRequest {
    fn solve(&mut self) -> Vec2 {
        let Self { wish, solver, contact, .. } = self;
        let Body { desired, speed, .. } = wish.body;
        if let Some(velocity) = wish.unavoided_velocity() {
            return velocity;
        }
        if !self.is_hindered {
            return solver.solve(desired, speed);
        }
        let wanted = match contact.escape {
            escape if escape == Vec2::ZERO => self.detour,
            escape => shorten(self.detour + escape, speed),
        };
        let velocity = solver.solve(wanted, speed);
        let is_stalled = velocity.length_squared() < STALLED * STALLED * desired.length_squared();
        let stall = || 1.0 - velocity.length() / (STALLED * desired.length());
        if is_stalled & contact.is_crowded {
            // Giving ground as well loosens a jam from the front, so that lanes have room to form.
            let sidestep = (desired.perp() - desired) * stall();
            return solver.solve(shorten(velocity + sidestep, speed), speed);
        }
        velocity
    }
}

/// The desired velocity, turned further to one side the more the body is being held up.
///
/// Everyone turns the same way, so a standoff becomes a pass, a ring a roundabout, and opposing
/// streams form lanes.
fn keep_right(body: &Body) -> Vec2 {
    let progress = body.velocity.dot(body.desired) / body.desired.length_squared();
    let turn = if progress < 1.0 { 1.0 - progress } else { 0.0 }.at_most(1.0);
    (body.desired + body.desired.perp() * turn) / (1.0 + turn * turn).sqrt()
}
