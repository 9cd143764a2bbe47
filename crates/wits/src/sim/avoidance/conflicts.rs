//! Handles each agent that is held up: it asks those in its way for room, and learns what holds it up.

use glam::Vec2;

use super::Queue;
use crate::base::{PAGE, RowMut, Rows, ground, prefetch};
use crate::scene::{Body, Size};
use crate::sim::locomotion::{HELD_UP, Mover, Movers};
use crate::sim::pathing::Goal;
use crate::sim::{Minds, View};

/// A run of whole pages, in which one thread settles conflicts.
pub(super) struct Region<'a> {
    pub view: &'a View<'a>,
    pub minds: &'a Minds,
    /// The index of its first entity.
    first: usize,
    movers: Rows<'a, Mover>,
}

/// The entity that is held up, which may be a player.
pub(super) struct Asker<'a> {
    pub body: &'a Body,
    pub wish: Vec2,
    pub avoids: bool,
    pub goal: Option<Goal>,
    /// It has made no progress for a while, and not because it waits in line.
    pub has_stalled: bool,
    /// The indices of the bodies near it.
    pub near: &'a [u32],
}

impl<'a> Region<'a> {
    /// Regions of so many pages each.
    pub fn split(
        pages: usize,
        view: &'a View,
        minds: &'a Minds,
        movers: &'a mut Movers,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        let chunks = movers.chunks_mut(pages).enumerate();
        chunks.map(move |(number, movers)| Self {
            view,
            minds,
            first: number * pages * PAGE,
            movers,
        })
    }

    pub fn prefetch(&self, index: usize) {
        self.movers.prefetch(index - self.first);
        prefetch(&self.view.scene.bodies[index]);
    }

    pub fn mover(&self, body: &Body) -> Option<&Mover> {
        self.movers.get(body.id.index() - self.first)
    }

    pub fn mover_mut(&mut self, body: &Body) -> Option<RowMut<'_, Mover>> {
        self.movers.get_mut(body.id.index() - self.first)
    }

    pub fn others<'b>(&self, asker: &Asker<'b>) -> impl Iterator<Item = &'a Body> + use<'a, 'b> {
        let bodies = &self.view.scene.bodies;
        asker.near.iter().map(move |index| &bodies[*index as usize])
    }

    /// Whether an entity takes its share of dodging now.
    pub fn avoids(&self, body: &Body) -> bool {
        self.mover(body).is_some_and(Mover::avoids)
            && body.is_solid
            && !self.view.schedule.of(body.id.index()).is_stunned(self.view.step.now)
    }

    /// Handles one blocked entity. The entity and every body in `near` must be in this region.
    pub fn settle(&mut self, index: usize, wish: Vec2, near: &[u32]) {
        let (scene, body) = (self.view.scene, &self.view.scene.bodies[index]);
        let mover = self.mover(body);
        let motion = mover.and_then(|it| it.motion.filter(|_| it.place(scene).is_some()));
        let goal = motion.and_then(|(_, motion)| Goal::of(motion, body, scene));
        let is_held_up =
            mover.is_some_and(|it| it.stall.ticks >= self.view.step.rate.period(HELD_UP));
        let has_stalled = is_held_up && mover.is_some_and(|it| !it.avoider.queue.is_in_line());
        let was_at_goal = mover.is_some_and(|it| {
            matches!(it.avoider.queue, Queue::AtGoal { .. }) || it.avoider.rests_at.is_some()
        });
        let asker = Asker { body, wish, avoids: self.avoids(body), goal, has_stalled, near };
        self.ask_for_room(&asker);
        if is_held_up && asker.avoids {
            self.excuse_jam(&asker);
        }
        if let Some(goal) = goal.filter(|_| is_held_up || was_at_goal) {
            self.wait_at_goal(&asker, &goal);
        }
    }

    /// An agent is not stuck while anyone in its jam makes progress. Word of that passes from each to
    /// its neighbors.
    fn excuse_jam(&mut self, asker: &Asker) {
        let is_under_way = |it: &&Mover| it.motion.is_some() && it.avoids();
        let movers = self.others(asker).filter_map(|other| self.mover(other)).filter(is_under_way);
        let age = movers.map(|it| it.stall.unexcused().saturating_add(1)).min();
        if let Some((age, mut mover)) = age.zip(self.mover_mut(asker.body)) {
            mover.stall.excused = mover.stall.excused.max(mover.stall.ticks.saturating_sub(age));
        }
    }
}

pub(super) fn gap(body: &Body, other: &Body) -> f32 {
    ground(other.position - body.position).length() - body.radius - other.radius
}

/// The gap within which a body counts as being next to another.
pub(super) fn elbow_room(body: &Body) -> f32 {
    body.radius + 2.0 * Size::of(body.radius).tolerance()
}
