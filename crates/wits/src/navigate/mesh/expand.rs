//! One step of the any-angle search: look around a root, or push a cone through a polygon.
//!
//! This is Polyanya (Cui, Harabor and Grastien, 2017), except that a corner waits in the queue by
//! itself and casts its cones only when its turn comes. Every search ends: a place gets a new root
//! only for a lower cost, and a cone moves strictly away from its root.

use std::ops::Range;

use glam::DVec2;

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
    /// The least that a way to it costs if it takes a link that is cheaper than its length.
    pub by_shortcut: f64,
}

impl Goal {
    /// The ends in the polygons with these ranks.
    #[inline]
    fn ends_in(&self, ranks: Range<u32>) -> impl Iterator<Item = u32> {
        let first = self.ranks.partition_point(|(rank, _)| *rank < ranks.start);
        self.ranks[first..].iter().take_while(move |(rank, _)| *rank < ranks.end).map(|it| it.1)
    }
}

/// A search at work on one root.
pub(super) struct Expansion<'a> {
    mesh: &'a NavMesh,
    goal: &'a Goal,
    frontier: &'a mut Frontier,
    index: u32,
    root: Root,
}

impl<'a> Expansion<'a> {
    #[inline]
    pub fn new(mesh: &'a NavMesh, goal: &'a Goal, frontier: &'a mut Frontier, index: u32) -> Self {
        Self { mesh, goal, root: frontier.roots[index as usize], frontier, index }
    }

    /// Casts cones every way from a root that stands on `spot`.
    pub fn look_around(&mut self, spot: MeshPoint) {
        for polygon in self.mesh.polygons_at(spot) {
            self.look_across(polygon, |_| 1.0);
        }
    }

    pub fn take_link(&mut self, index: u32) {
        let link = &self.mesh.links[index as usize];
        self.queue_root(Place::LinkEnd(index), link.to.point, link.cost.into());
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
        self.see_targets(polygon, |_| true);
        for edge in mesh.sides(polygon) {
            let (from, to) = mesh.ends(edge);
            let shade_from = shade(from);
            if shade_from >= 0.0 && from != self.root.point {
                self.see_vertex(edge);
            }
            if !self.is_worth_crossing(edge) || side(from, to, self.root.point) <= 0.0 {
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

    #[inline]
    fn is_worth_crossing(&self, edge: u32) -> bool {
        let edge = self.mesh.edge(edge);
        if !edge.into_pocket {
            return edge.twin != NONE;
        }
        let pocket = &self.mesh.polygon(self.mesh.edge(edge.twin).polygon).ranks;
        self.goal.ends_in(pocket.clone()).next().is_some()
    }

    /// Reaches the goal and the starts of links, if they are in this polygon and in view.
    #[inline]
    fn see_targets(&mut self, index: u32, in_view: impl Fn(DVec2) -> bool) {
        let (mesh, goal) = (self.mesh, self.goal);
        let polygon = mesh.polygon(index);
        for end in goal.ends_in(polygon.ranks.start..polygon.ranks.start + 1) {
            let point = goal.ends[end as usize].point;
            if in_view(point) {
                self.queue_root(Place::End(end), point, self.root.point.distance(point));
            }
        }
        if polygon.starts_link {
            for link in mesh.links_from(index) {
                let point = mesh.links[link as usize].from.point;
                if in_view(point) {
                    self.queue_root(Place::LinkStart(link), point, self.root.point.distance(point));
                }
            }
        }
    }

    /// Reaches the start of an edge. A corner that casts no shadow from here is still recorded,
    /// since that rules out every dearer way to it.
    #[inline]
    fn see_vertex(&mut self, edge: u32) {
        let edge = self.mesh.edge(edge);
        if !edge.at_corner {
            return;
        }
        let point = edge.point.as_dvec2();
        let cost = self.root.cost + self.root.point.distance(point);
        if let Some(root) = self.frontier.reach(Place::Corner(edge.vertex), point, cost, self.index)
            && casts_shadow(&self.mesh.vertices[edge.vertex as usize], self.root.point, point)
        {
            self.frontier.push(cost + self.least_cost_from(point), Cone::around(root));
        }
    }

    fn queue_root(&mut self, place: Place, point: DVec2, step: f64) {
        let cost = self.root.cost + step;
        if let Some(root) = self.frontier.reach(place, point, cost, self.index) {
            self.frontier.push(cost + self.least_cost_from(point), Cone::around(root));
        }
    }

    fn least_cost_from(&self, point: DVec2) -> f64 {
        point.distance(self.goal.point).at_most(self.goal.by_shortcut)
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
        let share_at =
            |direction: DVec2| direction.perp_dot(root - from) / direction.perp_dot(along);
        let [right, left] = [cone.right, cone.left].map(|through| {
            let (start, end) = self.ray(through);
            share_at(end - start)
        });
        // `min` and `max` drop a NaN, which a cone that runs along its edge can give.
        let share = share_at(goal - root)
            .at_least(right.at_least(0.0))
            .at_most(left.at_most(1.0))
            .at_least(0.0);
        let gate = from + along * share;
        let mut rest = root.distance(gate) + gate.distance(goal);
        if self.goal.by_shortcut < rest {
            rest = rest
                .at_most(root.distance(nearest_on_segment(from, to, root)) + self.goal.by_shortcut);
        }
        self.frontier.push(self.root.cost + rest, cone);
    }
}

/// Whether there is ground behind a corner that cannot be seen from `from`.
#[inline]
fn casts_shadow(vertex: &Vertex, from: DVec2, corner: DVec2) -> bool {
    vertex.bend == Bend::AnyWay
        || side(from, corner, vertex.walls[0].as_dvec2()) < 0.0
        || side(from, corner, vertex.walls[1].as_dvec2()) > 0.0
}
