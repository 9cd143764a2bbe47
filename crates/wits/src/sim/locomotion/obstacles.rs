//! Keeps a moving body out of props and walls.

use glam::Vec2;

use crate::base::{Invalidate, ground};
use crate::navigate::NearWalls;
use crate::scene::{Body, Props, Scene, Size, Walkable};
use crate::sim::Step;
use crate::steer::{self, AvoidanceSettings, Repulsion};

/// The gap within which a prop bends the way of a person who steers.
const MARGIN: f32 = 0.75;

/// Whether a body bends its way ahead of props. The distance is the one in which it means to stop.
#[derive(Clone, Copy)]
pub(crate) enum Swerve {
    Never,
    /// Its path already leads round those that stand still.
    IfMoving(f32),
    Always(f32),
}

/// The memory that one thread reuses.
pub(crate) struct ObstacleScratch {
    walls: NearWalls,
    props: Vec<(Vec2, f32)>,
    repulsion: Repulsion,
}

impl Default for ObstacleScratch {
    fn default() -> Self {
        Self { walls: NearWalls::default(), props: Vec::new(), repulsion: Repulsion::new(0.0) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    scene: &'a Scene,
    props: Option<&'a Props>,
    settings: &'a AvoidanceSettings,
    /// The seconds for which the game will hold the velocities.
    pub dt: f32,
}

impl Invalidate for ObstacleScratch {}

impl<'a> Obstacles<'a> {
    pub fn new(step: &Step<'a>, scene: &'a Scene) -> Self {
        let (settings, dt) = (&step.settings.avoidance, step.frame_seconds());
        Self { scene, props: scene.bodies.props().map(|props| &**props), settings, dt }
    }

    #[inline]
    pub fn walkable(&self, body: &Body) -> Walkable<'a> {
        let props = self.props.filter(|_| body.is_solid);
        Walkable::new(
            self.scene.ground_of(body.id),
            props,
            body.position,
            body.radius,
            self.settings,
        )
    }

    /// The nearest velocity that enters no prop and no wall.
    #[inline]
    pub fn confine(
        &self,
        body: &Body,
        velocity: Vec2,
        swerve: Swerve,
        scratch: &mut ObstacleScratch,
    ) -> Vec2 {
        if velocity == Vec2::ZERO {
            return velocity;
        }
        let velocity = self.pass_props(body, velocity, swerve, scratch).unwrap_or(velocity);
        self.scene.ground_of(body.id).slide(body, velocity, self.dt)
    }

    /// None if no prop is near.
    #[inline]
    pub fn pass_props(
        &self,
        body: &Body,
        velocity: Vec2,
        swerve: Swerve,
        scratch: &mut ObstacleScratch,
    ) -> Option<Vec2> {
        let props = self.props.filter(|_| body.is_solid)?;
        let (here, speed, size) = (ground(body.position), velocity.length(), Size::of(body.radius));
        let (margin, mut stops_in) = match swerve {
            Swerve::Never => (size.skin(), None),
            Swerve::IfMoving(_) => (MARGIN * size.meter, None),
            Swerve::Always(stops_in) => (MARGIN * size.meter, Some(stops_in)),
        };
        let floor_gap = self.settings.for_radius(body.radius).floor_gap;
        scratch.props.clear();
        props.near(here, body.radius + speed * self.dt + margin, |prop| {
            let is_itself = body.is_object && prop.position == body.position;
            if (prop.position.y - body.position.y).abs() <= floor_gap && !is_itself {
                scratch.props.push((ground(prop.position), prop.radius));
                if let (Swerve::IfMoving(distance), false) = (swerve, prop.is_still) {
                    stops_in = Some(distance);
                }
            }
        });
        if scratch.props.is_empty() {
            return None;
        }
        let mut disc = steer::Body::new(here, body.radius, speed);
        (disc.height, disc.desired) = (body.position.y, velocity);
        disc.stops_in = stops_in.unwrap_or(f32::INFINITY);
        scratch.repulsion.margin = stops_in.map_or(0.0, |_| margin);
        let ground = self.scene.ground_of(body.id);
        let walls = ground.walls(&mut scratch.walls);
        Some(scratch.repulsion.velocity(&disc, scratch.props.iter().copied(), &walls, self.dt))
    }
}
