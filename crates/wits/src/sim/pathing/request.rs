//! A request for a path, and the ticket that its answer must carry.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Goal, Measure, Refusals, Traveler};
use crate::base::{EntityId, RowMut};
use crate::brain::{Motion, MoveKind, Target};
use crate::navigate::{Filter, PathQuery};
use crate::scene::{Body, Props, Scene};
use crate::sim::Step;
use crate::sim::locomotion::{Mover, Movers};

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

/// A search as its inputs and the work spent, from which it can be made again.
#[derive(Clone, Serialize)]
pub(super) struct Search {
    pub ticket: PathTicket,
    pub from: Vec3,
    pub radius: f32,
    pub goal: Goal,
    /// As they were when the search began. None for a ghost.
    pub props: Option<Arc<Props>>,
    pub filter: Filter,
    pub work: u64,
}

impl Search {
    /// From where an agent and its target are now.
    pub fn of(
        body: &Body,
        mover: &Mover,
        scene: &Scene,
        step: &Step,
        refusals: &Refusals,
    ) -> Option<Self> {
        let filter = || refusals.filter(body.id, mover, step.now, scene);
        let body = scene.grounded(body, &step.settings.avoidance);
        Self::unfiltered(&body, mover, scene).map(|search| Self { filter: filter(), ..search })
    }

    /// The search that a plain `move_to` would make now.
    pub fn to(target: Target, Traveler { body, scene, settings }: &Traveler) -> Option<Self> {
        let motion = Motion::new(MoveKind::Path, target, 0.0);
        let search = Self::for_motion(&scene.grounded(body, settings), motion, 0, scene)?;
        Some(Self { filter: scene.filter_of(body.id), ..search })
    }

    fn unfiltered(body: &Body, mover: &Mover, scene: &Scene) -> Option<Self> {
        let (_, motion) = mover.motion.filter(|_| mover.path.is_wanted)?;
        Self::for_motion(body, motion, mover.path.ask, scene)
    }

    fn for_motion(body: &Body, motion: Motion, ask: u32, scene: &Scene) -> Option<Self> {
        Some(Self {
            ticket: PathTicket { agent: body.id, ask },
            from: body.position,
            radius: body.radius,
            goal: Goal::of(motion, body, scene)?.on_ground(motion.target, body, scene),
            props: scene.bodies.props().filter(|_| body.is_solid).cloned(),
            filter: Filter::default(),
            work: 0,
        })
    }

    /// The same for the game to answer. A path to the target itself comes into sight of it.
    pub fn request(&self) -> PathRequest {
        let Goal { center, range, measure, in_sight, .. } = self.goal;
        let query = PathQuery::new(self.from, center).with_radius(self.radius);
        let range = if in_sight || measure == Measure::On { 0.0 } else { range };
        PathRequest { ticket: self.ticket, query, range }
    }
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

/// The search of the agent at the front of the queue.
pub(super) fn take_turn(
    id: EntityId,
    movers: &mut Movers,
    scene: &Scene,
    step: &Step,
    refusals: &Refusals,
) -> Option<Search> {
    let (body, mut mover) = scene.body(id).zip(movers.get_mut(id.index()))?;
    mover.path.is_in_line = false;
    let search = Search::of(body, &mover, scene, step, refusals)?;
    (mover.path.goal, mover.path.asked_from) = (Some(search.goal.center), search.from);
    Some(search)
}

/// The request that the game was given for an agent and has yet to answer.
pub(super) fn open(body: &Body, mover: &Mover, scene: &Scene) -> Option<PathRequest> {
    let center = mover.path.goal.filter(|_| !mover.path.is_in_line)?;
    let search = Search::unfiltered(body, mover, scene)?;
    let (from, goal) = (mover.path.asked_from, Goal { center, ..search.goal });
    Some(Search { from, goal, ..search }.request())
}
