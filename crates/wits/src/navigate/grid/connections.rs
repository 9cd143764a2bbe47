//! Tells whether a walker can get from one cell to another, on foot and by links, with no search.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::Grid;
use super::clearance::Footprint;
use super::coarse::CoarseLandmarks;
use super::links::Link;
use super::regions::Regions;
use super::terrain::{Cell, MAX_ROOM, Terrain};
use crate::navigate::{Filter, LinkId};

/// One entry for each width of walker. Each part is worked out when such a walker first needs it.
#[derive(Clone)]
pub(super) struct Connections(Vec<ForWidth>);

#[derive(Clone, Default)]
struct ForWidth {
    regions: OnceLock<Regions>,
    /// The links that such a walker can use, sorted by entrance and id.
    links: OnceLock<Vec<Link>>,
    /// Those that lead from one region to another, sorted.
    crossings: OnceLock<Vec<(u32, u32, LinkId)>>,
    landmarks: OnceLock<Arc<CoarseLandmarks>>,
    /// The landmarks from before an edit that changed no patch. They hold unless a link has moved.
    old_landmarks: Option<Arc<CoarseLandmarks>>,
}

/// The regions that a walker can get to.
#[derive(Clone, Debug, Default)]
pub(super) struct Reached {
    /// Sorted.
    regions: Vec<u32>,
    /// At the first crossing out of each region: whether that region has been visited.
    taken: Vec<bool>,
}

impl Connections {
    pub fn new() -> Self {
        Self(vec![ForWidth::default(); MAX_ROOM.into()])
    }

    /// Takes in the cells whose material has changed. Call it with none when links have.
    pub fn repair(&mut self, terrain: &Terrain, changed: &[Cell]) {
        for width in &mut self.0 {
            let has_changed = width.regions.get_mut().is_some_and(|it| it.repair(terrain, changed));
            let landmarks = width.landmarks.take().or(width.old_landmarks.take());
            width.old_landmarks = landmarks.filter(|_| !has_changed);
            width.links.take();
            width.crossings.take();
        }
    }
}

impl Grid {
    fn for_width(&self, footprint: Footprint) -> &ForWidth {
        &self.connections.0[usize::from(footprint.extra)]
    }

    pub(super) fn regions(&self, footprint: Footprint) -> &Regions {
        self.for_width(footprint).regions.get_or_init(|| Regions::new(&self.terrain, footprint))
    }

    /// The links that a walker can use, with the cells where it stands at their ends. They are sorted
    /// by entrance and id.
    pub(super) fn usable_links(&self, footprint: Footprint) -> &[Link] {
        self.for_width(footprint).links.get_or_init(|| self.place_links(footprint))
    }

    pub(super) fn coarse_landmarks(&self, footprint: Footprint) -> &CoarseLandmarks {
        let width = self.for_width(footprint);
        width.landmarks.get_or_init(|| {
            let regions = self.regions(footprint);
            let patch = |cell| regions.patch(cell, self.terrain.coordinates(cell));
            let links = self.usable_links(footprint).iter();
            let links =
                Vec::from_iter(links.map(|it| ([it.entrance, it.exit].map(patch), it.cost)));
            let old = width.old_landmarks.clone().filter(|old| old.links == links);
            old.unwrap_or_else(|| Arc::new(CoarseLandmarks::new(regions, links)))
        })
    }

    /// Whether a walker of this radius has a way from one point to another.
    pub(crate) fn has_way(&self, from: Vec2, to: Vec2, radius: f32, filter: &Filter) -> bool {
        Footprint::new(radius).is_some_and(|footprint| {
            let ends = self.standing_cell(from, footprint).zip(self.standing_cell(to, footprint));
            ends.is_some_and(|(from, to)| {
                self.reach(from, footprint, filter, &mut Reached::default())(to)
            })
        })
    }

    /// Gives a test of whether a walker on `from` can get to a cell. The walker must fit both.
    pub(super) fn reach(
        &self,
        from: Cell,
        footprint: Footprint,
        filter: &Filter,
        reached: &mut Reached,
    ) -> impl FnMut(Cell) -> bool {
        let regions = self.regions(footprint);
        let region = |cell| regions.of(&self.terrain, cell);
        let from = region(from);
        reached.regions.clear();
        move |to| {
            let to = region(to);
            if to == from || self.links.is_empty() {
                return to == from;
            }
            let crossings = self.for_width(footprint).crossings.get_or_init(|| {
                let links = self.usable_links(footprint).iter();
                let all = links.map(|it| (region(it.entrance), region(it.exit), it.id));
                let mut all = Vec::from_iter(all.filter(|it| it.0 != it.1));
                all.sort_unstable();
                all
            });
            if reached.regions.is_empty() {
                reached.spread(from, crossings, filter);
            }
            reached.regions.binary_search(&to).is_ok()
        }
    }
}

impl Reached {
    fn spread(&mut self, from: u32, crossings: &[(u32, u32, LinkId)], filter: &Filter) {
        self.taken.clear();
        self.taken.resize(crossings.len(), false);
        self.regions.push(from);
        let mut next = 0;
        while let Some(&region) = self.regions.get(next) {
            next += 1;
            let first = crossings.partition_point(|crossing| crossing.0 < region);
            let leaving = crossings[first..].iter().take_while(|crossing| crossing.0 == region);
            if leaving.clone().next().is_some() && !std::mem::replace(&mut self.taken[first], true)
            {
                self.regions.extend(leaving.filter(|it| filter.allows(it.2)).map(|it| it.1));
            }
        }
        self.regions.sort_unstable();
    }
}
