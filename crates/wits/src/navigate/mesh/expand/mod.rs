//! One step of the any-angle search: look around a root, or push a cone through a polygon.
//!
//! This is Polyanya (Cui, Harabor and Grastien, 2017), except that a corner waits in the queue by
//! itself and casts its cones only when its turn comes. Every search ends: a place gets a new root
//! only for a lower cost, and a cone moves strictly away from its root.

mod arrivals;
mod borders;
mod costs;

use std::ops::Range;

use glam::DVec2;

pub(super) use self::arrivals::Arrivals;
pub(super) use self::borders::Crossings;
use self::costs::Costs;
use super::frontier::{Cone, Frontier, ONWARD, Place, Root};
use super::locate::MeshPoint;
use super::navmesh::{Bend, Vertex};
use super::plane::{nearest_on_segment, side};
use super::{NONE, NavMesh};
use crate::base::MinMax;

/// Where a search is going.
#[derive(Clone, Debug, Default)]
pub(super) struct Goal {
    /// What the search heads for.
    pub point: DVec2,
    /// Where a path may end. The straight line on from there to `point` counts toward its cost.
    pub ends: Vec<MeshPoint>,
    /// The rank of each polygon that holds an end, with the index of that end. Sorted.
    pub ranks: Vec<(u32, u32)>,
    /// The least that a way to it costs if it takes a link that saves on walking.
    pub by_shortcut: f64,
    pub costs: Costs,
    /// A link costs its length on the ground, in place of its own cost.
    pub counts_link_lengths: bool,
}

impl Goal {
    /// The least that the way on from a point costs if it takes no shortcut.
    #[inline]
    pub fn least_walk_from(&self, point: DVec2) -> f64 {
        let distance = point.distance(self.point);
        self.costs.at_least(distance, [point, self.point]) + self.costs.surcharge(|| distance)
    }

    #[inline]
    pub fn least_cost_from(&self, point: DVec2) -> f64 {
        self.least_walk_from(point).at_most(self.by_shortcut)
    }

    /// The ends in the polygons with these ranks.
    #[inline]
    fn ends_in(&self, ranks: Range<u32>) -> impl Iterator<Item = u32> {
        let first = self.ranks.partition_point(|(rank, _)| *rank < ranks.start);
        self.ranks[first..].iter().take_while(move |(rank, _)| *rank < ranks.end).map(|it| it.1)
    }
}

/// A search at work on one root. Unless costs are `MIXED`, it need not look for borders.
pub(super) struct Expansion<'a, const MIXED: bool> {
    mesh: &'a NavMesh,
    goal: &'a Goal,
    frontier: &'a mut Frontier,
    index: u32,
    root: Root,
    /// The cost of a unit of distance in the ground at hand.
    weight: f64,
    /// The edge of a border that the root is a point of, or `NONE`.
    stands_on: u32,
}

impl<'a, const MIXED: bool> Expansion<'a, MIXED> {
    #[inline]
    pub fn new(mesh: &'a NavMesh, goal: &'a Goal, frontier: &'a mut Frontier, index: u32) -> Self {
        Self {
            mesh,
            goal,
            root: frontier.roots[index as usize],
            frontier,
            index,
            weight: goal.costs.least,
            stands_on: NONE,
        }
    }

    /// Casts cones every way from a root that stands on `spot`.
    pub fn look_around(&mut self, spot: MeshPoint) {
        for polygon in self.mesh.polygons_at(spot) {
            self.look_across(polygon, |_| 1.0);
        }
    }

    pub fn take_link(&mut self, index: u32) {
        let link = &self.mesh.links[index as usize];
        let length = || link.from.point.distance(link.to.point);
        let cost = if self.goal.counts_link_lengths { length() } else { link.cost.into() };
        let root = self.reach(Place::LinkEnd(index), link.to.point, cost);
        self.queue_root(root);
    }

    /// Casts cones into the shadow of a corner, which is all that its parent could not see.
    pub fn turn_corner(&mut self, vertex: u32) {
        let mesh = self.mesh;
        let vertex = &mesh.vertices[vertex as usize];
        if vertex.bend == Bend::AnyWay {
            for edge in mesh.fan(vertex.first) {
                self.look_across(mesh.edge(edge).polygon, |_| 1.0);
            }
            return;
        }
        let (from, corner) = (self.parent_point(), self.root.point);
        let turns_left = side(from, corner, vertex.walls[1].as_dvec2()) > 0.0;
        let shade = |point| side(from, corner, point) * if turns_left { 1.0 } else { -1.0 };
        // Sweep from the wall that casts the shadow to the edge of the light.
        let mut edge = if turns_left { vertex.last } else { vertex.first };
        loop {
            self.look_across(mesh.edge(edge).polygon, shade);
            let spoke = if turns_left { edge } else { mesh.previous(edge) };
            let tip = if turns_left { mesh.next(edge) } else { spoke };
            let twin = mesh.edge(spoke).twin;
            if twin == NONE || shade(mesh.point(tip)) <= 0.0 {
                return;
            }
            edge = if turns_left { mesh.next(twin) } else { twin };
        }
    }

