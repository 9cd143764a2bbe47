//! Turns the nodes of a finished search into waypoints, raw or smoothed.

use glam::{IVec2, Vec2, Vec3};

use super::Grid;
use super::clearance::Footprint;
use super::costs::Costs;
use super::frontier::{BY_LINK, BY_START, Node};
use super::links::{Link, leaving};
use super::terrain::Terrain;
use crate::base::{ground, lift};
use crate::navigate::{Path, PathQuery, Waypoint};

/// Smoothing is measured in reads of the level. This many are one unit of work.
const READS_PER_UNIT: u64 = 10;
/// About how many reads take as long as beginning a sweep.
const READS_PER_SWEEP: u64 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    /// The cells where the path starts, turns and ends, from the goal back to the start.
    corners: Vec<IVec2>,
    /// Each link taken, from the goal back, with the place of its exit in `corners`.
    links: Vec<(usize, Link)>,
    footprint: Footprint,
    cost: f64,
    /// The very point at which the path ends.
    pub end: Vec3,
}

impl Route {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.links.clear();
    }

    pub fn trace(
        &mut self,
        terrain: &Terrain,
        footprint: Footprint,
        links: &[Link],
        nodes: &[Node],
        goal: u32,
    ) {
        let mut node = nodes[goal as usize];
        let mut at = terrain.coordinates(node.cell);
        (self.footprint, self.cost) = (footprint, node.cost);
        let mut heading = IVec2::ZERO;
        while node.by != BY_START {
            let parent = nodes[node.parent as usize];
            let before = terrain.coordinates(parent.cell);
            if node.by == BY_LINK {
                let between = leaving(links, parent.cell).filter(|link| link.exit == node.cell);
                let cheapest = between.min_by(|a, b| a.cost.total_cmp(&b.cost));
                self.links.extend(cheapest.map(|link| (self.corners.len(), *link)));
                self.corners.push(at);
                heading = IVec2::ZERO;
            } else {
                // A jump runs diagonally first, and then straight.
                let bend = before + (at - before).signum() * (at - before).abs().min_element();
                for (end, beginning) in [(at, bend), (bend, before)] {
                    let step = (end - beginning).signum();
                    if step != IVec2::ZERO && std::mem::replace(&mut heading, step) != step {
                        self.corners.push(end);
                    }
                }
            }
            (node, at) = (parent, before);
        }
        self.corners.push(at);
    }

    /// From the start on: each corner, and the link that leads to it.
    fn places(&self) -> impl Iterator<Item = (Vec2, Option<&Link>)> {
        let mut links = self.links.iter().rev().peekable();
        self.corners.iter().enumerate().rev().map(move |(place, &at)| {
            (
                self.footprint.position(at),
                links.next_if(|(exit, _)| *exit == place).map(|(_, link)| link),
            )
        })
    }

    pub fn write_raw(&self, query: PathQuery, path: &mut Path) {
        path.cost = self.cost;
        let mut height = query.from.y;
        path.waypoints.extend(self.places().map(|(place, link)| {
            height = link.map_or(height, |link| link.to.y);
            Waypoint { position: lift(place, height), link: link.map(|link| link.id) }
        }));
    }

    /// Gives the work that it took, in the units of a search.
    pub fn write_smooth(
        &self,
        grid: &Grid,
        costs: &Costs,
        query: PathQuery,
        path: &mut Path,
    ) -> u64 {
        let mut sweeper = Sweeper { grid, costs, radius: self.footprint.radius, reads: 0 };
        path.cost = self.cost;
        let waypoints = &mut path.waypoints;
        waypoints.push(Waypoint::new(query.from));
        // Where the present stretch on foot begins.
        let mut first = 0;
        let mut end_stretch = |waypoints: &mut Vec<Waypoint>, first: usize, end: Vec3| {
            waypoints.push(Waypoint::new(end));
            let kept = sweeper.pull_tight(&mut waypoints[first..]);
            waypoints.truncate(first + kept);
        };
        for (place, link) in self.places() {
            if let Some(link) = link {
                end_stretch(waypoints, first, link.from);
                first = waypoints.len();
                waypoints.push(Waypoint { position: link.to, link: Some(link.id) });
            }
            waypoints.push(Waypoint::new(lift(place, waypoints[first].position.y)));
        }
        end_stretch(waypoints, first, self.end);
        sweeper.reads / READS_PER_UNIT
    }
}

