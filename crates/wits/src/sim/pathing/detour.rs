//! Leads a path round the props that stand on it.
//!
//! This is A* over the corners of obstacles, in which two corners are joined if the body can walk
//! straight between them. A line is tested only when the search would take it. The search begins with
//! the path's own waypoints, and learns of each prop that blocks a line. If that finds no way, as when
//! a prop plugs a door, it takes in the walls and links of an ever wider area.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::base::{ground, lift};
use crate::navigate::{Corner, Filter, LinkId, PathError, Waypoint};
use crate::scene::{Link, Prop, Terrain, Walkable};

/// The area is not widened once the search has this many corners of walls.
const MOST_WALL_CORNERS: usize = 2048;
/// About how many pairs of corners, or cells, take as long to look at as expanding a node.
const LOOKS_PER_UNIT: u32 = 16;
const NO_NODE: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Kind {
    /// A path may turn any way here.
    Waypoint,
    /// A path only turns round it. These are the directions of its outline.
    Corner([Vec2; 2]),
    /// The start of a link, with its cost. The next node is its far end.
    Link(LinkId, f32),
    End,
}

#[derive(Clone, Copy)]
struct Node {
    position: Vec3,
    kind: Kind,
    /// The cost from the start, the node before and the link from there. None until they are final.
    way: Option<(f32, u32, Option<LinkId>)>,
}

/// A line that is yet to be taken. The bits of costs sort as they do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    estimate: u32,
    cost: u32,
    to: u32,
    from: u32,
    is_tested: bool,
    link: Option<LinkId>,
}

#[derive(Default)]
pub(super) struct Detour {
    pub filter: Filter,
    nodes: Vec<Node>,
    reached: Vec<u32>,
    open: BinaryHeap<Reverse<Line>>,
    /// The bits of the position of each corner and prop that is known, and of the prop's radius.
    known: HashSet<[u32; 4]>,
    aim: Vec3,
    /// The center and the reach of the area whose walls and links are known.
    area: (Vec3, f32),
    wall_corners: usize,
    looks: u32,
}

impl Detour {
    /// Begins a search if a prop stands on `path`, and says whether one does. The new path ends at
    /// the one of `ends` for which it, and a straight line on to `aim`, are shortest.
    pub fn start(
        &mut self,
        path: &[Waypoint],
        (ends, aim): (&[Vec3], Vec3),
        walkable: &Walkable,
        terrain: &Terrain,
    ) -> bool {
        let mut legs = path.array_windows().filter(|[_, to]| to.link.is_none());
        let blocker = legs.find_map(|[from, to]| walkable.prop_between(from.position, to.position));
        let Some(blocker) = blocker else { return false };
        self.nodes.clear();
        self.reached.clear();
        self.open.clear();
        self.known.clear();
        (self.aim, self.wall_corners, self.looks) = (aim, 0, 0);
        self.area = (blocker.position, blocker.radius + walkable.radius + walkable.size.meter);
        self.add(path[0].position, Kind::Waypoint);
        for [from, to] in path.array_windows() {
            match to.link.and_then(|id| Some((id, terrain.links.get(&id)?))) {
                Some((id, link)) => self.add_link(id, link.cost, [from.position, to.position]),
                None => self.add(to.position, Kind::Waypoint),
            }
        }
        ends.iter().for_each(|end| self.add(*end, Kind::End));
        self.reach(0, (0.0, NO_NODE, None));
        true
    }

    /// Takes one line. Gives the work done, and the outcome once there is one. A path that is found
    /// replaces `path`.
    pub fn step(
        &mut self,
        walkable: &Walkable,
        terrain: &Terrain,
        path: &mut Vec<Waypoint>,
    ) -> (u32, Option<Result<(), PathError>>) {
        let outcome = match self.open.pop() {
            None => (!self.widen(walkable, terrain)).then_some(Err(PathError::Unreachable)),
            Some(Reverse(line)) if self.nodes[line.to as usize].way.is_some() => return (0, None),
            Some(Reverse(line)) if !line.is_tested => {
                self.test(line, walkable);
                None
            }
            Some(Reverse(Line { cost, to, from, link, .. })) => {
                self.reach(to, (f32::from_bits(cost), from, link));
                matches!(self.nodes[to as usize].kind, Kind::End).then(|| self.write(to, path))
            }
        };
        (1 + std::mem::take(&mut self.looks) / LOOKS_PER_UNIT, outcome)
    }

    /// Queues a line again at its true cost, unless it is blocked.
    fn test(&mut self, line: Line, walkable: &Walkable) {
        let [from, to] = [line.from, line.to].map(|at| self.nodes[at as usize].position);
        if !walkable.passes_walls(from, to) {
            return;
        }
        match walkable.prop_between(from, to) {
            Some(prop) => self.add_prop(prop, walkable),
            None => {
                self.queue(line.from, line.to, walkable.cost(from, to, &self.filter), true, None)
            }
        }
    }

    fn queue(&mut self, from: u32, to: u32, step: f32, is_tested: bool, link: Option<LinkId>) {
        let cost = self.nodes[from as usize].way.map_or(0.0, |(cost, ..)| cost) + step;
        let estimate = cost + ground(self.aim - self.nodes[to as usize].position).length();
        let (estimate, cost) = (estimate.to_bits(), cost.to_bits());
        self.open.push(Reverse(Line { estimate, cost, to, from, is_tested, link }));
    }

