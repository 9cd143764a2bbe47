//! Finds paths for agents in the order that they asked, under a budget of work.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::footing::Footing;
use super::mover::{locate, range_of};
use super::searcher::Searcher;
use crate::base::{EntityId, Level, ground, reusable};
use crate::brain::{Body, Error, Failure, Scene};
use crate::navigate::{PathError, PathQuery, Waypoint};
use crate::steer;
use crate::world::agent::Agent;
use crate::world::inputs::finite;
use crate::world::record::{Input, record};
use crate::world::terrain::Terrain;
use crate::world::{Answerer, Link, World};

/// After more edits than these, finding every path again is cheaper than checking it.
const MOST_EDITS: usize = 256;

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

/// Numbers that no ticket gave make a stale one.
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
    #[serde(default)]
    pub range: f32,
}

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    pub(in crate::world) struct PathQueue {
        line: VecDeque<EntityId>,
        /// The search in flight, as its inputs and the work spent, from which it can be redone.
        current: Option<(PathRequest, u64)>,
    }
}

impl World {
    /// The paths that the last step asked for, when [`Settings::paths`](crate::Settings::paths) is
    /// the game's. Answer each with [`World::answer_path`], now or on a later frame.
    ///
    /// Those that a save or a snapshot was waiting for are listed as soon as it is loaded or
    /// restored, and once more by the next step unless they have been answered.
    pub fn path_requests(&self) -> &[PathRequest] {
        &self.searcher.requests
    }

    /// Gives an agent the corners of its path, or the reason that there is none, and says whether it
    /// still wanted one.
    pub fn answer_path(
        &mut self,
        ticket: PathTicket,
        corners: Result<&[Vec3], PathError>,
    ) -> Result<bool, Error> {
        record!(
            self.answer_path(ticket, corners),
            Input::AnswerPath(ticket, corners.map(Into::into))
        );
        corners
            .unwrap_or_default()
            .iter()
            .try_for_each(|corner| finite("a position", *corner).map(drop))?;
        if self.agent_mut(ticket.agent).is_err() {
            return Ok(false);
        }
        let state = &mut self.state;
        let Some(agent) = asker(&mut state.agents, ticket) else { return Ok(false) };
        match corners.and_then(|corners| {
            if corners.is_empty() { Err(PathError::Unreachable) } else { Ok(corners) }
        }) {
            Ok(corners) => {
                // The agent may have walked on since it asked, and must not go back to the start.
                let start = usize::from(corners.len() > 1 && agent.mover.asked_from == corners[0]);
                agent.mover.take_path(corners[start..].iter().copied().map(Waypoint::new));
            }
            Err(error) => agent.end_motion(
                Err(Failure::Path(error)),
                &state.scene,
                state.tick,
                &mut state.pending,
            ),
        }
        Ok(true)
    }

    /// Changes [`Settings::path_budget`](crate::Settings::path_budget) from the next step on.
    pub fn set_path_budget(&mut self, nodes: u32) {
        record!(self.set_path_budget(nodes), Input::SetPathBudget(nodes));
        self.state.settings.path_budget = nodes;
    }

    /// Lists again every path that the game was asked for and has not answered.
    pub(in crate::world) fn repeat_path_requests(&mut self) {
        let state = &self.state;
        for Agent { mind, mover, .. } in state.agents.iter().flatten() {
            let is_asked =
                state.settings.paths == Answerer::Game && mover.wants_path && !mover.is_in_line;
            if let Some((goal, (_, motion))) = mover.goal.zip(mover.motion).filter(|_| is_asked) {
                let body = &state.scene.bodies[mind.id.index()];
                let query = PathQuery::new(mover.asked_from, goal).with_radius(body.radius);
                let ticket = PathTicket { agent: mind.id, ask: mover.ask };
                let range = range_of(motion, body, &state.scene);
                self.searcher.requests.push(PathRequest { ticket, query, range });
            }
        }
    }

    /// The waypoints that an agent has yet to reach.
    pub fn path(&self, id: EntityId) -> &[Waypoint] {
        self.state.agent(id).map_or(&[], |agent| agent.mover.ahead())
    }

