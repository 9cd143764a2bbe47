//! A path search on a grid that can be paused, copied and reused.

use super::clearance::Footprint;
use super::estimate::Estimate;
use super::expand::Expansion;
use super::frontier::{BY_START, Frontier};
use super::links::{Link, Reached};
use super::route::Route;
use super::terrain::Cell;
use super::{Grid, Stamp};
use crate::base::ground;
use crate::navigate::{Path, PathError, PathQuery};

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
    goal: Cell,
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
            links: self.links.clone(),
            reached: Reached::default(),
            frontier: self.frontier.clone_unindexed(),
            route: self.route.clone(),
            ..*self
        }
    }
}

impl GridSearch {
    /// Begins a search, dropping any earlier one.
    pub fn start(&mut self, grid: &Grid, query: PathQuery) {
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
            self.start(grid, query);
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
            (Some(Ok(())), Some(query)) => self.route.write_smooth(grid, query, path),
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
        let goal = stand(query.to).ok_or(PathError::GoalBlocked)?;
        if !grid.connects(start, goal, &mut self.reached) {
            return Err(PathError::Unreachable);
        }
        (self.footprint, self.goal) = (footprint, goal);
        self.links.clear();
        self.links.extend(grid.usable_links(footprint));
        self.links.sort_unstable_by_key(|link| (link.entrance, link.id));
        self.estimate = Estimate::new(grid, grid.terrain.coordinates(goal), &self.links);
        self.frontier.index(grid.terrain.len());
        self.frontier.offer(start, 0.0, 0, BY_START, || 0.0);
        Ok(())
    }

    /// Returns the work done.
    #[inline]
    fn expand_next(&mut self, grid: &Grid) -> u32 {
        match self.frontier.close_next() {
            Some(number) if self.frontier.nodes[number as usize].cell != self.goal => {
                let expansion = Expansion::new(grid, &self.estimate, &mut self.frontier, number);
                return expansion.run(self.footprint, &self.links);
            }
            Some(number) => {
                self.route.trace(
                    &grid.terrain,
                    self.footprint,
                    &self.links,
                    &self.frontier.nodes,
                    number,
                );
                self.outcome = Some(Ok(()));
            }
            None => self.outcome = Some(Err(PathError::Unreachable)),
        }
        self.frontier.clear();
        1
    }
}
