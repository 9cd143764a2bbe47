//! Follows a path or a flow field, and hands the links on the way to the game.

use glam::{Vec2, Vec3};

use super::MoveState;
use super::steering::{Progress, Stride};
use super::walker::Walker;
use crate::base::{Level, MinMax, Name, Value, ground};
use crate::brain::Failure;
use crate::navigate::Waypoint;
use crate::steer::Follower;

/// An agent pushed this far from its path finds a new one.
const OFF_COURSE: f32 = 1.5;
/// How far along its path an agent checks for walls after a dodge.
const IN_VIEW: f32 = 3.0;
/// A flow field leads to a cell. This near to that, a path leads on to the goal itself.
const LAST_STRETCH: f32 = 2.0;

impl Walker<'_> {
    pub fn follow_path(&mut self, target: Vec3, range: f32) -> Progress {
        let (here, wait) = (ground(self.body.position), Progress::Going(Stride::free(Vec2::ZERO)));
        // A target just behind a wall is near as the crow flies, but not reached.
        let (distance, path) = (here.distance(ground(target)), &self.mover.path);
        if distance <= range
            && !path.waypoints.is_empty()
            && walk(here, path.ahead()) <= range * 1.5 + 0.5
        {
            return Progress::Ended(Ok(()));
        }
        if self.mover.avoider.is_dodging {
            self.regain_path();
        }
        let path = &mut self.mover.path;
        path.request(self.body, target, self.outbox);
        if path.waypoints.is_empty() {
            return wait;
        }
        let link = path.ahead().iter().position(|waypoint| waypoint.link.is_some());
        let on_foot =
            &path.waypoints[..link.map_or(path.waypoints.len(), |at| path.follower.next() + at)];
        let point = |waypoint: &Waypoint| ground(waypoint.position);
        let progress =
            path.follower.steer(on_foot, point, here, self.mover.velocity, &self.limits, self.dt);
        let is_last = path.follower.next() + 1 == on_foot.len();
        let Some(next) = on_foot.get(path.follower.next()).map(point) else {
            match link {
                _ if path.is_wanted => {}
                Some(_) => self.cross(),
                None => return Progress::Ended(Ok(())),
            }
            return wait;
        };
        if progress.off_course > OFF_COURSE {
            path.replan();
        }
        let stops_in = match is_last && link.is_some() {
            true => here.distance(next),
            false => here.distance(next).at_least(distance) - range,
        };
        Progress::Going(Stride {
            is_on_path: progress.off_course <= Follower::TOLERANCE,
            ..Stride::toward(next, progress.velocity, stops_in.at_least(Follower::TOLERANCE))
        })
    }

    /// Follows the shared field as far as it leads, and a path of its own from there.
    pub fn follow_flow(&mut self, target: Vec3, range: f32) -> Progress {
        let (body, here, speed, dt) =
            (self.body, ground(self.body.position), self.limits.speed, self.dt);
        if self.mover.path.goal.is_some_and(|goal| goal.distance(target) > LAST_STRETCH) {
            self.mover.lose_path();
        }
        let Some((grid, flows)) = self.around.obstacles.ground.grid.zip(self.around.flows) else {
            return self.follow_path(target, range);
        };
        let (x, z) = Level::cell_at(ground(target));
        let (key, path) = ((Level::center(x, z), body.radius), &mut self.mover.path);
        if self.outbox.flows.last() != Some(&key) {
            self.outbox.flows.push(key);
        }
        let found = flows.find(key);
        let way = found.filter(|_| path.waypoints.is_empty()).and_then(|(field, _)| {
            Some((field, field.cost(grid, here)? as f32, field.direction(grid, here)?))
        });
        let is_growing = found.map_or(!flows.is_full(), |(_, is_complete)| !is_complete);
        match way {
            Some((field, cost, direction)) if direction != Vec2::ZERO => {
                let last_stretch = range * 1.5 + LAST_STRETCH;
                if cost <= last_stretch || field.link(grid, here).is_some() {
                    path.request(body, target, self.outbox);
                }
                // A direction holds for one cell, so a longer stride has to look further along.
                let (direction, speed) = if speed * dt <= 1.0 {
                    (direction, speed)
                } else {
                    let far = field.look_ahead(grid, here, speed * dt, last_stretch.into());
                    let way = far.unwrap_or(here + direction) - here;
                    (way.normalize_or_zero(), speed.at_most(way.length() / dt))
                };
                let stops_in = (cost - range).at_least(Follower::TOLERANCE);
                Progress::Going(Stride::toward(here + direction * 8.0, direction * speed, stops_in))
            }
            // The field for a target's new cell takes a moment, and the old way is still about right.
            None if is_growing && path.waypoints.is_empty() && path.goal.is_none() => {
                Progress::Going(Stride::free(self.mover.velocity * (1.0 - 4.0 * dt).at_least(0.0)))
            }
            _ => self.follow_path(target, range),
        }
    }

    /// After a dodge, goes on from where the agent is. Returning to the line, or to the very corner,
    /// would press a whole crowd through one point.
    fn regain_path(&mut self) {
        let (body, path) = (self.body, &mut self.mover.path);
        let is_in_view = |waypoint: &Waypoint, share: f32| {
            let near = body.position.move_towards(waypoint.position, 2.0 * IN_VIEW);
            self.around.obstacles.ground.is_clear(body.position, near, body.radius * share)
        };
        let is_near =
            |corner: &Waypoint| ground(corner.position - body.position).length() < IN_VIEW;
        match path.ahead() {
            [corner, after, ..]
                if corner.link.or(after.link).is_none()
                    && is_near(corner)
                    && is_in_view(after, 0.8) =>
            {
                path.skip(1)
            }
            [corner, ..] if corner.link.is_some() => {}
            [corner, ..] if is_in_view(corner, 0.25) => path.skip(0),
            _ => path.replan(),
        }
    }

    /// Asks the game to take the agent over the link that is next on its path.
    fn cross(&mut self) {
        let Self { mover, around, .. } = self;
        let id = mover.path.ahead().first().and_then(|exit| exit.link);
        let link = id.and_then(|id| Some((id, around.scene.terrain.links.get(&id)?)));
        let Some(((id, link), (hold, _))) = link.zip(mover.motion) else {
            return mover.lose_path();
        };
        let args =
            [("from", link.from.into()), ("to", link.to.into()), ("link", f64::from(id.0).into())];
        let args = args.map(|(name, value): (_, Value)| (Name::new(name), value));
        let request = self.mind.request_for(
            hold,
            link.action,
            &args,
            around.step.now,
            &mut self.outbox.output,
        );
        mover.state =
            request.map_or(MoveState::Plain, |request| MoveState::Crossing { hold, request });
        mover.path.skip(0);
        (mover.path.waypoints[0].link, mover.velocity) = (None, Vec2::ZERO);
    }

    /// Ends a crossing that the game has answered, or whose move is no longer the agent's.
    pub fn check_crossing(&mut self) {
        let MoveState::Crossing { hold, request } = self.mover.state else { return };
        let goes_on = self.mover.motion.is_some_and(|(present, _)| present == hold);
        let outcome = self.mind.outcome(request);
        if goes_on && outcome.is_none() {
            return;
        }
        self.mind.withdraw(request, self.around.step.now, &mut self.outbox.output);
        (self.mover.state, self.mover.stall.mark) = (MoveState::Plain, None);
        match outcome {
            _ if !goes_on => self.mover.lose_path(),
            Some(Err(_)) => self.end_move(Err(Failure::Refused)),
            _ => {}
        }
    }
}

/// The distance along some waypoints, which is infinite if they take a link.
fn walk(mut from: Vec2, waypoints: &[Waypoint]) -> f32 {
    let leg = |next: &Waypoint| match next.link {
        None => std::mem::replace(&mut from, ground(next.position)).distance(ground(next.position)),
        Some(_) => f32::INFINITY,
    };
    waypoints.iter().map(leg).sum()
}
