//! The search for the shortest path across a navmesh, in slices of counted work.

mod flood;

use glam::Vec3;

use super::expand::{Expansion, Goal};
use super::frontier::{Cone, Frontier, Place, Root};
use super::locate::MeshPoint;
use super::plane::{flat, raised, side};
use super::{NONE, NavMesh};
use crate::base::MinMax;
use crate::navigate::{Filter, Path, PathError, PathQuery, Waypoint};

/// The looks at a point of a border, or at a polygon near the goal, that make one unit of work.
const LOOKS_IN_A_UNIT: u32 = 2;

/// Finds the cheapest path across a [`NavMesh`], at any angle, and keeps off solid ground.
///
/// The path is exact where all ground costs the same, and otherwise within about 1% of the cheapest.
///
/// A search can be paused, cloned and resumed, and gives the same path for the same total work
/// however it is sliced. Keep one and reuse it: it stops allocating once it has grown.
///
/// ```
/// use wits::Vec3;
/// use wits::navigate::{MeshSearch, NavMesh, Path, PathQuery};
///
/// let at = |x, z| Vec3::new(x, 0.0, z);
/// let bend = [at(0., 0.), at(5., 0.), at(4., 1.), at(0., 1.), at(5., 5.), at(4., 5.)];
/// let mesh = NavMesh::new(&bend, [[0, 1, 2, 3], [1, 4, 5, 2]])?;
/// let mut path = Path::default();
/// MeshSearch::default().find(&mesh, PathQuery::new(at(0., 1.), at(4., 4.)), &mut path)?;
/// assert_eq!((path.waypoints[1].position, path.cost), (at(4., 1.), 7.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MeshSearch {
    query: Option<PathQuery>,
    filter: Filter,
    /// The points at which the path may end.
    wanted: Vec<Vec3>,
    /// That of the mesh that it runs on.
    fingerprint: Option<u64>,
    start: MeshPoint,
    goal: Goal,
    frontier: Frontier,
    work: u64,
    outcome: Option<Result<(), PathError>>,
    /// Empty until a path is found.
    found: Path,
}

impl MeshSearch {
    /// Sets the walker's own costs and closed links, for all searches that start from now on. A
    /// search that is under way starts again if the filter differs.
    pub fn set_filter(&mut self, filter: &Filter) {
        if self.filter != *filter {
            self.filter.clone_from(filter);
            self.fingerprint = self.fingerprint.filter(|_| self.outcome.is_some());
        }
    }

    /// Finds a path in one call and writes it into `path`, which an error leaves empty.
    pub fn find(
        &mut self,
        mesh: &NavMesh,
        query: PathQuery,
        path: &mut Path,
    ) -> Result<(), PathError> {
        self.start(mesh, query);
        loop {
            let mut budget = u32::MAX;
            if let Some(outcome) = self.advance(mesh, &mut budget) {
                self.write_path(path);
                return outcome;
            }
        }
    }

    /// Begins a search, and drops any that was under way.
    pub fn start(&mut self, mesh: &NavMesh, query: PathQuery) {
        self.start_any(mesh, query, &[query.to]);
    }

    /// Begins a search that ends at one of `ends`: the one for which the path, and a straight line on
    /// to `query.to`, are shortest.
    pub(crate) fn start_any(&mut self, mesh: &NavMesh, query: PathQuery, ends: &[Vec3]) {
        ends.clone_into(&mut self.wanted);
        self.restart(mesh, query);
    }

    fn restart(&mut self, mesh: &NavMesh, query: PathQuery) {
        self.query = Some(query);
        self.fingerprint = Some(mesh.fingerprint);
        self.work = 0;
        self.found.waypoints.clear();
        self.found.cost = 0.0;
        self.outcome = self.prepare(mesh, query).err().map(Err);
    }

    /// Works until the search ends or `budget` is used up, and subtracts the work done.
    ///
    /// A unit of work is about one polygon crossed. `None` means that there is more to do. An end
    /// off the mesh, or on another island, takes no work. Given a mesh other than the one it
    /// started on, the search starts again; one that never started is `Unreachable`.
    pub fn advance(&mut self, mesh: &NavMesh, budget: &mut u32) -> Option<Result<(), PathError>> {
        let Some(query) = self.query else { return Some(Err(PathError::Unreachable)) };
        if self.fingerprint != Some(mesh.fingerprint) {
            self.restart(mesh, query);
        }
        while self.outcome.is_none() && *budget > 0 {
            *budget -= 1;
            self.work += 1;
            if self.goal.costs.are_mixed {
                self.step::<true>(mesh)
            } else {
                self.step::<false>(mesh)
            }
        }
        self.outcome
    }

    /// The work done since the search started.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Writes the path that was found into `path`, or empties it if there is none yet.
    ///
    /// Waypoints are at the height of the ground. The cost is the length seen from above, weighted by
    /// the cost of the ground, plus the costs of the links taken.
    pub fn write_path(&self, path: &mut Path) {
        path.waypoints.clone_from(&self.found.waypoints);
        path.cost = self.found.cost;
    }

