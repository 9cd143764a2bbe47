//! The path that one agent has or wants.

use glam::Vec3;
use serde::Serialize;

use crate::base::{MinMax, Stamped, ground, reusable};
use crate::navigate::{LinkId, Waypoint};
use crate::scene::{Body, Size};
use crate::sim::{Outbox, saved};
use crate::steer::Follower;

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct AgentPath {
        /// Empty while there is no path to follow.
        pub waypoints: Stamped<Vec<Waypoint>>,
        pub follower: Follower,
        /// The point that the latest path was asked for.
        pub goal: Option<Vec3>,
        pub asked_from: Vec3,
        /// Numbers the requests, so that the answer to an old one is dropped.
        pub(super) ask: u32,
        /// The agent waits for a new path, and follows the old one meanwhile.
        pub is_wanted: bool,
        pub(super) is_in_line: bool,
        /// It is listed to look for a shorter way.
        pub(super) is_improving: bool,
        /// The path has a link, or had one.
        pub has_links: bool,
    }
}

saved!(struct SavedPath for AgentPath {
    waypoints: Stamped<Vec<Waypoint>>, follower: Follower, goal: Option<Vec3>, asked_from: Vec3,
    ask: u32, is_wanted: bool, is_in_line: bool, #[serde(default)] is_improving: bool,
    #[serde(default)] has_links: bool,
});

impl AgentPath {
    /// The waypoints still ahead.
    #[inline]
    pub fn ahead(&self) -> &[Waypoint] {
        self.waypoints.get(self.follower.next()..).unwrap_or_default()
    }

    /// Gets in line for a path if there is none, or if the target has left its end.
    pub fn request(&mut self, body: &Body, target: Vec3, outbox: &mut Outbox) {
        // From afar, the first part of the way is the same wherever exactly the target is.
        let slack = || {
            (body.position.distance(target) / 8.0).at_least(2.0 * Size::of(body.radius).tolerance())
        };
        let still_serves = |goal: Vec3| goal == target || goal.distance(target) <= slack();
        if self.is_wanted || self.goal.is_some_and(still_serves) {
            return;
        }
        (self.goal, self.is_wanted, self.ask) = (Some(target), true, self.ask.wrapping_add(1));
        if !std::mem::replace(&mut self.is_in_line, true) {
            outbox.wanting_paths.push(body.id);
        }
    }

    pub fn set(&mut self, waypoints: impl ExactSizeIterator<Item = Waypoint>) {
        self.waypoints.clear();
        // Doubling would waste more than most paths take.
        self.waypoints.reserve_exact(waypoints.len());
        self.waypoints.extend(waypoints);
        (self.follower, self.is_wanted) = (Follower::default(), false);
        self.has_links = self.waypoints.iter().any(|waypoint| waypoint.link.is_some());
    }

    /// Drops the path, and any search for one.
    pub fn clear(&mut self) {
        self.waypoints.clear();
        (self.goal, self.is_wanted, self.has_links) = (None, false, false);
    }

    /// Has the path found again, from where the agent is now.
    pub fn replan(&mut self) {
        if !self.is_wanted && !self.waypoints.is_empty() {
            self.goal = None;
        }
    }

    /// Heads straight for the next waypoint but `skipped`, from wherever the agent is.
    pub fn skip(&mut self, skipped: usize) {
        let index = (self.follower.next() + skipped).min(self.waypoints.len());
        if index > 0 {
            self.waypoints.drain(..index);
        }
        self.follower = Follower::default();
    }

    /// The length of the way ahead.
    pub fn length_ahead(&self, from: Vec3) -> f32 {
        length(from, self.ahead())
    }

    /// The waypoints ahead, up to the start of the next link.
    pub fn way_to_link(&self) -> &[Waypoint] {
        self.ahead().split(|waypoint| waypoint.link.is_some()).next().unwrap_or_default()
    }

    /// The next link, and the length of the way to it.
    pub fn next_link(&self, from: Vec3) -> Option<(LinkId, f32)> {
        let way = self.way_to_link();
        Some((self.ahead().get(way.len())?.link?, length(from, way)))
    }
}

fn length(mut from: Vec3, waypoints: &[Waypoint]) -> f32 {
    let leg = |next: &Waypoint| ground(next.position - std::mem::replace(&mut from, next.position));
    waypoints.iter().map(leg).map(|leg| leg.length()).sum()
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::steer;

    #[test]
    fn a_path_that_was_dropped_halfway_can_be_skipped() {
        let mut path = AgentPath::default();
        path.set([Vec3::ZERO, Vec3::X].map(Waypoint::new).into_iter());
        let (point, limits) = (|it: &Waypoint| ground(it.position), steer::Limits::new(3.0));
        path.follower.steer(&path.waypoints, point, Vec2::ZERO, Vec2::ZERO, &limits, 0.1);
        assert_eq!(path.follower.next(), 1);
        path.clear();
        path.skip(0);
        assert!(path.ahead().is_empty());
    }
}
