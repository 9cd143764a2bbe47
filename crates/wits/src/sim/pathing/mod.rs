//! Finds paths for agents in the order that they asked, under a budget of work. A search that looks
//! long or hopeless steps back, so that it does not hold up the line.

mod airborne;
mod backlog;
mod detour;
mod finder;
mod flows;
mod forecast;
mod goal;
mod measure;
mod path;
mod refusals;
mod request;
mod review;
mod save;
mod survey;

use std::collections::VecDeque;

use glam::Vec3;
use serde::Serialize;

pub(crate) use flows::{FlowKey, Flows, flow_key};
pub(crate) use goal::{Goal, Measure};
pub(crate) use measure::{Traveler, metered};
pub(crate) use path::{AgentPath, SavedPath};
pub(crate) use refusals::{Refusal, Refusals};
pub use request::{PathRequest, PathTicket};
pub(crate) use save::{Saved, SavedFlow, SavedSearch};
pub(crate) use survey::{Survey, UNKNOWN};

use self::backlog::Backlog;
use self::finder::{Finder, GivesWay};
use self::forecast::Forecasts;
use self::request::{Search, asker};
use super::check::positions;
use super::locomotion::Mover;
use super::{Answerer, Minds, Movers, Outboxes, Settings, Step};
use crate::base::{Cache, EntityId, Invalidate, Tick, reusable};
use crate::brain::{Error, Failure, Output};
use crate::navigate::{PathError, Waypoint};
use crate::scene::Scene;

/// While others wait in line, the backlog gets one part in this many of the budget.
const BACKLOG_SHARE: u32 = 8;

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Pathing {
        line: VecDeque<EntityId>,
        /// The search in flight.
        search: Option<Search>,
        backlog: Backlog,
        /// The agents that have a path, and are yet to look for a shorter one.
        improving: VecDeque<EntityId>,
        pub refusals: Refusals,
        pub flows: Flows,
        cache: Cache<Searches>,
    }
}

#[derive(Default)]
struct Searches {
    finder: Finder,
    backlog_finder: Finder,
    forecasts: Forecasts,
    /// What the game is asked to find.
    requests: Vec<PathRequest>,
    /// A load or a restore listed requests. The next step lists them again, for a game that reads
    /// `requests` only after steps.
    must_repeat: bool,
}

impl Invalidate for Searches {
    fn invalidate(&mut self) {
        self.finder.drop_search();
        self.backlog_finder.drop_search();
        self.requests.clear();
    }
}

impl Pathing {
    /// Gives the work done.
    pub fn run(
        &mut self,
        step: &Step,
        scene: &Scene,
        minds: &mut Minds,
        movers: &mut Movers,
        outboxes: &mut Outboxes,
        output: &mut Output,
    ) -> u64 {
        self.line.extend(outboxes.drain(|outbox| &mut outbox.wanting_paths));
        let whole = step.settings.path_budget.max(1);
        // Waiting paths keep half of the budget.
        let is_idle = self.line.is_empty() && self.search.is_none() && self.backlog.is_empty();
        let kept = if is_idle { 0 } else { whole.div_ceil(2) };
        let mut budget = kept + self.flows.grow(scene, whole - kept);
        let backlog = &mut self.backlog;
        let reserved = if backlog.is_empty() { 0 } else { budget / BACKLOG_SHARE };
        budget -= reserved;

        let (ground, is_the_games) =
            ((scene, &step.settings.avoidance), step.settings.paths == Answerer::Game);
        let Searches { finder, backlog_finder, forecasts, requests, .. } = &mut *self.cache;
        // A search in flight may well take the whole budget.
        let ahead = if is_the_games || self.search.is_some() { 0 } else { budget };
        forecasts.make(step.workers, ground, ahead, self.line.iter().copied(), |id| {
            Search::of(scene.body(id)?, movers.get(id.index())?, scene, step, &self.refusals)
        });
        let mut deliver =
            |ticket: PathTicket, found: Result<&[Waypoint], _>, mover: &mut Mover| match found {
                Ok(waypoints) => mover.take_path(waypoints.iter().copied()),
                Err(error) => {
                    if let Some(mut mind) = minds.column.get_mut(ticket.agent().index()) {
                        let failure = self.refusals.failure(error, ticket.agent(), mover, step.now);
                        mover.end_move(Err(failure), &mut mind, scene, step.now, output);
                    }
                }
            };
        while budget > 0 {
            let Some(search) = &mut self.search else {
                let Some(id) = self.line.pop_front() else { break };
                self.search = request::take_turn(id, movers, scene, step, &self.refusals);
                finder.drop_search();
                forecasts.pass();
                continue;
            };
            let ticket = search.ticket;
            let gives_way = if self.line.is_empty() { GivesWay::Never } else { GivesWay::IfHard };
            match asker(ticket, scene, movers) {
                None => {}
                Some(_) if is_the_games => requests.push(search.request()),
                Some(mut mover) => {
                    let found = forecasts.take(ticket, &mut budget);
                    match found.or_else(|| finder.advance(search, ground, gives_way, &mut budget)) {
                        Some(found) => deliver(ticket, found, &mut mover),
                        None if budget == 0 => break,
                        None => backlog.admit(search.clone(), finder, backlog_finder),
                    }
                }
            }
            self.search = None;
        }

        budget += reserved;
        while budget > 0 {
            let Some(mut search) = backlog.search.take() else {
                let Some(ticket) = backlog.next_turn() else { break };
                if asker(ticket, scene, movers).is_some() {
                    backlog.search =
                        request::take_turn(ticket.agent(), movers, scene, step, &self.refusals);
                    backlog_finder.drop_search();
                }
                continue;
            };
            let Some(mut mover) = asker(search.ticket, scene, movers) else { continue };
            let gives_way = if backlog.waiting.is_empty() {
                GivesWay::Never
            } else {
                GivesWay::After(backlog.allowance)
            };
            match backlog_finder.advance(&mut search, ground, gives_way, &mut budget) {
                Some(found) => deliver(search.ticket, found, &mut mover),
                None if budget == 0 => backlog.search = Some(search),
                None => backlog.put_off(&search),
            }
        }
        (whole - budget).into()
    }

