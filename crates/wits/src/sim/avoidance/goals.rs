//! Tells an agent when others fill its goal, so that it waits behind them.

use glam::Vec3;

use super::Queue;
use super::conflicts::{Asker, Region, elbow_room, gap};
use crate::base::{Tick, ground};
use crate::scene::{Body, Scene, Size};
use crate::sim::locomotion::{HELD_UP, Mover, place_of};
use crate::sim::pathing::{Goal, Measure};

/// For a person, goals this near to each other are the same one.
const SAME_GOAL: f32 = 0.25;

impl Mover {
    /// Whether the agent has already come as near to its current goal as it can.
    #[inline]
    pub fn rests_at_goal(&self, scene: &Scene) -> bool {
        self.avoider.rests_at.is_some() && self.avoider.rests_at == self.place(scene)
    }

    pub(super) fn place(&self, scene: &Scene) -> Option<Vec3> {
        place_of(self.motion?.1, scene)
    }
}

impl Region<'_> {
    /// Whether `other` has arrived at this goal, or waits for room there.
    pub(super) fn stays_at(&self, goal: &Goal, asker: &Asker, other: &Body) -> bool {
        let Some(mover) = self.mover(other) else { return false };
        let waited_for =
            || mover.place(self.view.scene).filter(|_| mover.avoider.queue.waits_at_goal());
        let place = mover.avoider.rests_at.or_else(waited_for);
        place.is_some_and(|it| it.distance(goal.center) <= SAME_GOAL * Size::of(other.radius).meter)
            && !self.has_better_claim(asker, other)
    }

    /// Whether the asker holds a slot of the entity that it goes to, and `other` holds none.
    fn has_better_claim(&self, asker: &Asker, other: &Body) -> bool {
        let Some(target) = self.mover(asker.body).map(Mover::target_entity) else { return false };
        let holds = |body: &Body| self.view.scene.holders(target).any(|it| it == body.id);
        holds(asker.body) && !holds(other)
    }

    /// Whether `other` stands on the goal, or stays nearer to it than the asker.
    pub(super) fn fills(&self, goal: &Goal, asker: &Asker, other: &Body) -> bool {
        let left = |body: &Body| ground(goal.center - body.position).length();
        let stands = |it: &Mover| it.motion.is_none() || it.avoider.is_settled;
        let covers = left(other) + goal.range < asker.body.radius + other.radius
            && (goal.center.y - other.position.y).abs() <= self.floor_gap(asker) + other.radius
            && self.mover(other).map_or(other.velocity == Vec3::ZERO, stands);
        (asker.avoids || other.is_prop())
            && (covers || left(other) < left(asker.body) && self.stays_at(goal, asker, other))
    }

    fn floor_gap(&self, asker: &Asker) -> f32 {
        self.view.step.settings.avoidance.for_radius(asker.body.radius).floor_gap
    }

    /// Puts the asker in line at its goal, or lets it move up.
    pub(super) fn wait_at_goal(&mut self, asker: &Asker, goal: &Goal) {
        let (scene, rate, body) = (self.view.scene, self.view.step.rate, asker.body);
        let blocked = self.blocked_since(asker, goal);
        let has_cleared = blocked.is_none()
            && !self
                .others(asker)
                .any(|it| self.stays_at(goal, asker, it) || self.fills(goal, asker, it));
        let Some(mut mover) = self.mover_mut(body) else { return };
        // An agent far from its goal tries for longer. Otherwise a crowd would stop in a long line.
        let far = ground(goal.center - body.position).length() / Size::of(body.radius).meter;
        let patience = rate.period(HELD_UP + f64::from((far / 2.0 - 0.5).clamp(0.0, 3.0)));
        let has_tried = mover.stall.ticks >= patience && mover.avoider.aside.is_none()
            || mover.rests_at_goal(scene);
        mover.avoider.queue = match (mover.avoider.queue, blocked) {
            (Queue::AtGoal { .. }, _) if has_cleared => Queue::default(),
            (Queue::AtGoal { moved_at, .. }, _) => Queue::AtGoal {
                moved_at: moved_at.max(blocked.unwrap_or_default()),
                is_blocked: blocked.is_some(),
            },
            (_, Some(moved_at)) if has_tried => Queue::AtGoal { moved_at, is_blocked: true },
            (queue, _) => queue,
        };
        mover.avoider.rests_at.take_if(|_| blocked.is_none());
    }

    /// If the asker is next to any who fill its goal: the last arrival there that they know of.
    fn blocked_since(&self, asker: &Asker, goal: &Goal) -> Option<Tick> {
        let (body, is_point) = (asker.body, goal.measure == Measure::On);
        let way = |to: Vec3| ground(to - body.position).normalize_or_zero();
        let blocks = |other: &&Body| {
            gap(body, other) <= elbow_room(body)
                && (is_point || way(goal.center).dot(way(other.position)) > 0.5)
                && self.fills(goal, asker, other)
        };
        let heard = |other: &Body| match self.mover(other).map(|it| it.avoider.queue) {
            Some(Queue::AtGoal { moved_at, .. }) if self.stays_at(goal, asker, other) => moved_at,
            _ => Tick(0),
        };
        // Dodging may keep it from the very point.
        let wider = Goal { range: goal.range + body.radius, ..*goal };
        let is_on = is_point
            && asker.avoids
            && !asker.near.is_empty()
            && wider.holds(body.position, self.floor_gap(asker), &self.view.scene.terrain);
        self.others(asker).filter(blocks).map(heard).max().or(is_on.then_some(Tick(0)))
    }
}
