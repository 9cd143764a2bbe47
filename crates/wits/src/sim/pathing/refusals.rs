//! The links that an agent leaves out of its paths: those that the game refused it, and those that
//! its brain forbids.

use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Tick, reusable};
use crate::navigate::{Filter, LinkId};
use crate::scene::Scene;

/// An agent remembers this many refusals, and forgets first the one that ends first.
const MOST: usize = 64;

/// These names are in saves.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub agent: EntityId,
    pub link: LinkId,
    pub since: Tick,
    pub ticks: u64,
}

impl Refusal {
    pub fn until(&self) -> Tick {
        self.since.plus(self.ticks)
    }
}

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(transparent)]
    pub(crate) struct Refusals {
        /// Sorted by agent. One that has ended is kept, so that a repeat is noticed.
        all: Vec<Refusal>,
    }
}

impl Refusals {
    fn range(&self, agent: EntityId) -> std::ops::Range<usize> {
        let first = self.all.partition_point(|it| it.agent < agent);
        first..first + self.all[first..].iter().take_while(|it| it.agent == agent).count()
    }

    /// Those that still hold.
    pub fn of(&self, agent: EntityId, now: Tick) -> impl Iterator<Item = &Refusal> {
        self.all[self.range(agent)].iter().filter(move |it| now < it.until())
    }

    /// A link that is refused again soon is left out for twice as long. Otherwise an agent whose way
    /// round takes longer than a refusal lasts might turn back for ever.
    pub(super) fn add(&mut self, mut new: Refusal) {
        let own = self.range(new.agent);
        let same = own.clone().find(|at| self.all[*at].link == new.link);
        if let Some(old) = same.map(|at| self.all[at])
            && new.since.since(old.until()) < old.ticks
        {
            new.ticks = old.ticks.saturating_mul(2).min(new.ticks.saturating_mul(16));
        }
        let oldest = own.clone().min_by_key(|at| self.all[*at].until());
        match same.or(oldest.filter(|_| own.len() >= MOST)) {
            Some(at) => self.all[at] = new,
            None => self.all.insert(own.end, new),
        }
    }

    pub(super) fn forget(&mut self, agent: EntityId) {
        self.all.drain(self.range(agent));
    }

    /// An agent's costs and closed links, for a search that starts now.
    pub(super) fn filter(&self, agent: EntityId, now: Tick, scene: &Scene) -> Filter {
        let mut filter = scene.filter_of(agent);
        self.of(agent, now).for_each(|refusal| filter.close_link(refusal.link));
        filter
    }
}
