//! The line that a formation bends along: the leader's trail, and the way ahead of the leader.

use glam::{Vec2, Vec3};

use crate::base::{MinMax, ground, lift};
use crate::navigate::Waypoint;
use crate::scene::{Body, Formation, Walkable};

/// The cosine beyond which a leader has turned about, so that its trail is of no more use.
const ABOUT: f32 = -0.5;
/// A spine is made longer in at most this many steps.
const MOST_STEPS: usize = 256;
pub(crate) const MOST_TRAIL: usize = 2048;

/// What a leader's trail is measured by.
pub(super) struct Leader<'a> {
    pub body: &'a Body,
    /// The waypoints ahead, up to any link.
    pub path: &'a [Waypoint],
    pub walkable: Walkable<'a>,
    pub spacing: f32,
}

impl Leader<'_> {
    /// The direction in which its path leads, if that is in plain view for some way.
    fn bearing(&self) -> Option<Vec2> {
        let here = self.body.position;
        let far = self.path.iter().find(|it| ground(it.position - here).length() > self.spacing)?;
        let way = ground(far.position - here).normalize();
        self.walkable.can_step(here, way * self.spacing).then_some(way)
    }

    /// Adds to the trail, and keeps `depth` of it. Says whether it had to begin anew.
    pub fn lay_trail(&self, formation: &mut Formation, depth: f32, seconds: f32) -> bool {
        let (Formation { trail, heading, .. }, here) = (formation, self.body.position);
        let (last, bearing) = (trail.last().copied(), self.bearing());
        let (way, moved) =
            last.map_or((Vec2::ZERO, 0.0), |it| ground(here - it).normalize_and_length());
        let facing = ground(self.body.facing).normalize_or(Vec2::X);
        let has_jumped = |last: Vec3| {
            let far = 2.0 * self.spacing + 30.0 * self.walkable.size.meter * seconds;
            moved > far || (here.y - last.y).abs() > self.walkable.floor_gap + moved
        };
        let anew = match bearing {
            _ if last.is_none_or(has_jumped) => Some(bearing.unwrap_or(facing)),
            // One that has yet to set out may as well form up the right way.
            Some(to) if to.dot(*heading) < if trail.len() == 1 { 0.9 } else { ABOUT } => Some(to),
            _ => (way.dot(*heading) < ABOUT && moved > self.spacing).then_some(way),
        };
        if let Some(way) = anew {
            trail.clear();
            trail.push(here);
            *heading = way;
            return true;
        }
        let stride = (self.spacing / 6.0).at_least(depth / MOST_TRAIL as f32);
        if moved >= stride && way.dot(*heading) >= ABOUT {
            trail.push(here);
            *heading = ground(here - trail[trail.len().saturating_sub(4)]).normalize_or(way);
            let kept = ((depth / stride) as usize).saturating_add(4).min(MOST_TRAIL);
            trail.drain(..trail.len().saturating_sub(kept));
        }
        false
    }
}

/// Points from the front to the back, each with its distance behind the leader.
#[derive(Default)]
pub(super) struct Spine {
    points: Vec<(f32, Vec3)>,
    heading: Vec2,
    /// How far ahead the leader is known or likely to go, up to the margin.
    pub lead: f32,
}

impl Spine {
    /// Makes it reach from `ahead` in front of the leader to `behind` it, and `margin` farther where no
    /// wall is in the way.
    pub fn lay(
        &mut self,
        formation: &Formation,
        leader: &Leader,
        [ahead, behind]: [f32; 2],
        margin: f32,
    ) {
        let (here, heading) = (leader.body.position, formation.heading);
        let last = formation.trail.last().copied().unwrap_or(here);
        // While the leader backs up a little, the others stand still.
        let head =
            if ground(here - last).normalize_or_zero().dot(heading) < ABOUT { last } else { here };
        self.heading = heading;
        self.points.clear();
        self.points.push((0.0, head));
        self.follow(
            leader.path.iter().map(|it| it.position).filter(|_| head == here),
            ahead + margin,
        );
        let known = self.length();
        self.prolong(heading, ahead, margin, leader);
        let is_moving = ground(leader.body.velocity).length() > leader.walkable.size.tolerance();
        self.lead = if known > 0.0 { known } else { self.length() * f32::from(is_moving) };
        self.lead = self.lead.at_most(margin);
        self.points.reverse();
        self.points.iter_mut().for_each(|(back, _)| *back = -*back);
        self.follow(formation.trail.iter().rev().copied(), behind + margin);
        self.prolong(-heading, behind, margin, leader);
    }

    fn length(&self) -> f32 {
        self.points.last().map_or(0.0, |it| it.0)
    }

    fn follow(&mut self, points: impl Iterator<Item = Vec3>, length: f32) {
        for point in points {
            let Some(&(so_far, last)) = self.points.last().filter(|it| it.0 < length) else {
                return;
            };
            let leg = ground(point - last).length();
            if leg > 0.0 {
                self.points.push((so_far + leg, point));
            }
        }
    }

    /// Goes straight on from its end, and for the `needed` length along any wall that is in the way.
    fn prolong(&mut self, otherwise: Vec2, needed: f32, margin: f32, leader: &Leader) {
        let length = needed + margin;
        let (walkable, stride) = (&leader.walkable, leader.spacing / 2.0);
        let Some(&(so_far, end)) = self.points.last().filter(|it| it.0 < length) else { return };
        let before = self.points.iter().rev().find(|it| it.0 >= 0.0 && so_far - it.0 >= stride);
        let mut way = before.map_or(otherwise, |it| ground(end - it.1).normalize_or(otherwise));
        let step = |from: Vec3, by: Vec2| {
            walkable.on_floor(from + lift(by, 0.0)).filter(|to| walkable.passes_walls(from, *to))
        };
        if let Some(point) = step(end, way * (length - so_far)) {
            return self.points.push((length, point));
        }
        for _ in 0..MOST_STEPS {
            let Some(&(so_far, end)) = self.points.last().filter(|it| it.0 < length) else {
                return;
            };
            let side = way.perp();
            let turns = [way, way + side, way - side, side, -side].map(Vec2::normalize_or_zero);
            let mut turns = turns.into_iter().take(if so_far < needed { turns.len() } else { 1 });
            let open = turns.find_map(|it| Some((it, step(end, it * stride)?)));
            let Some((turn, point)) = open else { return };
            self.points.push((so_far + stride, point));
            way = turn;
        }
    }

    /// The point that is so far behind the leader, or else the nearest end.
    pub fn point(&self, back: f32) -> Vec3 {
        let after = self.points.partition_point(|it| it.0 < back).min(self.points.len() - 1);
        let [(start, from), (end, to)] = [after.saturating_sub(1), after].map(|at| self.points[at]);
        if end > start {
            from.lerp(to, ((back - start) / (end - start)).clamp(0.0, 1.0))
        } else {
            to
        }
    }

    /// The direction of the march there, smoothed over `window` to the rear and half of it ahead.
    pub fn direction(&self, back: f32, window: f32) -> Vec2 {
        let front = (back - window / 2.0).at_least(back.at_most(0.0));
        ground(self.point(front) - self.point(back + window)).normalize_or(self.heading)
    }
}
