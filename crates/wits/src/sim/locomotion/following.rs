//! Follows a path or a flow field.

use glam::{Vec2, Vec3};

use super::steering::{Progress, Stride};
use super::walker::Walker;
use crate::base::{MinMax, ground, lift};
use crate::brain::Failure;
use crate::navigate::{PathError, Waypoint};
use crate::scene::Walkable;
use crate::sim::pathing::{Goal, Measure, flow_key};
use crate::steer;

/// A person who is pushed this far from a path finds a new one.
const OFF_COURSE: f32 = 1.5;
/// How far along a path a person checks for walls after a dodge.
const IN_VIEW: f32 = 3.0;
/// A flow field leads to a cell. This near to that, a path leads on to the goal itself.
const LAST_STRETCH: f32 = 2.0;

impl Walker<'_> {
    /// `drift` is the target's velocity.
    pub fn follow_path(&mut self, goal: &Goal, drift: Vec2) -> Progress {
        let (here, wait) = (ground(self.body.position), Progress::Going(Stride::free(Vec2::ZERO)));
        if self.mover.avoider.is_dodging || self.mover.avoider.aside.is_some() {
            self.regain_path();
        }
        self.mover.path.request(self.body, goal.center, self.outbox);
        if drift != Vec2::ZERO && self.can_run_down(goal) {
            self.mover.path.skip(0);
            return Progress::Going(self.close_in(goal, drift));
        }
        if self.is_kept_from_link() {
            self.mover.path.skip(self.mover.path.way_to_link().len());
        }
        let (path, tolerance) = (&mut self.mover.path, self.limits.tolerance);
        let Some(end) = path.waypoints.last().map(|last| last.position) else { return wait };
        let link = path.ahead().iter().position(|waypoint| waypoint.link.is_some());
        let on_foot =
            &path.waypoints[..link.map_or(path.waypoints.len(), |at| path.follower.next() + at)];
        let point = |waypoint: &Waypoint| ground(waypoint.position);
        let progress =
            path.follower.steer(on_foot, point, here, self.mover.velocity, &self.limits, self.dt);
        let is_last = path.follower.next() + 1 == on_foot.len();
        let Some(next) = on_foot.get(path.follower.next()).map(point) else {
            return match link {
                _ if path.is_wanted => wait,
                Some(_) => Progress::Going(self.cross()),
                None => self.finish_path(goal, end),
            };
        };
        if progress.off_course > OFF_COURSE * self.walkable.size.meter {
            path.replan();
        }
        let stops_in = match is_last && link.is_some() {
            true => here.distance(next),
            false if is_last => here.distance(next).at_most(goal.distance_left(self.body.position)),
            false => {
                goal.distance_left(self.body.position).at_least(here.distance(next) - goal.range)
            }
        };
        Progress::Going(Stride {
            is_on_path: progress.off_course <= tolerance,
            ..Stride::toward(next, progress.velocity, stops_in.at_least(tolerance))
        })
    }

    /// Whether a moving target is so near that braking for the end of a path would let it get away,
    /// and nothing is in between.
    fn can_run_down(&self, goal: &Goal) -> bool {
        let (speed, position) = (self.limits.speed, self.body.position);
        let near = speed * speed / self.limits.acceleration + speed * 0.5;
        goal.distance_left(position) < near
            && self.mover.path.ahead().iter().all(|waypoint| waypoint.link.is_none())
            && self.walkable.is_clear(position, goal.center)
    }

    /// For an agent that has come to the end of its path, and is not in range.
    fn finish_path(&mut self, goal: &Goal, end: Vec3) -> Progress {
        let (position, size, path) = (self.body.position, self.walkable.size, &mut self.mover.path);
        let (here, offset) = (ground(position), goal.center - position);
        // The game vouches for the end of a whole path of its own.
        let is_beside = self.around.flows.is_none() && !goal.partial
            || ground(offset).length() <= goal.leeway(&self.walkable) + size.tolerance();
        if goal.measure == Measure::On && is_beside && offset.y.abs() <= self.walkable.floor_gap {
            return Progress::Ended(Ok(()));
        }
        let leads_nowhere = ground(path.asked_from - end).length() <= 2.0 * size.tolerance();
        let last_step = steer::arrive(here, ground(end), &self.limits, self.dt);
        match goal.measure {
            // The follower stops only about at the end, which may be the very rim of the range.
            _ if here.distance(ground(end)) > (0.6 * size.skin()).at_most(goal.range / 4.0) => {}
            // Whoever is cornered waits for the threat to move, until it is stuck.
            Measure::Beyond => {}
            _ if path.goal != Some(goal.center) && !leads_nowhere => path.replan(),
            _ if goal.partial => return Progress::Ended(Err(Failure::Partial)),
            _ if leads_nowhere && path.goal == Some(goal.center) => {
                return Progress::Ended(Err(Failure::Path(PathError::Unreachable)));
            }
            // The ground may have been higher or lower than the search assumed.
            _ => path.replan(),
        }
        Progress::Going(Stride::toward(ground(end), last_step, size.tolerance()))
    }

    /// Follows the shared field as far as it leads, and a path of its own from there.
    pub fn follow_flow(&mut self, goal: &Goal, drift: Vec2) -> Progress {
        let (body, here, speed, dt) =
            (self.body, ground(self.body.position), self.limits.speed, self.dt);
        if self.mover.path.goal.is_some_and(|old| old.distance(goal.center) > LAST_STRETCH) {
            self.mover.lose_path();
        }
        // A field has the level's own costs, and every link.
        let is_plain = !self.around.scene.has_filter(body.id)
            && self.around.refusals.of(body.id, self.mover, self.around.step.now).next().is_none();
        let flows = self.around.flows.filter(|_| is_plain);
        let Some((grid, flows)) = self.walkable.ground.grid.zip(flows) else {
            return self.follow_path(goal, drift);
        };
        let (key, path) = (flow_key(goal.center, body.radius), &mut self.mover.path);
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
                let last_stretch = goal.range * 1.5 + LAST_STRETCH;
                // A field knows nothing of props.
                let ahead = body.position + lift(direction * LAST_STRETCH, 0.0);
                if cost <= last_stretch
                    || field.link(grid, here).is_some()
                    || self.walkable.prop_between(body.position, ahead).is_some()
                {
                    path.request(body, goal.center, self.outbox);
                }
                // A direction holds for one cell, so a longer stride has to look further along.
                let (direction, speed) = if speed * dt <= 1.0 {
                    (direction, speed)
                } else {
                    let mut far = here + direction;
                    let trail = field.trail(grid, here).take((cost - last_stretch) as usize);
                    for place in trail.take_while(|place| grid.is_clear(here, *place, body.radius))
                    {
                        far = place;
                        if here.distance(place) >= speed * dt {
                            break;
                        }
                    }
                    ((far - here).normalize_or_zero(), speed.at_most(here.distance(far) / dt))
                };
                let stops_in = (cost - goal.range).at_least(self.limits.tolerance);
                Progress::Going(Stride::toward(
                    here + direction * self.far(),
                    direction * speed,
                    stops_in,
                ))
            }
            // The field for a target's new cell takes a moment, and the old way is still about right.
            None if is_growing && path.waypoints.is_empty() && path.goal.is_none() => {
                Progress::Going(Stride::free(self.mover.velocity * (1.0 - 4.0 * dt).at_least(0.0)))
            }
            _ => self.follow_path(goal, drift),
        }
    }

    /// After a dodge, goes on from where the agent is. Returning to the line, or to the very corner,
    /// would press a whole crowd through one point.
    fn regain_path(&mut self) {
        let (here, walkable, path) = (self.body.position, &self.walkable, &mut self.mover.path);
        let in_view = IN_VIEW * walkable.size.meter;
        let toward = |waypoint: &Waypoint| here.move_towards(waypoint.position, 2.0 * in_view);
        let is_near = |corner: &Waypoint| ground(corner.position - here).length() < in_view;
        // A body slides round an obstacle that it only brushes.
        let brushes = Walkable { radius: walkable.radius / 2.0, ..*walkable };
        match path.ahead() {
            [corner, after, ..]
                if corner.link.or(after.link).is_none()
                    && is_near(corner)
                    && walkable.is_clear(here, toward(after)) =>
            {
                path.skip(1)
            }
            [corner, ..] if corner.link.is_some() => {}
            [corner, ..] if brushes.is_clear(here, toward(corner)) => path.skip(0),
            _ => path.replan(),
        }
    }
}
