//! Keeps a moving body out of props and walls.

use glam::Vec2;

use super::footing::Footing;
use crate::base::{MinMax, SpatialIndex, ground};
use crate::brain::{Body, Scene};
use crate::navigate::NearWalls;
use crate::steer::{self, Repulsion};

/// The gap within which a prop bends the way of an agent that steers.
const MARGIN: f32 = 0.75;

/// Finds the props near a place.
#[derive(Default)]
pub(in crate::world) struct Props {
    pub are_stale: bool,
    index: SpatialIndex,
    /// None while there are no props.
    pub(super) largest_radius: Option<f32>,
}

impl Props {
    pub(super) fn refresh(&mut self, scene: &Scene) {
        if std::mem::take(&mut self.are_stale) {
            let props = || (0..).zip(&scene.bodies).filter(|(_, body)| body.is_prop());
            self.largest_radius = props().map(|(_, prop)| prop.radius).reduce(f32::at_least);
            self.index.rebuild(2.0, props().map(|(index, prop)| (index, ground(prop.position))));
        }
    }
}

/// The memory that one thread reuses.
pub(super) struct ObstacleScratch {
    pub walls: NearWalls,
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
pub(super) struct Obstacles<'a> {
    pub footing: Footing<'a>,
    pub props: &'a Props,
    pub scene: &'a Scene,
    pub floor_gap: f32,
    /// The seconds for which the game will hold the velocities.
    pub dt: f32,
}

impl Obstacles<'_> {
    /// A velocity near to the given one that enters no prop and no wall. A body that says in how far
    /// it stops also swerves ahead of props.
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
        self.footing.slide(body, velocity, self.dt)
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
        self.props.index.within(here, reach + largest, |index, center| {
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
        let walls = self.footing.walls(&mut scratch.walls);
        Some(repulsion.velocity(&disc, scratch.props.iter().copied(), &walls, self.dt))
    }
}
