//! Splits the agents into pages that threads work on. Each page has its own scratch space and
//! outbox, and outboxes are read in page order, so threads never change the result.

use super::agent::Agent;
use super::movement::Traffic;
use super::senses::Candidate;
use crate::base::{EntityId, Name, Tick};
use crate::brain::{Hold, Output, Value};
use crate::sense::Sighting;

pub(super) const PAGE: usize = 128;

/// What belongs to one page of agents.
#[derive(Default)]
pub(super) struct Lane {
    /// No agent of the page has to think before this tick.
    pub due: Tick,
    /// Some agent of the page may be watching another entity.
    pub watches_others: bool,
    /// Some agent of the page may have rates or shown keys to bring up to date.
    pub needs_upkeep: bool,
    /// Some agent of the page may be moving or turning.
    pub is_steering: bool,
    /// Some body of the page may have moved, or still have a velocity.
    pub has_moved: bool,
    /// The phase at hand works on the page.
    is_chosen: bool,
    /// The work of the phase at hand, for the profile.
    pub counted: u64,
    pub output: Output,
    pub shown: Vec<(u32, Name, Value)>,
    /// As holder, hold and object.
    pub claims: Vec<(EntityId, Hold, EntityId)>,
    pub wanting_paths: Vec<EntityId>,
    pub traffic: Traffic,
    pub candidates: Vec<Candidate>,
    pub sightings: Vec<Sighting>,
    /// The share of a sense that passes each material, for the agent at hand.
    pub passes: Vec<f32>,
}

impl Lane {
    /// Call it after anything that may have woken the agent.
    #[inline]
    pub fn note(&mut self, agent: &Agent) {
        self.due = self.due.min(agent.due());
        self.needs_upkeep |= agent.mind.needs_upkeep;
        self.is_steering |= !agent.mover.is_at_rest();
    }

    fn visit(&mut self, page: &mut [Option<Agent>], work: impl Fn(&mut Agent, &mut Lane)) {
        for agent in page.iter_mut().flatten() {
            work(agent, self);
            self.note(agent);
        }
    }

    /// Makes each phase look at the page's agents, after a change that was not noted.
    #[inline]
    pub fn stir(&mut self) {
        (self.due, self.needs_upkeep, self.is_steering) = (Tick(0), true, true);
    }
}

pub(super) struct Lanes {
    pub all: Vec<Lane>,
    /// The work of the phase at hand, for the profile.
    pub counted: u64,
    is_tracing: bool,
    #[cfg(feature = "parallel")]
    threads: Threads,
}

#[cfg(feature = "parallel")]
enum Threads {
    One,
    Shared,
    Own(rayon::ThreadPool),
}

impl Lanes {
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    pub fn new(threads: usize) -> Self {
        Self {
            all: Vec::new(),
            counted: 0,
            is_tracing: false,
            #[cfg(feature = "parallel")]
            threads: match threads {
                0 => Threads::Shared,
                1 => Threads::One,
                // Where threads cannot be had, one gives the same result.
                _ => rayon::ThreadPoolBuilder::new()
                    .num_threads(threads.min(256))
                    .build()
                    .map_or(Threads::One, Threads::Own),
            },
        }
    }

    /// Makes a lane for each page of this many agents.
    pub fn fit(&mut self, agents: usize) {
        let output = || if self.is_tracing { Output::traced() } else { Output::default() };
        self.all
            .resize_with(agents.div_ceil(PAGE), || Lane { output: output(), ..Lane::default() });
    }

    pub fn set_tracing(&mut self, is_on: bool) {
        self.is_tracing = is_on;
        self.all.iter_mut().for_each(|lane| lane.output.is_tracing = is_on);
    }

    pub fn of(&mut self, index: usize) -> &mut Lane {
        &mut self.all[index / PAGE]
    }

    /// Makes the next step look at every agent and body.
    pub fn stir_all(&mut self) {
        for lane in &mut self.all {
            lane.stir();
            (lane.watches_others, lane.has_moved) = (true, true);
        }
    }

    /// Works on each page whose lane `is_wanted`, in parallel if there are several.
    pub fn each_page(
        &mut self,
        agents: &mut [Option<Agent>],
        is_wanted: impl Fn(&Lane) -> bool + Sync,
        work: impl Fn(&mut [Option<Agent>], &mut Lane) + Sync,
    ) {
        let work = |(page, lane): (&mut [Option<Agent>], &mut Lane)| {
            if !is_wanted(lane) {
                return 0;
            }
            work(page, lane);
            std::mem::take(&mut lane.counted)
        };
        #[cfg(feature = "parallel")]
        if self.all.iter().filter(|lane| is_wanted(lane)).nth(1).is_some() {
            use rayon::prelude::*;
            let mut in_parallel = || {
                let pages = agents.par_chunks_mut(PAGE).zip(&mut self.all);
                self.counted += pages.map(work).sum::<u64>();
            };
            match &self.threads {
                Threads::One => {}
                Threads::Shared => return in_parallel(),
                Threads::Own(pool) => return pool.install(in_parallel),
            }
        }
        self.counted += agents.chunks_mut(PAGE).zip(&mut self.all).map(work).sum::<u64>();
    }

    /// Works on every agent.
    pub fn each_agent(
        &mut self,
        agents: &mut [Option<Agent>],
        work: impl Fn(&mut Agent, &mut Lane) + Sync,
    ) {
        self.each_page(agents, |_| true, |page, lane| lane.visit(page, &work));
    }

    /// Works on every agent of each page whose `flag` is set. That clears it, unless noting the
    /// agents sets it again.
    pub fn each_flagged(
        &mut self,
        agents: &mut [Option<Agent>],
        flag: fn(&mut Lane) -> &mut bool,
        work: impl Fn(&mut Agent, &mut Lane) + Sync,
    ) {
        self.all.iter_mut().for_each(|lane| lane.is_chosen = std::mem::take(flag(lane)));
        self.each_page(agents, |lane| lane.is_chosen, |page, lane| lane.visit(page, &work));
    }

    /// Moves what the lanes have gathered into one output, in order.
    pub fn gather(&mut self, output: &mut Output) {
        self.all.iter_mut().for_each(|lane| output.append(&mut lane.output));
    }
}
