//! Keeps a moving body out of props and walls.

use glam::Vec2;

use crate::base::{Invalidate, ground};
use crate::navigate::NearWalls;
use crate::scene::Scene;
use crate::scene::{Body, Ground, PropIndex};
use crate::sim::Step;
use crate::steer::{self, Repulsion};

/// The gap within which a prop bends the way of an agent that steers.
const MARGIN: f32 = 0.75;

/// The memory that one thread reuses.
pub(crate) struct ObstacleScratch {
    walls: NearWalls,
    props: Vec<(Vec2, f32)>,
    bending: Repulsion,
    stopping: Repulsion,
}

impl Default for ObstacleScratch {
    fn default() -> Self {
        Self {
            walls: NearWalls::default(),
            props: Vec::new(),
            bending: Repulsion::new(MARGIN),
            stopping: Repulsion::new(0.0),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub ground: Ground<'a>,
    props: &'a PropIndex,
    scene: &'a Scene,
    pub floor_gap: f32,
    /// The seconds for which the game will hold the velocities.
    pub dt: f32,
}

impl Invalidate for ObstacleScratch {}

impl<'a> Obstacles<'a> {
    pub fn new(step: &Step, scene: &'a Scene) -> Self {
        let (floor_gap, dt) = (step.settings.avoidance.floor_gap, step.frame_seconds());
        Self { ground: scene.terrain.ground(), props: scene.bodies.props(), scene, floor_gap, dt }
    }

    /// The nearest velocity that enters no prop and no wall. Given a stopping distance, the body also
    /// swerves ahead of props.
    #[inline]
    pub fn confine(
        &self,
        body: &Body,
        velocity: Vec2,
        stops_in: Option<f32>,
        scratch: &mut ObstacleScratch,
    ) -> Vec2 {
        if velocity == Vec2::ZERO {
            return velocity;
        }
        let velocity = self.pass_props(body, velocity, stops_in, scratch).unwrap_or(velocity);
        self.ground.slide(body, velocity, self.dt)
    }

    /// None if no prop is near.
    #[inline]
    pub fn pass_props(
        &self,
        body: &Body,
        velocity: Vec2,
        stops_in: Option<f32>,
        scratch: &mut ObstacleScratch,
    ) -> Option<Vec2> {
        let largest = self.props.largest_radius.filter(|_| body.is_solid)?;
        let (here, speed) = (ground(body.position), velocity.length());
        let reach = body.radius + speed * self.dt + if stops_in.is_some() { MARGIN } else { 0.01 };
        scratch.props.clear();
        self.props.points.within(here, reach + largest, |index, center| {
            let prop = &self.scene.bodies[index as usize];
            if center.distance(here) <= reach + prop.radius
                && (prop.position.y - body.position.y).abs() <= self.floor_gap
                && prop.id != body.id
            {
                scratch.props.push((center, prop.radius));
            }
        });
        if scratch.props.is_empty() {
            return None;
        }
        let mut disc = steer::Body::new(here, body.radius, speed);
        (disc.height, disc.desired) = (body.position.y, velocity);
        disc.stops_in = stops_in.unwrap_or(f32::INFINITY);
        let repulsion =
            if stops_in.is_some() { &mut scratch.bending } else { &mut scratch.stopping };
        let walls = self.ground.walls(&mut scratch.walls);
        Some(repulsion.velocity(&disc, scratch.props.iter().copied(), &walls, self.dt))
    }
}
