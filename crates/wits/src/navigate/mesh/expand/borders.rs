//! How a search passes between grounds of different cost.
//!
//! Cones stop at a border. The vertices of the border, and points along it, become roots. The points
//! come from halving each edge, more often near the places where the path must turn or end, since
//! there a crossing that is a little off costs the most.

use glam::DVec2;

use super::Expansion;
use super::arrivals::Arrival;
use crate::base::MinMax;
use crate::navigate::mesh::frontier::{Cone, Place};
use crate::navigate::mesh::plane::{nearest_on_segment, side};
use crate::navigate::mesh::{NONE, NavMesh};

/// The greatest distance between points, as a share of their distance from where a path turns.
const SPACING: f64 = 0.5;
/// Points are no closer than the distance that costs this share of the whole path.
const FINEST: f64 = 0.02;
/// The most times that an edge is halved.
const MAX_DEPTH: u32 = 16;

/// The middle of a stretch of border.
#[derive(Clone, Copy, Debug)]
pub(in crate::navigate::mesh) struct Crossing {
    /// An exact `f32` in the cheaper polygon, so that a leg along the border stays out of the dearer
    /// one. `None` if that polygon is too thin to have one.
    point: Option<DVec2>,
    /// The edge, as the cheaper polygon has it.
    pub edge: u32,
    is_whole_edge: bool,
    /// The crossings of the two halves of the stretch, or `NONE`.
    halves: [u32; 2],
}

/// The crossings that a search has come to.
#[derive(Clone, Debug, Default)]
pub(in crate::navigate::mesh) struct Crossings {
    pub all: Vec<Crossing>,
    /// For each edge, the crossing in its middle. It is never cleared: an entry counts only if that
    /// crossing agrees.
    middles: Vec<u32>,
}

impl Crossings {
    pub fn reset(&mut self, edge_count: usize) {
        self.all.clear();
        self.middles.resize(edge_count, NONE);
    }

    /// The crossing of a stretch, which is a half of another or the whole edge.
    fn of(&mut self, mesh: &NavMesh, edge: u32, half: Option<(u32, usize)>, middle: DVec2) -> u32 {
        let known = match half {
            Some((whole, half)) => self.all[whole as usize].halves[half],
            None => self.middles[edge as usize],
        };
        let is_it = |it: &Crossing| it.edge == edge && it.is_whole_edge == half.is_none();
        if self.all.get(known as usize).is_some_and(is_it) {
            return known;
        }
        let added = self.all.len() as u32;
        match half {
            Some((whole, half)) => self.all[whole as usize].halves[half] = added,
            None => self.middles[edge as usize] = added,
        }
        let (from, to) = mesh.ends(edge);
        let step =
            (to - from).normalize().perp() * middle.abs().max_element() * f64::from(f32::EPSILON);
        let mut tries =
            [0.0, 0.5, 1.0].into_iter().map(|steps| (middle + step * steps).as_vec2().as_dvec2());
        let point = tries.find(|&point| mesh.contains(mesh.edge(edge).polygon, point));
        self.all.push(Crossing { point, edge, is_whole_edge: half.is_none(), halves: [NONE; 2] });
        added
    }
}

/// A root's look at one edge of a border.
struct Look {
    /// The edge, as the cheaper polygon has it.
    edge: u32,
    /// The polygon on the far side.
    beyond: u32,
    /// The sides of the cone. A root that stands on the border has none.
    rays: Option<[(DVec2, DVec2); 2]>,
    /// The least distance between points.
    finest: f64,
}

