//! The ground as movement sees it, be it open, a tile level or a navmesh.

use std::cell::RefCell;

use glam::{Vec2, Vec3};

use super::{Body, MeshSource, Size, Terrain};
use crate::base::{Level, MinMax, ground, lift};
use crate::navigate::{Grid, NavMesh, NearWalls};
use crate::steer::{self, Walls};

/// More than the distance that avoidance keeps from a wall, however thin the body.
const GRAZE: f32 = 0.02;

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    /// None of these two where the game gave a mesh: its rim is then the only wall.
    pub level: Option<&'a Level>,
    pub grid: Option<&'a Grid>,
    /// With the radius that it was built for.
    pub(super) mesh: Option<(&'a NavMesh, f32)>,
}

impl Terrain {
    #[inline]
    pub fn ground(&self) -> Ground<'_> {
        let mesh = |radius| self.mesh.as_deref().map(|mesh| (mesh, radius));
        let tiles = Ground { level: self.level.as_deref(), grid: self.grid.as_deref(), mesh: None };
        match self.mesh_source {
            MeshSource::None => tiles,
            MeshSource::Level { radius } => Ground { mesh: mesh(radius), ..tiles },
            MeshSource::Game { radius, .. } => {
                Ground { level: None, grid: None, mesh: mesh(radius) }
            }
        }
    }
}

impl<'a> Ground<'a> {
    /// Whether it is open ground, where every path is a straight line.
    pub fn is_open(&self) -> bool {
        self.grid.is_none() && self.mesh.is_none()
    }

    /// The mesh, if a walker of this radius finds its paths there.
    pub fn mesh_for(&self, radius: f32) -> Option<&'a NavMesh> {
        self.mesh.filter(|(_, fits)| radius <= *fits || self.grid.is_none()).map(|(mesh, _)| mesh)
    }

    /// Whether paths run on a mesh of the level that was built for wider walkers, and so lacks ground.
    pub fn is_mesh_too_small(&self, radius: f32) -> bool {
        self.grid.is_some() && self.mesh.is_some_and(|(_, fits)| radius < fits)
    }

    pub fn without_mesh(self) -> Self {
        Self { mesh: None, ..self }
    }

    /// The game's own mesh, which alone has floors. All other ground is flat, at any height.
    #[inline]
    pub fn floors(&self) -> Option<&'a NavMesh> {
        self.mesh.filter(|_| self.level.is_none()).map(|(mesh, _)| mesh)
    }

    /// How much higher the floor is after a level step.
    pub fn rise(&self, from: Vec3, step: Vec2) -> f32 {
        let Some((mesh, inset)) = self.mesh.filter(|_| step != Vec2::ZERO) else { return 0.0 };
        let floor = |point| Some(onto_mesh(mesh, point, inset, 0.0)?.y);
        let rise = |here: f32| Some(floor(lift(ground(from) + step, here))? - here);
        floor(from).and_then(rise).unwrap_or(0.0)
    }

    /// The height of the floor that a point in the air is over, and of the next floor above it.
    pub fn floors_around(&self, point: Vec3) -> (f32, f32) {
        let Some((mesh, inset)) = self.mesh.filter(|_| self.level.is_none()) else {
            return (0.0, f32::INFINITY);
        };
        // A point may lie a little under its floor, or just beyond the rim.
        let size = Size::of(inset);
        let raised = point + Vec3::Y * size.step_height();
        let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
        let columns = corners.map(|it| raised + lift(Vec2::from(it) * size.tolerance(), 0.0));
        let under = |column: &Vec3| next_floor(mesh, *column, -1.0);
        let highest = columns.iter().filter_map(under).reduce(f32::at_least);
        // The very column is right on a slope, unless it misses the floor.
        let exact =
            under(&raised).filter(|it| highest.is_none_or(|top| top - it < size.step_height()));
        let beside = || Some(onto_mesh(mesh, point, inset, size.way_out())?.y);
        let below = exact.or(highest).or_else(beside).unwrap_or(point.y);
        (below, next_floor(mesh, raised, 1.0).unwrap_or(f32::INFINITY))
    }

    /// Whether a body of `radius` can walk straight from one point to another.
    pub fn is_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        match (self.grid, self.mesh) {
            (Some(grid), _) => grid.is_clear(ground(from), ground(to), radius),
            (None, Some((mesh, inset))) => {
                onto_mesh(mesh, from, inset, 0.0).is_some_and(|from| mesh.is_clear(from, to))
            }
            (None, None) => true,
        }
    }

    /// Whether a point is in a solid cell.
    #[inline]
    pub fn is_solid(&self, point: Vec3) -> bool {
        let (x, z) = Level::cell_at(ground(point));
        self.level.is_some_and(|level| level.is_solid(x, z))
    }

    /// Whether a body is in a wall of the tile level by more than its tolerance.
    #[inline]
    pub fn is_in_wall(&self, point: Vec3, radius: f32) -> bool {
        let radius = (radius - Size::of(radius).tolerance()).at_least(0.0);
        self.level.is_some_and(|it| !steer::is_open_around(it, ground(point), Vec2::ZERO, radius))
            && !self.is_clear(point, point, radius)
    }

    /// The velocity that remains after sliding along the walls for `dt` seconds.
    #[inline]
    pub fn slide(&self, body: &Body, velocity: Vec2, dt: f32) -> Vec2 {
        let (here, motion) = (ground(body.position), velocity * dt);
        let end = match (self.level, self.mesh) {
            (Some(level), _) if !steer::is_open_around(level, here, motion, body.radius) => {
                Some(steer::slide(level, here, motion, body.radius))
            }
            (None, Some((mesh, inset))) => slide_on_mesh(mesh, inset, body.position, motion),
            _ => None,
        };
        end.filter(|end| *end != here + motion).map_or(velocity, |end| (end - here) / dt)
    }

    /// The same for a velocity that avoidance has kept off the walls. That may graze the rim of a mesh,
    /// and moving it back would press the body into a neighbor.
    #[inline]
    pub fn slide_after_dodge(&self, body: &Body, velocity: Vec2, dt: f32) -> Vec2 {
        let slid = self.slide(body, velocity, dt);
        if self.level.is_none() && slid.distance(velocity) * dt <= GRAZE { velocity } else { slid }
    }

    pub fn walls<'b>(&'b self, memory: &'b mut NearWalls) -> GroundWalls<'b> {
        GroundWalls { ground: self, memory: RefCell::new(memory) }
    }
}

