//! Puts bodies where the game says, or moves them by their steering for a game with no physics.

use glam::Vec3;

use super::{Mover, Movers};
use crate::base::{EntityId, MinMax, PAGE, RowMut, WorkerPool, ground, lift};
use crate::brain::Error;
use crate::scene::{Body, MovementMode, Scene, Size, Terrain};
use crate::sim::check::{direction, finite, living};
use crate::steer::slide;

/// How far above or below a moving person the floor of a navmesh is looked for.
const STEP_HEIGHT: f32 = 1.0;

#[inline]
pub(crate) fn set_pose(
    id: EntityId,
    position: Vec3,
    facing: Vec3,
    scene: &mut Scene,
    movers: &mut Movers,
) -> Result<(), Error> {
    let (former, index) = (living(scene, id)?.facing, id.index());
    let (position, facing) = (finite("a position", position)?, direction(facing, former)?);
    let is_pushed = !movers.pages()[index / PAGE].summary.active.has(index % PAGE)
        && scene.bodies[index].position != position;
    if is_pushed && scene.ground_of(id).is_in_wall(position, scene.bodies[index].radius) {
        movers.get_mut(index).into_iter().for_each(|mut mover| mover.displace());
    }
    if scene.bodies.set_pose(index, position, facing)
        && movers.pages()[index / PAGE].summary.all[index % PAGE].facing != ground(facing)
    {
        turn(movers.get_mut(index), facing);
    }
    Ok(())
}

pub(crate) fn teleport(
    id: EntityId,
    position: Vec3,
    scene: &mut Scene,
    movers: &mut Movers,
) -> Result<(), Error> {
    set_pose(id, position, Vec3::ZERO, scene, movers)?;
    scene.bodies.forget_motion(id.index());
    movers.get_mut(id.index()).into_iter().for_each(|mut mover| mover.displace());
    Ok(())
}

pub(crate) fn move_body(
    id: EntityId,
    motion: Vec3,
    facing: Vec3,
    scene: &mut Scene,
    movers: &mut Movers,
) -> Result<(), Error> {
    let (body, flies) =
        (living(scene, id)?, matches!(scene.movement_mode(id), MovementMode::Flies(_)));
    let position = moved(body, finite("a motion", motion)?, flies, scene.terrain_of(id));
    set_pose(id, position, facing, scene, movers)
}

/// Moves every agent by its steering, held for `seconds`.
pub(crate) fn move_agents(
    seconds: f32,
    workers: &WorkerPool,
    scene: &mut Scene,
    movers: &mut Movers,
) {
    let pages = movers.chunks_mut(1).map(|it| (!it.page().occupied.is_empty()).then_some(it));
    let Scene { bodies, terrain, surfaces, .. } = scene;
    bodies.move_agents(workers, pages, |mut bodies, mut movers| {
        for slot in movers.page().occupied {
            let (body, course) = (bodies.get(slot), movers.page().summary.all[slot]);
            let motion = lift(course.velocity, course.climb) * seconds;
            let terrain = surfaces.of(body.id).unwrap_or(terrain);
            let mut position = moved(body, motion, course.flies, terrain);
            // An agent in a wall is on its way out, which may lead through more of that wall.
            if position != body.position + motion && terrain.ground().is_solid(body.position) {
                position = body.position + motion;
            }
            // A position that is out of range is refused, so the body stays where it is.
            let position = finite("", position).unwrap_or(body.position);
            let facing = match lift(course.facing, 0.0) {
                facing if facing == body.facing => facing,
                facing => direction(facing, body.facing).unwrap_or(body.facing),
            };
            if bodies.set_pose(slot, position, facing) && course.facing != ground(facing) {
                turn(movers.get_mut(slot), facing);
            }
        }
    });
}

/// Updates an agent's facing when the game turned its body differently from what steering asked.
fn turn(mover: Option<RowMut<Mover>>, facing: Vec3) {
    if let Some(mut mover) = mover {
        mover.facing = ground(facing);
        mover.avoider.stop_cruising();
    }
}

#[inline]
fn moved(body: &Body, motion: Vec3, flies: bool, terrain: &Terrain) -> Vec3 {
    let mut end = body.position + motion;
    if motion == Vec3::ZERO {
        return end;
    }
    if let Some(level) = &terrain.level {
        // A platformer may be lower than it is wide.
        let radius = if terrain.half_height > 0.0 {
            body.radius.at_most(terrain.half_height)
        } else {
            body.radius
        };
        end = lift(slide(level, ground(body.position), ground(motion), radius), end.y);
    }
    let reach = || STEP_HEIGHT * Size::of(body.radius).meter.at_least(1.0);
    let floor =
        terrain.ground().floors().filter(|_| !flies).and_then(|it| it.nearest_point(end, reach()));
    end.with_y(floor.map_or(end.y, |floor| floor.y))
}
