//! Finds one path at a time, on any ground. A search can be made again from its inputs and the work
//! spent.

use glam::Vec3;

use super::detour::Detour;
use super::{Goal, Measure, Search};
use crate::base::ground;
use crate::navigate::{GridSearch, MeshSearch, Path, PathError, PathQuery, Waypoint};
use crate::scene::{Scene, Terrain, Walkable};
use crate::steer::AvoidanceSettings;

/// The work charged for starting a search and handing over its path.
pub(super) const OVERHEAD: u32 = 16;

/// A search may give way each time that it has done this much work.
const SLICE: u64 = 256;
/// A search looks hard after this much work on a way round props, or this much in all.
const HARD_DETOUR: u64 = 512;
const HARD_SEARCH: u64 = 1 << 16;

/// When a search stops for others, though budget is left.
#[derive(Clone, Copy)]
pub(super) enum GivesWay {
    Never,
    /// Once it looks long or hopeless.
    IfHard,
    /// After this much work.
    After(u64),
}

#[derive(Clone, Copy, Default)]
enum Stage {
    /// The finder holds no part of the search at hand.
    #[default]
    Unstarted,
    /// Finds a path between the walls.
    Walls,
    /// Leads that path round props.
    Props,
    Done(Result<(), PathError>),
}

/// For a goal with no path that allows a partial one: the nearest range that has a path is found by
/// halving.
#[derive(Clone, Copy)]
struct Bisection {
    /// A range that has no path, and one that has.
    fails: f32,
    works: f32,
}

/// Sight depends on the whole terrain, and the ground and its links on the agent's own surface.
#[derive(Clone, Copy)]
struct Terrains<'a> {
    whole: &'a Terrain,
    own: &'a Terrain,
}

#[derive(Default)]
pub(super) struct Finder {
    stage: Stage,
    /// A mesh for wider bodies had no path, so the grid is tried.
    skips_mesh: bool,
    /// The body's place on the ground, and the goal that is being tried.
    attempt: Option<(Vec3, Goal)>,
    bisection: Option<Bisection>,
    ends: Vec<Vec3>,
    on_grid: GridSearch,
    on_mesh: MeshSearch,
    detour: Detour,
    detour_work: u64,
    path: Path,
    /// The path of the last attempt that worked.
    best: Vec<Waypoint>,
    /// Work that was done and is not yet paid for. Nothing goes on, or is told, until it is.
    debt: u64,
}

impl Finder {
    pub fn drop_search(&mut self) {
        self.stage = Stage::Unstarted;
    }

    /// Searches on, and gives the waypoints to head for. None if the budget runs out, or if the
    /// search gives way.
    pub fn advance(
        &mut self,
        search: &mut Search,
        (scene, settings): (&Scene, &AvoidanceSettings),
        gives_way: GivesWay,
        budget: &mut u32,
    ) -> Option<Result<&[Waypoint], PathError>> {
        let (from, props) = (search.from, search.props.as_deref());
        let own = scene.terrain_of(search.ticket.agent());
        let walkable = Walkable::new(own.ground(), props, from, search.radius, settings);
        let terrain = Terrains { whole: &scene.terrain, own };
        if matches!(self.stage, Stage::Unstarted) {
            self.start(search, &walkable, terrain);
            self.work(&walkable, terrain, &mut u32::try_from(search.work).unwrap_or(u32::MAX));
        }
        let outcome = loop {
            let slice = (*budget).min((SLICE - search.work % SLICE) as u32);
            let mut left = slice;
            let outcome = self.work(&walkable, terrain, &mut left);
            *budget -= slice - left;
            search.work = search.work.saturating_add((slice - left).into());
            let is_due = match gives_way {
                GivesWay::Never => false,
                GivesWay::IfHard => self.looks_hard(search),
                GivesWay::After(work) => search.work >= work,
            };
            match outcome {
                Some(outcome) => break outcome,
                None if is_due || *budget == 0 || left > 0 => return None,
                None => {}
            }
        };
        *budget = budget.saturating_sub(if walkable.ground.is_open() { 0 } else { OVERHEAD });
        Some(outcome.map(|()| {
            // The agent may have walked on since it asked, and must not go back to the start. But it
            // goes there first to take a link, or to get back onto a mesh.
            let is_off = ground(self.best[0].position - from).length() > walkable.size.meter;
            let is_needed = is_off && walkable.ground.floors().is_some()
                || self.best.get(1).is_none_or(|second| second.link.is_some());
            &self.best[usize::from(!is_needed)..]
        }))
    }

