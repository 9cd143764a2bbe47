//! Avoidance on its own: a list of bodies, moved a step at a time.

use super::avoidance::{Avoidance, AvoidanceScratch, AvoidanceSettings};
use super::body::Body;
use super::walls::Walls;

/// Bodies that move as they desire without running into each other or the walls.
///
/// ```
/// use wits::Vec2;
/// use wits::steer::{Body, Crowd, Limits, NoWalls, arrive};
///
/// let ends = [Vec2::new(-5.0, 0.0), Vec2::new(5.0, 0.0)];
/// let mut crowd = Crowd::default();
/// crowd.bodies.extend(ends.map(|end| Body::new(end, 0.5, 2.0)));
/// for _ in 0..100 {
///     for (body, start) in crowd.bodies.iter_mut().zip(ends) {
///         body.desired = arrive(body.position, -start, &Limits::new(2.0), 0.1);
///     }
///     crowd.step(&NoWalls, 0.1);
/// }
/// assert!(crowd.bodies[0].position.distance(ends[1]) < 0.01);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// The bodies. Add, remove and change them freely between steps.
    pub bodies: Vec<Body>,
    /// How far they look.
    pub settings: AvoidanceSettings,
    scene: Avoidance,
    scratch: AvoidanceScratch,
}

impl Crowd {
    /// Sets every body's velocity for the next `dt` seconds, for a game that moves them itself.
    pub fn avoid(&mut self, walls: &(impl Walls + ?Sized), dt: f32) {
        self.scene.rebuild(&self.settings, self.bodies.iter().copied());
        let velocities = self.scene.velocities(0..self.bodies.len(), walls, dt, &mut self.scratch);
        for (body, velocity) in self.bodies.iter_mut().zip(velocities) {
            body.velocity = *velocity;
        }
    }

    /// Sets every body's velocity and moves it. Nothing happens unless `dt` is finite and above 0.
    pub fn step(&mut self, walls: &(impl Walls + ?Sized), dt: f32) {
        if dt > 0.0 && dt.is_finite() {
            self.avoid(walls, dt);
            for body in &mut self.bodies {
                body.position += body.velocity * dt;
            }
        }
    }
}
