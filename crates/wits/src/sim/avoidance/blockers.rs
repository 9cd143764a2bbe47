//! Finds the bodies near each blocked agent, and shares these conflicts among the threads.
//!
//! A conflict reads and changes only its own agents. So order matters only between conflicts that share
//! an agent, and that order is kept.

use std::ops::Range;

use glam::Vec2;

use super::conflicts::{Region, elbow_room, gap};
use super::yielding::LOOK_AHEAD;
use super::{Avoidance, Traffic};
use crate::base::{AgentMask, PAGE, Parallel, SpatialIndex, ground, prefetch};
use crate::scene::{Body, Scene};
use crate::sim::{Minds, Movers, View};

/// A thread is not worth starting for fewer pages.
const FEWEST: usize = 2;

/// The blocked agents in the order that they are handled, each with the bodies that may be blocking it.
#[derive(Default)]
pub(super) struct Blockers {
    /// Each blocked agent's index, desired velocity and range of `near`.
    held_up: Vec<(u32, Vec2, Range<usize>)>,
    near: Vec<u32>,
}

/// The conflicts that cross between two threads' regions, and the conflicts that must run after them.
#[derive(Default)]
pub(super) struct Borders {
    blockers: Blockers,
    /// The entities in those conflicts, by page.
    named: Vec<AgentMask>,
}

impl Avoidance {
    pub(super) fn make_way(
        &mut self,
        view @ View { step, scene, .. }: &View,
        minds: &Minds,
        movers: &mut Movers,
    ) {
        let busy = self.pages.iter().filter(|page| !page.held_up.is_empty()).count();
        if busy == 0 {
            return;
        }
        let (index, widest) =
            (&scene.bodies.index_with(step.workers).points, self.whole_survey().widest);
        let floor_gap = self.settings.floor_gap;
        step.workers.run(self.pages.iter_mut().filter(|page| !page.held_up.is_empty()), |page| {
            page.find_blockers(scene, index, widest, floor_gap);
            0
        });
        let threads = step.workers.threads_for(busy / FEWEST);
        let (all, each) = (self.pages.len(), self.pages.len().div_ceil(threads));
        if threads > 1 {
            self.borders.take_from(&mut self.pages, each);
        }
        let regions = Region::split(each, view, minds, movers);
        step.workers.split(
            threads,
            regions.zip(self.pages.chunks_mut(each)),
            |(mut region, pages)| {
                for page in 0..pages.len() {
                    pages
                        .get(page + 1)
                        .into_iter()
                        .for_each(|next| next.blockers.prefetch(&region));
                    pages[page].blockers.settle(&mut region);
                }
            },
        );
        for mut whole in Region::split(all, view, minds, movers) {
            self.borders.blockers.prefetch(&whole);
            self.borders.blockers.settle(&mut whole);
        }
    }
}

impl Borders {
    /// Leaves in the pages only what each region of `each` pages can settle alone, and first.
    fn take_from(&mut self, pages: &mut [Traffic], each: usize) {
        let Self { blockers, named } = self;
        named.clear();
        named.resize(pages.len(), AgentMask::default());
        blockers.near.clear();
        for Blockers { held_up, near } in pages.iter().map(|page| &page.blockers) {
            prefetch(held_up.as_slice());
            prefetch(near.as_slice());
        }
        for (number, page) in pages.iter_mut().enumerate() {
            let (Blockers { held_up, near }, first) = (&mut page.blockers, number - number % each);
            held_up.retain(|(own, wish, part)| {
                let near = &near[part.clone()];
                let all = || near.iter().chain([own]).map(|index| *index as usize);
                let stays = all().all(|index| {
                    (first..first + each).contains(&(index / PAGE))
                        && !named[index / PAGE].has(index % PAGE)
                });
                if !stays {
                    all().for_each(|index| named[index / PAGE].set(index % PAGE, true));
                    let start = blockers.near.len();
                    blockers.held_up.push((*own, *wish, start..start + near.len()));
                    blockers.near.extend(near);
                }
                stays
            });
        }
    }
}

impl Blockers {
    fn prefetch(&self, region: &Region) {
        for (own, _, part) in &self.held_up {
            self.near[part.clone()]
                .iter()
                .chain([own])
                .for_each(|it| region.prefetch(*it as usize));
        }
    }

    fn settle(&mut self, region: &mut Region) {
        for (own, wish, part) in self.held_up.drain(..) {
            region.settle(own as usize, wish, &self.near[part]);
        }
    }
}

impl Traffic {
    /// Finds the bodies near each blocked agent. `widest` is the largest radius of any solid body.
    fn find_blockers(&mut self, scene: &Scene, index: &SpatialIndex, widest: f32, floor_gap: f32) {
        let Self { held_up, blockers, .. } = self;
        held_up.sort_unstable_by_key(|(index, _)| *index);
        held_up.dedup_by_key(|(index, _)| *index);
        blockers.near.clear();
        // Each pass prefetches what the next one reads.
        let body_of = |index: u32| &scene.bodies[index as usize];
        let reach = |body: &Body, wish: Vec2| elbow_room(body) + wish.length() * LOOK_AHEAD;
        let radius = |body: &Body, wish: Vec2| body.radius + reach(body, wish) + widest;
        held_up.iter().for_each(|&(own, _)| prefetch(body_of(own)));
        for &(own, wish) in &*held_up {
            index.prefetch(ground(body_of(own).position), radius(body_of(own), wish));
        }
        for (own, wish) in held_up.drain(..).rev() {
            let (body, first) = (body_of(own), blockers.near.len());
            index.within(ground(body.position), radius(body, wish), |key, _| {
                if key != own {
                    prefetch(body_of(key));
                    blockers.near.push(key);
                }
            });
            blockers.held_up.push((own, wish, first..blockers.near.len()));
        }
        for (own, wish, part) in &mut blockers.held_up {
            let (body, mut end) = (body_of(*own), part.start);
            for at in part.clone() {
                let other = body_of(blockers.near[at]);
                let is_level = (other.position.y - body.position.y).abs() <= floor_gap;
                if other.is_solid && is_level && gap(body, other) <= reach(body, *wish) {
                    blockers.near[end] = blockers.near[at];
                    end += 1;
                }
            }
            part.end = end;
        }
    }
}