    fn prepare(&mut self, mesh: &NavMesh, query: PathQuery) -> Result<(), PathError> {
        let is_open = |spot: &MeshPoint| {
            !mesh.is_solid(spot.polygon) || mesh.polygons_at(*spot).any(|it| !mesh.is_solid(it))
        };
        let start = mesh.locate(query.from).filter(is_open).ok_or(PathError::StartBlocked)?;
        self.goal.costs.set(mesh, &self.filter);
        self.goal.counts_link_lengths = false;
        let Goal { point, ends, .. } = &mut self.goal;
        ends.clear();
        ends.extend(self.wanted.iter().filter_map(|end| mesh.locate(*end)).filter(is_open));
        if ends.is_empty() {
            return Err(PathError::GoalBlocked);
        }
        ends.retain(|end| mesh.share_island(start, *end));
        *point = match ends[..] {
            [] => return Err(PathError::Unreachable),
            [only] => only.point,
            _ => flat(query.to),
        };
        self.set_out(mesh, start);
        if let [only] = self.goal.ends[..] {
            let limit = start.point.distance(only.point);
            self.frontier.debt += self.goal.costs.measure_depth(mesh, only, limit);
        }
        // After the last shortcut that a path takes, the straight line bounds the rest.
        let walk_from = |end: MeshPoint| self.goal.least_walk_from(end.point);
        self.goal.by_shortcut = (mesh.links.iter())
            .filter(|link| self.filter.allows(link.id))
            .map(|link| (f64::from(link.cost) + walk_from(link.to), walk_from(link.from)))
            .filter_map(|(by_link, on_foot)| (by_link < on_foot).then_some(by_link))
            .fold(f64::INFINITY, f64::at_most);
        Ok(())
    }

    /// Indexes the goal's ends, and puts the start on the frontier.
    fn set_out(&mut self, mesh: &NavMesh, start: MeshPoint) {
        let Goal { ends, ranks, .. } = &mut self.goal;
        ranks.clear();
        for (end, index) in ends.iter().zip(0..) {
            ranks.extend(mesh.polygons_at(*end).map(|at| (mesh.polygon(at).ranks.start, index)));
        }
        ranks.sort_unstable();
        self.start = start;
        self.frontier.reset(mesh, &self.goal);
        let (place, point) = (Place::Start, start.point);
        let first = self.frontier.reach(Root {
            point,
            cost: 0.0,
            weight: 0.0,
            place,
            parent: NONE,
            is_beaten: false,
        });
        self.frontier.held = first.map(Cone::around);
    }

    #[inline]
    fn step<const MIXED: bool>(&mut self, mesh: &NavMesh) {
        if MIXED && self.frontier.debt >= LOOKS_IN_A_UNIT {
            self.frontier.debt -= LOOKS_IN_A_UNIT;
            return;
        }
        match self.frontier.pop() {
            Some(cone) => self.follow::<MIXED>(mesh, cone),
            None => self.outcome = Some(Err(PathError::Unreachable)),
        }
    }

    #[inline(always)]
    fn follow<const MIXED: bool>(&mut self, mesh: &NavMesh, cone: Cone) {
        let root = self.frontier.roots[cone.root as usize];
        if root.is_beaten {
            return;
        }
        let mut expansion =
            Expansion::<MIXED>::new(mesh, &self.goal, &mut self.frontier, cone.root);
        match root.place {
            _ if cone.edge != NONE => expansion.cross(cone),
            Place::Corner(vertex) => expansion.turn_corner(vertex),
            Place::Border(edge) => expansion.turn_at_border(edge),
            Place::Crossing(crossing) => expansion.pass_border(crossing),
            Place::Start => expansion.look_around(self.start),
            Place::LinkStart(link) if !self.filter.allows(mesh.links[link as usize].id) => {}
            Place::LinkStart(link) => expansion.take_link(link),
            Place::LinkEnd(link) => expansion.look_around(mesh.links[link as usize].to),
            Place::End(_) => self.finish(mesh, root),
        }
    }

    /// Follows the roots back from the goal, leaving out those that change nothing.
    fn finish(&mut self, mesh: &NavMesh, goal: Root) {
        let roots = &self.frontier.roots;
        let parent = |root: &Root| roots.get(root.parent as usize).copied();
        let mut after = goal.point;
        for root in std::iter::successors(Some(goal), parent) {
            let before = parent(&root).map_or(root.point, |before| before.point);
            let goes_straight = (root.point - before).dot(after - root.point) > 0.0
                && side(before, root.point, after) == 0.0;
            let waypoint = match root.place {
                Place::Start => Waypoint::new(self.start.position()),
                Place::End(end) => Waypoint::new(self.goal.ends[end as usize].position()),
                Place::Corner(_) | Place::Border(_) | Place::Crossing(_) if goes_straight => {
                    continue;
                }
                Place::Corner(vertex) => Waypoint::new(mesh.vertices[vertex as usize].position),
                Place::Border(edge) => Waypoint::new(mesh.position(edge)),
                Place::Crossing(crossing) => {
                    let edge = mesh.edge(self.frontier.crossings.all[crossing as usize].edge);
                    Waypoint::new(raised(root.point, mesh.ground_height(edge.polygon, root.point)))
                }
                Place::LinkStart(link) => Waypoint::new(mesh.links[link as usize].from.position()),
                Place::LinkEnd(link) => {
                    let link = &mesh.links[link as usize];
                    Waypoint { position: link.to.position(), link: Some(link.id) }
                }
            };
            self.found.waypoints.push(waypoint);
            after = root.point;
        }
        let waypoints = &mut self.found.waypoints;
        waypoints.reverse();
        if waypoints.len() > 2 {
            waypoints.dedup_by(|next, last| next.link.is_none() && next.position == last.position);
        }
        self.found.cost = goal.cost;
        self.outcome = Some(Ok(()));
    }
}
