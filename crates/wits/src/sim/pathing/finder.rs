//! Finds one path at a time. A search can be made again from its query and the work spent.

use crate::navigate::{GridSearch, MeshSearch, Path, PathError, PathQuery, Waypoint};
use crate::scene::Ground;

/// The work charged for starting a search and handing over its path.
pub(super) const OVERHEAD: u32 = 16;

#[derive(Default)]
pub(super) struct Finder {
    on_grid: GridSearch,
    on_mesh: MeshSearch,
    /// One of the two is the search at hand.
    is_current: bool,
    path: Path,
    /// Once `path` is smoothed: the work of the search and of that.
    whole_work: Option<u64>,
}

impl Finder {
    pub fn drop_search(&mut self) {
        (self.is_current, self.whole_work) = (false, None);
    }

    /// Searches on from `work`, and gives the waypoints to head for. None if the budget runs out.
    pub fn advance(
        &mut self,
        ground: &Ground,
        query: PathQuery,
        work: &mut u64,
        budget: &mut u32,
    ) -> Option<Result<&[Waypoint], PathError>> {
        let must_start = !std::mem::replace(&mut self.is_current, true);
        let mut spent = u32::try_from(*work).unwrap_or(u32::MAX);
        let result = if let Some(mesh) = ground.mesh_for(query.radius) {
            let search = &mut self.on_mesh;
            if must_start {
                search.start(mesh, query);
                search.advance(mesh, &mut spent);
            }
            let result = search.advance(mesh, budget);
            *work = search.work();
            result?.map(|()| search.write_path(&mut self.path))
        } else if let Some(grid) = ground.grid {
            let search = &mut self.on_grid;
            if must_start {
                search.start(grid, query);
                search.advance(grid, &mut spent);
            }
            let result = search.advance(grid, budget);
            *work = search.work().max(*work);
            let result = result?;
            // Smoothing cannot pause. Any work over the budget is taken from the following steps.
            let smooth = || search.work() + search.smooth_counting(grid, &mut self.path);
            let whole = *self.whole_work.get_or_insert_with(smooth);
            let paid = whole.saturating_sub(*work).min(u64::from(*budget));
            (*work, *budget) = (*work + paid, *budget - paid as u32);
            (*work >= whole).then_some(result)?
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
