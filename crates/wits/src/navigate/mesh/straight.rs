//! Walks a straight line across a navmesh.

use glam::{DVec2, Vec3};

use super::NavMesh;
use super::locate::MeshPoint;
use super::plane::side;
use crate::base::MinMax;
use crate::navigate::Filter;

impl NavMesh {
    /// Whether a walker can go from one point to the other in a line that is straight seen from
    /// above, and arrive on the right floor. The line may graze walls and solid ground, and takes no
    /// links.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.line_cost(from, to, &Filter::default()).is_some()
    }

    /// What it costs to walk a straight line, if it [is clear](Self::is_clear). Along the border
    /// between two materials, the cheaper one counts.
    pub fn line_cost(&self, from: Vec3, to: Vec3, filter: &Filter) -> Option<f64> {
        let (from, to) = (self.locate(from)?, self.locate(to)?);
        let firsts = self.polygons_at(from).filter(|&polygon| !self.is_solid(polygon));
        firsts.filter_map(|first| self.walk(first, from.point, to, filter)).reduce(f64::at_most)
    }

    /// The cost of a line that starts in `polygon`.
    fn walk(&self, mut polygon: u32, from: DVec2, end: MeshPoint, filter: &Filter) -> Option<f64> {
        let (to, along) = (end.point, end.point - from);
        // One coordinate orders the points of a line exactly.
        let axis = usize::from(along.y.abs() > along.x.abs());
        let progress = |point: DVec2| point[axis] * along[axis].signum();
        let side_of = |edge| side(from, to, self.point(edge));
        let weight = |polygon| self.cost(self.polygon(polygon).material, filter);
        let faces_goal = |edge| {
            let (start, end) = self.ends(edge);
            side(start, end, to) >= 0.0
        };
        // The last vertex that it went through, and the point up to which it has paid.
        let (mut passed, mut paid, mut cost) = (from, from, 0.0);
        loop {
            let is_ahead = |&edge: &u32| {
                let at = progress(self.point(edge));
                at > progress(passed) && at < progress(to) && side_of(edge) == 0.0
            };
            let ahead = self.sides(polygon).filter(is_ahead);
            let vertex =
                ahead.min_by(|&a, &b| progress(self.point(a)).total_cmp(&progress(self.point(b))));
            let (exit, next) = if let Some(vertex) = vertex {
                passed = self.point(vertex);
                let onward = self
                    .sector(vertex)
                    .filter(|&it| faces_goal(it) && faces_goal(self.previous(it)));
                let onward = onward.map(|edge| self.edge(edge).polygon);
                (passed, onward.min_by(|&a, &b| weight(a).total_cmp(&weight(b)))?)
            } else if self.contains(polygon, to) {
                return self
                    .holds(polygon, end)
                    .then(|| cost + weight(polygon) * paid.distance(to));
            } else {
                let is_crossed =
                    |&edge: &u32| side_of(edge) < 0.0 && side_of(self.next(edge)) > 0.0;
                let edge = self.sides(polygon).find(is_crossed)?;
                let [right, left] = [edge, self.next(edge)].map(side_of);
                let (start, end) = self.ends(edge);
                let next = self.beyond(edge).filter(|&next| !self.is_solid(next))?;
                (start.lerp(end, right / (right - left)), next)
            };
            cost += weight(polygon) * paid.distance(exit);
            (polygon, paid) = (next, exit);
        }
    }
}
