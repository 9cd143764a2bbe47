//! Finds paths for agents in the order that they asked, under a budget of work.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::mover::locate;
use crate::Error;
use crate::base::reusable;
use crate::base::{EntityId, ground, lift};
use crate::brain::{Failure, Scene};
use crate::navigate::{Grid, GridSearch, Path, PathError, PathQuery, Waypoint};
use crate::world::agent::Agent;
use crate::world::inputs::finite;
use crate::world::{Answerer, World};

/// The work charged for starting a search and smoothing its path.
const OVERHEAD: u32 = 16;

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

/// A path that the game should find.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PathRequest {
    /// For answering it.
    pub ticket: PathTicket,
    /// From where, to where, and for how wide a walker.
    pub query: PathQuery,
}

reusable! {
    #[derive(Default, Serialize)]
    pub(in crate::world) struct PathQueue {
        line: VecDeque<EntityId>,
        /// The search in flight, as its inputs and the work spent, from which it can be redone.
        current: Option<(PathRequest, u64)>,
    }
}

/// The memory that searches reuse.
#[derive(Default)]
pub(in crate::world) struct Searcher {
    search: GridSearch,
    /// `search` is the queue's current one.
    is_current: bool,
    path: Path,
    /// For the game.
    pub requests: Vec<PathRequest>,
}

impl Searcher {
    pub fn forget(&mut self) {
        self.is_current = false;
        self.requests.clear();
    }

    /// Searches on from `work`, and leaves a found path in `self.path`.
    fn advance(
        &mut self,
        grid: &Grid,
        query: PathQuery,
        work: &mut u64,
        budget: &mut u32,
    ) -> Option<Result<(), PathError>> {
        if !std::mem::replace(&mut self.is_current, true) {
            self.search.start(grid, query);
            if *work > 0 {
                self.search.advance(grid, &mut u32::try_from(*work).unwrap_or(u32::MAX));
            }
        }
        let result = self.search.advance(grid, budget);
        *work = self.search.work();
        result.map(|result| result.map(|()| self.search.smooth_path(grid, &mut self.path)))
    }
}

impl World {
    /// The paths that the last step asked for, when [`Settings::paths`](crate::Settings::paths) is
    /// the game's. Answer each with [`World::answer_path`], now or on a later frame.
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
            Ok(corners) => agent.mover.take_path(corners.iter().copied().map(Waypoint::new)),
            Err(error) => agent.end_motion(
                Err(Failure::Path(error)),
                &state.scene,
                state.tick,
                &mut state.pending,
            ),
        }
        Ok(true)
    }

    /// The waypoints that an agent has yet to reach.
    pub fn path(&self, id: EntityId) -> &[Waypoint] {
        self.state.agent(id).map_or(&[], |agent| agent.mover.ahead())
    }

    pub(in crate::world) fn find_paths(&mut self) {
        self.line_up();
        let (state, searcher) = (&mut self.state, &mut self.searcher);
        let is_the_games = state.settings.paths == Answerer::Game;
        let grid = state.terrain.grid.as_deref().filter(|_| !is_the_games);
        let mut budget = state.settings.path_budget.max(1);
        while budget > 0 {
            let Some((request, work)) = &mut state.paths.current else {
                let Some(id) = state.paths.line.pop_front() else { break };
                let Some(agent) =
                    state.agents[id.index()].as_mut().filter(|agent| agent.mind.id == id)
                else {
                    continue;
                };
                state.paths.current =
                    next_request(agent, &state.scene, grid).map(|request| (request, 0));
                searcher.is_current = false;
                continue;
            };
            if let Some(agent) = asker(&mut state.agents, request.ticket) {
                match grid.map(|grid| searcher.advance(grid, request.query, work, &mut budget)) {
                    None if is_the_games => searcher.requests.push(*request),
                    None => agent
                        .mover
                        .take_path([request.query.from, request.query.to].map(Waypoint::new)),
                    Some(None) => break,
                    Some(Some(Ok(()))) => {
                        agent.mover.take_path(searcher.path.waypoints.iter().copied())
                    }
                    Some(Some(Err(error))) => {
                        agent.end_motion(
                            Err(Failure::Path(error)),
                            &state.scene,
                            state.tick,
                            &mut self.output,
                        );
                        self.lanes.of(request.ticket.agent.index()).note(agent);
                    }
                }
                budget = budget.saturating_sub(if grid.is_some() { OVERHEAD } else { 0 });
            }
            state.paths.current = None;
        }
    }

    pub(super) fn line_up(&mut self) {
        self.state
            .paths
            .line
            .extend(self.lanes.all.iter_mut().flat_map(|lane| lane.wanting_paths.drain(..)));
    }

    /// After the level has changed: starts the search in flight again, and drops each blocked path.
    pub(in crate::world) fn review_paths(&mut self) {
        let state = &mut self.state;
        let Some(grid) =
            state.terrain.grid.as_deref().filter(|_| state.settings.paths == Answerer::Wits)
        else {
            return;
        };
        state.paths.current.iter_mut().for_each(|(_, work)| *work = 0);
        self.searcher.is_current = false;
        self.lanes.each_agent(&mut state.agents, |Agent { mind, mover, .. }, lane| {
            let body = &state.scene.bodies[mind.id.index()];
            let mut from = ground(body.position);
            let mut is_blocked = |next: &Waypoint| {
                let to = ground(next.position);
                !grid.is_clear(std::mem::replace(&mut from, to), to, body.radius)
                    && next.link.is_none()
            };
            if mover.ahead().iter().any(&mut is_blocked) {
                mover.lose_path();
                mover.ask_for_path(mind.id, &state.scene, lane);
            }
        });
    }
}

/// The agent, if it still wants the answer to this ticket.
fn asker(agents: &mut [Option<Agent>], ticket: PathTicket) -> Option<&mut Agent> {
    let agent = agents.get_mut(ticket.agent.index())?.as_mut()?;
    (agent.mind.id == ticket.agent && agent.mover.wants_path && agent.mover.ask == ticket.ask)
        .then_some(agent)
}

/// What an agent at the head of the line wants, from where it and its target are now.
fn next_request(agent: &mut Agent, scene: &Scene, grid: Option<&Grid>) -> Option<PathRequest> {
    let (mover, body) = (&mut agent.mover, scene.body(agent.mind.id)?);
    mover.is_in_line = false;
    let (_, motion) = mover.motion.filter(|_| mover.wants_path)?;
    let mut to = locate(motion.target, scene)?;
    mover.goal = Some(to);
    // A goal too near a wall for the body, or in one but within range of open ground, is moved.
    if let (Some(grid), Some(level)) = (grid, &scene.level) {
        let (x, z) = crate::Level::cell_at(ground(to));
        let reach = if level.is_solid(x, z) { motion.range.min(16.0) } else { body.radius + 0.75 };
        to = grid.nearest_open(ground(to), body.radius, reach).map_or(to, |open| lift(open, to.y));
    }
    let query = PathQuery::new(body.position, to).with_radius(body.radius);
    Some(PathRequest { ticket: PathTicket { agent: body.id, ask: mover.ask }, query })
}
