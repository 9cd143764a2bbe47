//! Walks a straight line across a navmesh.

use glam::{DVec2, Vec3};

use super::NavMesh;
use super::plane::side;

impl NavMesh {
    /// Whether a walker can go from one point to the other in a line that is straight seen from
    /// above, and arrive on the right floor. The line may graze walls, and takes no links.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (Some(from), Some(to)) = (self.locate(from), self.locate(to)) else { return false };
        self.polygons_at(from).any(|mut polygon| {
            while !self.contains(polygon, to.point) {
                match self.next_on_line(polygon, from.point, to.point) {
                    Some(next) => polygon = next,
                    None => return false,
                }
            }
            self.holds(polygon, to)
        })
    }

    /// The polygon in which the line goes on after leaving this one.
    fn next_on_line(&self, polygon: u32, from: DVec2, to: DVec2) -> Option<u32> {
        let side_of = |edge| side(from, to, self.point(edge));
        let crossed = |&edge: &u32| side_of(edge) < 0.0 && side_of(self.next(edge)) > 0.0;
        if let Some(edge) = self.sides(polygon).find(crossed) {
            return self.beyond(edge);
        }
        // It leaves through a vertex. One coordinate orders the points of a line exactly.
        let axis = usize::from((to.y - from.y).abs() > (to.x - from.x).abs());
        let progress = |edge| self.point(edge)[axis] * (to[axis] - from[axis]).signum();
        let on_line = self.sides(polygon).filter(|&edge| side_of(edge) == 0.0);
        let exit = on_line.max_by(|&a, &b| progress(a).total_cmp(&progress(b)))?;
        let faces_goal = |edge| {
            let (start, end) = self.ends(edge);
            side(start, end, to) >= 0.0
        };
        self.fan(self.vertices[self.edge(exit).vertex as usize].first)
            .find(|&edge| faces_goal(edge) && faces_goal(self.previous(edge)))
            .map(|edge| self.edge(edge).polygon)
    }
}
