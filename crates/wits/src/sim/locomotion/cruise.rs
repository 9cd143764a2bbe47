//! Cruising: an agent that walks in a straight line skips steering until its next avoidance tick.

use glam::Vec2;

use super::Mover;
use super::walker::Walker;
use crate::base::{MinMax, Tick, ground};
use crate::brain::{Motion, MoveKind, Target};
use crate::navigate::Waypoint;
use crate::steer::Limits;

/// Speeds within this share of each other, and headings within this many radians, are the same.
const ALIKE: f32 = 0.005;

/// The ticks in which steering would repeat the same velocity: the tick that chose it, and the first
/// tick after the cruise.
pub(crate) type Cruise = [Tick; 2];

impl Walker<'_> {
    /// Starts a cruise if the agent faces a corner, moves toward it at full speed, and need not slow
    /// down yet.
    pub fn plan_cruise(&self, velocity: Vec2) -> Option<Cruise> {
        let Self {
            mover, body, around, limits: Limits { speed, acceleration, tolerance, .. }, ..
        } = self;
        let (now, rate, next_turn) = (around.step.now, around.step.rate, mover.avoider.next_turn);
        let Some((_, Motion { move_kind: MoveKind::Path, target: Target::Point(goal), range, .. })) =
            mover.motion.filter(|_| now.plus(1) < next_turn)
        else {
            return None;
        };
        let [next @ Waypoint { link: None, .. }, ..] = mover.path.ahead() else { return None };
        let (offset, square) = (ground(next.position - body.position), speed * speed);
        let is_along = |way: Vec2| velocity.perp_dot(way).abs() < ALIKE * velocity.dot(way);
        let is_steady = mover.path.goal == Some(goal)
            && !mover.path.is_wanted
            && mover.face.is_none()
            && mover.avoider.aside.is_none()
            && self.walkable.ground.level.is_some()
            && (velocity.length_squared() - square).abs() < ALIKE * square
            && is_along(offset)
            && is_along(mover.facing);
        let room = 2.0 * speed * around.obstacles.dt + square / acceleration + tolerance;
        let free = offset.length().at_most(ground(goal - body.position).length() - range) - room;
        let patience = around.held_up.saturating_sub(mover.stall.ticks).saturating_sub(1);
        let ticks = ((free / (speed * rate.step())) as u32).min(patience);
        (is_steady && ticks > 0).then_some([now, now.plus(ticks.into()).plus(1).min(next_turn)])
    }

    /// An agent that stands in line at a passage need not steer before the next round.
    pub fn plan_wait(&self) -> Option<Cruise> {
        let (step, avoider) = (self.around.step, &self.mover.avoider);
        let waits = avoider.is_settled && avoider.queue.has_ticket() && avoider.queue.stands();
        waits.then(|| [step.now, step.now.plus(u64::from(self.around.held_up / 2))])
    }
}

impl Mover {
    /// Ends any cruise, and adds its ticks before this frame to the time without progress.
    pub(super) fn end_cruise(&mut self, now: Tick, frame: u32) {
        if let Some([since, _]) = self.avoider.cruise.take() {
            let ticks = u32::try_from(now.since(since)).unwrap_or(u32::MAX).saturating_sub(frame);
            for count in [&mut self.stall.ticks, &mut self.stall.lingered] {
                *count = count.saturating_add(ticks);
            }
        }
    }

    /// The first tick on which the agent must be steered again.
    #[inline]
    pub(super) fn holds_until(&self) -> Tick {
        match self.avoider.cruise {
            _ if self.face.is_some() || self.is_crossing() => Tick(0),
            _ if self.avoider.is_dodging => self.avoider.next_turn,
            cruise => cruise.map_or(Tick(0), |[_, until]| until),
        }
    }
}