    /// Whether the search would begin in the region of one of its ends. It expands no node.
    pub fn has_way(
        &mut self,
        search: &Search,
        scene: &Scene,
        settings: &AvoidanceSettings,
    ) -> bool {
        let own = scene.terrain_of(search.ticket.agent());
        let walkable = Walkable::new(own.ground(), None, search.from, search.radius, settings);
        self.start(search, &walkable, Terrains { whole: &scene.terrain, own });
        let refusal = match (walkable.ground.mesh_for(search.radius), walkable.ground.grid) {
            _ if matches!(self.stage, Stage::Done(_)) || self.ends.is_empty() => return false,
            (Some(mesh), _) => self.on_mesh.advance(mesh, &mut 0),
            (None, Some(grid)) => self.on_grid.advance(grid, &mut 0),
            (None, None) => None,
        };
        !matches!(refusal, Some(Err(_)))
    }

    /// A goal that walls cut off is refused at once. The dear cases are a search for a partial path, and
    /// a goal that props seal.
    fn looks_hard(&self, search: &Search) -> bool {
        self.bisection.is_some() || self.detour_work > HARD_DETOUR || search.work >= HARD_SEARCH
    }

    fn start(&mut self, search: &Search, walkable: &Walkable, terrain: Terrains) {
        (self.bisection, self.debt, self.detour_work) = (None, 0, 0);
        self.on_grid.set_filter(&search.filter);
        self.on_mesh.set_filter(&search.filter);
        self.detour.filter.clone_from(&search.filter);
        let reach = walkable.size.way_out();
        // A narrow body may stand off the mesh, with a prop between them.
        let is_cut_off = |on_mesh| walkable.prop_between(search.from, on_mesh).is_some();
        self.skips_mesh = walkable.props.is_some()
            && walkable.ground.is_mesh_too_small(walkable.radius)
            && walkable.nearest_on_paths(search.from, reach).is_some_and(is_cut_off);
        let on_grid = Walkable { ground: walkable.ground.without_mesh(), ..*walkable };
        let walkable = if self.skips_mesh { &on_grid } else { walkable };
        match walkable
            .nearest_on_paths(search.from, reach)
            .or_else(|| walkable.nearest_stand(search.from, reach))
        {
            Some(start) => {
                let goal = search.goal.for_search(search.from, start, walkable);
                self.attempt(start, goal, walkable, terrain);
                // A body that is above the ground may be about to land.
                if self.ends.is_empty() && start.y != search.from.y {
                    self.attempt(
                        start,
                        search.goal.for_search(start, start, walkable),
                        walkable,
                        terrain,
                    );
                }
            }
            None => self.stage = Stage::Done(Err(PathError::StartBlocked)),
        }
    }

    fn attempt(&mut self, start: Vec3, goal: Goal, walkable: &Walkable, terrain: Terrains) {
        (self.attempt, self.stage) = (Some((start, goal)), Stage::Walls);
        self.debt += u64::from(goal.ends(start, walkable, terrain.whole, &mut self.ends) - 1);
        let query = PathQuery::new(start, goal.aim(start)).with_radius(walkable.radius);
        match (walkable.ground.mesh_for(query.radius), walkable.ground.grid) {
            (Some(mesh), _) => self.on_mesh.start_any(mesh, query, &self.ends),
            (None, Some(grid)) => self.on_grid.start_any(grid, query, &self.ends),
            (None, None) => {}
        }
    }

