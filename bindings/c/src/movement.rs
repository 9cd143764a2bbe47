//! Poses in and steering out, with routes, links, and paths that the game finds.

use std::ffi::c_char;

use wits::navigate::{LinkId, PathError, Waypoint};

use crate::entities::living;
use crate::pointers::{Out, array, fill, text};
use crate::status::{Refusal, WitsStatus};
use crate::values::{WitsBool, WitsEntityId, WitsVec3, points};
use crate::world::{WitsWorld, change, read};

/// Why there is no path: a WITS_PATH_ constant.
pub type WitsPathError = u32;

/// Both ends are open ground, and nothing connects them.
pub const WITS_PATH_UNREACHABLE: WitsPathError = 0;
/// The start is in a wall or off the level.
pub const WITS_PATH_START_BLOCKED: WitsPathError = 1;
/// The goal is in a wall or off the level.
pub const WITS_PATH_GOAL_BLOCKED: WitsPathError = 2;

/// Where an entity is and which way it looks. A zero `facing` keeps the last one.
#[repr(C)]
pub struct WitsPose {
    pub id: WitsEntityId,
    pub position: WitsVec3,
    pub facing: WitsVec3,
}

/// How an agent wants to move until the next step.
#[repr(C)]
pub struct WitsSteering {
    pub agent: WitsEntityId,
    /// Units a second. It is level, but for a flyer and on the slopes of a navmesh.
    pub velocity: WitsVec3,
    /// The way that it wants to look.
    pub facing: WitsVec3,
}

impl From<wits::Steering> for WitsSteering {
    fn from(it: wits::Steering) -> Self {
        Self { agent: it.agent.into(), velocity: it.velocity.into(), facing: it.facing.into() }
    }
}

/// Names one request for a path.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WitsPathTicket {
    /// The agent that asked.
    pub agent: WitsEntityId,
    pub number: u64,
}

/// A path that the game should find.
#[repr(C)]
pub struct WitsPathRequest {
    /// For wits_world_answer_path or wits_world_refuse_path.
    pub ticket: WitsPathTicket,
    pub from: WitsVec3,
    pub to: WitsVec3,
    /// The walker's.
    pub radius: f32,
    /// How near to `to` the walker needs to come. A path that ends within this will do.
    pub range: f32,
}

impl From<&wits::PathRequest> for WitsPathRequest {
    fn from(request: &wits::PathRequest) -> Self {
        let ([agent, number], query) = (request.ticket.into(), request.query);
        let (ticket, radius) = (WitsPathTicket { agent, number }, query.radius);
        Self { ticket, from: query.from.into(), to: query.to.into(), radius, range: request.range }
    }
}

/// One corner of a path.
#[repr(C)]
pub struct WitsWaypoint {
    pub position: WitsVec3,
    /// Whether a link leads here from the waypoint before.
    pub has_link: WitsBool,
    /// That link's id.
    pub link: u32,
}

impl From<&Waypoint> for WitsWaypoint {
    fn from(waypoint: &Waypoint) -> Self {
        let (has_link, link) = waypoint.link.map_or((0, 0), |link| (1, link.0));
        Self { position: waypoint.position.into(), has_link, link }
    }
}

/// Says where an entity is and which way it looks. A zero `facing` keeps the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_pose(
    world: *mut WitsWorld,
    id: WitsEntityId,
    position: WitsVec3,
    facing: WitsVec3,
) -> WitsStatus {
    change(world, |world| Ok(world.set_pose(id.into(), position.into(), facing.into())?))
}

/// Sets many poses. A refused one does not stop the rest; the status is that of the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_poses(
    world: *mut WitsWorld,
    poses: *const WitsPose,
    count: usize,
) -> WitsStatus {
    change(world, |world| {
        let mut first = None;
        for (at, pose) in array(poses, count, "poses")?.iter().enumerate() {
            let set = world.set_pose(pose.id.into(), pose.position.into(), pose.facing.into());
            if let Err(error) = set {
                first.get_or_insert((at, error));
            }
        }
        first.map_or(Ok(()), |(at, error)| Err(Refusal::from(error).about(&format!("poses[{at}]"))))
    })
}

/// Moves an entity without giving it a velocity. An agent under way finds a new path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_teleport(
    world: *mut WitsWorld,
    id: WitsEntityId,
    position: WitsVec3,
) -> WitsStatus {
    change(world, |world| Ok(world.teleport(id.into(), position.into())?))
}

/// For a game with no physics of its own: moves an entity by `motion`, sliding along the walls of the
/// level or keeping to the height of the navmesh. A zero `facing` keeps the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_move_body(
    world: *mut WitsWorld,
    id: WitsEntityId,
    motion: WitsVec3,
    facing: WitsVec3,
) -> WitsStatus {
    change(world, |world| Ok(world.move_body(id.into(), motion.into(), facing.into())?))
}

