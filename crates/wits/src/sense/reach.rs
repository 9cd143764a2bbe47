//! How far a sense carries: within a cone, and through a level's materials.

use glam::{Vec2, Vec3};

use crate::base::{Level, MaterialId, MinMax, ground};

/// The directions that an eye covers. The width is measured on the ground plane. Up and down it
/// reaches half as many degrees from its facing, and never fewer than 60.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    facing: Vec2,
    least_cosine: f32,
    /// The facing seen from the side: ahead, and up.
    pitch: Vec2,
}

impl Cone {
    /// A cone around `facing`, `degrees` wide from edge to edge. 360 or more covers everything.
    pub fn new(facing: Vec3, degrees: f32) -> Self {
        let least_cosine = if degrees >= 360.0 {
            -2.0
        } else {
            libm::cosf(degrees.at_least(0.0).to_radians() / 2.0)
        };
        let pitch = Vec2::new(ground(facing).length(), facing.y);
        Self { facing: ground(facing).normalize_or_zero(), least_cosine, pitch }
    }

    /// Whether something at `offset` from the eye is inside.
    #[inline]
    pub fn covers(&self, offset: Vec3) -> bool {
        let (flat, distance) = (ground(offset), ground(offset).length());
        let is_level = offset.y == 0.0 && self.pitch.y == 0.0;
        self.facing.dot(flat) >= self.least_cosine * distance
            && (is_level || self.covers_from_the_side(Vec2::new(distance, offset.y)))
    }

    fn covers_from_the_side(&self, offset: Vec2) -> bool {
        let pitch = self.pitch.normalize_or(Vec2::X);
        pitch.dot(offset) >= self.least_cosine.at_most(0.5) * offset.length()
    }
}

/// The share of a sense's range that is left along a line, from 0 to 1.
///
/// `passes` gives the share left after one unit of distance through a material, so twice the
/// thickness squares it. Once the share falls under `floor` the answer is 0.
///
/// ```
/// use wits::{Level, MaterialId, Vec2, sense::clarity};
///
/// let mut level = Level::new(5, 1)?;
/// level.set(2, 0, MaterialId::WALL)?;
/// let (ear, noise) = (Vec2::new(0.5, 0.5), Vec2::new(4.5, 0.5));
/// let left = clarity(&level, ear, noise, 0.0, |material| level.materials()[material.index()].sound);
/// assert!((left - 0.4).abs() < 1e-5);
/// # Ok::<(), wits::LevelError>(())
/// ```
pub fn clarity(
    level: &Level,
    from: Vec2,
    to: Vec2,
    floor: f32,
    passes: impl Fn(MaterialId) -> f32,
) -> f32 {
    let line = to - from;
    let length = line.length();
    let (mut x, mut z) = Level::cell_at(from);
    // For each axis: the step, and the share of the line at which it next leaves its cell.
    let axis = |start: f32, cell: i32, run: f32| match run {
        run if run > 0.0 => (1, (cell as f32 + 1.0 - start) / run),
        run if run < 0.0 => (-1, (cell as f32 - start) / run),
        _ => (0, f32::INFINITY),
    };
    let ((step_x, mut next_x), (step_z, mut next_z)) =
        (axis(from.x, x, line.x), axis(from.y, z, line.y));
    let stride = line.abs().recip();
    let (mut left, mut done) = (1.0, 0.0);
    // A longer line lies mostly outside the level, where nothing more is to be learned.
    for _ in 0..level.width() + level.depth() + 2 {
        let leaves = next_x.at_most(next_z).at_most(1.0);
        let share = passes(level.get(x, z));
        let crossed = (leaves - done) * length;
        if share < 1.0 && crossed > 1e-5 {
            left *= libm::powf(share.at_least(0.0), crossed);
        }
        if left < floor || left == 0.0 {
            return 0.0;
        }
        if leaves >= 1.0 {
            break;
        }
        done = leaves;
        let (beside_x, beside_z) = (x.saturating_add(step_x), z.saturating_add(step_z));
        // Two walls that touch only at a corner leave no gap.
        let at_corner = (next_x - next_z).abs() * length <= 1e-5;
        if at_corner
            && passes(level.get(beside_x, z)).at_least(passes(level.get(x, beside_z))) <= 0.0
        {
            return 0.0;
        }
        if next_x <= next_z {
            (x, next_x) = (beside_x, next_x + stride.x);
        } else {
            (z, next_z) = (beside_z, next_z + stride.y);
        }
    }
    left
}
