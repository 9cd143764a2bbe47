//! Follows a path or a flow field, and hands the links on the way to the game.

use glam::{Vec2, Vec3};

use super::gaits::{Leg, Stride, Walker};
use super::mover::Mover;
use crate::base::{Level, MinMax, Name, ground};
use crate::brain::{Failure, Output, Value};
use crate::navigate::Waypoint;
use crate::steer::Follower;
use crate::world::agent::Agent;
use crate::world::lanes::Lane;
use crate::world::step::Frozen;

/// An agent pushed this far from its path finds a new one.
const OFF_COURSE: f32 = 1.5;
/// How far ahead an agent that has dodged checks its way.
const IN_VIEW: f32 = 3.0;
/// A flow field leads to a cell. This near to that, a path leads on to the goal itself.
const LAST_STRETCH: f32 = 2.0;

const FROM: Name = Name::new("from");
const TO: Name = Name::new("to");
const LINK: Name = Name::new("link");

impl Agent {
    pub(super) fn follow_path(
        &mut self,
        target: Vec3,
        range: f32,
        walker: &Walker,
        lane: &mut Lane,
    ) -> Leg {
        let (mover, body) = (&mut self.mover, walker.body);
        let here = ground(body.position);
        // A target just behind a wall is near as the crow flies, but not reached.
        let distance = here.distance(ground(target));
        if distance <= range
            && !mover.path.is_empty()
            && walk(here, mover.ahead()) <= range * 1.5 + 0.5
        {
            return Leg::End(Ok(()));
        }
        if mover.is_dodging {
            mover.regain_path(walker);
        }
        mover.ask_for_path(body.id, walker.around.frozen.scene, lane);
        if mover.path.is_empty() {
            return Leg::Go(Stride::free(Vec2::ZERO));
        }
        let link = mover.ahead().iter().position(|waypoint| waypoint.link.is_some());
        let on_foot = &mover.path[..link.map_or(mover.path.len(), |at| mover.follower.next() + at)];
        let point = |waypoint: &Waypoint| ground(waypoint.position);
        let progress =
            mover.follower.steer(on_foot, point, here, mover.velocity, &walker.limits, walker.dt);
        let (next, is_last) =
            (on_foot.get(mover.follower.next()), mover.follower.next() + 1 == on_foot.len());
        let Some(next) = next.map(point) else {
            return match link {
                _ if mover.wants_path => Leg::Go(Stride::free(Vec2::ZERO)),
                Some(_) => self.cross(walker, &mut lane.output),
                None => Leg::End(Ok(())),
            };
        };
        if progress.off_course > OFF_COURSE {
            mover.doubt_path();
        }
        let stops_in = if is_last && link.is_some() {
            here.distance(next)
        } else {
            here.distance(next).at_least(distance) - range
        };
        Leg::Go(Stride {
            is_on_path: progress.off_course <= Follower::TOLERANCE,
            ..Stride::toward(next, progress.velocity, stops_in.at_least(Follower::TOLERANCE))
        })
    }

