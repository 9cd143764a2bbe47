//! The searches that have stepped out of the line, because they look long or hopeless.
//!
//! They take turns, on what the line leaves of the budget. A turn is an allowance of work. A search
//! that uses it up while others wait begins again later, with a larger one.

use std::collections::VecDeque;

use serde::Serialize;

use super::finder::Finder;
use super::{PathTicket, Search};

const FIRST_ALLOWANCE: u64 = 1 << 14;
/// A search's next allowance is this many times the work that it has used, so little work is lost.
const GROWTH: u64 = 8;

#[derive(Clone, Default, Serialize)]
pub(super) struct Backlog {
    /// With the allowance for each one's next turn.
    pub waiting: VecDeque<(PathTicket, u64)>,
    /// The search in flight, and its allowance.
    pub search: Option<Search>,
    pub allowance: u64,
    /// Turns go to the longest wait and to the smallest allowance by turns. So none waits for ever,
    /// and a newcomer does not wait for all who have shown themselves hopeless.
    pub favors_oldest: bool,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.search.is_none() && self.waiting.is_empty()
    }

    /// Takes a search from the line, with the finder that holds it. If the backlog is empty, the search
    /// goes on in `own` with no work lost.
    pub fn admit(&mut self, search: Search, finder: &mut Finder, own: &mut Finder) {
        if self.is_empty() {
            std::mem::swap(finder, own);
            (self.allowance, self.search) = (allowance_after(&search), Some(search));
        } else {
            self.put_off(&search);
        }
    }

    pub fn put_off(&mut self, search: &Search) {
        self.waiting.retain(|(ticket, _)| ticket.agent() != search.ticket.agent());
        self.waiting.push_back((search.ticket, allowance_after(search)));
    }

    /// Begins the next turn, and says whose it is.
    pub fn next_turn(&mut self) -> Option<PathTicket> {
        let smallest = (0..self.waiting.len()).min_by_key(|&at| self.waiting[at].1)?;
        self.favors_oldest = !self.favors_oldest;
        let (ticket, allowance) =
            self.waiting.remove(if self.favors_oldest { 0 } else { smallest })?;
        self.allowance = allowance;
        Some(ticket)
    }

    /// Drops the search in flight, which has read ground that has since changed.
    pub fn restart(&mut self) {
        self.waiting.extend(self.search.take().map(|search| (search.ticket, self.allowance)));
    }
}

fn allowance_after(search: &Search) -> u64 {
    search.work.saturating_mul(GROWTH).max(FIRST_ALLOWANCE)
}
