//! Watches an agent's progress, and decides when a move that makes none has ended.

use glam::{Vec2, Vec3};

use super::Stall;
use super::steering::Stride;
use super::walker::Walker;
use crate::base::{MinMax, ground};
use crate::brain::{Failure, MoveKind, Outcome};
use crate::sim::avoidance::Queue;
use crate::sim::pathing::{Goal, Measure};

/// Seconds with no progress after which an agent asks for a new path, waits behind those who fill
/// its goal, or ends a charge.
pub(crate) const HELD_UP: f64 = 0.5;
/// Seconds with no progress in a crowd after which an agent asks for turns, even where a few can pass.
const JAMMED: f64 = 2.5;
/// A jam often clears, so an agent in a jam or a line waits this many times longer before it is stuck.
const TRAFFIC_PATIENCE: f64 = 6.0;
/// An agent that moves to and fro in the open goes on this many times longer.
const LAST_PATIENCE: f64 = 24.0;
/// An agent waits this many times longer for room at its goal.
const GOAL_PATIENCE: f64 = 2.0;
/// For a person, coming this much nearer to the goal always counts as progress.
const PROGRESS: f32 = 0.2;
/// A person who stays within this distance of one place is getting nowhere.
const NOWHERE: f32 = 5.0;
/// That distance is cut to what the body walks in this many seconds.
const LONGEST_STAY: u32 = 8;
/// A flyer may settle this many radii from a point that others fill.
const SWARM: f32 = 12.0;