/// The height of the first floor above a point, or below it for an `up` of -1.
fn next_floor(mesh: &NavMesh, point: Vec3, up: f32) -> Option<f32> {
    let mut probe = point;
    // While the nearest floor is on the wrong side, there is none within its distance on this side.
    for _ in 0..10 {
        let height = mesh.height_at(probe)?;
        if (height - point.y) * up >= 0.0 {
            return Some(height);
        }
        probe.y += up * (probe.y - height).abs();
    }
    None
}

/// Where a motion ends, if the rim of the mesh cuts it short.
fn slide_on_mesh(mesh: &NavMesh, inset: f32, from: Vec3, mut motion: Vec2) -> Option<Vec2> {
    let from = onto_mesh(mesh, from, inset, 0.0)?;
    if mesh.is_clear(from, from + lift(motion, 0.0)) {
        return None;
    }
    // The nearest ground may lie beyond a wall, unless the step is too short to cross one.
    for _ in 0..16 {
        let length = motion.length();
        let is_near = |end: &Vec3| length <= inset.at_least(0.1) || mesh.is_clear(from, *end);
        // The top of a step is farther off than its foot, so it is looked for from above.
        let (to, step) = (from + lift(motion, 0.0), Size::of(inset).step_height());
        let nearest =
            |rise: f32| mesh.nearest_point(to + Vec3::Y * rise, length + 0.5 + rise.abs());
        let miss = |end: &Vec3| ground(*end - to).length();
        let mut ends =
            [0.0, step / 2.0, -step / 2.0].into_iter().filter_map(nearest).filter(is_near);
        if let Some(first) = ends.next() {
            let is_better =
                |end: &Vec3| miss(end) < miss(&first) / 2.0 && (end.y - from.y).abs() <= step;
            let better = (miss(&first) > length / 2.0).then(|| ends.find(is_better)).flatten();
            return Some(ground(better.unwrap_or(first)));
        }
        motion /= 2.0;
    }
    Some(ground(from))
}

pub(crate) struct GroundWalls<'a> {
    ground: &'a Ground<'a>,
    memory: RefCell<&'a mut NearWalls>,
}

impl Walls for GroundWalls<'_> {
    #[inline]
    fn near(&self, position: Vec2, height: f32, reach: f32, visit: &mut dyn FnMut(Vec2, Vec2)) {
        match (self.ground.level, self.ground.mesh) {
            (Some(level), _) => level.near(position, height, reach, visit),
            (None, Some((mesh, _))) => {
                let mut memory = self.memory.borrow_mut();
                for wall in mesh.walls_near(lift(position, height), reach, &mut memory) {
                    // Paths graze the mesh's edge, so each wall is moved back and shortened a little. A
                    // wall blocks from both sides, and must not lock out a body that strayed off the
                    // mesh.
                    let [start, end] = wall.map(ground);
                    let along = (end - start).normalize_or_zero() * GRAZE;
                    let (start, end) = (start + along - along.perp(), end - along - along.perp());
                    if along.perp_dot(position - start) > 0.0 && along.dot(end - start) > 0.0 {
                        visit(start, end);
                    }
                }
            }
            (None, None) => {}
        }
    }

    fn inset(&self) -> f32 {
        self.ground.mesh.filter(|_| self.ground.level.is_none()).map_or(0.0, |(_, inset)| inset)
    }
}

/// Snaps `point` onto a mesh that was built for `radius`. The point may touch a wall, or lie up to
/// `range` from the ground.
pub(super) fn onto_mesh(mesh: &NavMesh, point: Vec3, radius: f32, range: f32) -> Option<Vec3> {
    let reach = range.at_least(snapping_reach(radius));
    // A game may give a body's middle, and not its feet.
    mesh.nearest_point(point, reach + 2.0 * Size::of(radius).meter.at_least(1.0))
        .filter(|nearest| ground(*nearest).distance(ground(point)) <= reach)
        .or_else(|| Some(lift(ground(point), mesh.height_at(point)?)))
}

/// How far from a mesh that was built for `radius` a point may lie, and still be snapped onto it.
pub(super) fn snapping_reach(radius: f32) -> f32 {
    radius * 1.5 + 0.3
}