    fn work(
        &mut self,
        walkable: &Walkable,
        terrain: Terrains,
        budget: &mut u32,
    ) -> Option<Result<(), PathError>> {
        loop {
            let paid = self.debt.min((*budget).into());
            (self.debt, *budget) = (self.debt - paid, *budget - paid as u32);
            let (start, goal) = match self.stage {
                Stage::Done(outcome) if self.debt == 0 => return Some(outcome),
                _ if *budget == 0 => return None,
                _ => self.attempt?,
            };
            let on_grid = Walkable { ground: walkable.ground.without_mesh(), ..*walkable };
            let walkable = if self.skips_mesh { &on_grid } else { walkable };
            let outcome = if let Stage::Props = self.stage {
                let (work, outcome) =
                    self.detour.step(walkable, terrain.own, &mut self.path.waypoints);
                self.debt += u64::from(work);
                self.detour_work += u64::from(work);
                outcome
            } else {
                let outcome = self.pass_walls(start, goal.aim(start), walkable, budget)?;
                if outcome.is_err() && walkable.ground.is_mesh_too_small(walkable.radius) {
                    self.skips_mesh = true;
                    self.attempt(start, goal, &on_grid, terrain);
                    continue;
                }
                let (path, ends) = (&self.path.waypoints, (&self.ends[..], goal.aim(start)));
                self.stage = Stage::Props;
                (outcome.is_err() || !self.detour.start(path, ends, walkable, terrain.own))
                    .then_some(outcome)
            };
            outcome.into_iter().for_each(|it| self.conclude(it, start, goal, walkable, terrain));
        }
    }

    /// Writes a path that heeds walls alone.
    fn pass_walls(
        &mut self,
        start: Vec3,
        aim: Vec3,
        walkable: &Walkable,
        budget: &mut u32,
    ) -> Option<Result<(), PathError>> {
        match (walkable.ground.mesh_for(walkable.radius), walkable.ground.grid) {
            (Some(mesh), _) => {
                let outcome = self.on_mesh.advance(mesh, budget)?;
                self.on_mesh.write_path(&mut self.path);
                Some(outcome)
            }
            (None, Some(grid)) => {
                let outcome = self.on_grid.advance(grid, budget)?;
                self.debt += self.on_grid.smooth_counting(grid, &mut self.path);
                Some(outcome)
            }
            (None, None) => {
                let cost = |end: &&Vec3| (end.distance(start) + end.distance(aim)).to_bits();
                let end = self.ends.iter().min_by_key(cost).ok_or(PathError::GoalBlocked);
                self.path.waypoints.clear();
                Some(end.map(|end| self.path.waypoints.extend([start, *end].map(Waypoint::new))))
            }
        }
    }

    /// Ends the search, or goes on to the next attempt at a partial path.
    fn conclude(
        &mut self,
        outcome: Result<(), PathError>,
        start: Vec3,
        goal: Goal,
        walkable: &Walkable,
        terrain: Terrains,
    ) {
        if outcome.is_ok() {
            self.best.clone_from(&self.path.waypoints);
            // A ladder may stand nearer to a wall than the body can.
            for at in (1..self.best.len()).filter(|at| self.path.waypoints[*at].link.is_some()) {
                for Waypoint { position, .. } in &mut self.best[at - 1..=at] {
                    *position = walkable
                        .nearest_stand(*position, 2.0 * walkable.radius)
                        .unwrap_or(*position);
                }
            }
        }
        let Bisection { fails, works } = match (self.bisection, outcome) {
            (Some(known), Ok(())) => Bisection { works: goal.range, ..known },
            (Some(known), Err(_)) => Bisection { fails: goal.range, ..known },
            (None, Err(PathError::Unreachable | PathError::GoalBlocked)) if goal.partial => {
                self.best.clear();
                self.best.push(Waypoint::new(start));
                let fails = if goal.in_sight { 0.0 } else { goal.range };
                Bisection { fails, works: start.distance(goal.center) }
            }
            (None, _) => return self.stage = Stage::Done(outcome),
        };
        let range = fails.midpoint(works);
        let is_open = (works - fails).abs() > 2.0 * walkable.size.tolerance();
        if !is_open || [fails, works].contains(&range) {
            return self.stage = Stage::Done(Ok(()));
        }
        self.bisection = Some(Bisection { fails, works });
        let measure = if goal.measure == Measure::Beyond { goal.measure } else { Measure::Within };
        self.attempt(start, Goal { range, measure, in_sight: false, ..goal }, walkable, terrain);
    }
}