impl Walker<'_> {
    /// The outcome of a move that can go no farther.
    #[inline]
    pub fn judge_progress(&mut self, stride: &Stride, goal: Option<&Goal>) -> Option<Outcome> {
        let toward = stride.toward?;
        if self.mover.avoider.queue.waits_at_goal()
            && goal?.measure == Measure::On
            && self.walkable.passes_walls(self.body.position, goal?.center)
        {
            return Some(Ok(()));
        }
        if self.mover.flies && goal.is_some_and(|goal| self.is_crowded_out(goal)) {
            return Some(Ok(()));
        }
        let before = self.mover.stall.ticks;
        self.count_stall(toward);
        let Stall { ticks, lingered, .. } = self.mover.stall;
        let is_slow =
            ticks >= self.around.held_up || lingered / LONGEST_STAY > 2 * self.around.held_up;
        is_slow.then(|| self.judge_stall(before, stride, goal)).flatten().map(Err)
    }

    /// Whether other flyers keep this one from a bare point that is near and in plain view.
    fn is_crowded_out(&self, goal: &Goal) -> bool {
        let (position, mover) = (self.body.position, &self.mover);
        goal.measure == Measure::On
            && mover.avoider.is_dodging
            && mover.stall.ticks >= 2 * self.around.held_up
            && goal.distance_left(position) < SWARM * self.body.radius
            && self.walkable.passes_walls(position, goal.center)
    }

    /// Tries what may help an agent that is held up, and says when its patience is at an end. It had
    /// stalled for `before` ticks until this one.
    #[cold]
    fn judge_stall(
        &mut self,
        before: u32,
        stride: &Stride,
        goal: Option<&Goal>,
    ) -> Option<Failure> {
        let (step, held_up, avoider) = (self.around.step, self.around.held_up, self.mover.avoider);
        let Stall { ticks, lingered, .. } = self.mover.stall;
        let lingered = lingered.saturating_sub(step.rate.period(LONGEST_STAY.into()));
        if ticks >= held_up {
            self.traffic.held_up.push((self.body.id.index() as u32, stride.velocity));
        }
        if ticks / held_up > before / held_up && !avoider.queue.stands() {
            self.mover.path.replan();
            let is_jammed = avoider.is_dodging && ticks >= step.rate.period(JAMMED);
            if let (Queue::Clear { .. }, true) = (avoider.queue, is_jammed) {
                self.mover.avoider.queue = Queue::waiting(step.now, true);
            }
        }
        let patience = match self.mind.brain.program().body.stuck_after {
            seconds if self.mover.move_kind() == Some(MoveKind::Charge) => seconds.at_most(HELD_UP),
            seconds => seconds,
        };
        let outlasts =
            |ticks: u32, factor| patience > 0.0 && ticks >= step.rate.period(patience * factor);
        if let Queue::AtGoal { moved_at, .. } = avoider.queue {
            let waited = step.now.since(moved_at).min(ticks.into()) as u32;
            return outlasts(waited, GOAL_PATIENCE).then_some(Failure::Crowded);
        }
        let is_alone = !avoider.queue.is_in_line() && outlasts(self.mover.stall.unexcused(), 1.0);
        let is_at_door = avoider.queue.has_ticket() && !avoider.queue.is_jam();
        let goes_nowhere =
            outlasts(lingered, if is_at_door { TRAFFIC_PATIENCE } else { LAST_PATIENCE });
        let is_stuck = is_alone || goes_nowhere || outlasts(ticks, TRAFFIC_PATIENCE);
        // On the last step of a path, only another body can be in the way.
        let is_crowded = || {
            let is_near = |goal: &Goal| {
                goal.measure != Measure::Beyond
                    && goal.distance_left(self.body.position) < 4.0 * self.body.radius
            };
            (self.mover.avoids() || self.mover.flies)
                && avoider.is_dodging
                && self.mover.path.ahead().len() == 1
                && goal.is_some_and(is_near)
        };
        is_stuck.then(|| if is_crowded() { Failure::Crowded } else { Failure::Stuck })
    }

    fn count_stall(&mut self, toward: Vec2) {
        let (here, meter, speed) =
            (ground(self.body.position), self.walkable.size.meter, self.limits.speed);
        let is_excused = self.is_excused();
        let target = self.around.scene.body(self.mover.target_entity());
        let (stall, queue) = (&mut self.mover.stall, &mut self.mover.avoider.queue);
        let Stall { place, lingered: ticks, .. } = stall;
        let has_left = place.distance(here)
            >= (NOWHERE * meter).at_most(speed * LONGEST_STAY as f32)
            && (!queue.has_ticket()
                || *ticks == 0
                || here.distance(toward) < place.distance(toward));
        if has_left || target.is_some_and(|it| it.velocity != Vec3::ZERO) {
            (*place, *ticks) = (here, 0);
        } else if (!is_excused || queue.has_ticket()) && !matches!(queue, Queue::AtGoal { .. }) {
            *ticks = ticks.saturating_add(self.ticks);
        }
        let least = (PROGRESS * meter).at_most(speed * 0.1);
        if stall.mark.is_none_or(|mark| mark.distance(toward) - here.distance(toward) > least) {
            (stall.mark, stall.ticks, stall.excused) = (Some(here), 0, 0);
            if let Queue::AtGoal { .. } = queue {
                *queue = Queue::default();
            }
        } else if !is_excused {
            stall.ticks = stall.ticks.saturating_add(self.ticks);
        } else if !queue.has_ticket() {
            // Progress counts from wherever it is farthest back, except among those who jostle in line.
            stall.mark = stall
                .mark
                .filter(|mark| mark.distance(toward) > here.distance(toward))
                .or(Some(here));
        }
    }

    /// Whether the agent is rooted, makes way for another, waits its turn at a link, flies up or down,
    /// or is freely turning a heavy body round.
    fn is_excused(&self) -> bool {
        let (mover, change) = (&self.mover, self.limits.acceleration * self.around.obstacles.dt);
        let speed = mover.velocity.length();
        let coasts = || {
            speed > 1.5 * change
                && !mover.avoider.is_dodging
                && ground(self.body.velocity).distance(mover.velocity) < speed / 4.0
        };
        let climbs = || {
            mover.flies
                && !mover.avoider.is_dodging
                && self.body.velocity.y.abs() > self.limits.speed / 8.0
        };
        self.limits.speed == 0.0
            || mover.avoider.aside.is_some()
            || matches!(mover.avoider.queue, Queue::BeforeLink { .. })
            || climbs()
            || coasts()
    }
}
