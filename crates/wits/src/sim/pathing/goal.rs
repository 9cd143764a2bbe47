//! Where a move may end. Paths lead to this region, and arrival is judged by it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{Level, MinMax, ground, lift};
use crate::brain::{Motion, MoveKind, Target};
use crate::scene::{Body, Scene, Size, Terrain, Walkable};

/// The most points on one ring of a region, and the most rings.
const MOST_POINTS: f32 = 512.0;
const MOST_RINGS: f32 = 12.0;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Goal {
    pub center: Vec3,
    pub range: f32,
    pub measure: Measure,
    pub in_sight: bool,
    /// For `in_sight`: the height of the walker's eyes, and of what it must see.
    pub sight_heights: [f32; 2],
    pub partial: bool,
}

/// How a goal's range is read. These names are in saves.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Measure {
    /// At most that far, as `distance()` measures.
    #[default]
    Within,
    /// At least that far, as `distance()` measures.
    Beyond,
    /// Touching an entity: at most that far along the ground, on the same floor.
    Touching,
    /// The same for a bare point. A body that cannot stand on it may settle beside it.
    On,
}

impl Goal {
    /// None if the target was despawned.
    #[inline]
    pub fn of(motion: Motion, body: &Body, scene: &Scene) -> Option<Self> {
        let tolerance = Size::of(body.radius).tolerance();
        let (center, touch, measure) = match motion.target {
            Target::Point(point) => (point, tolerance, Measure::On),
            Target::Entity(id) => {
                let other = scene.body(id)?;
                (other.position, body.radius + other.radius + tolerance, Measure::Touching)
            }
        };
        let (range, measure) = match motion.move_kind {
            MoveKind::Flee => (motion.range, Measure::Beyond),
            _ if motion.range > 0.0 => (motion.range, Measure::Within),
            _ => (touch, measure),
        };
        let partial =
            motion.partial || matches!(motion.move_kind, MoveKind::Flee | MoveKind::Wander);
        let in_sight = motion.in_sight;
        let sight_heights = if in_sight { sight_heights(motion, body, scene) } else { [0.0; 2] };
        let goal = Self { center, range, measure, in_sight, sight_heights, partial };
        Some(if scene.mobility(body.id).is_some() {
            goal.for_mode(motion, body, scene)
        } else {
            goal
        })
    }

    /// Whether a body at this point has arrived.
    #[inline]
    pub fn holds(&self, point: Vec3, floor_gap: f32, terrain: &Terrain) -> bool {
        let offset = self.center - point;
        let is_in_range = match self.measure {
            Measure::Within => offset.length() <= self.range,
            Measure::Beyond => offset.length() >= self.range,
            _ => ground(offset).length() <= self.range && offset.y.abs() <= floor_gap,
        };
        is_in_range && (!self.in_sight || self.is_seen_from(point, terrain))
    }

    /// The center's own cell hides nothing, so that a lever in a wall can be seen.
    fn is_seen_from(&self, point: Vec3, terrain: &Terrain) -> bool {
        let (eye, center) = (ground(point), ground(self.center));
        let (x, z) = Level::cell_at(center);
        let exits =
            (Level::center(x, z) + (eye - center).signum() * 0.501 - center) / (eye - center);
        let share = exits.x.abs().at_most(exits.y.abs());
        let share = if terrain.level.is_some() { share.at_most(1.0) } else { 0.0 };
        let target = lift(center.lerp(eye, share), self.center.y);
        (share == 1.0 && !terrain.has_floors())
            || terrain.in_sight([point, target], self.sight_heights)
    }

    /// The distance along the ground that is left to go, as the crow flies. Where the height alone
    /// is out of range, it is the way to the center.
    #[inline]
    pub fn distance_left(&self, from: Vec3) -> f32 {
        let left = ground(self.center - from).length() - self.radius_at(from.y);
        if self.measure == Measure::Beyond { -left } else { left }
    }

    /// The radius of the circle that the region has at a height.
    #[inline]
    fn radius_at(&self, height: f32) -> f32 {
        let rise = self.center.y - height;
        match self.measure {
            Measure::Within | Measure::Beyond if rise != 0.0 => {
                (self.range * self.range - rise * rise).at_least(0.0).sqrt()
            }
            _ => self.range,
        }
    }

    /// How far from a bare point a body may have to stop, because of a wall or a prop.
    pub fn leeway(&self, walkable: &Walkable) -> f32 {
        self.range + 1.5 * walkable.radius + walkable.depth_in_props(self.center)
    }

    /// The goal as a search from `start` must see it. `start` is on the ground under a body at
    /// `position`.
    pub fn for_search(mut self, position: Vec3, start: Vec3, walkable: &Walkable) -> Self {
        self.center.y -= position.y - start.y;
        // The game may yet lift the body, as Wits knows nothing of hills on flat ground.
        let is_in_reach = matches!(self.measure, Measure::Within | Measure::Beyond)
            && (self.center.y - start.y).abs() < self.range;
        if walkable.ground.floors().is_none() && !is_in_reach {
            self.center.y = start.y;
        }
        self
    }

