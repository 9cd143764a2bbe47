//! The heuristic: a consistent lower bound on the cost from a cell to the goal.

use glam::{IVec2, Vec3};

use super::Grid;
use super::costs::Costs;
use super::landmarks::Landmarks;
use super::links::Link;
use super::terrain::{Cell, octile};
use crate::base::MinMax;

/// A point at which a path may end, with its cell and that cell's coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub cell: Cell,
    pub at: IVec2,
    pub point: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Estimate {
    goal: IVec2,
    cheapest: f64,
    /// The least that a unit of the landmarks' distances costs this walker.
    landmark_unit: f64,
    shortcuts: Option<Shortcuts>,
}

/// Sums up the links that may beat walking. A path that takes any of them must reach the box around
/// their entrances, and after that pays for the last of them and for the way on from its exit.
#[derive(Clone, Copy, Debug)]
struct Shortcuts {
    low: IVec2,
    high: IVec2,
    onward: f64,
}

impl Estimate {
    pub fn new(grid: &Grid, costs: &Costs, goal: IVec2, links: &[Link]) -> Self {
        let landmark_unit = Landmarks::unit(&grid.terrain, costs);
        let plain = Self { goal, cheapest: costs.cheapest, landmark_unit, shortcuts: None };
        let shortcuts = links.iter().filter_map(|link| {
            let [entrance, exit] =
                [link.entrance, link.exit].map(|cell| grid.terrain.coordinates(cell));
            let onward = link.cost + plain.on_foot(grid, exit, goal);
            let beats_walking = link.cost < plain.on_foot(grid, entrance, exit);
            beats_walking.then_some(Shortcuts { low: entrance, high: entrance, onward })
        });
        let merge = |a: Shortcuts, b: Shortcuts| Shortcuts {
            low: a.low.min(b.low),
            high: a.high.max(b.high),
            onward: a.onward.at_most(b.onward),
        };
        Self { shortcuts: shortcuts.reduce(merge), ..plain }
    }

    #[inline]
    pub fn from(&self, grid: &Grid, at: IVec2) -> f64 {
        let on_foot = self.on_foot(grid, at, self.goal);
        match self.shortcuts {
            None => on_foot,
            Some(Shortcuts { low, high, onward }) => {
                on_foot.at_most(self.cheapest * octile(at.clamp(low, high) - at) + onward)
            }
        }
    }

    /// A lower bound on the cost of walking between two cells. It obeys the triangle inequality.
    #[inline]
    fn on_foot(&self, grid: &Grid, from: IVec2, to: IVec2) -> f64 {
        let Grid { terrain, landmarks, .. } = grid;
        let mut cost = self.cheapest * octile(to - from);
        if let Some(landmarks) = landmarks {
            cost = cost.at_least(
                self.landmark_unit * landmarks.bound(terrain.index(from), terrain.index(to)),
            );
        }
        cost
    }
}
