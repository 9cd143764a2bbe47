//! Finds the floors of a 3D level, so that a picture can show one at a time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits::navigate::NavMesh;
use wits::{Vec3, ground};

/// Level ground that is nearer than this in height is one floor: a landing, a stage or a table.
const LEAST_GAP: f32 = 1.9;
/// Less level ground than this, in square units, is no floor.
const LEAST_AREA: f32 = 3.0;
/// Someone on the stairs counts as upstairs from this far below it.
const TOP_OF_STAIRS: f32 = 0.75;
const MOST_FLOORS: f32 = 100.0;

/// One storey, and all that is between it and the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    /// Counted from 1, for the lowest.
    pub number: usize,
    /// The `y` of most of its ground.
    pub height: f32,
    low: f32,
    high: f32,
}

impl Floor {
    /// The floors of a navmesh, lowest first: the heights at which it has much level ground. There is
    /// at least one, and every height belongs to exactly one.
    pub fn all_of(mesh: &NavMesh) -> Vec<Self> {
        let (min, max) = super::mesh_bounds(mesh);
        let gap = LEAST_GAP.max((max.y - min.y) / MOST_FLOORS);
        // For each thin layer, the area of level ground, and the sum of area times height.
        let mut layers = BTreeMap::<i32, (f32, f32)>::new();
        let mut corners = Vec::new();
        for polygon in mesh.polygons() {
            corners.clear();
            corners.extend(polygon);
            for pair in corners[1..].windows(2) {
                if let Some((area, height)) = level_ground([corners[0], pair[0], pair[1]], mesh) {
                    let layer = layers.entry(((height - min.y) / gap * 8.0).round() as i32);
                    let (sum, moment) = layer.or_default();
                    (*sum, *moment) = (*sum + area, *moment + area * height);
                }
            }
        }
        let mut layers = Vec::from_iter(layers.into_values().filter(|it| it.0 >= LEAST_AREA));
        layers.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut heights = Vec::<f32>::new();
        for height in layers.into_iter().map(|(area, moment)| moment / area) {
            if heights.iter().all(|other| (other - height).abs() >= gap) {
                heights.push(height);
            }
        }
        heights.extend(heights.is_empty().then_some(min.y));
        heights.sort_by(f32::total_cmp);
        let floor = |(index, &height): (usize, &f32)| Self {
            number: index + 1,
            height,
            low: if index == 0 { f32::MIN } else { height - TOP_OF_STAIRS },
            high: heights.get(index + 1).map_or(f32::MAX, |next| next - TOP_OF_STAIRS),
        };
        heights.iter().enumerate().map(floor).collect()
    }

    /// Whether something at this `y` is on it.
    pub fn holds(&self, height: f32) -> bool {
        (self.low..self.high).contains(&height)
    }

    /// Whether any part of a line or a polygon with these corners is on it.
    pub fn touches(&self, corners: &[Vec3]) -> bool {
        corners.iter().any(|it| it.y >= self.low) && corners.iter().any(|it| it.y < self.high)
    }
}

/// The area and the height of a triangle of the mesh, unless it is part of a ramp.
fn level_ground([a, b, c]: [Vec3; 3], mesh: &NavMesh) -> Option<(f32, f32)> {
    let (area, middle) = (ground(b - a).perp_dot(ground(c - a)).abs() / 2.0, (a + b + c) / 3.0);
    if a.y == b.y && b.y == c.y {
        return Some((area, a.y));
    }
    // One polygon may span a floor and a ramp, and only the mesh knows the heights within it.
    let heights = [a, b, c].map(|corner| mesh.height_at(middle.lerp(corner, 0.3)));
    let height = mesh.height_at(middle)?;
    heights.into_iter().flatten().all(|it| (it - height).abs() < 0.11).then_some((area, height))
}
