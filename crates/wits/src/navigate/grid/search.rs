//! A path search on a grid that can be paused, copied and reused.

use glam::Vec3;

use super::clearance::Footprint;
use super::connections::Reached;
use super::costs::Costs;
use super::estimate::{End, Estimate};
use super::expand::Expander;
use super::frontier::{BY_START, Frontier};
use super::links::Link;
use super::route::Route;
use super::terrain::Cell;
use super::{Grid, Stamp};
use crate::base::ground;
use crate::navigate::{Filter, Path, PathError, PathQuery};

/// Finds the cheapest 8-way path that cuts no corner. A step costs its length times the cost of the
/// cell that it enters.
///
/// Reuse one search: once warm, it allocates nothing. The state depends only on the grid, the query
/// and [`work`](Self::work), so `start` and one `advance` by that much work restore a search.
///
/// ```
/// use wits::navigate::{Grid, GridSearch, Path, PathQuery};
/// use wits::{Level, Vec3};
///
/// let grid = Grid::new(&Level::new(100, 100)?);
/// let query = PathQuery::new(Vec3::new(2.0, 0.0, 2.0), Vec3::new(90.0, 0.0, 40.0));
/// let mut search = GridSearch::default();
/// search.start(&grid, query.with_radius(1.0));
/// let outcome = loop {
///     let mut budget = 20; // for one frame
///     if let Some(outcome) = search.advance(&grid, &mut budget) {
///         break outcome;
///     }
/// };
/// outcome?;
/// let mut path = Path::default();
/// search.smooth_path(&grid, &mut path);
/// assert_eq!(path.waypoints.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct GridSearch {
    query: Option<PathQuery>,
    stamp: Stamp,
    footprint: Footprint,
    filter: Filter,
    costs: Costs,
    /// The points at which the path may end.
    wanted: Vec<Vec3>,
    /// Those that the walker can get to, one for each cell, sorted by cell.
    ends: Vec<End>,
    estimate: Estimate,
    /// The links that this walker can use, sorted by entrance.
    links: Vec<Link>,
    reached: Reached,
    frontier: Frontier,
    start: Cell,
    /// Whether every direction is tried from every node.
    tries_all: bool,
    route: Route,
    outcome: Option<Result<(), PathError>>,
    work: u64,
    /// Work that was done and is not yet paid for. Nothing goes on, or is told, until it is.
    debt: u32,
}

/// Copies only what the search has reached, so that a snapshot does not grow with the level.
impl Clone for GridSearch {
    fn clone(&self) -> Self {
        Self {
            filter: self.filter.clone(),
            costs: self.costs.clone(),
            wanted: self.wanted.clone(),
            ends: self.ends.clone(),
            links: self.links.clone(),
            reached: Reached::default(),
            frontier: self.frontier.clone_unindexed(),
            route: self.route.clone(),
            ..*self
        }
    }
}

impl GridSearch {
    /// Sets the walker's own costs and closed links, for every search from the next `start` on.
    pub fn set_filter(&mut self, filter: &Filter) {
        if self.filter != *filter {
            self.filter.clone_from(filter);
        }
    }

    /// Begins a search, dropping any earlier one.
    pub fn start(&mut self, grid: &Grid, query: PathQuery) {
        self.start_any(grid, query, &[query.to]);
    }

    /// Begins a search that ends at one of `ends`: the one for which the path, and a straight line on
    /// to `query.to`, cost least.
    pub(crate) fn start_any(&mut self, grid: &Grid, query: PathQuery, ends: &[Vec3]) {
        ends.clone_into(&mut self.wanted);
        self.restart(grid, query);
    }

    fn restart(&mut self, grid: &Grid, query: PathQuery) {
        (self.query, self.stamp) = (Some(query), grid.stamp());
        (self.work, self.debt) = (0, 0);
        self.frontier.clear();
        self.route.clear();
        self.outcome = self.prepare(grid, query).err().map(Err);
    }

    /// Searches on, and subtracts the work that it does from `budget`. `None` means that the budget
    /// ran out. However the work is sliced, the outcome and the total are the same. A unit is about
    /// one node expanded; a blocked end, or a goal in another region, takes none.
    ///
    /// If the grid has changed since an unfinished search began, it begins again, and its work
    /// counts from 0. A search that was never started answers [`PathError::StartBlocked`].
    pub fn advance(&mut self, grid: &Grid, budget: &mut u32) -> Option<Result<(), PathError>> {
        let Some(query) = self.query else { return Some(Err(PathError::StartBlocked)) };
        if self.stamp != grid.stamp() && self.finished().is_none() {
            self.restart(grid, query);
        }
        self.pay(self.debt.into(), budget);
        while self.outcome.is_none() && *budget > 0 {
            let work = self.expand(grid, *budget);
            self.pay(work, budget);
        }
        self.finished()
    }

    /// The work spent since the search began.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Writes the path as it was found: the first cell, each cell where it turns, and the last. The
    /// path is left empty unless the search has succeeded.
    pub fn raw_path(&self, path: &mut Path) {
        path.waypoints.clear();
        path.cost = 0.0;
        if let (Some(Ok(())), Some(query)) = (self.finished(), self.query) {
            self.route.write_raw(query, path);
        }
    }