    /// Takes the paths and flow fields that agents asked for while they steered, and their refusals.
    pub fn collect(&mut self, step: &Step, scene: &Scene, outboxes: &mut Outboxes) {
        outboxes.drain(|outbox| &mut outbox.refusals).for_each(|it| self.refusals.add(it));
        self.flows.renew(scene, step.now, outboxes.drain(|outbox| &mut outbox.flows));
        self.line.extend(outboxes.drain(|outbox| &mut outbox.wanting_paths));
    }

    pub fn requests(&self) -> &[PathRequest] {
        &self.cache.requests
    }

    /// Forgets the requests of the last step.
    pub fn clear_requests(&mut self) {
        self.cache.requests.clear();
    }

    /// After a load or a restore: lists each path that the game has yet to answer, both now and in
    /// the next step.
    pub fn resume(&mut self, settings: &Settings, scene: &Scene, movers: &Movers) {
        self.cache.must_repeat = settings.paths == Answerer::Game;
        self.repeat_requests(scene, movers);
        self.cache.must_repeat = !self.cache.requests.is_empty();
    }

    /// Lists the unanswered paths again, in the first step after a load or a restore.
    pub fn repeat_requests(&mut self, scene: &Scene, movers: &Movers) {
        if std::mem::take(&mut self.cache.must_repeat) {
            let agents = scene.bodies.iter().zip(movers.rows());
            let open =
                agents.filter_map(|(body, mover)| request::open(body, mover.as_ref()?, scene));
            self.cache.requests.extend(open);
        }
    }
}

/// Gives an agent the game's answer, and says whether it still wanted one.
pub(crate) fn answer(
    ticket: PathTicket,
    corners: Result<&[Vec3], PathError>,
    now: Tick,
    scene: &Scene,
    minds: &mut Minds,
    movers: &mut Movers,
) -> Result<bool, Error> {
    positions(corners.unwrap_or_default().iter().copied())?;
    let rows = asker(ticket, scene, movers).zip(minds.column.get_mut(ticket.agent().index()));
    let Some((mut mover, mut mind)) = rows else { return Ok(false) };
    match corners.and_then(|it| if it.is_empty() { Err(PathError::Unreachable) } else { Ok(it) }) {
        Ok(corners) => {
            // The agent may have walked on since it asked, and must not go back to the start.
            let start = usize::from(corners.len() > 1 && mover.path.asked_from == corners[0]);
            mover.take_path(corners[start..].iter().copied().map(Waypoint::new));
        }
        Err(error) => {
            mover.end_move(Err(Failure::Path(error)), &mut mind, scene, now, &mut minds.pending)
        }
    }
    Ok(true)
}
