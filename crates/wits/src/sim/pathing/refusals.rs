//! The links that an agent leaves out of its paths: those that the game refused it, and those that
//! its brain forbids.

use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Tick, reusable};
use crate::brain::{Failure, Hold};
use crate::navigate::{Filter, LinkId, PathError};
use crate::scene::Scene;
use crate::sim::locomotion::Mover;

/// An agent remembers this many refusals, and forgets first the one that ends first.
const MOST: usize = 256;

/// These names are in saves.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub agent: EntityId,
    pub link: LinkId,
    pub until: Tick,
    /// The move in which it was refused. It holds for as long as that goes on, or an agent whose way
    /// round is long would turn back for ever.
    pub during: Hold,
}

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(transparent)]
    pub(crate) struct Refusals {
        /// Sorted by agent.
        all: Vec<Refusal>,
    }
}

impl Refusals {
    fn range(&self, agent: EntityId) -> std::ops::Range<usize> {
        let first = self.all.partition_point(|it| it.agent < agent);
        first..first + self.all[first..].iter().take_while(|it| it.agent == agent).count()
    }

    /// Those that still hold.
    pub fn of(
        &self,
        agent: EntityId,
        mover: &Mover,
        now: Tick,
    ) -> impl Iterator<Item = &Refusal> + use<'_> {
        let present = mover.motion.map(|(hold, _)| hold);
        self.all[self.range(agent)]
            .iter()
            .filter(move |it| now < it.until || present == Some(it.during))
    }

    /// Why a move fails when its search does.
    pub(super) fn failure(
        &self,
        error: PathError,
        agent: EntityId,
        mover: &Mover,
        now: Tick,
    ) -> Failure {
        let is_refused =
            error == PathError::Unreachable && self.of(agent, mover, now).next().is_some();
        if is_refused { Failure::Refused } else { Failure::Path(error) }
    }

    pub(super) fn add(&mut self, new: Refusal) {
        let own = self.range(new.agent);
        let same = own.clone().find(|at| self.all[*at].link == new.link);
        let oldest = own.clone().min_by_key(|at| self.all[*at].until);
        match same.or(oldest.filter(|_| own.len() >= MOST)) {
            Some(at) => self.all[at] = new,
            None => self.all.insert(own.end, new),
        }
    }

    pub(super) fn forget(&mut self, agent: EntityId) {
        self.all.drain(self.range(agent));
    }

    /// An agent's costs and closed links, for a search that starts now.
    pub(super) fn filter(
        &self,
        agent: EntityId,
        mover: &Mover,
        now: Tick,
        scene: &Scene,
    ) -> Filter {
        let mut filter = scene.filter_of(agent);
        self.of(agent, mover, now).for_each(|refusal| filter.close_link(refusal.link));
        filter
    }
}