    /// Writes a path from the query's very start to its very goal, with corners cut wherever the
    /// walker's disc stays clear and the ground is no dearer. Its `cost` is still that of the raw
    /// path. It is left empty unless the search has succeeded.
    pub fn smooth_path(&self, grid: &Grid, path: &mut Path) {
        self.smooth_counting(grid, path);
    }

    /// The same, giving the work that it took.
    pub(crate) fn smooth_counting(&self, grid: &Grid, path: &mut Path) -> u64 {
        path.waypoints.clear();
        path.cost = 0.0;
        match (self.finished(), self.query) {
            (Some(Ok(())), Some(query)) => self.route.write_smooth(grid, &self.costs, query, path),
            _ => 0,
        }
    }

    /// Searches with no budget, and writes the smoothed path.
    pub fn find(
        &mut self,
        grid: &Grid,
        query: PathQuery,
        path: &mut Path,
    ) -> Result<(), PathError> {
        self.start(grid, query);
        loop {
            if let Some(outcome) = self.advance(grid, &mut { u32::MAX }) {
                self.smooth_path(grid, path);
                return outcome;
            }
        }
    }

    fn finished(&self) -> Option<Result<(), PathError>> {
        self.outcome.filter(|_| self.debt == 0)
    }

    fn prepare(&mut self, grid: &Grid, query: PathQuery) -> Result<(), PathError> {
        let footprint = Footprint::new(query.radius).ok_or(PathError::StartBlocked)?;
        let stand = |end| grid.standing_cell(ground(end), footprint).filter(|_| end.is_finite());
        let start = stand(query.from).ok_or(PathError::StartBlocked)?;
        self.ends.clear();
        self.ends.extend(self.wanted.iter().filter_map(|&point| {
            let cell = stand(point)?;
            Some(End { cell, at: grid.terrain.coordinates(cell), point })
        }));
        if self.ends.is_empty() {
            return Err(PathError::GoalBlocked);
        }
        let detour = |end: &End| end.point.distance(query.from) + end.point.distance(query.to);
        self.ends.sort_unstable_by_key(|end| {
            (end.cell, detour(end).to_bits(), end.point.to_array().map(f32::to_bits))
        });
        self.ends.dedup_by_key(|end| end.cell);
        {
            let mut reaches = grid.reach(start, footprint, &self.filter, &mut self.reached);
            self.ends.retain(|end| reaches(end.cell));
        }
        let toward = match self.ends[..] {
            [] => return Err(PathError::Unreachable),
            [only] => only.at,
            _ => grid.terrain.nearest_coordinates(ground(query.to)),
        };
        (self.footprint, self.start, self.tries_all) = (footprint, start, false);
        self.links.clear();
        self.links
            .extend(grid.usable_links(footprint).iter().filter(|it| self.filter.allows(it.id)));
        self.costs.set(&grid.terrain, &self.filter);
        self.estimate = Estimate::new(grid, &self.costs, &self.links, toward, &self.ends);
        self.frontier.index(grid.terrain.len());
        self.frontier.offer(start, 0.0, 0, BY_START, || 0.0);
        Ok(())
    }

    /// Takes work from the budget, and owes the rest.
    fn pay(&mut self, work: u64, budget: &mut u32) {
        let paid = work.min(u64::from(*budget));
        (self.debt, *budget) = ((work - paid) as u32, *budget - paid as u32);
        self.work += paid;
    }

    /// Expands nodes until there is an outcome, the budget is spent, or the estimate is due to be
    /// sharpened. Returns the work done.
    fn expand(&mut self, grid: &Grid, budget: u32) -> u64 {
        let Self { costs, estimate, ends, frontier, footprint, links, route, .. } = self;
        let mut budget = u64::from(budget);
        if let Some(due) = estimate.sharpens_at().filter(|due| self.work < *due) {
            budget = budget.min(due - self.work);
        } else if estimate.sharpens_at().is_some() {
            estimate.sharpen(grid, *footprint, costs, ends);
            let estimator = estimate.on(grid, *footprint);
            frontier.reorder(|cell| estimator.from(cell, grid.terrain.coordinates(cell)));
        }
        let (jumps, estimator) = (grid.jumps(*footprint, costs), estimate.on(grid, *footprint));
        frontier.index(grid.terrain.len());
        let mut expander =
            Expander::new(&grid.terrain, &jumps, costs, estimator, ends, links, frontier);
        let mut work = 0_u64;
        while work < budget && self.outcome.is_none() {
            work += 1;
            let Some(number) = expander.frontier.close_next() else {
                // An end is known to be in reach. Costs so far apart that their sums round have left
                // out a direction that was needed.
                if std::mem::replace(&mut self.tries_all, true) {
                    self.outcome = Some(Err(PathError::Unreachable));
                }
                expander.frontier.clear();
                expander.frontier.offer(self.start, 0.0, 0, BY_START, || 0.0);
                continue;
            };
            let nodes = &expander.frontier.nodes;
            match ends.binary_search_by_key(&nodes[number as usize].cell, |end| end.cell) {
                Err(_) => work += u64::from(expander.expand(number, self.tries_all)),
                Ok(end) => {
                    route.trace(&grid.terrain, *footprint, links, nodes, number);
                    route.end = ends[end].point;
                    self.outcome = Some(Ok(()));
                }
            }
        }
        if self.outcome.is_some() {
            frontier.clear();
        }
        work
    }
}