    /// Looks across a polygon that holds the root, wherever `shade` is not negative.
    fn look_across(&mut self, polygon: u32, shade: impl Fn(DVec2) -> f64) {
        let mesh = self.mesh;
        if MIXED {
            self.weight = self.goal.costs.of(mesh, polygon);
            if self.weight.is_infinite() {
                return;
            }
        }
        self.see_targets(polygon, |_| true);
        for edge in mesh.sides(polygon) {
            let (from, to) = mesh.ends(edge);
            let shade_from = shade(from);
            if shade_from >= 0.0 && from != self.root.point {
                self.see_vertex(edge);
            }
            if !self.is_worth_crossing(edge) {
                continue;
            }
            if edge == self.stands_on || side(from, to, self.root.point) <= 0.0 {
                if MIXED && mesh.edge(edge).at_border && self.cost_beyond(edge) > self.weight {
                    self.see_border(edge, None);
                }
                continue;
            }
            let shade_to = shade(to);
            if shade_from > 0.0 || shade_to > 0.0 {
                let right = if shade_from < 0.0 { ONWARD } else { edge };
                let left = if shade_to < 0.0 { ONWARD } else { mesh.next(edge) };
                self.queue_cone(Cone { root: self.index, edge, right, left });
            }
        }
    }

    /// Pushes a cone through the polygon beyond its edge.
    pub fn cross(&mut self, cone: Cone) {
        let mesh = self.mesh;
        if MIXED && !self.goes_on(cone) {
            return;
        }
        let entry = mesh.edge(cone.edge).twin;
        let polygon = mesh.edge(entry).polygon;
        let sides = mesh.sides(polygon);
        let next = |edge: u32| if edge + 1 == sides.end { sides.start } else { edge + 1 };
        let (right, left) = (self.ray(cone.right), self.ray(cone.left));
        let past_right = |point| side(right.0, right.1, point);
        let past_left = |point| side(left.0, left.1, point);
        self.see_targets(polygon, |point| past_right(point) >= 0.0 && past_left(point) <= 0.0);

        // The far vertices come in order: right of the cone, inside it, and left of it.
        let mut edge = next(entry);
        while next(edge) != entry {
            let offset = past_right(mesh.point(next(edge)));
            if offset > 0.0 {
                break;
            }
            edge = next(edge);
            if offset == 0.0 {
                self.see_vertex(edge);
            }
        }
        let (mut right, mut latest, mut count) = (cone.right, None, 0);
        let mut offset = -1.0;
        while offset < 0.0 {
            let end = next(edge);
            offset = if end == entry { 1.0 } else { past_left(mesh.point(end)) };
            if self.is_worth_crossing(edge) {
                let left = if offset < 0.0 { end } else { cone.left };
                if let Some(earlier) = latest.replace(Cone { edge, right, left, ..cone }) {
                    self.queue_cone(earlier);
                }
                count += 1;
            }
            if offset <= 0.0 {
                self.see_vertex(end);
            }
            (edge, right) = (end, end);
        }
        while offset == 0.0 && next(edge) != entry {
            edge = next(edge);
            offset = past_left(mesh.point(edge));
            if offset == 0.0 {
                self.see_vertex(edge);
            }
        }
        match latest {
            Some(last) if count > 1 => self.queue_cone(last),
            // A cone that does not fork goes straight on, which costs less than queueing it.
            only => self.frontier.held = only,
        }
    }

    fn parent_point(&self) -> DVec2 {
        self.frontier.roots[self.root.parent as usize].point
    }

    /// Two points that give the line and direction of one side of a cone.
    #[inline]
    fn ray(&self, through: u32) -> (DVec2, DVec2) {
        match through {
            ONWARD => (self.parent_point(), self.root.point),
            edge => (self.root.point, self.mesh.point(edge)),
        }
    }

    /// The cost of the ground beyond an edge that is no wall.
    #[inline]
    fn cost_beyond(&self, edge: u32) -> f64 {
        self.goal.costs.of(self.mesh, self.mesh.edge(self.mesh.edge(edge).twin).polygon)
    }

    #[inline]
    fn is_worth_crossing(&self, index: u32) -> bool {
        let edge = self.mesh.edge(index);
        if edge.twin == NONE || MIXED && edge.at_border && self.cost_beyond(index).is_infinite() {
            return false;
        }
        if !edge.into_pocket
            || MIXED && self.goal.costs.may_gain_beyond(self.mesh, index, self.weight)
        {
            return true;
        }
        let pocket = &self.mesh.polygon(self.mesh.edge(edge.twin).polygon).ranks;
        self.goal.ends_in(pocket.clone()).next().is_some()
    }

