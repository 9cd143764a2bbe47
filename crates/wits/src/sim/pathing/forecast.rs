//! Searches the first queued paths early, on several threads.
//!
//! The queue uses such a forecast only if its own search would find the same path for the same work. So
//! forecasts never change what happens.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::finder::{Finder, GivesWay, OVERHEAD};
use super::{PathTicket, Search};
use crate::base::{EntityId, Order, Parallel, WorkerPool};
use crate::navigate::{PathError, Waypoint};
use crate::scene::Scene;
use crate::steer::AvoidanceSettings;

/// Fewer searches than these are not worth waking a thread for.
const FEWEST: usize = 4;
/// A forecast is given up after this share of the budget, as its work is then lost.
const LONGEST: u32 = 4;

#[derive(Default)]
struct Forecast {
    agent: EntityId,
    /// The ticket, and the budget that its search used. None until the search ends.
    found: Option<(PathTicket, u32)>,
    error: Option<PathError>,
    waypoints: Vec<Waypoint>,
}

#[derive(Default)]
pub(super) struct Forecasts {
    /// The first `count` belong to the queued agents, in order. The rest are spare memory.
    all: Vec<Forecast>,
    count: usize,
    taken: usize,
    /// One for each thread.
    finders: Vec<Finder>,
}

impl Forecasts {
    /// Replaces the forecasts with about as many as `budget` will pay for.
    pub fn make(
        &mut self,
        workers: &WorkerPool,
        ground @ (scene, _): (&Scene, &AvoidanceSettings),
        budget: u32,
        line: impl ExactSizeIterator<Item = EntityId>,
        search_of: impl Fn(EntityId) -> Option<Search> + Sync,
    ) {
        let count = line.len().min((budget / OVERHEAD) as usize);
        let threads = if scene.terrain.ground().is_open() {
            1
        } else {
            workers.threads_for(count * 2 / FEWEST)
        };
        (self.count, self.taken) = (if threads > 1 { count } else { 0 }, 0);
        if self.count == 0 {
            return;
        }
        self.all.resize_with(count.max(self.all.len()), Forecast::default);
        self.finders.resize_with(threads.max(self.finders.len()), Finder::default);
        let (forecasts, finders) = (&mut self.all[..count], &mut self.finders[..threads]);
        for (forecast, agent) in forecasts.iter_mut().zip(line) {
            (forecast.agent, forecast.found) = (agent, None);
        }
        let unspent = AtomicU32::new(budget);
        workers.share(finders, Order::FromTheFront, forecasts.iter_mut(), |forecast, finder| {
            let allowed = unspent.load(Relaxed).min(budget / LONGEST);
            let Some(mut search) = (allowed > 0).then(|| search_of(forecast.agent)).flatten()
            else {
                return;
            };
            let mut left = allowed;
            finder.drop_search();
            let result = finder.advance(&mut search, ground, GivesWay::IfHard, &mut left);
            // The queue must repeat an unfinished search, so that search costs extra budget.
            let spent = (allowed - left) * if left > 0 { 1 } else { 2 };
            _ = unspent.fetch_update(Relaxed, Relaxed, |it| Some(it.saturating_sub(spent)));
            if let Some(result) = result.filter(|_| left > 0) {
                (forecast.found, forecast.error) = (Some((search.ticket, spent)), result.err());
                result.unwrap_or_default().clone_into(&mut forecast.waypoints);
            }
        });
    }

    /// Call it as each agent leaves the line.
    pub fn pass(&mut self) {
        self.taken += 1;
    }

    /// The forecast for the agent just taken from the queue, if there is one and `budget` covers it.
    pub fn take(
        &mut self,
        ticket: PathTicket,
        budget: &mut u32,
    ) -> Option<Result<&[Waypoint], PathError>> {
        let forecast = self.all[..self.count].get_mut(self.taken.checked_sub(1)?)?;
        let (_, spent) = forecast.found.take().filter(|it| it.0 == ticket && it.1 < *budget)?;
        *budget -= spent;
        Some(forecast.error.map_or(Ok(&forecast.waypoints), Err))
    }
}
