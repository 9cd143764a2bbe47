//! Follows a list of waypoints, slowing for corners so as to stay on the line between them.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::limits::{Limits, accelerate, amount, finite_or_zero, heading, stopping_speed};
use crate::base::MinMax;

/// The share of its acceleration that a body plans to brake with. The rest is left for steering.
const BRAKING: f32 = 0.8;

/// A body's place along a list of waypoints. Start each list with a fresh, default one.
///
/// ```
/// use wits::{Vec2, steer::{Follower, Limits}};
///
/// let path = [Vec2::new(10.0, 0.0), Vec2::new(10.0, 10.0)];
/// let limits = Limits::new(3.0).with_acceleration(6.0);
/// let mut follower = Follower::default();
/// let (mut position, mut velocity) = (Vec2::ZERO, Vec2::ZERO);
/// loop {
///     let progress = follower.steer(&path, |&point| point, position, velocity, &limits, 0.1);
///     if progress.arrived {
///         break;
///     }
///     velocity = progress.velocity;
///     position += velocity * 0.1;
/// }
/// assert!(position.distance(path[1]) <= Follower::TOLERANCE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Follower {
    /// Where the present leg began.
    from: Vec2,
    /// One more than the index of the waypoint ahead; 0 before the first step.
    leg: u32,
}

/// What one step of following asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The velocity for this step, already within the limits.
    pub velocity: Vec2,
    /// Whether the body has reached the last waypoint slowly enough to stop. Once true, it stays so.
    pub arrived: bool,
    /// The distance from the present leg. When it is large, find a new path.
    pub off_course: f32,
}

impl Follower {
    /// The usual [`Limits::tolerance`].
    pub const TOLERANCE: f32 = 0.05;

    /// The index of the waypoint ahead, or their count after arriving.
    pub fn next(&self) -> usize {
        self.leg.saturating_sub(1) as usize
    }

    /// Steers a body for `dt` seconds. `point` gives a waypoint's place on the ground plane.
    ///
    /// The list may begin with the body's own position or leave it out. To pause at a waypoint, as
    /// at the foot of a ladder, pass the list only up to it: after arriving there, a longer list
    /// carries on.
    pub fn steer<W>(
        &mut self,
        waypoints: &[W],
        point: impl Fn(&W) -> Vec2,
        position: Vec2,
        velocity: Vec2,
        limits: &Limits,
        dt: f32,
    ) -> Progress {
        let velocity = finite_or_zero(velocity);
        let stop = |arrived| Progress {
            velocity: limits.apply(velocity, Vec2::ZERO, dt),
            arrived,
            off_course: 0.0,
        };
        if !position.is_finite() {
            return stop(false);
        }
        if self.leg == 0 {
            *self = Self { from: position, leg: 1 };
        }
        // Far from the origin, floats are coarser than the tolerance.
        let near = limits.tolerance.at_least(position.abs().max_element() * 2.0 * f32::EPSILON);
        while let Some(target) = waypoints.get(self.next()).map(&point) {
            let is_on = position.distance_squared(target) <= near * near;
            let is_done = if self.next() + 1 == waypoints.len() {
                is_on && velocity.length() <= amount(limits.acceleration) * amount(dt)
            } else {
                // Drawing level with a waypoint is enough, so that no body circles back for it.
                is_on || (position - target).dot(target - self.from) >= 0.0
            };
            if !is_done {
                let later = waypoints[self.next() + 1..].iter().map(&point);
                return self.along_leg(target, later, position, velocity, limits, dt);
            }
            *self = Self { from: target, leg: self.leg + 1 };
        }
        stop(true)
    }

    fn along_leg(
        &self,
        target: Vec2,
        later: impl Iterator<Item = Vec2>,
        position: Vec2,
        velocity: Vec2,
        limits: &Limits,
        dt: f32,
    ) -> Progress {
        let (top, dt) = (amount(limits.speed), amount(dt));
        let braking = amount(limits.acceleration) * BRAKING;
        let (along, length) = heading(self.from, target);
        let left = (target - position).dot(along).at_least(0.0).at_most(length);
        let off_course = heading(position, target - along * left).1;

        let distance = heading(position, target).1;
        let speed = safe_speed(
            along,
            target,
            distance,
            later,
            Limits { speed: top, acceleration: braking, ..*limits },
            dt,
        );

        // Rejoin the line at a slant, no faster sideways than can be braked on reaching it.
        let sideways = stopping_speed(off_course, braking, dt).at_most(top * 0.5);
        let lookahead = if sideways > 0.0 { off_course * top / sideways } else { left };
        // An aim nearer than one step would carry the body across the line.
        let one_step = (speed * dt * speed * dt - off_course * off_course).at_least(0.0).sqrt();
        let ahead = lookahead.at_least(limits.tolerance).at_most(left).at_least(one_step);
        let direction = heading(position, target + along * (ahead - left)).0;
        let velocity = swerve(velocity, direction, speed, limits.acceleration, dt);
        Progress { velocity, arrived: false, off_course }
    }
}

/// The highest speed, up to `top`, from which every corner ahead and the end can still be made.
fn safe_speed(
    along: Vec2,
    mut corner: Vec2,
    mut distance: f32,
    later: impl Iterator<Item = Vec2>,
    Limits { speed: top, acceleration: braking, tolerance, .. }: Limits,
    dt: f32,
) -> f32 {
    // The sideways speed that one step, and then braking, keep within the tolerance.
    let sideways = stopping_speed(tolerance, braking, dt);
    let (mut speed, mut incoming) = (top, along);
    for next in later {
        if stopping_speed(distance, braking, dt) >= speed {
            return speed;
        }
        let (outgoing, length) = heading(corner, next);
        if length == 0.0 {
            continue;
        }
        // Measuring from the present leg too makes many slight corners add up to a bend.
        let sharpness = sharpness(incoming, outgoing).at_least(sharpness(along, outgoing));
        if sharpness * speed > sideways {
            let through = sideways / sharpness;
            let spare = (through * (through / braking - dt) / 2.0).at_least(0.0);
            speed = speed.at_most(stopping_speed(distance + spare, braking, dt).at_least(through));
        }
        (corner, incoming, distance) = (next, outgoing, distance + length);
    }
    speed.at_most(stopping_speed(distance, braking, dt))
}

/// The share of a body's speed that carries it off the new direction.
fn sharpness(from: Vec2, to: Vec2) -> f32 {
    if from.dot(to) < 0.0 { 1.0 } else { from.perp_dot(to).abs() }
}

/// Accelerates toward `direction * speed`, but gains speed only with what turning leaves over.
pub(crate) fn swerve(
    velocity: Vec2,
    direction: Vec2,
    speed: f32,
    acceleration: f32,
    dt: f32,
) -> Vec2 {
    let most = amount(acceleration) * dt;
    let sideways = velocity.perp_dot(direction);
    let spare = (most * most - sideways * sideways).at_least(0.0).sqrt();
    let forward = speed.at_most((velocity.dot(direction) + spare).at_least(0.0));
    accelerate(velocity, direction * forward, acceleration, dt)
}
