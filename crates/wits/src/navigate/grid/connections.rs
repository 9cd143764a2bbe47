//! Tells whether a walker can get from one cell to another, on foot and by links, with no search.

use std::sync::OnceLock;

use glam::Vec2;

use super::Grid;
use super::clearance::Footprint;
use super::regions::Regions;
use super::terrain::{Cell, MAX_ROOM, Terrain};

/// One entry for each width of walker. Each is worked out when such a walker first asks.
#[derive(Clone)]
pub(super) struct Connections(Vec<ForWidth>);

#[derive(Clone, Default)]
struct ForWidth {
    regions: OnceLock<Regions>,
    /// The pairs of regions that a link leads from and to, sorted.
    crossings: OnceLock<Vec<(u32, u32)>>,
}

/// Scratch memory for [`Grid::connects`].
#[derive(Clone, Debug, Default)]
pub(super) struct Reached {
    pending: Vec<u32>,
    /// At the first crossing out of each region: whether that region has been visited.
    taken: Vec<bool>,
}

impl Connections {
    /// Prepares for narrow walkers at once, since nearly every level has them.
    pub fn new(terrain: &Terrain) -> Self {
        let connections = Self(vec![ForWidth::default(); MAX_ROOM.into()]);
        connections.regions(terrain, Footprint::default());
        connections
    }

    pub fn regions(&self, terrain: &Terrain, footprint: Footprint) -> &Regions {
        let regions = &self.0[usize::from(footprint.extra)].regions;
        regions.get_or_init(|| Regions::new(terrain, footprint))
    }

    /// Takes in the cells that have opened or closed.
    pub fn repair(&mut self, terrain: &Terrain, flipped: &[Cell]) {
        let known = self.0.iter_mut().filter_map(|it| it.regions.get_mut());
        known.for_each(|regions| regions.repair(terrain, flipped));
        self.forget_links();
    }

    pub fn forget_links(&mut self) {
        self.0.iter_mut().for_each(|it| _ = it.crossings.take());
    }
}

impl Grid {
    /// Whether a walker of this radius has a way from one point to another.
    pub(crate) fn has_way(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        Footprint::new(radius).is_some_and(|footprint| {
            let ends = self.standing_cell(from, footprint).zip(self.standing_cell(to, footprint));
            ends.is_some_and(|(from, to)| {
                self.connects(from, to, footprint, &mut Reached::default())
            })
        })
    }

    /// The same for two cells that the walker fits.
    pub(super) fn connects(
        &self,
        from: Cell,
        to: Cell,
        footprint: Footprint,
        Reached { pending, taken }: &mut Reached,
    ) -> bool {
        let regions = self.connections.regions(&self.terrain, footprint);
        let region = |cell| regions.of(&self.terrain, cell);
        let (from, to) = (region(from), region(to));
        if from == to || self.links.all.is_empty() {
            return from == to;
        }
        let crossings =
            self.connections.0[usize::from(footprint.extra)].crossings.get_or_init(|| {
                let links = self.usable_links(footprint);
                let mut all =
                    Vec::from_iter(links.map(|it| (region(it.entrance), region(it.exit))));
                all.sort_unstable();
                all.dedup();
                all
            });
        taken.clear();
        taken.resize(crossings.len(), false);
        pending.clear();
        pending.push(from);
        while let Some(region) = pending.pop() {
            if region == to {
                return true;
            }
            let first = crossings.partition_point(|crossing| crossing.0 < region);
            if crossings.get(first).is_some_and(|crossing| crossing.0 == region) && !taken[first] {
                taken[first] = true;
                pending.extend(
                    crossings[first..].iter().take_while(|it| it.0 == region).map(|it| it.1),
                );
            }
        }
        false
    }
}
