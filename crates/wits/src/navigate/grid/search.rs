//! A path search on a grid that can be paused, copied and reused.

use glam::Vec3;

use super::clearance::Footprint;
use super::connections::Reached;
use super::costs::Costs;
use super::estimate::{End, Estimate};
use super::expand::Expansion;
use super::frontier::{BY_START, Frontier};
use super::links::Link;
use super::route::Route;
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
        if self.outcome.is_none() {
            self.frontier.index(grid.terrain.len());
        }
        loop {
            let paid = self.debt.min(*budget);
            self.debt -= paid;
            *budget -= paid;
            self.work += u64::from(paid);
            if *budget == 0 || self.outcome.is_some() {
                return self.finished();
            }
            self.debt = self.expand_next(grid);
        }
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
        self.ends.retain(|end| grid.connects(start, end.cell, footprint, &mut self.reached));
        let toward = match self.ends[..] {
            [] => return Err(PathError::Unreachable),
            [only] => only.at,
            _ => grid.terrain.nearest_coordinates(ground(query.to)),
        };
        self.footprint = footprint;
        self.links.clear();
        self.links.extend(grid.usable_links(footprint).filter(|link| self.filter.allows(link.id)));
        self.links.sort_unstable_by_key(|link| (link.entrance, link.id));
        self.costs.set(&grid.terrain, &self.filter);
        self.estimate = Estimate::new(grid, &self.costs, toward, &self.links);
        self.frontier.index(grid.terrain.len());
        self.frontier.offer(start, 0.0, 0, BY_START, || 0.0);
        Ok(())
    }

    /// Returns the work done.
    #[inline]
    fn expand_next(&mut self, grid: &Grid) -> u32 {
        match self.frontier.close_next() {
            Some(number) => {
                let Self { costs, estimate, ends, frontier, footprint, links, route, .. } = self;
                let cell = frontier.nodes[number as usize].cell;
                let Ok(end) = ends.binary_search_by_key(&cell, |end| end.cell) else {
                    return Expansion::new(grid, costs, estimate, ends, frontier, number)
                        .run(*footprint, links);
                };
                route.trace(&grid.terrain, *footprint, links, &frontier.nodes, number);
                route.end = ends[end].point;
                self.outcome = Some(Ok(()));
            }
            None => self.outcome = Some(Err(PathError::Unreachable)),
        }
        self.frontier.clear();
        1
    }
}