    /// What a search from `start` heads for.
    pub fn aim(&self, start: Vec3) -> Vec3 {
        match self.measure {
            Measure::Beyond => {
                let away = ground(start - self.center).normalize_or(Vec2::X);
                lift(ground(self.center) + away * self.range, start.y)
            }
            _ => self.center,
        }
    }

    /// Lists points of the region at which the body can stand, so that a path to the best of them is
    /// about the shortest way in. Gives the number of points that it tried.
    pub fn ends(
        &self,
        start: Vec3,
        walkable: &Walkable,
        terrain: &Terrain,
        ends: &mut Vec<Vec3>,
    ) -> u32 {
        let Walkable { size, floor_gap, .. } = *walkable;
        // An end lies a little inside, since a body stops only about where it means to.
        let margin = (0.7 * size.skin()).at_most(self.range / 2.0);
        let is_flight = self.measure == Measure::Beyond;
        let range = match self.measure {
            Measure::On => self.leeway(walkable),
            _ if is_flight => self.range + margin,
            _ => self.range - margin,
        };
        let inner = Self { range, ..*self };
        let end_near = |point: Vec3, reach: f32| {
            let point =
                if walkable.ground.floors().is_some() { point } else { point.with_y(start.y) };
            let stand = |point| walkable.nearest_on_paths(walkable.out_of_props(point), reach);
            let is_end = |end: &Vec3| {
                inner.holds(*end, floor_gap, terrain) && walkable.depth_in_props(*end) == 0.0
            };
            let first = stand(point)?;
            // An obstacle that moved the point out of range may come into range a little farther along.
            let along =
                lift(ground(first - point).perp(), 0.0).try_normalize().filter(|_| !is_flight);
            let second = || stand(first + (self.center - first).project_onto_normalized(along?));
            Some(first).filter(is_end).or_else(|| second().filter(is_end))
        };
        ends.clear();
        if self.measure == Measure::On && walkable.ground.is_solid(self.center) {
            return 1;
        }
        let middle =
            (!is_flight).then(|| end_near(self.center, range.at_most(size.way_out()))).flatten();
        ends.extend(middle);
        let is_enough = |middle| {
            self.measure == Measure::On && walkable.depth_in_props(self.center) == 0.0
                || walkable.is_open_around(middle, range)
        };
        if middle.is_some_and(is_enough) {
            return 1;
        }
        // Whoever can walk straight on to the middle needs no end of its own. No end of a move to a
        // bare point lies beyond a wall.
        let is_needed = |end: &Vec3| match middle {
            Some(middle) => !walkable.is_clear(*end, middle),
            None => self.measure != Measure::On || walkable.ground.is_clear(*end, self.center, 0.0),
        };
        let spacing = if walkable.ground.grid.is_some() { 0.5 } else { 0.5 * size.meter };
        let mut tried = 1;
        let has_two_floors =
            walkable.ground.floors().is_some() && (self.center.y - start.y).abs() > floor_gap;
        for &height in &[start.y, self.center.y][..1 + usize::from(has_two_floors)] {
            // Every way in crosses the rim, unless shadows cut the region up.
            let rim = inner.radius_at(height) + if is_flight { margin } else { -margin } / 2.0;
            let (rings, step) = match self.in_sight {
                true => (MOST_RINGS, spacing.at_least(rim / MOST_RINGS)),
                false => (2.0, if is_flight { -spacing } else { spacing }),
            };
            let radii = (0..rings as u32).map(|ring| rim - ring as f32 * step);
            for radius in radii.take_while(|radius| *radius > 0.0) {
                let count = (TAU * radius / spacing).clamp(12.0, MOST_POINTS) as u32;
                let (sin, cos) = libm::sincosf(TAU / count as f32);
                let mut spoke = ground(start - self.center).normalize_or(Vec2::X);
                for _ in 0..count {
                    let point = lift(ground(self.center) + spoke * radius, height);
                    ends.extend(end_near(point, walkable.radius + spacing).filter(is_needed));
                    spoke = spoke.rotate(Vec2::new(cos, sin));
                }
                tried += count;
            }
        }
        // A link can lead in without crossing the rim.
        let exits = terrain.links.values().map(|link| link.to);
        let exits =
            exits.filter(|exit| !is_flight && ground(*exit - self.center).length() <= range);
        ends.extend(exits.filter_map(|exit| end_near(exit, spacing)).filter(is_needed));
        tried
    }
}

/// A bare point is looked at as if someone like the walker stood there.
fn sight_heights(motion: Motion, body: &Body, scene: &Scene) -> [f32; 2] {
    let target = match motion.target {
        Target::Entity(id) => scene.body(id).unwrap_or(body),
        Target::Point(_) => body,
    };
    let eye = if motion.eye_height > 0.0 { motion.eye_height } else { body.sight_height() };
    [eye, target.sight_height()]
}
