//! A request for a path, and the ticket that its answer must carry.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, RowMut};
use crate::navigate::PathQuery;
use crate::scene::{Body, Ground, Scene};
use crate::sim::locomotion::{Mover, Movers, locate, range_of};

/// Names one request for a path, for the game to answer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PathTicket {
    agent: EntityId,
    ask: u32,
}

impl PathTicket {
    /// The agent that asked.
    pub fn agent(self) -> EntityId {
        self.agent
    }
}

/// As two numbers, to pass through another language. The first is the agent's id.
impl From<PathTicket> for [u64; 2] {
    fn from(ticket: PathTicket) -> Self {
        [ticket.agent.into(), ticket.ask.into()]
    }
}

/// Numbers that did not come from a ticket give a stale ticket.
impl From<[u64; 2]> for PathTicket {
    fn from([agent, ask]: [u64; 2]) -> Self {
        match ask.try_into() {
            Ok(ask) => Self { agent: agent.into(), ask },
            Err(_) => Self { agent: EntityId::NONE, ask: u32::MAX },
        }
    }
}

/// A path that the game should find.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathRequest {
    /// For answering it.
    pub ticket: PathTicket,
    /// From where, to where, and for how wide a walker.
    pub query: PathQuery,
    /// How near to its goal the walker needs to come. A path that ends within this will do.
    pub range: f32,
}

/// An agent's mover, if it still wants the answer to this ticket.
pub(super) fn asker<'a>(
    ticket: PathTicket,
    scene: &Scene,
    movers: &'a mut Movers,
) -> Option<RowMut<'a, Mover>> {
    let mover = movers.get_mut(scene.body(ticket.agent)?.id.index())?;
    (mover.path.is_wanted && mover.path.ask == ticket.ask).then_some(mover)
}

/// The request of the agent at the front of the queue.
pub(super) fn take_turn(
    id: EntityId,
    movers: &mut Movers,
    scene: &Scene,
    ground: Option<&Ground>,
) -> Option<PathRequest> {
    let mut mover = movers.get_mut(scene.body(id)?.id.index())?;
    mover.path.is_in_line = false;
    let (request, [from, goal]) = request_of(id, &mover, scene, ground)?;
    (mover.path.goal, mover.path.asked_from) = (Some(goal), from);
    Some(request)
}

/// An agent's request, from where it and its target are now. `ground` moves the ends out of walls.
pub(super) fn request_of(
    id: EntityId,
    mover: &Mover,
    scene: &Scene,
    ground: Option<&Ground>,
) -> Option<(PathRequest, [Vec3; 2])> {
    let (body, (_, motion)) = (scene.body(id)?, mover.motion.filter(|_| mover.path.is_wanted)?);
    let (ends, range) =
        ([body.position, locate(motion.target, scene)?], range_of(motion, body, scene));
    let [from, to] = ground.map_or(ends, |ground| ground.ends(body, ends[1], range));
    let query = PathQuery::new(from, to).with_radius(body.radius);
    Some((
        PathRequest { ticket: PathTicket { agent: id, ask: mover.path.ask }, query, range },
        ends,
    ))
}

/// The request that the game was given for an agent and has yet to answer.
pub(super) fn open(body: &Body, mover: &Mover, scene: &Scene) -> Option<PathRequest> {
    let (path, (_, motion)) = (&mover.path, mover.motion?);
    let goal = path.goal.filter(|_| path.is_wanted && !path.is_in_line)?;
    let query = PathQuery::new(path.asked_from, goal).with_radius(body.radius);
    let ticket = PathTicket { agent: body.id, ask: path.ask };
    Some(PathRequest { ticket, query, range: range_of(motion, body, scene) })
}
