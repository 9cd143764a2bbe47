//! The heuristic: a consistent lower bound on the cost from a cell to the goal.

use glam::IVec2;

use super::links::Link;
use super::terrain::{Terrain, octile};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Estimate {
    pub goal: IVec2,
    cheapest: f64,
    shortcuts: Option<Shortcuts>,
}

/// Sums up the links that beat walking. A path that takes any of them must reach the box around
/// their entrances, and after that pays for the last of them and for the way on from its exit.
#[derive(Clone, Copy, Debug)]
struct Shortcuts {
    low: IVec2,
    high: IVec2,
    onward: f64,
}

impl Estimate {
    pub fn new(terrain: &Terrain, goal: IVec2, links: &[Link]) -> Self {
        let cheapest = terrain.cheapest;
        let shortcuts = links.iter().filter_map(|link| {
            let [entrance, exit] = [link.entrance, link.exit].map(|cell| terrain.coordinates(cell));
            let onward = link.cost + cheapest * octile(goal - exit);
            let beats_walking = link.cost < cheapest * octile(exit - entrance);
            beats_walking.then_some(Shortcuts { low: entrance, high: entrance, onward })
        });
        let merge = |a: Shortcuts, b: Shortcuts| Shortcuts {
            low: a.low.min(b.low),
            high: a.high.max(b.high),
            onward: a.onward.min(b.onward),
        };
        Self { goal, cheapest, shortcuts: shortcuts.reduce(merge) }
    }

    #[inline]
    pub fn from(&self, at: IVec2) -> f64 {
        let on_foot = self.cheapest * octile(self.goal - at);
        match self.shortcuts {
            None => on_foot,
            Some(Shortcuts { low, high, onward }) => {
                on_foot.min(self.cheapest * octile(at.clamp(low, high) - at) + onward)
            }
        }
    }
}