impl<const MIXED: bool> Expansion<'_, MIXED> {
    /// Whether a cone goes on through its edge. It stops at a border, and where others beat it.
    pub fn goes_on(&mut self, cone: Cone) -> bool {
        let (from, to) = self.mesh.ends(cone.edge);
        self.weight = self.goal.costs.of(self.mesh, self.mesh.edge(cone.edge).polygon);
        let is_border = self.cost_beyond(cone.edge) != self.weight;
        let (length, offset) = (from.distance(to), self.root.point - from);
        let root = DVec2::new((to - from).dot(offset), (to - from).perp_dot(offset)) / length;
        let seen = self.seen_shares(cone).map(|share| share * length);
        let mut arrival = Arrival { root, lead: self.root.cost / self.weight, seen };
        let mut edge = cone.edge;
        // Where the cost is the same on both sides, the cones from both are compared.
        if !is_border && from.to_array() > to.to_array() {
            edge = self.mesh.edge(edge).twin;
            (arrival.root.x, arrival.seen) =
                (length - root.x, [length - seen[1], length - seen[0]]);
        }
        let mut looks = 0;
        let is_admitted = self.frontier.arrivals.admit(edge, arrival, &mut looks);
        self.frontier.debt += looks / 16;
        if is_admitted && is_border {
            self.see_border(cone.edge, Some(cone));
        }
        is_admitted && !is_border
    }

    /// Reaches the points of a border that are in a cone, or all of them if the root stands on it.
    pub fn see_border(&mut self, edge: u32, cone: Option<Cone>) {
        let (mesh, costs) = (self.mesh, &self.goal.costs);
        let twin = mesh.edge(edge).twin;
        let beyond = mesh.edge(twin).polygon;
        let whole_cost = self.root.cost + self.goal.least_cost_from(self.root.point);
        let look = Look {
            edge: if self.weight < costs.of(mesh, beyond) { edge } else { twin },
            beyond,
            rays: cone.map(|cone| [cone.right, cone.left].map(|through| self.ray(through))),
            finest: FINEST * whole_cost / self.weight.at_least(costs.of(mesh, beyond)),
        };
        self.see_stretch(&look, mesh.ends(look.edge), None, 0);
    }

    fn see_stretch(
        &mut self,
        look: &Look,
        (from, to): (DVec2, DVec2),
        half: Option<(u32, usize)>,
        depth: u32,
    ) {
        let misses = |points: &[DVec2]| {
            look.rays.is_some_and(|[right, left]| {
                points.iter().all(|&point| side(right.0, right.1, point) < 0.0)
                    || points.iter().all(|&point| side(left.0, left.1, point) > 0.0)
            })
        };
        if misses(&[from, to]) {
            return;
        }
        self.frontier.debt += 1;
        let middle = from.midpoint(to);
        let crossing = self.frontier.crossings.of(self.mesh, look.edge, half, middle);
        let point = self.frontier.crossings.all[crossing as usize].point;
        if let Some(point) = point.filter(|&point| !misses(&[point])) {
            self.walk_to(Place::Crossing(crossing), point);
        }
        let spacing = from.distance(middle);
        if depth < MAX_DEPTH
            && spacing > look.finest
            && self.turns_near(look, (from, to), spacing / SPACING)
        {
            self.see_stretch(look, (from, middle), Some((crossing, 0)), depth + 1);
            self.see_stretch(look, (middle, to), Some((crossing, 1)), depth + 1);
        }
    }

    /// Whether a path that crosses a stretch may have a waypoint within `reach` of it.
    fn turns_near(&self, look: &Look, (from, to): (DVec2, DVec2), reach: f64) -> bool {
        let mesh = self.mesh;
        let is_near =
            |point| nearest_on_segment(from, to, point).distance_squared(point) < reach * reach;
        let ends = <[DVec2; 2]>::from(mesh.ends(look.edge));
        let turns = mesh
            .sides(look.beyond)
            .filter(|&it| mesh.edge(it).at_corner || mesh.edge(it).at_border);
        look.rays.is_some() && is_near(self.root.point)
            || is_near(self.goal.point)
            || turns
                .map(|edge| mesh.point(edge))
                .any(|point| !ends.contains(&point) && is_near(point))
            || self.targets(look.beyond).any(|(_, point)| is_near(point))
    }

    /// Casts cones from a crossing, to the side that the path did not come from.
    pub fn pass_border(&mut self, crossing: u32) {
        let (mesh, cheap) = (self.mesh, self.frontier.crossings.all[crossing as usize].edge);
        let was_cheap = self.root.weight == self.goal.costs.of(mesh, mesh.edge(cheap).polygon);
        self.stands_on = if was_cheap { mesh.edge(cheap).twin } else { cheap };
        self.look_across(mesh.edge(self.stands_on).polygon, |_| 1.0);
    }

    /// Casts cones every way from a vertex of a border.
    pub fn turn_at_border(&mut self, first: u32) {
        for edge in self.mesh.sector(first) {
            self.look_across(self.mesh.edge(edge).polygon, |_| 1.0);
        }
    }

    /// Reaches the start of an edge if costs differ around it, and says whether they do.
    pub fn see_border_vertex(&mut self, edge: u32) -> bool {
        let (mesh, costs) = (self.mesh, &self.goal.costs);
        let mut fan = mesh.fan(mesh.vertices[mesh.edge(edge).vertex as usize].first);
        let differs = fan.any(|edge| costs.of(mesh, mesh.edge(edge).polygon) != self.weight);
        if differs {
            // Solid ground may part the polygons around a vertex, and each part is a place of its own.
            self.walk_to(Place::Border(mesh.sector(edge).next().unwrap_or(edge)), mesh.point(edge));
        }
        differs
    }
}