/// Tries straight lines for one walker, and counts the work.
struct Sweeper<'a> {
    grid: &'a Grid,
    costs: &'a Costs,
    radius: f32,
    reads: u64,
}

impl Sweeper<'_> {
    /// Drops the corners that a straight line can skip, and slides the rest up to what they go round.
    /// Moves those that are left to the front, and counts them.
    fn pull_tight(&mut self, stretch: &mut [Waypoint]) -> usize {
        let (mut kept, mut next) = (1, 1);
        while next < stretch.len() {
            let (to, before) = (ground(stretch[next].position), kept);
            while kept > 1 {
                let [from, corner] = [kept - 2, kept - 1].map(|at| ground(stretch[at].position));
                if !self.can_skip(from, corner, to) {
                    break;
                }
                kept -= 1;
            }
            // Where one corner could be skipped, many often can: try ever longer strides.
            let (from, mut stride) = (ground(stretch[kept - 1].position), 2);
            while kept < before
                && let Some(ahead) = stretch.get(next..=next + stride)
            {
                let corners = ahead[..stride].iter().map(|it| ground(it.position));
                if !self.can_skip_all(from, corners, ground(ahead[stride].position)) {
                    break;
                }
                (next, stride) = (next + stride, 2 * stride);
            }
            stretch[kept] = stretch[next];
            (kept, next) = (kept + 1, next + 1);
        }
        for at in 1..kept - 1 {
            let [from, corner, to] = [at - 1, at, at + 1].map(|at| ground(stretch[at].position));
            let corner = self.slide(from, corner, to);
            let corner = self.slide(to, corner, from);
            stretch[at].position = lift(corner, stretch[at].position.y);
        }
        kept
    }

    /// Moves a corner toward `to`, about a cell at a time, while `from` can still go straight to it.
    fn slide(&mut self, from: Vec2, corner: Vec2, to: Vec2) -> Vec2 {
        let steps = (to - corner).abs().max_element() as u32;
        let place = |step: u32| corner + (to - corner) / steps as f32 * step as f32;
        let mut can_reach = |step| self.can_skip(from, corner, place(step));
        // Most corners are nearly tight already, and one test should tell so.
        const LEAST: u32 = 4;
        if steps <= LEAST || !can_reach(LEAST) {
            return corner;
        }
        let (mut reached, mut hidden) = (LEAST, steps);
        while hidden - reached > 1 {
            let step = reached.midpoint(hidden);
            if can_reach(step) {
                reached = step;
            } else {
                hidden = step;
            }
        }
        // Rounding can put the new corner a hair off the old leg.
        if self.is_clear(place(reached), to) { place(reached) } else { corner }
    }

    fn can_skip(&mut self, from: Vec2, corner: Vec2, to: Vec2) -> bool {
        corner == from || corner == to || self.can_skip_all(from, [corner].into_iter(), to)
    }

    fn can_skip_all(&mut self, from: Vec2, corners: impl Iterator<Item = Vec2>, to: Vec2) -> bool {
        // Rounding must not keep a corner that lies on the line.
        const SLACK: f64 = 1.0 + 1e-9;
        if !self.is_clear(from, to) {
            return false;
        }
        self.costs.uniform || {
            let cost = self.cost(from, to);
            // No way round can cost less than a straight line on the cheapest ground.
            cost <= SLACK * self.costs.cheapest * from.as_dvec2().distance(to.as_dvec2()) || {
                let legs = corners
                    .chain([to])
                    .scan(from, |at, next| Some(self.cost(std::mem::replace(at, next), next)));
                cost <= SLACK * legs.sum::<f64>()
            }
        }
    }

    fn is_clear(&mut self, from: Vec2, to: Vec2) -> bool {
        self.reads += READS_PER_SWEEP;
        self.grid.sweep(from, to, self.radius, &mut self.reads)
    }

    fn cost(&mut self, from: Vec2, to: Vec2) -> f64 {
        self.reads += (to - from).abs().element_sum() as u64;
        self.grid.weigh_line(from, to, |cell| self.costs.of(&self.grid.terrain, cell))
    }
}