    pub(in crate::world) fn find_paths(&mut self) {
        self.line_up();
        let whole = self.state.settings.path_budget.max(1);
        let mut budget = whole;
        self.grow_flows(&mut budget);
        let (state, searcher) = (&mut self.state, &mut self.searcher);
        let is_the_games = state.settings.paths == Answerer::Game;
        let footing = Footing::new(&state.terrain, &state.scene);
        let Searcher { finder, forecasts, requests, .. } = searcher;
        // A search in flight may well take the whole budget.
        let is_idle = !is_the_games && state.paths.current.is_none();
        let line = state.paths.line.iter().copied();
        forecasts.make(&self.lanes.team, &footing, if is_idle { budget } else { 0 }, line, |id| {
            let agent = state.agents[id.index()].as_ref().filter(|agent| agent.mind.id == id)?;
            Some(request_of(agent, &state.scene, Some(&footing))?.0)
        });
        while budget > 0 {
            let Some((request, work)) = &mut state.paths.current else {
                let Some(id) = state.paths.line.pop_front() else { break };
                let agent = state.agents[id.index()].as_mut().filter(|agent| agent.mind.id == id);
                let footing = (!is_the_games).then_some(&footing);
                let request = agent.and_then(|agent| next_request(agent, &state.scene, footing));
                state.paths.current = request.map(|request| (request, 0));
                finder.drop_search();
                forecasts.pass();
                continue;
            };
            if let Some(agent) = asker(&mut state.agents, request.ticket) {
                if is_the_games {
                    requests.push(*request);
                } else {
                    let found = forecasts.take(request, &mut budget);
                    match found
                        .or_else(|| finder.advance(&footing, request.query, work, &mut budget))
                    {
                        None => break,
                        Some(Ok(waypoints)) => agent.mover.take_path(waypoints.iter().copied()),
                        Some(Err(error)) => {
                            let outcome = Err(Failure::Path(error));
                            agent.end_motion(outcome, &state.scene, state.tick, &mut self.output);
                        }
                    }
                    self.lanes.of(request.ticket.agent.index()).note(agent);
                }
            }
            state.paths.current = None;
        }
        self.lanes.counted += u64::from(whole - budget);
    }

    pub(super) fn line_up(&mut self) {
        let wanting = self.lanes.drain(|lane| &mut lane.wanting_paths);
        self.state.paths.line.extend(wanting);
    }

    /// After the level has changed: starts the searches in flight again, and drops each path that
    /// the change touches.
    pub(in crate::world) fn review_paths(&mut self) {
        let state = &mut self.state;
        if state.settings.paths == Answerer::Game {
            return;
        }
        // Its ends were fitted to the ground as it was, so it is asked for afresh.
        if let Some((request, _)) = state.paths.current.take()
            && let Some(agent) = asker(&mut state.agents, request.ticket)
            && !std::mem::replace(&mut agent.mover.is_in_line, true)
        {
            state.paths.line.push_front(request.ticket.agent);
        }
        state.flows.begin_again();
        self.searcher.forget();
        let (terrain, scene) = (&state.terrain, &state.scene);
        self.lanes.each_agent(
            &mut state.agents,
            |roster| roster.agents,
            |Agent { mind, mover, .. }, lane| {
                if is_touched(mover.ahead(), &scene.bodies[mind.id.index()], terrain) {
                    mover.lose_path();
                    mover.set_out(mind.id, scene, lane);
                }
            },
        );
    }
}

impl PathQueue {
    /// Whether a world with this many entity slots can take it from a save.
    pub fn is_sound(&self, slots: usize) -> bool {
        self.line.iter().all(|id| id.index() < slots)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.line.is_empty() && self.current.is_none()
    }
}

/// Whether the changes that the terrain has just taken in bear on a body's way ahead.
fn is_touched(ahead: &[Waypoint], body: &Body, terrain: &Terrain) -> bool {
    let reach = body.radius + std::f32::consts::FRAC_1_SQRT_2;
    let mut from = body.position;
    ahead.iter().any(|next| {
        let ends = [std::mem::replace(&mut from, next.position), next.position].map(ground);
        let is_near = |&(x, z): &(i32, i32)| {
            let center = Level::center(x, z);
            steer::closest(ends, center).distance(center) < reach
        };
        let has_moved = |link: &Link| ground(link.to).distance(ends[1]) > reach;
        terrain.is_replaced
            || terrain.edits.len() > MOST_EDITS
            || next.link.is_some_and(|id| terrain.links.get(&id).is_none_or(has_moved))
            || terrain.edits.iter().any(is_near)
    })
}

/// The agent, if it still wants the answer to this ticket.
fn asker(agents: &mut [Option<Agent>], ticket: PathTicket) -> Option<&mut Agent> {
    let agent = agents.get_mut(ticket.agent.index())?.as_mut()?;
    (agent.mind.id == ticket.agent && agent.mover.wants_path && agent.mover.ask == ticket.ask)
        .then_some(agent)
}

/// Takes an agent off the head of the line, and gives what it wants.
fn next_request(
    agent: &mut Agent,
    scene: &Scene,
    footing: Option<&Footing>,
) -> Option<PathRequest> {
    agent.mover.is_in_line = false;
    let (request, [from, goal]) = request_of(agent, scene, footing)?;
    (agent.mover.goal, agent.mover.asked_from) = (Some(goal), from);
    Some(request)
}

/// What an agent wants, and where it and its target are now.
fn request_of(
    agent: &Agent,
    scene: &Scene,
    footing: Option<&Footing>,
) -> Option<(PathRequest, [Vec3; 2])> {
    let (mover, body) = (&agent.mover, scene.body(agent.mind.id)?);
    let (_, motion) = mover.motion.filter(|_| mover.wants_path)?;
    let ends = [body.position, locate(motion.target, scene)?];
    let range = range_of(motion, body, scene);
    let [from, to] = footing.map_or(ends, |footing| footing.ends(body, ends[1], range));
    let query = PathQuery::new(from, to).with_radius(body.radius);
    let ticket = PathTicket { agent: body.id, ask: mover.ask };
    Some((PathRequest { ticket, query, range }, ends))
}
