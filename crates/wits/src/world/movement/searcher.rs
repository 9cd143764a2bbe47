//! The memory that searches reuse. It can all be made again from their inputs and the work spent.

use super::footing::Footing;
use super::paths::PathRequest;
use crate::navigate::{FlowField, GridSearch, MeshSearch, Path, PathError, PathQuery, Waypoint};

/// The work charged for starting a search and smoothing its path.
const OVERHEAD: u32 = 16;

#[derive(Default)]
pub(in crate::world) struct Searcher {
    on_grid: GridSearch,
    on_mesh: MeshSearch,
    /// One of the two is the queue's current search.
    is_current: bool,
    path: Path,
    /// One for each of the world's flows, and spares.
    pub(super) fields: Vec<FlowField>,
    pub(super) fields_are_current: bool,
    /// For the game.
    pub requests: Vec<PathRequest>,
}

impl Searcher {
    pub fn forget(&mut self) {
        (self.is_current, self.fields_are_current) = (false, false);
        self.requests.clear();
    }

    pub(super) fn drop_search(&mut self) {
        self.is_current = false;
    }

    /// Searches on from `work`, and gives the waypoints to head for. None if the budget runs out.
    pub(super) fn advance(
        &mut self,
        footing: &Footing,
        query: PathQuery,
        work: &mut u64,
        budget: &mut u32,
    ) -> Option<Result<&[Waypoint], PathError>> {
        let must_start = !std::mem::replace(&mut self.is_current, true);
        let mut spent = u32::try_from(*work).unwrap_or(u32::MAX);
        let result = if let Some(mesh) = footing.mesh_for(query.radius) {
            let search = &mut self.on_mesh;
            if must_start {
                search.start(mesh, query);
                search.advance(mesh, &mut spent);
            }
            let result = search.advance(mesh, budget);
            *work = search.work();
            result?.map(|()| search.write_path(&mut self.path))
        } else if let Some(grid) = footing.grid {
            let search = &mut self.on_grid;
            if must_start {
                search.start(grid, query);
                search.advance(grid, &mut spent);
            }
            let result = search.advance(grid, budget);
            *work = search.work();
            result?.map(|()| search.smooth_path(grid, &mut self.path))
        } else {
            self.path.waypoints.clear();
            self.path.waypoints.push(Waypoint::new(query.to));
            return Some(Ok(&self.path.waypoints));
        };
        *budget = budget.saturating_sub(OVERHEAD);
        // The agent may have walked on since it asked, and must not go back to the start.
        let waypoints = &self.path.waypoints;
        let start = usize::from(waypoints.get(1).is_some_and(|second| second.link.is_none()));
        Some(result.map(|()| &waypoints[start..]))
    }
}