    /// Queues the line between two nodes, unless no shortest path could take it.
    fn offer(&mut self, from: u32, to: u32) {
        let [one, other] = [from, to].map(|at| &self.nodes[at as usize]);
        let along = ground(other.position - one.position);
        let grazes = |node: &Node| match node.kind {
            Kind::Corner([a, b]) => {
                along.perp_dot(a) * along.perp_dot(b) >= -0.02 * along.length_squared()
            }
            _ => true,
        };
        // The start and the ends may lie between a prop and the polygon round it.
        let is_loose = from == 0 || matches!(other.kind, Kind::End);
        self.looks += 1;
        if other.way.is_none() && (is_loose || grazes(one) && grazes(other)) {
            self.queue(from, to, along.length(), false, None);
        }
    }

    fn reach(&mut self, node: u32, way: (f32, u32, Option<LinkId>)) {
        self.nodes[node as usize].way = Some(way);
        self.reached.push(node);
        if let Kind::Link(id, cost) = self.nodes[node as usize].kind {
            return self.queue(node, node + 1, cost, true, Some(id));
        }
        (0..self.nodes.len() as u32).for_each(|other| self.offer(node, other));
    }

    fn add(&mut self, position: Vec3, kind: Kind) {
        self.nodes.push(Node { position, kind, way: None });
        for at in 0..self.reached.len() {
            self.offer(self.reached[at], self.nodes.len() as u32 - 1);
        }
    }

    fn add_link(&mut self, id: LinkId, cost: f32, [from, to]: [Vec3; 2]) {
        self.add(from, Kind::Link(id, cost));
        self.add(to, Kind::Waypoint);
    }

    fn is_new(&mut self, position: Vec3, tag: u32) -> bool {
        let [x, y, z] = position.to_array().map(f32::to_bits);
        self.known.insert([x, y, z, tag])
    }

    /// Adds the corners of a polygon round a prop, and those of the walls beside it.
    fn add_prop(&mut self, prop: Prop, walkable: &Walkable) {
        if !self.is_new(prop.position, prop.radius.to_bits()) {
            return;
        }
        // The polygon juts out by at most half the body's tolerance.
        let least = walkable.clearance(&prop) + walkable.size.skin() / 4.0;
        let count = (PI * (least / walkable.size.tolerance()).sqrt()).ceil().clamp(8.0, 128.0);
        let (sin, cos) = libm::sincosf(PI / count);
        let (half_turn, mut spoke) = (Vec2::new(cos, sin), Vec2::X);
        for _ in 0..count as u32 {
            let point = walkable.on_floor(prop.position + lift(spoke * least / cos, 0.0));
            // A corner in another prop is kept, since the line to it is how the search learns of that.
            let fits = |it: &Vec3| walkable.passes_walls(*it, *it);
            if let Some(point) = point.filter(fits) {
                let sides = [cos, -cos].map(|aside| spoke.perp() * aside - spoke * sin);
                self.add(point, Kind::Corner(sides));
            }
            spoke = spoke.rotate(half_turn).rotate(half_turn);
        }
        // A body that starts against the prop may have to set out along it.
        let start = self.nodes[0].position;
        let (away, distance) = ground(start - prop.position).normalize_and_length();
        for way in [away, away.perp(), -away.perp()].into_iter().filter(|_| distance < least / cos)
        {
            let point = walkable.on_floor(start + lift(way * least, 0.0));
            point.into_iter().for_each(|point| self.add(point, Kind::Waypoint));
        }
        self.looks += count as u32 * LOOKS_PER_UNIT / 2;
        self.add_walls(prop.position, least + walkable.radius + walkable.size.meter, walkable);
    }

    fn add_walls(&mut self, center: Vec3, reach: f32, walkable: &Walkable) {
        let size = walkable.wall_corners(center, reach, |Corner { position, sides }| {
            if self.wall_corners < MOST_WALL_CORNERS && self.is_new(position, NO_NODE) {
                self.wall_corners += 1;
                self.add(position, Kind::Corner(sides));
            }
        });
        self.looks += size;
    }

    /// Takes in the walls and links of a wider area. False if there are no more.
    fn widen(&mut self, walkable: &Walkable, terrain: &Terrain) -> bool {
        let (center, reach) = (self.area.0, self.area.1 * 2.0);
        if self.area.1 >= walkable.extent_from(center) || self.wall_corners >= MOST_WALL_CORNERS {
            return false;
        }
        self.area.1 = reach;
        self.add_walls(center, reach, walkable);
        for (id, Link { from, to, cost, .. }) in terrain.links.iter() {
            let stand = |end: &Vec3| walkable.nearest_on_paths(*end, 1.5 * walkable.radius);
            if ground(*from - center).abs().max_element() <= reach
                && self.filter.allows(*id)
                && self.is_new(Vec3::NAN, id.0)
                && let (Some(from), Some(to)) = (stand(from), stand(to))
            {
                self.add_link(*id, *cost, [from, to]);
            }
        }
        true
    }

    fn write(&self, end: u32, path: &mut Vec<Waypoint>) -> Result<(), PathError> {
        path.clear();
        let mut at = end;
        while let Some(Node { position, way: Some((_, before, link)), .. }) =
            self.nodes.get(at as usize)
        {
            path.push(Waypoint { position: *position, link: *link });
            at = *before;
        }
        path.reverse();
        path.dedup_by(|next, last| next.link.is_none() && next.position == last.position);
        Ok(())
    }
}
