//! Splits the entities into pages that threads work on. Each page has its own outbox, and outboxes
//! are read in page order, so threads never change the result.

use super::agent::Agent;
use super::movement::{MovementScratch, Traffic};
use super::roster::{Places, Roster};
use super::senses::Candidate;
use super::team::{Order, Team};
use crate::base::{Crew, EntityId, Name};
use crate::brain::{Hold, Output, Spares, Value};
use crate::sense::Sighting;

pub(super) const PAGE: usize = u128::BITS as usize;

/// What belongs to one page of entities.
#[derive(Default)]
pub(super) struct Lane {
    pub roster: Roster,
    /// Some body of the page may have moved, or still have a velocity.
    pub has_moved: bool,
    /// Avoidance knows the page's bodies as they are.
    pub is_surveyed: bool,
    /// The work of the phase at hand, for the profile.
    pub counted: u64,
    pub output: Output,
    pub shown: Vec<(u32, Name, Value)>,
    /// As holder, hold and object.
    pub claims: Vec<(EntityId, Hold, EntityId)>,
    pub wanting_paths: Vec<EntityId>,
    pub traffic: Traffic,
    /// While a thread works on the page, this is the thread's, which is in its cache.
    pub scratch: Box<Scratch>,
}

/// Memory that is reused from one agent to the next.
#[derive(Default)]
pub(super) struct Scratch {
    /// The indices of those within range of a look.
    pub near: Vec<u32>,
    pub candidates: Vec<Candidate>,
    pub sightings: Vec<Sighting>,
    /// The share of a sense that passes each material, for the agent at hand.
    pub passes: Vec<f32>,
    pub movement: MovementScratch,
}

/// What a thread lends to each page that it works on.
#[derive(Default)]
#[repr(align(128))]
struct Seat {
    scratch: Box<Scratch>,
    spares: Spares,
    counted: u64,
}

impl Lane {
    /// Call it after anything that may have changed the agent.
    #[inline]
    pub fn note(&mut self, agent: &Agent) {
        self.roster.note(agent);
        self.is_surveyed = false;
    }

    /// Works on the agents at some places, and notes each.
    #[inline]
    pub fn visit(
        &mut self,
        page: &mut [Option<Agent>],
        places: Places,
        work: impl Fn(&mut Agent, &mut Lane),
    ) {
        for at in places {
            if let Some(agent) = &mut page[at] {
                work(agent, self);
                self.note(agent);
            }
        }
    }

    fn trade(&mut self, seat: &mut Seat) {
        std::mem::swap(&mut self.scratch, &mut seat.scratch);
        std::mem::swap(&mut self.output.spares, &mut seat.spares);
    }
}

pub(super) struct Lanes {
    pub all: Vec<Lane>,
    /// The work of the phase at hand, for the profile.
    pub counted: u64,
    pub team: Team,
    seats: Vec<Seat>,
    is_tracing: bool,
}

impl Lanes {
    pub fn new(threads: usize) -> Self {
        let team = Team::new(threads);
        Self { all: Vec::new(), counted: 0, team, seats: Vec::new(), is_tracing: false }
    }

    /// Makes a lane for each page of this many entities.
    pub fn fit(&mut self, entities: usize) {
        let output = || if self.is_tracing { Output::traced() } else { Output::default() };
        self.all
            .resize_with(entities.div_ceil(PAGE), || Lane { output: output(), ..Lane::default() });
    }

    pub fn set_tracing(&mut self, is_on: bool) {
        self.is_tracing = is_on;
        self.all.iter_mut().for_each(|lane| lane.output.is_tracing = is_on);
    }

    #[inline]
    pub fn of(&mut self, index: usize) -> &mut Lane {
        &mut self.all[index / PAGE]
    }

    /// Makes each phase look at one agent, before a change that leaves its velocity and facing alone.
    #[inline]
    pub fn stir(&mut self, index: usize) {
        self.of(index).roster.stir(index % PAGE);
    }

    /// Makes the next step look at every agent and body, after any change at all.
    pub fn stir_all(&mut self, agents: &[Option<Agent>]) {
        self.fit(agents.len());
        for (lane, page) in self.all.iter_mut().zip(agents.chunks(PAGE)) {
            lane.roster.redo(page);
            (lane.has_moved, lane.is_surveyed) = (true, false);
        }
    }

    /// Works on each of `pages` whose lane `is_wanted`, in parallel if there are several.
    pub fn each<P>(
        &mut self,
        pages: impl DoubleEndedIterator<Item = P> + ExactSizeIterator + Send,
        is_wanted: impl Fn(&Lane) -> bool + Sync,
        work: impl Fn(P, &mut Lane) + Sync,
    ) {
        let most = self.team.size_for(self.all.len());
        let wanted = self.all.iter().filter(|lane| is_wanted(lane)).take(most).count();
        if wanted == 0 {
            return;
        }
        let threads = self.team.size_for(wanted);
        self.seats.resize_with(threads.max(self.seats.len()), Seat::default);
        let seats = &mut self.seats[..threads];
        let pages = pages.zip(&mut self.all).filter(|(_, lane)| is_wanted(lane));
        self.team.share(seats, Order::FromBothEnds, pages, |(page, lane), seat| {
            lane.trade(seat);
            work(page, lane);
            lane.trade(seat);
            seat.counted += std::mem::take(&mut lane.counted);
        });
        self.counted += seats.iter_mut().map(|seat| std::mem::take(&mut seat.counted)).sum::<u64>();
    }

    /// Works on the agents that one list of the roster names, and notes each.
    pub fn each_agent(
        &mut self,
        agents: &mut [Option<Agent>],
        listed: impl Fn(&Roster) -> Places + Sync,
        work: impl Fn(&mut Agent, &mut Lane) + Sync,
    ) {
        self.each(
            agents.chunks_mut(PAGE),
            |lane| !listed(&lane.roster).is_empty(),
            |page, lane| {
                let places = listed(&lane.roster);
                places.prefetch(page, 0);
                lane.visit(page, places, &work);
            },
        );
    }

    /// Empties one list of each lane, in order. Empty ones stay in the cache of their thread.
    pub fn drain<'a, T: 'a>(
        &'a mut self,
        list: impl Fn(&mut Lane) -> &mut Vec<T>,
    ) -> impl Iterator<Item = T> {
        self.all.iter_mut().map(list).filter(|it| !it.is_empty()).flat_map(|it| it.drain(..))
    }

    /// Moves what the lanes have gathered into one output, in order.
    pub fn gather(&mut self, output: &mut Output) {
        self.all.iter_mut().for_each(|lane| output.append(&mut lane.output));
    }
}