/// The same for all of the output's steering, held for `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_move_bodies(world: *mut WitsWorld, seconds: f32) -> WitsStatus {
    change(world, |world| Ok(world.move_bodies(seconds)?))
}

/// How one agent wants to move. The output has this for all of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_steering_of(
    world: *const WitsWorld,
    id: WitsEntityId,
    steering: *mut WitsSteering,
) -> WitsStatus {
    read(world, |world| Out::new(steering, "steering")?.give(world.steering_of(id.into())?))
}

/// Adds or replaces a list of points. A key of type `route` takes its name: see wits_value_name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_route(
    world: *mut WitsWorld,
    name: *const c_char,
    stops: *const WitsVec3,
    count: usize,
) -> WitsStatus {
    change(world, |world| {
        world.set_route(text(name, "name")?, points(stops, count, "stops")?)?;
        Ok(())
    })
}

/// Lists the waypoints that an agent has yet to reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_path(
    world: *const WitsWorld,
    id: WitsEntityId,
    waypoints: *mut WitsWaypoint,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        let all = world.path(living(world, id)?.id).iter().map(Into::into);
        fill((waypoints, "waypoints"), capacity, count, all)
    })
}

/// Gives an agent the corners of its path; with none, the goal is unreachable. A stale answer does
/// nothing, and is no error. `was_wanted` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_answer_path(
    world: *mut WitsWorld,
    ticket: WitsPathTicket,
    corners: *const WitsVec3,
    count: usize,
    was_wanted: *mut WitsBool,
) -> WitsStatus {
    change(world, |world| {
        let (ticket, corners) = ([ticket.agent, ticket.number], points(corners, count, "corners")?);
        Out::optional(was_wanted, "was_wanted")?
            .give(world.answer_path(ticket.into(), Ok(corners))?)
    })
}

/// Tells an agent why it has no path, which fails its move. `was_wanted` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_refuse_path(
    world: *mut WitsWorld,
    ticket: WitsPathTicket,
    reason: WitsPathError,
    was_wanted: *mut WitsBool,
) -> WitsStatus {
    change(world, |world| {
        let reason = match reason {
            WITS_PATH_UNREACHABLE => PathError::Unreachable,
            WITS_PATH_START_BLOCKED => PathError::StartBlocked,
            WITS_PATH_GOAL_BLOCKED => PathError::GoalBlocked,
            _ => return Err(Refusal::constant(reason, "WITS_PATH_")),
        };
        let ticket = [ticket.agent, ticket.number].into();
        Out::optional(was_wanted, "was_wanted")?.give(world.answer_path(ticket, Err(reason))?)
    })
}

/// Changes the settings' `path_budget` from the next step on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_path_budget(
    world: *mut WitsWorld,
    nodes: u32,
) -> WitsStatus {
    change(world, |world| {
        world.set_path_budget(nodes);
        Ok(())
    })
}

/// Adds a one-way link, such as a ladder, or replaces the one with this id. An agent whose path takes
/// it stops at `from` and requests `action`, with the arguments `from`, `to` and `link`. `cost` is
/// the distance that it would as soon walk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_add_link(
    world: *mut WitsWorld,
    link: u32,
    action: *const c_char,
    from: WitsVec3,
    to: WitsVec3,
    cost: f32,
) -> WitsStatus {
    change(world, |world| {
        Ok(world.add_link(LinkId(link), text(action, "action")?, [from.into(), to.into()], cost)?)
    })
}

/// Sets how many agents may cross a link at once, or 0 for any number. The rest wait in line.
/// `is_there` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_link_capacity(
    world: *mut WitsWorld,
    link: u32,
    agents: u32,
    is_there: *mut WitsBool,
) -> WitsStatus {
    change(world, |world| {
        let agents =
            agents.try_into().map_err(|_| Refusal::argument("`agents` must be at most 65535"))?;
        Out::optional(is_there, "is_there")?.give(world.set_link_capacity(LinkId(link), agents))
    })
}

/// Locks a link or unlocks it. Only an agent whose brain allows its action under `links` takes a
/// locked one. `is_there` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_link_locked(
    world: *mut WitsWorld,
    link: u32,
    is_locked: WitsBool,
    is_there: *mut WitsBool,
) -> WitsStatus {
    change(world, |world| {
        Out::optional(is_there, "is_there")?
            .give(world.set_link_locked(LinkId(link), is_locked != 0))
    })
}

/// Removes a link. Agents that meant to take it find new paths. `was_there` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_remove_link(
    world: *mut WitsWorld,
    link: u32,
    was_there: *mut WitsBool,
) -> WitsStatus {
    change(world, |world| {
        Out::optional(was_there, "was_there")?.give(world.remove_link(LinkId(link)))
    })
}
