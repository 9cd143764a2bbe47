//! Where bodies are: as the game says, or moved by their steering for a game with no physics.

use glam::Vec3;

use super::World;
use super::agent::Agent;
use super::inputs::{amount, direction, finite};
use super::lanes::{Lane, PAGE};
use super::record::{Input, record};
use crate::base::{EntityId, Level, ground, lift};
use crate::brain::{Body, Error};
use crate::navigate::NavMesh;
use crate::steer::slide;

/// How far above or below a body that it moves the world looks for the floor of a navmesh.
const STEP_HEIGHT: f32 = 1.0;

impl World {
    /// Says where an entity is and which way it looks. A zero `facing` keeps the last one. Its
    /// velocity is worked out from its last two positions.
    #[inline]
    pub fn set_pose(&mut self, id: EntityId, position: Vec3, facing: Vec3) -> Result<(), Error> {
        record!(self.set_pose(id, position, facing), Input::SetPose(id, position, facing));
        let body = self.state.body_mut(id)?;
        let (position, facing) = (finite("a position", position)?, direction(facing, body.facing)?);
        let has_moved = std::mem::replace(&mut body.position, position) != position;
        self.index_is_stale |= has_moved;
        self.props.are_stale |= has_moved && body.is_prop();
        let lane = self.lanes.of(id.index());
        lane.has_moved |= has_moved;
        if std::mem::replace(&mut body.facing, facing) != facing {
            lane.turn(id.index() % PAGE, &mut self.state.agents[id.index()], facing);
        }
        Ok(())
    }

    /// Moves an entity without giving it a velocity. An agent under way finds a new path.
    pub fn teleport(&mut self, id: EntityId, position: Vec3) -> Result<(), Error> {
        record!(self.teleport(id, position), Input::Teleport(id, position));
        self.set_pose(id, position, Vec3::ZERO)?;
        self.state.entities.slots[id.index()].former_position = position;
        if let Some(agent) = &mut self.state.agents[id.index()] {
            agent.mover.displace();
            self.lanes.of(id.index()).note(agent);
        }
        Ok(())
    }

    /// For a game with no physics of its own: moves an entity by `motion`, sliding along the walls
    /// of the level or keeping to the height of the navmesh. A zero `facing` keeps the last one.
    pub fn move_body(&mut self, id: EntityId, motion: Vec3, facing: Vec3) -> Result<(), Error> {
        record!(self.move_body(id, motion, facing), Input::MoveBody(id, motion, facing));
        let (body, motion) = (self.body(id).ok_or(Error::Dead(id))?, finite("a motion", motion)?);
        self.set_pose(id, moved(body, motion, self.level(), self.navmesh()), facing)
    }

    /// The same for all of [`World::steering`], held for `seconds`. It uses the step's threads.
    ///
    /// ```
    /// use wits::{Brain, Registry, Settings, Spawn, World};
    ///
    /// let file = "{ wits: 1, brain: dog, body: { speed: 2 }, behavior: { move_to: [9, 0] } }";
    /// let mut world = World::new(Settings::default());
    /// let dog = world.spawn(Spawn::agent(&Brain::parse("dog.yaml", file, &Registry::new())?))?;
    /// for _ in 0..60 {
    ///     world.step();
    ///     world.move_bodies(world.tick_rate().step())?;
    /// }
    /// assert!((world.body(dog).unwrap().position.x - 2.0).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_bodies(&mut self, seconds: f32) -> Result<(), Error> {
        record!(self.move_bodies(seconds), Input::MoveBodies(seconds));
        let (seconds, state) = (amount("a frame's time", seconds)?, &mut self.state);
        let (level, mesh) = (state.scene.level.as_deref(), state.terrain.mesh.as_deref());
        let pages = state.scene.bodies.chunks_mut(PAGE).zip(state.agents.chunks_mut(PAGE));
        let move_page = |(bodies, agents): (&mut [Body], &mut [Option<Agent>]), lane: &mut Lane| {
            for at in lane.roster.agents {
                let (body, course) = (&mut bodies[at], lane.roster.courses[at]);
                let position = moved(body, lift(course.velocity * seconds, 0.0), level, mesh);
                // As with any pose that is refused, one out of range leaves the body where it is.
                let position = finite("", position).unwrap_or(body.position);
                lane.has_moved |= std::mem::replace(&mut body.position, position) != position;
                let facing = lift(course.facing, 0.0);
                if facing != body.facing
                    && let Ok(facing) = direction(facing, body.facing)
                    && std::mem::replace(&mut body.facing, facing) != facing
                {
                    lane.turn(at, &mut agents[at], facing);
                }
            }
        };
        self.lanes.each(pages, |lane| !lane.roster.agents.is_empty(), move_page);
        self.index_is_stale |= self.lanes.all.iter().any(|lane| lane.has_moved);
        for number in 0..self.state.knocks.len() {
            if let Some(wish) = self.brainless_steering(number) {
                _ = self.move_body(wish.agent, wish.velocity * seconds, wish.facing);
            }
        }
        Ok(())
    }

    pub(super) fn measure_velocities(&mut self) {
        let state = &mut self.state;
        let now = state.tick.0 as f64;
        let elapsed = now - std::mem::replace(&mut state.posed_at, now);
        let rate = f64::from(state.settings.tick_rate.per_second());
        let per_second = if elapsed < 1e-3 { 0.0 } else { (rate / elapsed) as f32 };
        let pages = state.scene.bodies.chunks_mut(PAGE).zip(state.entities.slots.chunks_mut(PAGE));
        self.lanes.each(
            pages,
            |lane| lane.has_moved,
            |(bodies, slots), lane| {
                let mut count = 0;
                for (body, slot) in bodies.iter_mut().zip(slots).filter(|(it, _)| !it.id.is_none())
                {
                    let moved =
                        body.position - std::mem::replace(&mut slot.former_position, body.position);
                    // Adding zero turns -0 into 0, so a body at rest hashes the same, measured or not.
                    body.velocity = moved * per_second + 0.0;
                    count += u64::from(moved.cmpne(Vec3::ZERO).bitmask() != 0);
                }
                (lane.counted, lane.has_moved, lane.is_surveyed) = (count, count > 0, false);
            },
        );
    }
}

impl Lane {
    /// Tells an agent that its body has turned, unless that is just as it asked.
    #[inline]
    fn turn(&mut self, at: usize, agent: &mut Option<Agent>, facing: Vec3) {
        if self.roster.courses[at].facing != ground(facing)
            && let Some(agent) = agent
        {
            agent.mover.facing = ground(facing);
            agent.mover.stop_cruising();
            self.note(agent);
        }
    }
}

#[inline]
fn moved(body: &Body, motion: Vec3, level: Option<&Level>, mesh: Option<&NavMesh>) -> Vec3 {
    let end = body.position + motion;
    match (level, mesh) {
        _ if motion == Vec3::ZERO => end,
        (Some(level), _) => {
            lift(slide(level, ground(body.position), ground(motion), body.radius), end.y)
        }
        (None, Some(mesh)) => {
            end.with_y(mesh.nearest_point(end, STEP_HEIGHT).map_or(end.y, |floor| floor.y))
        }
        (None, None) => end,
    }
}
