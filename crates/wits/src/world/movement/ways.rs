//! Finds who is near each agent that is held up, and shares their matters out among the threads.
//!
//! A matter reads and changes only the agents that it names. So the order of two matters counts only
//! if they have an agent in common, and then it is kept.

use std::ops::Range;

use glam::Vec2;

use super::footing::Footing;
use super::steering::Traffic;
use super::yielding::{Quarter, Street, WARNING, elbow_room, gap};
use crate::base::{Crew, SpatialIndex, ground, prefetch};
use crate::brain::{Body, Scene};
use crate::world::World;
use crate::world::agent::Agent;
use crate::world::lanes::{Lane, PAGE};
use crate::world::roster::Places;

/// A thread is not worth starting for fewer pages.
const FEWEST: usize = 2;

/// Some who are held up, in the order that they are seen to, each with the bodies near enough to be
/// the cause.
#[derive(Default)]
pub(super) struct Ways {
    /// Each one's index, its wish, and its part of `near`.
    held_up: Vec<(u32, Vec2, Range<usize>)>,
    near: Vec<u32>,
}

/// The matters that reach from one thread's quarter into another's, and those that must follow them.
#[derive(Default)]
pub(super) struct Borders {
    ways: Ways,
    /// The entities that they name, by page.
    named: Vec<Places>,
}

impl World {
    pub(super) fn make_way(&mut self, is_surveyed: bool) {
        let is_held_up = |lane: &Lane| !lane.traffic.held_up.is_empty();
        let busy = self.lanes.all.iter().filter(|lane| is_held_up(lane)).count();
        if busy == 0 {
            return;
        }
        self.refresh_index();
        if !is_surveyed {
            self.survey();
        }
        let (widest, state) = (self.whole_survey().widest, &mut self.state);
        let floor_gap = state.settings.avoidance.floor_gap;
        self.lanes.each(0..self.lanes.all.len(), is_held_up, |_, lane| {
            lane.traffic.find_ways(&state.scene, &self.index, widest, floor_gap);
        });

        let (scene, footing) = (&state.scene, Footing::new(&state.terrain, &state.scene));
        let street =
            Street { scene, footing, floor_gap, rate: state.settings.tick_rate, now: state.tick };
        let (team, lanes, borders) =
            (&self.lanes.team, &mut self.lanes.all, &mut self.crowd.borders);
        let threads = team.size_for(busy / FEWEST);
        let pages = lanes.len().div_ceil(threads);
        if threads > 1 {
            borders.take_from(lanes, pages);
        }
        let quarters = state.agents.chunks_mut(pages * PAGE).zip(lanes.chunks_mut(pages));
        team.split(threads, quarters.enumerate(), |(number, (agents, lanes))| {
            Quarter { first: number * pages * PAGE, agents, lanes }.settle_pages(&street);
        });
        borders.ways.prefetch(&state.agents, 0, scene);
        borders.ways.settle(&mut Quarter { first: 0, agents: &mut state.agents, lanes }, &street);
    }
}

impl Quarter<'_> {
    fn settle_pages(&mut self, street: &Street) {
        for page in 0..self.lanes.len() {
            if let Some(next) = self.lanes.get(page + 1) {
                next.traffic.ways.prefetch(self.agents, self.first, street.scene);
            }
            let mut ways = std::mem::take(&mut self.lanes[page].traffic.ways);
            ways.settle(self, street);
            self.lanes[page].traffic.ways = ways;
        }
    }
}

impl Borders {
    /// Leaves to the lanes only what each quarter of so many pages can settle alone, and first.
    fn take_from(&mut self, lanes: &mut [Lane], pages: usize) {
        let Self { ways, named } = self;
        named.clear();
        named.resize(lanes.len(), Places::default());
        ways.near.clear();
        for Ways { held_up, near } in lanes.iter().map(|lane| &lane.traffic.ways) {
            prefetch(held_up.as_slice());
            prefetch(near.as_slice());
        }
        for (page, lane) in lanes.iter_mut().enumerate() {
            let (Ways { held_up, near }, first) = (&mut lane.traffic.ways, page - page % pages);
            held_up.retain(|(own, wish, part)| {
                let near = &near[part.clone()];
                let all = || near.iter().chain([own]).map(|index| *index as usize);
                let stays = all().all(|index| {
                    (first..first + pages).contains(&(index / PAGE))
                        && !named[index / PAGE].has(index % PAGE)
                });
                if !stays {
                    all().for_each(|index| named[index / PAGE].set(index % PAGE, true));
                    ways.held_up.push((*own, *wish, ways.near.len()..ways.near.len() + near.len()));
                    ways.near.extend(near);
                }
                stays
            });
        }
    }
}

impl Ways {
    /// `agents` begins with the one whose index is `first`.
    fn prefetch(&self, agents: &[Option<Agent>], first: usize, scene: &Scene) {
        for (own, _, part) in &self.held_up {
            for &index in self.near[part.clone()].iter().chain([own]) {
                prefetch(&agents[index as usize - first]);
                prefetch(&scene.bodies[index as usize]);
            }
        }
    }

    fn settle(&mut self, quarter: &mut Quarter, street: &Street) {
        for (own, wish, part) in self.held_up.drain(..) {
            quarter.settle(own as usize, wish, &self.near[part], street);
        }
    }
}

impl Traffic {
    /// Finds who is near each of those that are held up. No solid body has a radius above `widest`.
    fn find_ways(&mut self, scene: &Scene, index: &SpatialIndex, widest: f32, floor_gap: f32) {
        let Self { held_up, ways, .. } = self;
        held_up.sort_unstable_by_key(|(index, _)| *index);
        held_up.dedup_by_key(|(index, _)| *index);
        ways.near.clear();
        // Each pass asks for the memory that the next one reads.
        let body_of = |index: u32| &scene.bodies[index as usize];
        let reach = |body: &Body, wish: Vec2| elbow_room(body) + wish.length() * WARNING;
        let radius = |body: &Body, wish: Vec2| body.radius + reach(body, wish) + widest;
        held_up.iter().for_each(|&(own, _)| prefetch(body_of(own)));
        for &(own, wish) in &*held_up {
            index.prefetch(ground(body_of(own).position), radius(body_of(own), wish));
        }
        for (own, wish) in held_up.drain(..).rev() {
            let (body, first) = (body_of(own), ways.near.len());
            index.within(ground(body.position), radius(body, wish), |key, _| {
                if key != own {
                    prefetch(body_of(key));
                    ways.near.push(key);
                }
            });
            ways.held_up.push((own, wish, first..ways.near.len()));
        }
        for (own, wish, part) in &mut ways.held_up {
            let (body, mut end) = (body_of(*own), part.start);
            for at in part.clone() {
                let other = body_of(ways.near[at]);
                let is_level = (other.position.y - body.position.y).abs() <= floor_gap;
                if other.is_solid && is_level && gap(body, other) <= reach(body, *wish) {
                    ways.near[end] = ways.near[at];
                    end += 1;
                }
            }
            part.end = end;
        }
    }
}