    /// The ends of the path and the starts of links that are in a polygon.
    #[inline]
    fn targets(&self, index: u32) -> impl Iterator<Item = (Place, DVec2)> + use<'a, MIXED> {
        let (mesh, goal) = (self.mesh, self.goal);
        let polygon = mesh.polygon(index);
        let ends = goal.ends_in(polygon.ranks.start..polygon.ranks.start + 1);
        let links = polygon.starts_link.then(|| mesh.links_from(index)).into_iter().flatten();
        (ends.map(|end| (Place::End(end), goal.ends[end as usize].point)))
            .chain(links.map(|link| (Place::LinkStart(link), mesh.links[link as usize].from.point)))
    }

    #[inline]
    fn see_targets(&mut self, polygon: u32, in_view: impl Fn(DVec2) -> bool) {
        let it = self.mesh.polygon(polygon);
        if !it.starts_link && self.goal.ends_in(it.ranks.start..it.ranks.start + 1).next().is_none()
        {
            return;
        }
        let seen = self.targets(polygon).filter(|&(_, point)| in_view(point));
        seen.for_each(|(place, point)| self.walk_to(place, point));
    }

    /// Reaches the start of an edge. A corner that casts no shadow from here is still recorded,
    /// since that rules out every dearer way to it.
    #[inline]
    fn see_vertex(&mut self, index: u32) {
        let edge = self.mesh.edge(index);
        if MIXED && edge.at_border && self.see_border_vertex(index) || !edge.at_corner {
            return;
        }
        let point = edge.point.as_dvec2();
        let root = self.reach(Place::Corner(edge.vertex), point, self.cost_to(point));
        let vertex = &self.mesh.vertices[edge.vertex as usize];
        self.queue_root(root.filter(|_| casts_shadow(vertex, self.root.point, point)));
    }

    #[inline]
    fn cost_to(&self, point: DVec2) -> f64 {
        self.weight * self.root.point.distance(point)
    }

    /// Reaches a place that is in view.
    fn walk_to(&mut self, place: Place, point: DVec2) {
        let root = self.reach(place, point, self.cost_to(point));
        self.queue_root(root);
    }

    #[inline]
    fn reach(&mut self, place: Place, point: DVec2, step: f64) -> Option<u32> {
        let (cost, weight, parent) = (self.root.cost + step, self.weight, self.index);
        self.frontier.reach(Root { point, cost, weight, place, parent, is_beaten: false })
    }

    #[inline]
    fn queue_root(&mut self, root: Option<u32>) {
        if let Some(root) = root {
            let Root { point, cost, .. } = self.frontier.roots[root as usize];
            self.frontier.push(cost + self.goal.least_cost_from(point), Cone::around(root));
        }
    }

    /// The part of its edge that a cone sees, as shares of the way along it.
    #[inline]
    fn seen_shares(&self, cone: Cone) -> [f64; 2] {
        let [right, left] = [cone.right, cone.left].map(|through| {
            let (start, end) = self.ray(through);
            share_at(self.root.point, end - start, self.mesh.ends(cone.edge))
        });
        // These drop a NaN, which a cone that runs along its edge can give.
        let left = left.at_most(1.0).at_least(0.0);
        [right.at_least(0.0).at_most(left), left]
    }

    /// Queues a cone by the shortest way from the root, through the part of the edge that it
    /// sees, to the goal.
    fn queue_cone(&mut self, cone: Cone) {
        let root = self.root.point;
        let (from, to) = self.mesh.ends(cone.edge);
        let along = to - from;
        let mut goal = self.goal.point;
        // A goal on the root's side of the edge is as far as its mirror image.
        let near_side = along.perp_dot(goal - from);
        if near_side > 0.0 {
            goal -= along.perp() * (2.0 * near_side / along.length_squared());
        }
        let [right, left] = self.seen_shares(cone);
        let share = share_at(root, goal - root, (from, to)).at_least(right).at_most(left);
        let gate = from + along * share;
        let costs = &self.goal.costs;
        let nearest = || root.distance(nearest_on_segment(from, to, root));
        let mut rest =
            costs.at_least(root.distance(gate) + gate.distance(goal), [root, self.goal.point]);
        if MIXED {
            rest += costs.surcharge(|| nearest_on_segment(from, to, goal).distance(goal));
        }
        if MIXED && self.weight > costs.usual {
            rest += (self.weight - costs.usual) * nearest();
        }
        if self.goal.by_shortcut < rest {
            rest = rest.at_most(self.weight * nearest() + self.goal.by_shortcut);
        }
        self.frontier.push(self.root.cost + rest, cone);
    }
}

/// How far along an edge a ray meets its line, as a share of its length.
#[inline]
fn share_at(start: DVec2, direction: DVec2, (from, to): (DVec2, DVec2)) -> f64 {
    direction.perp_dot(start - from) / direction.perp_dot(to - from)
}

/// Whether there is ground behind a corner that cannot be seen from `from`.
#[inline]
fn casts_shadow(vertex: &Vertex, from: DVec2, corner: DVec2) -> bool {
    vertex.bend == Bend::AnyWay
        || side(from, corner, vertex.walls[0].as_dvec2()) < 0.0
        || side(from, corner, vertex.walls[1].as_dvec2()) > 0.0
}