    /// Follows the shared field as far as it leads, and a path of its own from there.
    pub(super) fn follow_flow(
        &mut self,
        target: Vec3,
        range: f32,
        walker: &Walker,
        lane: &mut Lane,
    ) -> Leg {
        let Walker { body, around, .. } = walker;
        let (mover, here) = (&mut self.mover, ground(body.position));
        if mover.goal.is_some_and(|goal| goal.distance(target) > LAST_STRETCH) {
            mover.lose_path();
        }
        let (Some(grid), Some((flows, fields))) = (around.obstacles.footing.grid, around.flows)
        else {
            return self.follow_path(target, range, walker, lane);
        };
        let (x, z) = Level::cell_at(ground(target));
        let key = (Level::center(x, z), body.radius);
        if lane.traffic.flows.last() != Some(&key) {
            lane.traffic.flows.push(key);
        }
        let found = flows.find(key);
        let way = found.filter(|_| mover.path.is_empty()).and_then(|(index, _)| {
            let field = &fields[index];
            Some((
                field.cost(grid, here)? as f32,
                field.direction(grid, here)?,
                field.link(grid, here),
                field,
            ))
        });
        let is_growing = found.map_or(!flows.is_full(), |(_, is_complete)| !is_complete);
        match way {
            Some((cost, direction, link, field)) if direction != Vec2::ZERO => {
                let last_stretch = range * 1.5 + LAST_STRETCH;
                if cost <= last_stretch || link.is_some() {
                    mover.ask_for_path(body.id, around.frozen.scene, lane);
                }
                // A direction holds for one cell, so a longer stride has to look further along.
                let (direction, speed) = match walker.limits.speed {
                    speed if speed * walker.dt <= 1.0 => (direction, speed),
                    speed => {
                        let stride = speed * walker.dt;
                        let far = field.look_ahead(grid, here, stride, last_stretch.into());
                        let way = far.unwrap_or(here + direction) - here;
                        (way.normalize_or_zero(), speed.at_most(way.length() / walker.dt))
                    }
                };
                let stops_in = (cost - range).at_least(Follower::TOLERANCE);
                Leg::Go(Stride::toward(here + direction * 8.0, direction * speed, stops_in))
            }
            // The field for a target's new cell takes a moment, and the old way is still about right.
            None if is_growing && mover.path.is_empty() && mover.goal.is_none() => {
                Leg::Go(Stride::free(mover.velocity * (1.0 - 4.0 * walker.dt).at_least(0.0)))
            }
            _ => self.follow_path(target, range, walker, lane),
        }
    }

    /// Asks the game to take the agent over the link that is next on its path.
    fn cross(&mut self, walker: &Walker, output: &mut Output) -> Leg {
        let mover = &mut self.mover;
        let id = mover.ahead().first().and_then(|exit| exit.link);
        let link = id.and_then(|id| Some((id, walker.around.links.get(&id)?)));
        if let (Some((id, link)), Some((hold, _))) = (link, mover.motion) {
            let args = [
                (FROM, link.from.into()),
                (TO, link.to.into()),
                (LINK, Value::from(f64::from(id.0))),
            ];
            let now = walker.around.frozen.now;
            let request = self.mind.request_for(hold, link.action, &args, now, output);
            mover.crossing = request.map(|request| (hold, request));
            mover.skip_to(mover.follower.next());
            (mover.path[0].link, mover.velocity) = (None, Vec2::ZERO);
        } else {
            mover.lose_path();
        }
        Leg::Go(Stride::free(Vec2::ZERO))
    }

    /// Ends a crossing that the game has answered, or whose move is no longer the agent's.
    pub(super) fn mind_crossing(&mut self, frozen: &Frozen, output: &mut Output) {
        let Some((hold, request)) = self.mover.crossing else { return };
        let goes_on = self.mover.motion.is_some_and(|(present, _)| present == hold);
        let outcome = self.mind.outcome(request);
        if goes_on && outcome.is_none() {
            return;
        }
        self.mind.withdraw(request, frozen.now, output);
        (self.mover.crossing, self.mover.mark) = (None, None);
        match outcome {
            _ if !goes_on => self.mover.lose_path(),
            Some(Err(_)) => {
                self.end_motion(Err(Failure::Refused), frozen.scene, frozen.now, output)
            }
            _ => {}
        }
    }
}

impl Mover {
    /// After a dodge, goes on from where the agent is. Returning to the line, or to the very corner,
    /// would press a whole crowd through one point.
    fn regain_path(&mut self, walker: &Walker) {
        let (body, footing) = (walker.body, &walker.around.obstacles.footing);
        let is_in_view = |waypoint: &Waypoint, share: f32| {
            let near = body.position.move_towards(waypoint.position, 2.0 * IN_VIEW);
            footing.is_clear(body.position, near, body.radius * share)
        };
        let is_near =
            |corner: &Waypoint| ground(corner.position - body.position).length() < IN_VIEW;
        match self.ahead() {
            [corner, after, ..]
                if corner.link.or(after.link).is_none()
                    && is_near(corner)
                    && is_in_view(after, 0.8) =>
            {
                self.skip_to(self.follower.next() + 1);
            }
            [corner, ..] if corner.link.is_some() => {}
            [corner, ..] if is_in_view(corner, 0.25) => self.skip_to(self.follower.next()),
            _ => self.doubt_path(),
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
